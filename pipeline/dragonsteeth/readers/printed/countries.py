"""Rows that are led by a power: country tables and best-country awards."""

import re
from collections.abc import Sequence

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.readers.printed.figures import FIGURE, is_decimal, is_figure, read_score
from dragonsteeth.readers.printed.lines import plain, rows_on
from dragonsteeth.readers.printed.names import is_name, power_named
from dragonsteeth.readers.printed.table import Row
from dragonsteeth.readers.printed.values import read_columns

_POWER = "|".join(("Austria[- /]Hungary", *POWERS))
_COUNTRY_ROW = re.compile(
    rf"(?:(?<!\S)({FIGURE})\s+)?\b({_POWER})\b(?!\s*[(/'’])([^\d]{{0,16}}?)((?<!\S){FIGURE}(?!\S).*)?$", re.I
)
_DRAWS = re.compile(r"\(\s*(\d{1,5})\s*draws?\)?", re.I)
_AWARD = re.compile(rf"(best )?({_POWER}|{'|'.join(power[:3] for power in POWERS)})\b[\s:.–-]+(.+)", re.I)
_AWARD_IN_REMARK = re.compile(rf"\bbest ({_POWER})\b", re.I)
_FEWEST_POWERS = 5
_LINES_PER_POWER = 3


def read_country_rows(lines: Sequence[str], start: int, columns: list[str]) -> tuple[list[Row], Row | None] | None:
    """The rows of a country table that begins at `start`, and its row of totals."""
    rows: list[Row] = []
    for place in range(start, min(start + _LINES_PER_POWER * len(POWERS), len(lines))):
        row = _country_row(plain(lines[place]), place + 1, columns)
        if (not row and not rows) or (row and row.power in {other.power for other in rows}):
            break
        rows += [row] if row else []
    # Supply charts have whole numbers too, but no headings for wins or a score.
    rated = {"score", "wins"} & set(columns) or 2 * sum(row.score is not None for row in rows) > len(rows)
    if len(rows) < _FEWEST_POWERS or not rated:
        return None
    return rows, _totals(lines, rows[-1].line, columns)


def read_award(text: str, line: int, announced: bool) -> Row | None:
    """`Best Austria: Ann Lee`, or under a caption that `announced` the awards, `AUS: Ann Lee: 2-way`."""
    match = _AWARD.match(text)
    if not match or not (announced or match[1]):
        return None
    row = rows_on(match[3].partition(":")[0], line)[0]
    if not row.name or not is_name(row.name):
        return None
    award = Row(line, rank=1, name=row.name, power=_power(match[2]))
    if len(decimals := [figure for figure in row.figures if is_decimal(figure)]) == 1:
        read_score(award, decimals[0])
    return award


def awards_in(rows: list[Row]) -> list[Row]:
    """The best-country awards noted beside the standings."""
    return [
        Row(row.line, rank=1, name=row.name, power=_power(power))
        for row in rows
        for power in _AWARD_IN_REMARK.findall(row.remark)
    ]


def _power(text: str) -> str | None:
    return power_named(text[:3])


def _country_row(text: str, line: int, columns: list[str]) -> Row | None:
    """OCR may mix a neighbouring column into the line, so only the figures next to the power count."""
    match = _COUNTRY_ROW.search(text)
    if not match or not (match[1] or match[4]):
        return None
    before = [match[1]] if match[1] and (is_decimal(match[1]) or not match[4]) else []
    after = match[4] or ""
    row = Row(line, power=_power(match[2]), figures=before + after.partition("(")[0].split())
    if columns and len(row.figures) == len(columns):
        read_columns(row, columns)
    elif row.figures and is_decimal(row.figures[0]):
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
