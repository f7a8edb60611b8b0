"""Each player's part in the games that count for a career."""

import numpy as np
import polars as pl

from dragonsteeth.archive.record import Archive
from dragonsteeth.archive.timeline import FIRST_SEASON, moves_between, winter_of
from dragonsteeth.hobby.media import MEDIA
from dragonsteeth.hobby.powers import POWERS

_slot = pl.col("slot")


def career_seats(archive: Archive, games: pl.DataFrame, pool_media: bool) -> pl.DataFrame:
    """One row per player and power, game by game, where the starters, winners and times played are known.

    `career` numbers each person in each medium. An anonymous player is a newcomer every time.
    """
    seats = _complete(_with_time(_comebacks_joined(_spells(archive, games))))
    media = archive.games["medium"].cast(pl.Enum(MEDIA)).to_physical() * (not pool_media)
    person = pl.col("person").fill_null(pl.col("person").max().fill_null(0) + pl.col("person").is_null().cum_sum())
    return seats.with_columns(career=person.cast(pl.Int64) * len(MEDIA) + pl.lit(media).gather(pl.col("game")))


def total_by(seats: pl.DataFrame, group: str, value: pl.Expr) -> pl.Series:
    """Each row's sum over its group, several times as fast as a window. Groups are small whole numbers."""
    groups, values = seats[group].to_numpy(), seats.select(value.cast(pl.Float64)).to_series().to_numpy()
    return pl.Series(np.bincount(groups, values)[groups], dtype=pl.Float64, nan_to_null=True)


def _spells(archive: Archive, games: pl.DataFrame) -> pl.DataFrame:
    """`slot` numbers the powers of all the games, and `time` is the part of the game that was played."""
    facts = archive.games.select("game", "chart_begins").join(games, on="game", how="left", maintain_order="left")
    of_game = {name: pl.lit(facts[name]).gather(pl.col("game")) for name in facts.columns[1:]}
    starter, end = pl.col("role") == "starter", winter_of("final_year") + 1
    first = (
        pl.when(of_game["standard_map"]).then(FIRST_SEASON).otherwise(4 * of_game.pop("chart_begins").cast(pl.Int32))
    )
    start = pl.when(starter).then(first).otherwise("joined")
    timed = pl.col("left").is_not_null() | pl.col("exit_reason").is_null()
    by_seasons = moves_between(start, pl.min_horizontal("left", end)) / moves_between(first, end)
    stated = pl.col("time_played") if "time_played" in archive.tenures else pl.lit(None, pl.Float64)
    spells = archive.tenures.lazy().with_row_index("tenure").select(
        "game", "tenure",
        slot=(pl.col("game").cast(pl.Int64) * 2**32 + pl.col("power").to_physical()).rle_id(),
        person=pl.col("person_id").cast(pl.Categorical).to_physical(),
        played=starter | (pl.col("role") == "standby"),
        starter=starter,
        named=pl.any_horizontal(pl.col("player", "address", "person_id").is_not_null()),
        finisher=pl.col("left").is_null() & pl.col("exit_reason").is_null(),
        winner=_winner(archive),
        time=pl.when(timed & by_seasons.is_finite()).then(by_seasons).otherwise(stated),
        **of_game,
    )  # fmt: skip
    return spells.filter("played", pl.col("turn").is_not_null()).collect().rechunk()


def _winner(archive: Archive) -> pl.Expr:
    """Null where a blank may be a forgotten share. A time limit with no result is shared by the survivors."""
    games, result = archive.games, pl.col("result")
    undecided = (pl.col("ending") == "time limit") & (pl.col("winners") + pl.col("draw_size") == 0)
    gappy = (pl.col("kind") == "ledger") & pl.col("marks_losers") & (pl.col("winners") == 0)
    undecided, gappy = (pl.lit(flag).gather(pl.col("game")) for flag in games.select(a=undecided, b=gappy))
    shares = (result == "won") | (result == "draw")
    survivor = pl.coalesce(result == "survived", pl.col("final_centers") > 0)
    return pl.when(undecided).then(survivor).when(gappy).then(shares).otherwise(shares.fill_null(False))


def _comebacks_joined(spells: pl.DataFrame) -> pl.DataFrame:
    """Someone who comes back to a power has one seat. Only powers that changed hands are looked into."""
    shared = ((_slot == _slot.shift()) | (_slot == _slot.shift(-1))) & pl.col("person").is_not_null()
    seat, row, time = pl.col("seat"), pl.col("row"), pl.col("time")
    rows = spells.with_row_index("row").select(
        "row", "finisher", "time", shared=shared, seat=_slot.cast(int) * 2**32 + pl.col("person")
    )
    rows = rows.filter("shared").filter(seat.is_duplicated())
    joined = rows.group_by(seat).agg(row.first(), pl.col("finisher").last(), time.fill_null(np.nan).sum())
    changed = (spells[name].clone().scatter(joined["row"], joined[name]) for name in ("finisher", "time"))
    later = rows.filter(~seat.is_first_distinct())["row"]
    return spells.with_columns(changed).filter(pl.repeat(True, spells.height, eager=True).scatter(later, False))


def _with_time(seats: pl.DataFrame) -> pl.DataFrame:
    """`weight` is a player's part in the strength of the power."""
    alone = _slot.ne_missing(_slot.shift()) & _slot.ne_missing(_slot.shift(-1))
    throughout = alone & (pl.col("finisher") | ~pl.col("winner"))  # a lone loser's time makes no difference
    seats = seats.with_columns(time=pl.when(throughout).then(1.0).otherwise("time"))
    return seats.with_columns(weight=(pl.col("time") / total_by(seats, "slot", pl.col("time"))).fill_nan(None))


def _complete(seats: pl.DataFrame) -> pl.DataFrame:
    """`share` is the power's: 1 for a win, 1/n in a draw."""
    starter, powers, winners = pl.col("starter"), pl.col("powers"), pl.col("winners")
    seats = seats.with_columns(
        winners=total_by(seats, "game", starter & pl.col("winner")),
        starters=total_by(seats, "game", starter & pl.col("named")),
        gaps=total_by(seats, "game", pl.col("weight").is_null() | pl.col("winner").is_null()),
    )
    whole_board = pl.when("standard_map").then(powers == len(POWERS)).otherwise(powers > 1)
    known = seats.filter(whole_board, pl.col("starters") == powers, pl.col("gaps") == 0, winners > 0)
    return known.with_columns(share=pl.col("winner") / winners).drop("winners", "starters", "gaps", "named", "played")
