"""What is wrong with the rows of a ledger."""

from dataclasses import dataclass, field

import polars as pl

from dragonsteeth.findings import Severity
from dragonsteeth.findings.columns import cause_column

_NO_BEARING_ON_POINTS = ("name", "zine", "issue", "judge", "source", "press", "score")


def severity_of(column: str) -> Severity:
    return "warning" if column in _NO_BEARING_ON_POINTS else "error"


@dataclass
class Faults:
    """Frames of `line`, `severity` and `cause`, gathered as the reading goes on."""

    frames: list[pl.DataFrame] = field(default_factory=list)

    def add(self, rows: pl.DataFrame, where: pl.Expr, cause: pl.Expr, severity: Severity = "error") -> None:
        if not (found := rows.filter(where)).is_empty():
            self.frames.append(found.select("line", pl.lit(severity).alias("severity"), cause))

    def agreed(self, rows: pl.DataFrame, key: str, column: str) -> pl.DataFrame:
        """`key`, `line` and `column` from the first row of each key to state it. A row that differs is a fault."""
        stated = rows[[key, "line", column]].drop_nulls(column)
        first = stated.filter(pl.col(key).is_first_distinct())
        if len(first) < len(stated):
            both = stated.join(first, on=key, suffix="_first")
            here, there = pl.col(column), pl.col(f"{column}_first")
            cause = cause_column("rows-differ", column=pl.lit(column), here=here, there=there, other_line="line_first")
            other_words = here.cast(pl.String).str.to_lowercase() != there.cast(pl.String).str.to_lowercase()
            self.add(both.filter(here != there), other_words, cause, severity_of(column))
        return first
