"""Season reports: what each adjudication in an issue says of its game."""

from collections.abc import Sequence

from dragonsteeth.readers.report import Finding, Report
from dragonsteeth.readers.zines.issue import Issue
from dragonsteeth.readers.zines.seasons.adjudications import find_adjudications
from dragonsteeth.readers.zines.seasons.cues import find_cues
from dragonsteeth.readers.zines.seasons.reporting import report_of


def read_season_reports(issues: Sequence[Issue]) -> list[Report | Finding]:
    cues = find_cues([issue.document.text for issue in issues])
    return [
        report
        for place, found in cues.items()
        for adjudication in find_adjudications(issues[place].document.text.split("\n"), found)
        if (report := report_of(adjudication, issues[place]))
    ]
