"""One set of rows from the rival accounts of a game. Each row has its account's `standing`; 0 is the best."""

from collections.abc import Mapping

import polars as pl

from dragonsteeth.archive.record import POSITION
from dragonsteeth.archive.timeline import FIRST_SEASON
from dragonsteeth.hobby.powers import UNNAMED_POWER


def with_named_powers(rows: pl.DataFrame) -> pl.DataFrame:
    """Powers that an account only numbers give way to those that another names."""
    unnamed = pl.col("power").cast(pl.String).str.starts_with(UNNAMED_POWER)
    return rows.filter(~unnamed | unnamed.all().over("game"))


def with_charted_finishes(positions: pl.DataFrame, counts: pl.DataFrame, reports: pl.DataFrame) -> pl.DataFrame:
    """What an account's chart shows it has said, so that a lesser account cannot fill it in as a gap."""
    year, centers = pl.col("year"), pl.col("centers")
    charts = (
        counts.with_columns(reports["final_year"].gather(counts["report"]))
        .group_by(*POSITION, "standing")
        .agg(out=year.filter(centers == 0).min(), last=centers.filter(year == pl.col("final_year")).first())
    )
    positions = positions.join(charts, on=[*POSITION, "standing"], how="left", maintain_order="left")
    return positions.with_columns(
        eliminated_year=pl.coalesce("eliminated_year", "out"), final_centers=pl.coalesce("final_centers", "last")
    ).drop("out", "last")


def reconcile(rivals: Mapping[str, pl.DataFrame], games: pl.DataFrame) -> dict[str, pl.DataFrame]:
    ranked = {part: rows.sort("standing", "report", maintain_order=True) for part, rows in rivals.items()}
    positions = _merged_positions(ranked.pop("positions"))
    chains = _merged_chains(ranked.pop("tenures"))
    ranked["counts"] = _within_the_game(ranked["counts"], positions, games)
    return {part: _first_of_each(rows) for part, rows in ranked.items()} | {"positions": positions, "tenures": chains}


def _first_of_each(rows: pl.DataFrame) -> pl.DataFrame:
    key = [name for name in (*POSITION, "year", "season", "printed") if name in rows]
    return rows.unique(key, keep="first", maintain_order=True)


def _within_the_game(counts: pl.DataFrame, positions: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    """A lesser account adds no year after the finish, nor after an elimination."""
    ends = counts.join(positions.select(*POSITION, "eliminated_year"), on=POSITION, how="left", maintain_order="left")
    finish = games.select(pl.when(pl.col("ending").ne_missing("running")).then("final_year")).to_series()
    last_year = pl.min_horizontal("eliminated_year", pl.lit(finish).gather(pl.col("game")))
    return ends.filter((pl.col("standing") == 0) | (pl.col("year") <= last_year).fill_null(True))


def _merged_positions(rivals: pl.DataFrame) -> pl.DataFrame:
    """A count in mid-game is no final count, and a power that the best account has alive was not eliminated."""
    outdated = pl.col("running") & (pl.col("standing") > 0) & pl.col("result").is_null()
    alive = ((pl.col("final_centers") > 0) & ~pl.col("running")).first().over(POSITION).fill_null(False)
    current = rivals.with_columns(
        pl.when(~outdated).then("final_centers"),
        pl.when(~alive | pl.struct(POSITION).is_first_distinct()).then("eliminated_year"),
    )
    return current.group_by(POSITION, maintain_order=True).agg(pl.all().first(ignore_nulls=True))


def _merged_chains(rivals: pl.DataFrame) -> pl.DataFrame:
    """The best chain of players for each power, continued by another account where it stops short."""
    chain = [*POSITION, "standing"]
    rivals = rivals.sort(*chain, "seq").with_columns(
        nameless=(pl.col("player").is_null() & pl.col("address").is_null()).all().over(chain),
        starts_late=(pl.col("joined").first() > FIRST_SEASON).fill_null(False).over(chain),
    )
    rivals = rivals.sort(*POSITION, "nameless", "starts_late", "standing", "seq")
    best = pl.col("standing") == pl.col("standing").first().over(POSITION)
    kept = rivals.with_columns(best=best).with_columns(stops=pl.col("left").filter("best").last().over(POSITION))
    kept = kept.filter(pl.col("best") | (pl.col("joined") >= pl.col("stops")))
    kept = kept.filter(pl.col("best") | pl.struct(*POSITION, "joined").is_first_distinct())
    return kept.with_columns(seq=pl.int_range(1, pl.len() + 1, dtype=pl.Int16).over(POSITION))
