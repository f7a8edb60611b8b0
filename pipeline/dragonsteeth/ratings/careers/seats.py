"""Each player's part in the games that count for a career."""

import polars as pl

from dragonsteeth.archive.record import Archive
from dragonsteeth.archive.timeline import FIRST_SEASON, moves_between, winter_of
from dragonsteeth.hobby.powers import POWERS

_slot = pl.col("slot")


def career_seats(archive: Archive, games: pl.DataFrame, pool_media: bool) -> pl.DataFrame:
    """One row per player and power, by turn, in the games whose starters, winners and times played are known.

    `career` numbers each person in each medium. An anonymous player is a newcomer every time.
    """
    seats = _complete(_with_time(_comebacks_joined(_spells(archive, games)))).with_row_index("row")
    medium = pl.lit("all") if pool_media else archive.of_game("medium")
    person = (
        pl.col("person_id").cast(pl.Categorical).to_physical().cast(pl.Int64).fill_null(-1 - pl.col("row").cast(int))
    )
    seats = seats.with_columns(person=person, medium=medium.cast(pl.Categorical))
    seats = seats.with_columns(career=pl.col("row").first().over("medium", "person"))
    return seats.with_columns(game_number=pl.col("turn").rle_id().over("career") + 1)


def _spells(archive: Archive, games: pl.DataFrame) -> pl.DataFrame:
    """`slot` numbers the powers of all the games in turn, and `time` is the part of the game that was played."""
    starter, end = pl.col("role") == "starter", winter_of("final_year") + 1
    first = pl.when("standard_map").then(FIRST_SEASON).otherwise(4 * archive.of_game("chart_begins").cast(pl.Int32))
    start = pl.when(starter).then(first).otherwise("joined")
    timed = pl.col("left").is_not_null() | pl.col("exit_reason").is_null()
    by_seasons = pl.when(timed).then(moves_between(start, pl.min_horizontal("left", end)) / moves_between(first, end))
    stated = pl.col("time_played") if "time_played" in archive.tenures else pl.lit(None, pl.Float64)
    tenures = games.lazy().join(archive.tenures.lazy(), on="game", maintain_order="left_right")
    spells = tenures.filter(starter | (pl.col("role") == "standby")).select(
        *games.columns, "power", "person_id",
        slot=(pl.col("turn").cast(pl.Int64) * 2**32 + pl.col("power").to_physical()).rle_id(),
        starter=starter,
        named=pl.any_horizontal(pl.col("player", "address", "person_id").is_not_null()),
        finisher=pl.col("left").is_null() & pl.col("exit_reason").is_null(),
        winner=_winner(archive),
        time=pl.coalesce(pl.when(by_seasons.is_finite()).then(by_seasons), stated),
    )  # fmt: skip
    return spells.collect()


def _winner(archive: Archive) -> pl.Expr:
    """Null where a blank may be a forgotten share. A time limit with no result is shared by the survivors."""
    games, result = archive.games, pl.col("result")
    undecided = (pl.col("ending") == "time limit") & (pl.col("winners") + pl.col("draw_size") == 0)
    gappy = (pl.col("kind") == "ledger") & pl.col("marks_losers") & (pl.col("winners") == 0)
    undecided, gappy = (pl.lit(flag).gather(pl.col("game")) for flag in games.select(a=undecided, b=gappy))
    shares = result.is_in(["won", "draw"])
    survivor = pl.coalesce(result == "survived", pl.col("final_centers") > 0)
    return pl.when(undecided).then(survivor).when(gappy).then(shares).otherwise(shares.fill_null(False))


def _comebacks_joined(spells: pl.DataFrame) -> pl.DataFrame:
    """Someone who comes back to a power has one seat. Only powers that changed hands are looked into."""
    shared = (_slot == _slot.shift()) | (_slot == _slot.shift(-1))
    spells = spells.with_row_index("spell").with_columns(
        mergeable=shared.fill_null(False) & pl.col("person_id").is_not_null()
    )
    joined = spells.filter("mergeable").group_by("slot", "person_id").agg(
        pl.exclude("finisher", "time").first(),
        pl.col("finisher").last(),
        pl.col("time").sum(),
        untimed=pl.col("time").has_nulls(),
    ).with_columns(pl.when(~pl.col("untimed")).then("time"))  # fmt: skip
    return pl.concat([spells.filter(~pl.col("mergeable")), joined.select(spells.columns)]).sort("spell")


def _with_time(seats: pl.DataFrame) -> pl.DataFrame:
    """`weight` is a player's part in the strength of the power."""
    throughout = _slot.is_unique() & (pl.col("finisher") | ~pl.col("winner"))  # a lone loser's time makes no difference
    seats = seats.with_columns(time=pl.when(throughout).then(1.0).otherwise("time"))
    return seats.with_columns(weight=(pl.col("time") / pl.col("time").sum().over("slot")).fill_nan(None))


def _complete(seats: pl.DataFrame) -> pl.DataFrame:
    """`share` is the power's: 1 for a win, 1/n in a draw."""
    powers, winners = pl.col("powers"), pl.col("winners")
    seats = seats.with_columns(
        winners=(pl.col("starter") & pl.col("winner")).sum().over("turn"),
        starters=(pl.col("starter") & pl.col("named")).sum().over("turn"),
        gaps=(pl.col("weight").is_null() | pl.col("winner").is_null()).any().over("turn"),
    )
    whole_board = pl.when("standard_map").then(powers == len(POWERS)).otherwise(powers > 1)
    known = seats.filter(whole_board, pl.col("starters") == powers, ~pl.col("gaps"), winners > 0)
    return known.with_columns(share=pl.col("winner") / winners)
