"""Everything that whole issues hold: game reports, quoted judge summaries and printed tables."""

from collections.abc import Sequence

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.findings import Finding
from dragonsteeth.hobby.precision import precision_of
from dragonsteeth.readers.claims import SCHEMAS, Claims, claims_from_reports
from dragonsteeth.readers.judge import read_quoted_summaries
from dragonsteeth.readers.printed import read_printed_tables
from dragonsteeth.readers.report import Report
from dragonsteeth.readers.zines.endgame import read_end_games
from dragonsteeth.readers.zines.issue import Issue, Issues
from dragonsteeth.readers.zines.mastheads import issues_in
from dragonsteeth.readers.zines.seasons import read_season_reports

_NOTHING_FOUND = "Nothing was read from it: it is no ledger, judge summary or poll, and holds no game report or table."


def read_issues(documents: Sequence[Document]) -> list[Claims]:
    issues = Issues(issue for document in documents for issue in issues_in(document))
    seasons = read_season_reports(issues)
    end_games = read_end_games(issues, [report for report in seasons if isinstance(report, Report)])
    quoted = read_quoted_summaries(documents)
    claims = [claims_from_reports([*seasons, *end_games]), quoted, read_printed_tables(issues)]
    cited = {source for part in claims for frame in part.values() if "source" in frame for source in frame["source"]}
    firsts = Issues({issue.document.source: issue for issue in reversed(issues)}.values())[::-1]
    barren = [
        Finding("note" if issue.number else "warning", issue.document.source, None, _NOTHING_FOUND)
        for issue in firsts
        if issue.document.source not in cited
    ]
    return [*claims, claims_from_reports(barren), _catalogued(firsts)]


def _catalogued(issues: Sequence[Issue]) -> Claims:
    rows = [
        (i.document.source, "zine" if i.zine else "text", i.zine, i.number, i.issued_on, precision_of(i.issued_on))
        for i in issues
    ]
    return {"documents": pl.DataFrame(rows, schema=SCHEMAS["documents"], orient="row")}
