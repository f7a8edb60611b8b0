"""Findings for boards whose director's scores are not their system's. The systems are SQL, so these come last."""

import polars as pl

from dragonsteeth.findings.columns import cause_column, worded
from dragonsteeth.warehouse.connection import Connection


def score_findings(database: Connection) -> pl.DataFrame | None:
    """One for each such board, about its largest difference."""
    if not database.sql("FROM director_scores LIMIT 1").fetchall():
        return None
    query = """FROM score_differences
               QUALIFY row_number() OVER (PARTITION BY game_id ORDER BY abs(stated - computed) DESC, power) = 1
               ORDER BY source, line, game_id"""
    figures = {name: pl.col(name).round(2) for name in ("stated", "computed")}
    found: pl.DataFrame = database.sql(query).pl()
    found = found.with_columns(cause_column("score-differs", "power", "system", **figures))
    return found.with_columns(worded(found["cause"]), severity=pl.lit("warning"), released=False).unnest("cause")
