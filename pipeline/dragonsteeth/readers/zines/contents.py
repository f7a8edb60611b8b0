"""Everything that whole issues hold: game reports, quoted judge summaries and printed tables."""

from collections.abc import Sequence

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.findings import Finding, cause
from dragonsteeth.hobby.numbers import GAME_NUMBER, game_number
from dragonsteeth.hobby.precision import precision_of
from dragonsteeth.hobby.vocabulary import DECIDED, PROPOSED, UNTRUE, any_of
from dragonsteeth.readers.claims import SCHEMAS, Claims, claims_from_reports, conform
from dragonsteeth.readers.judge import read_quoted_summaries
from dragonsteeth.readers.printed import read_printed_tables
from dragonsteeth.readers.report import Report
from dragonsteeth.readers.zines.endgame import read_end_games
from dragonsteeth.readers.zines.issue import Issue, Issues
from dragonsteeth.readers.zines.mastheads import issues_in
from dragonsteeth.readers.zines.seasons import read_season_reports

_RESULT = rf"(?i)\b{any_of(DECIDED)}\b"
_UNDECIDED = rf"{UNTRUE}|(?i:\b{any_of(PROPOSED.anywhere)}\b)"
_CLAUSE = rf"[^.!?]{{0,80}}{GAME_NUMBER}[^.!?]{{0,80}}"


def read_issues(documents: Sequence[Document]) -> list[Claims]:
    issues = Issues(issue for document in documents for issue in issues_in(document))
    seasons = read_season_reports(issues)
    end_games = read_end_games(issues, seasons)
    told = {(report.source, report.line) for report in end_games if isinstance(report, Report)}
    seasons = [report for report in seasons if report.season or (report.source, report.line) not in told]
    claims = [
        claims_from_reports([*seasons, *end_games]),
        read_quoted_summaries(documents),
        read_printed_tables(issues),
    ]
    cited = {source for part in claims for frame in part.values() if "source" in frame for source in frame["source"]}
    catalog = pl.DataFrame(map(_catalogued, issues), SCHEMAS["issues"], orient="row")
    files = catalog.unique("source", keep="first", maintain_order=True)
    empty = [
        Finding("note" if number else "warning", source, None, cause("nothing-read"))
        for source, number in files.select("source", "issue").rows()
        if source not in cited
    ]
    kind = pl.when(pl.col("zine").is_null()).then(pl.lit("text")).otherwise(pl.lit("zine"))
    listed = {"documents": conform(files.with_columns(kind=kind), SCHEMAS["documents"]), "issues": catalog}
    return [*claims, claims_from_reports(empty), listed | {"mentions": _mentions(issues, seasons)}]


def _catalogued(issue: Issue) -> tuple[object, ...]:
    text = issue.document.text
    line = len(text) - len(text.lstrip("\n")) + 1
    dated = issue.issued_on, precision_of(issue.issued_on)
    return issue.document.source, line, issue.zine, issue.number, *dated, issue.has_masthead


def _mentions(issues: Issues, seasons: list[Report]) -> pl.DataFrame:
    """Game numbers that stand in one clause with a result, or over the announcement of one."""
    clause = pl.col("clause")
    lines = issues.lines.filter(pl.col("line").str.contains(GAME_NUMBER.replace(r"\b", "")))
    clauses = lines.select("issue", "place", clause=pl.col("line").str.extract_all(_CLAUSE)).explode("clause")
    told = clauses.filter(clause.str.contains(_RESULT), ~clause.str.contains(_UNDECIDED))
    rows = [
        (issues[issue].document.source, place + 1, game_number(number))
        for issue, place, number in told.select("issue", "place", clause.str.extract(GAME_NUMBER, 0)).rows()
        if " " not in number  # `In 1999 I won`
    ]
    rows += [(report.source, report.line, report.number) for report in seasons if report.number and report.ending]
    return pl.DataFrame(rows, SCHEMAS["mentions"], orient="row")
