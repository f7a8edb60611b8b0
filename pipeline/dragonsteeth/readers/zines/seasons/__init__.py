"""Season reports: what each adjudication in an issue says of its game."""

import re
from collections import defaultdict

import polars as pl

from dragonsteeth.findings import Finding, cause
from dragonsteeth.hobby.vocabulary import LEAVING, any_of
from dragonsteeth.readers.report import Report
from dragonsteeth.readers.zines.issue import Issue, Issues
from dragonsteeth.readers.zines.seasons.adjudications import find_adjudications
from dragonsteeth.readers.zines.seasons.reports import report_of

_MOST_MENTIONS = 2
_LEAVING = rf"(?i-u)\b{any_of(LEAVING)}\b".replace("’", "")


def read_season_reports(issues: Issues) -> list[Report]:
    of_leaving = defaultdict(list)
    for issue, line, place in issues.lines.filter(pl.col("line").str.contains(_LEAVING)).iter_rows():
        of_leaving[issue].append((place, line))
    return [report for place, issue in enumerate(issues) for report in _read_issue(issue, of_leaving[place])]


def _read_issue(issue: Issue, of_leaving: list[tuple[int, str]]) -> list[Report]:
    reports = [report for found in find_adjudications(issue) if (report := report_of(found, issue))]
    _note_departures_mentioned(reports, of_leaving)
    numbers = {report.number for report in reports}
    for report in reports:
        if report.number and issue.document.form != "html":
            report.number = _restored(report.number, issue.document.text, numbers)
    return reports


def _note_departures_mentioned(reports: list[Report], of_leaving: list[tuple[int, str]]) -> None:
    """An editorial often says what the game's notes do not. These are kept only if a change is left unexplained."""
    players = {held.player for report in reports for held in report.tenures if held.player and " " in held.player}
    lines = {player: [place + 1 for place, text in of_leaving if player in text][:_MOST_MENTIONS] for player in players}
    for report in reports:
        report.findings += [
            Finding("note", report.source, line, cause("departure-mentioned", player=held.player, power=held.power))
            for held in report.tenures
            for line in lines.get(held.player or "", ())
        ]


def _restored(number: str, text: str, taken: set[str | None]) -> str:
    """`1978 M` is `1978IM` with a letter lost, if the issue prints only that one elsewhere, and repeatedly."""
    year, letters = number[:4], number[4:]
    if number in text or text.count(f"{year} {letters}") != 1:
        return number
    fuller = re.findall(rf"{year}[A-Z]{letters}\b", text)
    return str(fuller[0]) if len(fuller) > 1 and len(set(fuller)) == 1 and fuller[0] not in taken else number
