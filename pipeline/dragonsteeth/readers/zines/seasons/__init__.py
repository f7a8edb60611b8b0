"""Season reports: what each adjudication in an issue says of its game."""

import re

from dragonsteeth.findings import Finding
from dragonsteeth.readers.report import Report
from dragonsteeth.readers.zines.issue import Issue, Issues
from dragonsteeth.readers.zines.seasons.adjudications import find_adjudications
from dragonsteeth.readers.zines.seasons.cues import Cues, find_cues
from dragonsteeth.readers.zines.seasons.reporting import report_of


def read_season_reports(issues: Issues) -> list[Report | Finding]:
    cues = find_cues(issues.lines)
    return [report for place, found in cues.items() for report in _read_issue(issues[place], found)]


def _read_issue(issue: Issue, cues: Cues) -> list[Report]:
    adjudications = find_adjudications(issue.document.lines, cues)
    reports = [report for found in adjudications if (report := report_of(found, issue))]
    numbers = {report.number for report in reports}
    for report in reports:
        if report.number and issue.document.form != "html":
            report.number = _restored(report.number, issue.document.text, numbers)
    return reports


def _restored(number: str, text: str, taken: set[str | None]) -> str:
    """`1978 M` is `1978IM` with a letter lost, if the issue prints only that one elsewhere, and repeatedly."""
    year, letters = number[:4], number[4:]
    if number in text or text.count(f"{year} {letters}") != 1:
        return number
    fuller = re.findall(rf"{year}[A-Z]{letters}\b", text)
    return str(fuller[0]) if len(fuller) > 1 and len(set(fuller)) == 1 and fuller[0] not in taken else number
