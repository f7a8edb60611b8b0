"""A season report with its rows, out of their columns: there are few, and joining them is a walk through time."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any

import polars as pl

from dragonsteeth.hobby.names import name_words
from dragonsteeth.readers.claims import Claims

Row = dict[str, Any]
PARTS = ("positions", "tenures", "counts", "repairs", "openings", "missed_moves", "findings")


@dataclass(eq=False)
class Installment:
    facts: Row
    parts: dict[str, list[Row]]

    @property
    def season(self) -> int | None:
        season: int | None = self.facts["season"]
        return season

    def with_only(self, powers: Collection[str]) -> Installment:
        parts = {
            table: [row for row in rows if row.get("power") in (None, *powers)] for table, rows in self.parts.items()
        }
        return Installment(self.facts, defaultdict(list, parts))

    @property
    def surnames(self) -> set[tuple[str, str]]:
        return {(row["power"], row["words"].split()[-1]) for row in self.parts["tenures"] if row["words"]}


def installments_of(reports: pl.DataFrame, claims: Claims) -> list[Installment]:
    """In the order of play, whatever the order of files; a bare announcement of the end comes last."""
    found = {facts["report"]: Installment(facts, defaultdict(list)) for facts in reports.iter_rows(named=True)}
    for table in PARTS:
        rows = claims[table].filter(pl.col("report").is_in(reports["report"].implode()))
        if table == "tenures":
            rows = rows.sort("report", "seq", maintain_order=True).with_columns(words=name_words(pl.col("player")))
        for row in rows.iter_rows(named=True):
            found[row["report"]].parts[table].append(row)
    return sorted(found.values(), key=_order_of_play)


def rows_of(game: list[Installment], table: str) -> list[Row]:
    return [row for installment in game for row in installment.parts[table]]


def _order_of_play(installment: Installment) -> tuple[object, ...]:
    facts = installment.facts
    issue = (facts["issued_on"] or date.min, (facts["issue"] or "").zfill(8))
    return (installment.season is None, installment.season or 0, *issue, facts["source"], facts["line"])
