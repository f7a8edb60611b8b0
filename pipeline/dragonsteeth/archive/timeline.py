"""A game's time: who played when, and with how many units."""

import polars as pl

from dragonsteeth.hobby.powers import FIRST_YEAR, HOME_CENTERS
from dragonsteeth.hobby.seasons import SPRING, WINTER, season_of

FIRST_SEASON = season_of(FIRST_YEAR, SPRING)


def winter_of(year: str) -> pl.Expr:
    return 4 * pl.col(year).cast(pl.Int32) + WINTER


def moves_between(start: pl.Expr, stop: pl.Expr) -> pl.Expr:
    """Springs and Falls from one season up to, not including, another. They are the even seasons."""
    return ((stop + 1) // 2 - (start + 1) // 2).clip(0)


def from_the_start() -> pl.Expr:
    """Whether a tenure, as a source states it, takes in Spring 1901. Chains must stand in playing order."""
    seq, joined, left = pl.col("seq"), pl.col("joined"), pl.col("left")
    begins = pl.coalesce(joined, pl.when(seq > 1).then(left.shift(1)).otherwise(FIRST_SEASON))
    ends = pl.coalesce(left, pl.when(seq.shift(-1) > 1).then(joined.shift(-1)))
    return (begins <= FIRST_SEASON).fill_null(False) & (ends > FIRST_SEASON).fill_null(True)


def last_count_before(season: pl.Expr) -> pl.Expr:
    """The year whose count gives the units in a season."""
    return season // 4 - (season % 4 != WINTER)


def with_centers(rows: pl.DataFrame, counts: pl.DataFrame, **years: pl.Expr) -> pl.DataFrame:
    """Add the centers of each row's power after the given years; before 1901 they are its home centers."""
    counts = counts.filter(pl.col("game").is_in(rows["game"].unique().implode()))
    counts = counts.select("game", "power", pl.col("year").cast(pl.Int32), "centers")
    home = pl.col("power").cast(pl.String).replace_strict(HOME_CENTERS, default=None, return_dtype=pl.Int16)
    for name, year in years.items():
        rows = rows.with_columns(year=year.cast(pl.Int32))
        rows = rows.join(counts, on=["game", "power", "year"], how="left", maintain_order="left")
        centers = (
            pl.when(pl.col("year") < FIRST_YEAR)
            .then(home)
            .when(pl.col("year") >= pl.col("eliminated_year"))
            .then(0)
            .when(pl.col("year") >= pl.col("final_year"))
            .then("final_centers")
            .otherwise("centers")
        )
        rows = rows.with_columns(centers.alias(name)).drop("year", "centers")
    return rows
