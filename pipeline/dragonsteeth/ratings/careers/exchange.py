"""JDPR and Ghost Rating, in which each game moves ratings by how far its result was from the expected one.

Games that share no player cannot affect each other, so they are rated together, in waves. There are thousands of
waves, so all that does not hang on the ratings is worked out beforehand.
"""

from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from dragonsteeth.ratings.careers.seats import total_by

Column = NDArray[Any]

_JDPR_START, _GHOST_START = 1000.0, 100.0
_ESTABLISHED_GAMES = 7


def rate_in_order(seats: pl.DataFrame) -> pl.DataFrame:
    """The seats in an order in which they could have been played, each with `jdpr` and `ghost` after its game."""
    seats = _with_earlier_games(_in_waves(seats))
    # A win or draw is prorated by time. A loss falls on the starter alone, and a standby never loses.
    seats = seats.with_columns(
        part=pl.when("winner").then("time").otherwise(pl.col("starter").cast(pl.Float64)),
        floor=pl.when("starter").then(-np.inf).otherwise(0.0),
    )
    seats = seats.with_columns(jdpr_stake=jdpr_stake(seats), ghost_stake=pl.col("part") * pl.col("ghost_weight") / 17.5)
    return seats.with_columns(**_play(seats)).with_columns(
        pl.when("in_jdpr").then("jdpr"), pl.when(pl.col("ghost_weight") > 0).then("ghost")
    )


def jdpr_stake(seats: pl.DataFrame) -> pl.Expr:
    """Massey's E x V, times the powers and the player's part: what a whole share is worth."""
    earlier, powers = pl.col("earlier_games"), pl.col("powers")
    established = total_by(seats, "game", pl.col("weight") * (earlier >= _ESTABLISHED_GAMES)) / powers
    return (1 + 40 / (10 + earlier)) * 7.5 * pl.col("jdpr_weight") * (1 + established) * powers * pl.col("part")


def jdpr_expectation(ratings: Column, board: Column, weight: Column) -> Column:
    """The share expected of each player, were they to hold their power throughout. `board` numbers the games."""
    strength = np.exp(ratings / 500)
    expected: Column = strength / np.bincount(board, weight * strength)[board]
    return expected


def _in_waves(seats: pl.DataFrame) -> pl.DataFrame:
    """A game's wave is one after the last in which any of its players sat."""
    careers, games = seats["career"].to_numpy(), seats["turn"].rle().struct.unnest()
    sizes = games["len"].to_numpy().astype(int)
    stops, waves = sizes.cumsum(), np.empty(len(sizes), int)
    turns, players, latest = games["value"].arg_sort().to_numpy(), careers.tolist(), [0] * (careers.max(initial=0) + 1)
    for game, start, stop in zip(turns.tolist(), (stops - sizes)[turns].tolist(), stops[turns].tolist(), strict=True):
        board = players[start:stop]
        waves[game] = wave = max(map(latest.__getitem__, board)) + 1
        for career in board:
            latest[career] = wave
    return seats.with_columns(wave=np.repeat(waves, sizes)).sort("wave", maintain_order=True)


def _with_earlier_games(seats: pl.DataFrame) -> pl.DataFrame:
    """To JDPR, a loss is no game of a standby. Of one person's seats in a game, all but one are `repeated`."""
    in_jdpr, first = pl.col("in_jdpr"), pl.col("first")
    seats = seats.with_columns(in_jdpr=(pl.col("jdpr_weight") > 0) & (pl.col("starter") | pl.col("winner")))
    key = pl.col("career") * 2**32 + pl.col("game")
    seats = seats.with_row_index("row").with_columns(first=key.is_first_distinct())
    doubled = seats.filter(pl.col("game").is_in(pl.col("game").filter(~first).implode())).sort(~in_jdpr, "row")
    repeated = pl.repeat(False, seats.height, eager=True).scatter(doubled.filter(~key.is_first_distinct())["row"], True)
    return seats.with_columns(repeated=repeated).with_columns(
        game_number=first.cum_sum().over("career"),
        earlier_games=(in_jdpr & ~pl.col("repeated")).cum_sum().over("career").cast(int) - in_jdpr,
    )


def _play(seats: pl.DataFrame) -> dict[str, pl.Series]:
    bounds = [0, *seats["wave"].rle().struct.field("len").cum_sum()]
    opens = np.repeat(np.array(bounds[:-1], int), np.diff(bounds))
    boards, slots = (seats[name].rle_id().to_numpy().astype(int) for name in ("game", "slot"))
    names = ("career", "weight", "share", "floor", "jdpr_stake", "ghost_stake")
    columns = [boards - boards[opens], slots - slots[opens], *(seats[name].to_numpy() for name in names)]
    jdpr, ghost = (np.full(columns[2].max(initial=0) + 1, start) for start in (_JDPR_START, _GHOST_START))
    jdpr_after, ghost_after = np.empty(seats.height), np.empty(seats.height)
    for start, stop in pairwise(bounds):
        board, slot, career, weight, share, floor, jdpr_stake, ghost_stake = [each[start:stop] for each in columns]

        surprise = share - jdpr_expectation(jdpr[career], board, weight)
        np.add.at(jdpr, career, np.maximum(jdpr_stake * surprise, floor))

        held = weight * ghost[career]
        surprise = share * np.bincount(board, held)[board] - np.bincount(slot, held)[slot]
        np.add.at(ghost, career, np.maximum(ghost_stake * surprise, floor))

        jdpr_after[start:stop], ghost_after[start:stop] = jdpr[career], ghost[career]
    return {"jdpr": pl.Series(jdpr_after), "ghost": pl.Series(ghost_after)}
