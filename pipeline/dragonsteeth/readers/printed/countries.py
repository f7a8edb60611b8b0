"""Rows that are led by a power: country tables and best-country awards."""

import re
from collections.abc import Sequence
from itertools import takewhile

from dragonsteeth.findings import cause
from dragonsteeth.hobby.powers import POWER, POWERS, SHORT_POWER
from dragonsteeth.readers.printed.checks import check_country_totals, check_order, follows_score
from dragonsteeth.readers.printed.figures import FIGURE, is_decimal, is_figure, read_score
from dragonsteeth.readers.printed.lines import plain, rows_on
from dragonsteeth.readers.printed.lists import read_columns, report_losses
from dragonsteeth.readers.printed.names import is_name, people_in, power_named
from dragonsteeth.readers.printed.table import PrintedTable, Row, mostly

_COUNTRY_ROW = re.compile(
    rf"(?:(?<!\S)({FIGURE})\s+)?\b({POWER})\b(?!\s*[(/'’])([^\d]{{0,16}}?)((?<!\S){FIGURE}(?!\S).*)?$", re.I
)
_DRAWS = re.compile(r"\(\s*(\d{1,5})\s*draws?\)?", re.I)
_AWARD = re.compile(rf"(best )?({POWER}|{SHORT_POWER})\b[\s:.–-]+(.+)", re.I)
_AWARD_IN_REMARK = re.compile(rf"\bbest ({POWER})\b", re.I)
_FEWEST_POWERS = 5
_LINES_PER_POWER = 3


def read_country_table(table: PrintedTable, lines: Sequence[str], start: int, columns: list[str]) -> int | None:
    """Fills the table, if one begins at `start`, and gives the index of the line after it."""
    rows = table.rows = _country_rows(lines, start, columns)
    if not rows:
        return None
    scores = [row.score for row in rows if row.score is not None]
    if len(scores) == len(POWERS) and follows_score(rows) and [row.power for row in rows] != list(POWERS):
        check_order(table, mend=False)
        for place, row in enumerate(rows):
            row.rank = rows[place - 1].rank if place and row.score == rows[place - 1].score else place + 1
    if len(rows) < len(POWERS):
        table.doubt(rows[0].line, cause("printed-powers-lost", count=len(rows)))
    check_country_totals(table, totals := _totals(lines, rows[-1].line, columns))
    report_losses(table)
    return (totals or rows[-1]).line


def _country_rows(lines: Sequence[str], start: int, columns: list[str]) -> list[Row]:
    rows: list[Row] = []
    for place in range(start, min(start + _LINES_PER_POWER * len(POWERS), len(lines))):
        row = _country_row(plain(lines[place]), place + 1, columns)
        if (not row and not rows) or (row and row.power in {other.power for other in rows}):
            break
        rows += [row] if row else []
    # Supply charts have whole numbers too, but no headings for wins or a score.
    rated = {"score", "wins"} & set(columns) or mostly(any(map(is_decimal, row.figures)) for row in rows)
    return rows if len(rows) >= _FEWEST_POWERS and rated else []


def read_awards(text: str, line: int, announced: bool) -> list[Row]:
    """`Best Austria: Ann Lee, Bo Dahl`, or under a caption that `announced` the awards, `AUS: Ann Lee: 2-way`."""
    match = _AWARD.match(text)
    if not match or not (announced or match[1]):
        return []
    row = rows_on(match[3].partition(":")[0], line)[0]
    names = takewhile(is_name, people_in(row.name or ""))
    awards = [Row(line, rank=1, name=name, power=power_named(match[2])) for name in names]
    if len(decimals := [figure for figure in row.figures if is_decimal(figure)]) == 1 == len(awards):
        read_score(awards[0], decimals[0])
    return awards


def awards_in(rows: list[Row]) -> list[Row]:
    """The best-country awards noted beside the standings."""
    return [
        Row(row.line, rank=1, name=row.name, power=power_named(power))
        for row in rows
        for power in _AWARD_IN_REMARK.findall(row.remark)
    ]


def _country_row(text: str, line: int, columns: list[str]) -> Row | None:
    """OCR may mix a neighbouring column into the line, so only the figures next to the power count."""
    match = _COUNTRY_ROW.search(text)
    if not match or not (match[1] or match[4]):
        return None
    before = [match[1]] if match[1] and (is_decimal(match[1]) or not match[4]) else []
    after = match[4] or ""
    row = Row(line, power=power_named(match[2]), figures=before + after.partition("(")[0].split())
    if columns and len(row.figures) == len(columns):
        read_columns(row, columns)
    elif row.figures and is_decimal(row.figures[0]) and not any(map(is_decimal, row.figures[1:])):
        read_score(row, row.figures[0])
    if draws := _DRAWS.search(after):
        row.counts["draws"] = int(draws[1])
    return row


def _totals(lines: Sequence[str], start: int, columns: list[str]) -> Row | None:
    counted = [column for column in columns if column != "score"]
    for place in range(start, min(start + _LINES_PER_POWER, len(lines))):
        figures = re.sub(r"(?i)^totals?:?|-(?=\d)", "", plain(lines[place])).split()
        if counted and len(figures) == len(counted) and all(map(is_figure, figures)):
            totals = Row(place + 1, figures=figures)
            read_columns(totals, counted)
            return totals
    return None
