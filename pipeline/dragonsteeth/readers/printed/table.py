"""What a source claims about one printed table, and the frames in which such claims are handed over."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import polars as pl

from dragonsteeth.findings import Severity
from dragonsteeth.readers.claims import Claims

Kind = Literal["ratings", "country_ratings", "best_by_country", "polls", "standings"]

DRAWS_BY_SIZE = {f"draws_{size}": size for size in range(2, 8)}
COUNTS = ("games", "wins", "votes", "draws", *DRAWS_BY_SIZE)

_TEXT, _INT = pl.String(), pl.Int32()
# These columns tell one table from another.
TABLE_KEY: dict[str, pl.DataType] = {
    **dict.fromkeys(("source", "kind", "title", "category", "zine", "issue"), _TEXT),
    "year": _INT,
    "entered": pl.Boolean(),
}
_ROWS = {
    **TABLE_KEY,
    **dict.fromkeys(("line", "rank", *COUNTS), _INT),
    **dict.fromkeys(("power", "name", "repair"), _TEXT),
    "score": pl.Float64(),
}
# Doubts stay with their table, so that they go when an entered copy takes its place.
_DOUBTS = {**TABLE_KEY, "severity": _TEXT, "line": _INT, "message": _TEXT}
_LEADS = {"source": _TEXT, "line": _INT, "last_line": _INT, **dict.fromkeys(("kind", "title", "reason"), _TEXT)}


@dataclass
class Row:
    """One place in a table. None is unknown."""

    line: int
    rank: int | None = None
    name: str | None = None
    power: str | None = None
    score: float | None = None
    counts: dict[str, int | None] = field(default_factory=dict)
    repairs: list[str] = field(default_factory=list)
    printed_rank: str = ""
    figures: list[str] = field(default_factory=list)  # as printed, from left to right
    figures_before_name: int = 0
    remark: str = ""  # the words after the name
    unplaced: bool = False  # listed, but outside the ranking

    def repair(self, what: str, printed: str, read_as: object, reason: str) -> None:
        was = f'printed "{printed}"' if printed else "not printed"
        self.repairs.append(f"{what} {was}, {'left unknown' if read_as is None else f'read as {read_as}'}: {reason}")


@dataclass
class PrintedTable:
    kind: Kind
    title: str
    rows: list[Row]
    year: int | None = None
    category: str | None = None
    source: str = ""
    zine: str | None = None
    issue: str | None = None
    entered: bool = False
    lead: str | None = None  # why it may be no table at all; its rows are then not claimed
    doubts: list[tuple[Severity, int, str]] = field(default_factory=list)

    def doubt(self, line: int, message: str, severity: Severity = "warning") -> None:
        self.doubts.append((severity, line, f"{self.title}: {message}"))


def claims_from_tables(tables: Sequence[PrintedTable]) -> Claims:
    """`printed_rows` and `printed_doubts` of the sound tables, and `leads` to the others."""
    leads = [(t.source, t.rows[0].line, t.rows[-1].line, "printed table", t.title, t.lead) for t in tables if t.lead]
    found = {"leads": pl.DataFrame(leads, _LEADS, orient="row")} if leads else {}
    if not (tables := [table for table in tables if not table.lead]):
        return found
    keyed = [({column: getattr(table, column) for column in TABLE_KEY}, table) for table in tables]
    rows = [key | _cells(row) for key, table in keyed for row in table.rows]
    doubts = [(*key.values(), *doubt) for key, table in keyed for doubt in table.doubts]
    return found | {
        "printed_rows": pl.DataFrame(rows, schema=_ROWS),
        "printed_doubts": pl.DataFrame(doubts, schema=_DOUBTS, orient="row"),
    }


def _cells(row: Row) -> dict[str, object]:
    facts = {column: getattr(row, column) for column in ("line", "rank", "power", "name", "score")}
    return {**facts, **row.counts, "repair": "; ".join(row.repairs) or None}
