"""JDPR and Ghost Rating, in which each game moves ratings by how far its result was from the expected one.

Games that share no player cannot affect each other, so they are rated together, in waves.
"""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

Column = NDArray[Any]

_JDPR_START, _GHOST_START = 1000.0, 100.0
_ESTABLISHED_GAMES = 7


class Wave(NamedTuple):
    """The seats of some games, in columns."""

    board: Column  # numbers the games, from 0
    slot: Column  # numbers their powers, from 0
    powers: Column  # how many the game has
    weight: Column  # the player's part in the strength of the power
    share: Column  # the power's: 1 for a win, 1/n in a draw
    part: Column  # how much of the result falls on the player
    floor: Column  # the least change: 0 for a standby, who never loses
    jdpr_weight: Column
    ghost_weight: Column

    def on_board(self, values: Column) -> Column:
        """For each seat, the sum over its game's powers of their players' mean value."""
        return np.bincount(self.board, self.weight * values)[self.board]


def jdpr_expectation(wave: Wave, ratings: Column) -> Column:
    """Massey's X."""
    strength = np.exp(ratings / 500)
    expected: Column = wave.part * wave.powers * strength / wave.on_board(strength)
    return expected


def jdpr_changes(wave: Wave, ratings: Column, earlier_games: Column) -> Column:
    """E x V x (S - X)."""
    experience = 1 + 40 / (10 + earlier_games)
    value = 7.5 * wave.jdpr_weight * (1 + wave.on_board(earlier_games >= _ESTABLISHED_GAMES) / wave.powers)
    surprise = wave.part * wave.powers * wave.share - jdpr_expectation(wave, ratings)
    changes: Column = np.maximum(experience * value * surprise, wave.floor)
    return changes


def ghost_changes(wave: Wave, ratings: Column) -> Column:
    of_power = np.bincount(wave.slot, wave.weight * ratings)[wave.slot]
    surprise = wave.on_board(ratings) * wave.share - of_power
    changes: Column = np.maximum(wave.part * wave.ghost_weight * surprise / 17.5, wave.floor)
    return changes


def rate_in_order(seats: pl.DataFrame) -> dict[str, pl.Series]:
    """Each seat's `jdpr` and `ghost` after its game; null where the system does not count it."""
    seats = seats.select(
        "row", "career", "turn", "slot", "powers", "weight", "share", "jdpr_weight", "ghost_weight",
        wave=_waves(seats),
        # A win or draw is prorated by time. A loss falls on the starter alone, and to JDPR is no game of a standby.
        part=pl.when("winner").then("time").otherwise(pl.col("starter").cast(pl.Float64)),
        floor=pl.when("starter").then(-np.inf).otherwise(0.0),
        in_jdpr=(pl.col("jdpr_weight") > 0) & (pl.col("starter") | pl.col("winner")),
    ).sort("wave", maintain_order=True)  # fmt: skip
    after = seats.with_columns(**_play(seats)).select(
        jdpr=pl.when("in_jdpr").then("jdpr"), ghost=pl.when(pl.col("ghost_weight") > 0).then("ghost")
    )
    return after[seats["row"].arg_sort()].to_dict()


def _waves(seats: pl.DataFrame) -> pl.Series:
    """For each seat, its game's wave: one after the last in which any of its players sat."""
    careers, sizes = seats["career"].to_list(), seats["turn"].rle().struct.field("len").to_numpy()
    latest, waves = [0] * len(careers), []
    for start, stop in pairwise([0, *sizes.cumsum().tolist()]):
        board = careers[start:stop]
        waves.append(wave := max(map(latest.__getitem__, board)) + 1)
        for career in board:
            latest[career] = wave
    return pl.Series(np.repeat(np.array(waves, int), sizes))


def _play(seats: pl.DataFrame) -> dict[str, pl.Series]:
    numbers = pl.col("board", "slot")
    seats = seats.with_columns(board=pl.col("turn").rle_id(), slot=pl.col("slot").rle_id())
    seats = seats.with_columns((numbers - numbers.first().over("wave")).cast(int), pl.col("career").cast(int))
    columns = [seats[name].to_numpy() for name in ("career", "in_jdpr", *Wave._fields)]
    jdpr, ghost, played = (np.full(seats.height, start) for start in (_JDPR_START, _GHOST_START, 0))
    jdpr_after, ghost_after = np.empty(seats.height), np.empty(seats.height)
    for start, stop in pairwise([0, *seats["wave"].rle().struct.field("len").cum_sum()]):
        career, in_jdpr, *rest = [column[start:stop] for column in columns]
        wave = Wave(*rest)
        np.add.at(jdpr, career, jdpr_changes(wave, jdpr[career], played[career]))
        np.add.at(ghost, career, ghost_changes(wave, ghost[career]))
        played[career[in_jdpr]] += 1  # once, even for someone with two powers
        jdpr_after[start:stop], ghost_after[start:stop] = jdpr[career], ghost[career]
    return {"jdpr": pl.Series(jdpr_after), "ghost": pl.Series(ghost_after)}
