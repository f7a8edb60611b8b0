"""The archive: one record per game."""

from dataclasses import dataclass, replace
from typing import Self

import polars as pl

from dragonsteeth.findings import Severity
from dragonsteeth.findings.columns import CAUSE, worded
from dragonsteeth.readers.claims import conform

FINDING: dict[str, pl.DataType] = {
    "severity": pl.String(),
    "source": pl.String(),
    "line": pl.Int32(),
    "game": pl.UInt32(),
    "cause": CAUSE,
    "message": pl.String(),
    "released": pl.Boolean(),
}
POSITION = ["game", "power"]


@dataclass(frozen=True)
class Archive:
    """The columns are those of the claims. `game` is a row number of `games`, and `report` one of `reports`.

    Every row keeps the `report` and `line` that state it; for a game that is its main report.
    """

    reports: pl.DataFrame
    games: pl.DataFrame
    positions: pl.DataFrame
    tenures: pl.DataFrame
    counts: pl.DataFrame
    repairs: pl.DataFrame
    openings: pl.DataFrame
    missed_moves: pl.DataFrame
    findings: pl.DataFrame

    def with_findings(self, *found: pl.DataFrame) -> Self:
        """A finding cites a `source` or a `report`."""
        cited = [frame if "source" in frame else frame.with_columns(self.source()) for frame in found]
        return replace(self, findings=pl.concat([self.findings, *map(as_findings, cited)]))

    def source(self) -> pl.Expr:
        return self.of_report("source")

    def of_report(self, fact: str) -> pl.Expr:
        """A fact of each row's report, for any frame that has a `report` column."""
        return pl.lit(self.reports[fact]).gather(pl.col("report")).alias(fact)

    def of_game(self, fact: str) -> pl.Expr:
        """A fact of each row's game, for any frame that has a `game` column."""
        return pl.lit(self.games[fact]).gather(pl.col("game")).alias(fact)


def as_findings(frame: pl.DataFrame) -> pl.DataFrame:
    found = conform(frame, FINDING)
    return found.with_columns(worded(found["cause"]), pl.col("released").fill_null(False))


def findings(faulty: pl.DataFrame, severity: Severity | pl.Expr, cause: pl.Expr) -> pl.DataFrame:
    """One finding for each row, at its `report` and `line`."""
    level = pl.lit(severity) if isinstance(severity, str) else severity
    return faulty.select("game", "report", "line", severity=level, cause=cause)


def in_order(rows: pl.DataFrame) -> pl.DataFrame:
    """By game, then power, then place in the chain of players. Nothing depends on the order of counts."""
    if "centers" in rows:
        return rows
    if "power" not in rows:
        return rows.sort("game")
    powers = rows["power"].unique().drop_nulls().sort()
    alphabetical = pl.col("power").to_physical().replace_strict(powers.to_physical(), range(len(powers)), default=0)
    place = pl.col("seq") if "seq" in rows else 0
    key = (pl.col("game").cast(pl.Int64) * (len(powers) + 1) + alphabetical) * 2**15 + place
    return rows[rows.select(key).to_series().arg_sort()]  # one number sorts far faster than three columns
