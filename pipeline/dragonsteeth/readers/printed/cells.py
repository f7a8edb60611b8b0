"""The cells of one entered row. What cannot be read is unknown, with a warning; nothing typed is repaired."""

import re
from typing import Any

import polars as pl

from dragonsteeth.findings import cause
from dragonsteeth.hobby.powers import POWER_SPELLINGS
from dragonsteeth.readers.printed.figures import value_of
from dragonsteeth.readers.printed.headings import year_in
from dragonsteeth.readers.printed.table import COUNTS, PrintedTable, Row

Cells = dict[str, Any]

_UNKNOWN = {"?", "-", "–", "n/a", "unknown"}
_WHOLE_NUMBER = re.compile(r"[=#T]?(\d{1,6})(?:[.,]0*|st|nd|rd|th)?=?", re.I)
_SCORE = re.compile(r"([-−+]?\d{1,6}(?:[.,]\d{1,6})?)\d*")


def plain_scores(scores: pl.Series) -> tuple[pl.Series, bool]:
    """A column's scores with a point for decimals and no other mark, and whether its commas can be read both ways."""
    grouped = scores.str.contains(r"^[-−+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$")
    if (scores.str.contains(r"\d,\d") & ~grouped).any():
        return scores.str.replace(r"^([-−+]?\d{1,3})\.(\d{3},)", "${1}${2}").str.replace(",", "."), False
    plain = scores.zip_with(~grouped.fill_null(False), scores.str.replace_all(",", ""))
    return plain, grouped.any() and not scores.str.contains(r"\d\.\d|,.*,").any()


def entered_row(table: PrintedTable, cells: Cells) -> Row:
    row = Row(cells["line"], name=cells["entry"] or cells["player"], repairs=list(filter(None, [cells["repair"]])))
    row.rank = int(_number(table, cells, "rank") or 0) or None
    row.score = _number(table, cells, "score")
    counts = {column: _number(table, cells, column) for column in COUNTS if cells[column]}
    row.counts = {column: None if count is None else int(count) for column, count in counts.items()}
    if table.kind in ("country_ratings", "best_by_country"):
        power = (cells["power"] or "").lower()
        row.power, row.unplaced = POWER_SPELLINGS.get(power), power.startswith("total")
        if not row.power and not row.unplaced:
            table.doubt(row.line, cause("entered-no-power", cell=cells["power"] or ""), "error")
    if cells["year"] and not year_of(cells):
        table.doubt(row.line, cause("entered-no-year", cell=cells["year"]))
    return row


def year_of(cells: Cells) -> int | None:
    return year_in(cells["year"] or "")


def _number(table: PrintedTable, cells: Cells, column: str) -> float | None:
    text = cells[column]
    if text is None or text.lower() in _UNKNOWN:
        return None
    if match := (_SCORE if column == "score" else _WHOLE_NUMBER).fullmatch(text):
        return value_of(match[1])
    expected = "a number" if column == "score" else "a whole number"
    table.doubt(cells["line"], cause("entered-no-number", column=column, cell=text, expected=expected))
    return None
