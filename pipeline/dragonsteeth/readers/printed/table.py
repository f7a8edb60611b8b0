"""What a source claims about one printed table, and the frames in which such claims are handed over."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import polars as pl

from dragonsteeth.findings import Cause, Severity, cause
from dragonsteeth.findings.columns import CAUSE
from dragonsteeth.readers.claims import SCHEMAS, Claims

Kind = Literal["ratings", "country_ratings", "best_by_country", "polls", "standings"]
Topic = Literal["poll", "rating", "tournament"]

DRAWS_BY_SIZE = {f"draws_{size}": size for size in range(2, 8)}
COUNTS = ("games", "wins", "votes", "draws", *DRAWS_BY_SIZE)

_TEXT, _INT = pl.String(), pl.Int32()
# These columns tell one table from another.
TABLE_KEY: dict[str, pl.DataType] = {
    **dict.fromkeys(("source", "kind", "title", "category", "zine", "issue"), _TEXT),
    "year": _INT,
    **dict.fromkeys(("entered", "continues"), pl.Boolean()),
}
_ROWS = {
    **TABLE_KEY,
    **dict.fromkeys(("line", "rank", *COUNTS), _INT),
    **dict.fromkeys(("power", "name", "repair"), _TEXT),
    "score": pl.Float64(),
}
# Doubts stay with their table, so that they go when an entered copy takes its place.
_DOUBTS = {**TABLE_KEY, "severity": _TEXT, "line": _INT}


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
    topic: Topic = "tournament"  # of its heading
    continues: bool = False  # it is a later page of another file's table
    lead: str | None = None  # why it may be no table at all; its rows are then not claimed
    doubts: list[tuple[Severity, int, Cause]] = field(default_factory=list)

    @property
    def is_scored(self) -> bool:
        return mostly(row.score is not None for row in self.rows)

    def doubt(self, line: int, why: Cause, severity: Severity = "warning") -> None:
        self.doubts.append((severity, line, why))


def mostly(answers: Iterable[object]) -> bool:
    """Whether more than half are true."""
    return sum(1 if answer else -1 for answer in answers) > 0


def claims_from_tables(tables: Sequence[PrintedTable]) -> Claims:
    """`printed_rows` and `printed_doubts` of the sound tables, and `leads` to the others."""
    leads = [(t.source, t.rows[0].line, t.rows[-1].line, "printed table", t.title, t.lead) for t in tables if t.lead]
    sound = [table for table in tables if not table.lead]
    return ({"leads": pl.DataFrame(leads, SCHEMAS["leads"], orient="row")} if leads else {}) | (
        _frames(sound) if sound else {}
    )


def _frames(tables: Sequence[PrintedTable]) -> Claims:
    keyed = [({column: getattr(table, column) for column in TABLE_KEY}, table) for table in tables]
    rows = [key | _cells(row) for key, table in keyed for row in table.rows]
    doubts = [key | {"severity": severity, "line": line} for key, table in keyed for severity, line, _ in table.doubts]
    causes = pl.Series(
        "cause", [cause(why.code, **why.fields, title=t.title)._asdict() for t in tables for *_, why in t.doubts], CAUSE
    )
    doubted = pl.DataFrame(doubts, _DOUBTS).with_columns(causes)
    return {"printed_rows": pl.DataFrame(rows, _ROWS), "printed_doubts": doubted}


def _cells(row: Row) -> dict[str, object]:
    facts = {column: getattr(row, column) for column in ("line", "rank", "power", "name", "score")}
    return {**facts, **row.counts, "repair": "; ".join(row.repairs) or None}
