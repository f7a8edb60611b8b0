"""JDPR and Ghost Rating, in which each game moves ratings by how far its result was from the expected one.

Games that share no player cannot affect each other, so they are rated together, in waves.
"""

from itertools import pairwise

import numpy as np
import polars as pl
from numpy.typing import NDArray

from dragonsteeth.hobby.powers import POWERS

Floats = NDArray[np.float64]

_BOARD = len(POWERS)
_JDPR_START, _GHOST_START = 1000.0, 100.0
_PRESS = {"broadcast": 0.8, "none": 0.5, "real time": 0.3}
_ESTABLISHED_GAMES = 7


def jdpr_expectation(strengths: Floats) -> Floats:
    """Each power's expected share, for a row of seven strengths per game."""
    odds: Floats = np.exp(strengths / 500)
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def jdpr_stake() -> pl.Expr:
    """7 x E x V: what a whole share is worth to the player."""
    earlier = pl.col("game_number") - 1
    established = ((earlier >= _ESTABLISHED_GAMES) * pl.col("weight")).sum().over("turn") / _BOARD
    press = pl.col("press").replace_strict(_PRESS, default=1.0, return_dtype=pl.Float64).fill_null(1.0)
    return _BOARD * (1 + 40 / (10 + earlier)) * 7.5 * press * (1 + established)


def rate_in_order(seats: pl.DataFrame) -> dict[str, pl.Series]:
    """Each seat's `jdpr` and `ghost` after its game."""
    # A win or draw is prorated by time; a loss falls on the starter alone; a standby never loses.
    part = pl.when("winner").then("time").otherwise(pl.col("starter").cast(pl.Float64))
    seats = seats.select(
        "row", "career", "slot", "weight", "share",
        wave=_waves(seats),
        part=part,
        stake=part * jdpr_stake(),
        floor=pl.when("starter").then(-np.inf).otherwise(0.0),
    ).sort("wave", maintain_order=True)  # fmt: skip
    after = _play(seats)
    return {system: pl.Series(ratings).gather(seats["row"].arg_sort()) for system, ratings in after.items()}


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


def _play(seats: pl.DataFrame) -> dict[str, Floats]:
    slot = pl.col("slot")
    seats = seats.with_columns(slot.rle_id())  # before the window, in which it would count from 0
    seats = seats.with_columns((slot - slot.first().over("wave")).cast(int), pl.col("career").cast(int))
    columns = [seats[name].to_numpy() for name in ("career", "slot", "weight", "share", "part", "stake", "floor")]
    jdpr, ghost = np.full(seats.height, _JDPR_START), np.full(seats.height, _GHOST_START)
    after = {"jdpr": np.empty(seats.height), "ghost": np.empty(seats.height)}
    for start, stop in pairwise([0, *seats["wave"].rle().struct.field("len").cum_sum()]):
        career, power, weight, share, part, stake, floor = (column[start:stop] for column in columns)

        boards = np.bincount(power, weight * jdpr[career]).astype(np.float64, copy=False).reshape(-1, _BOARD)
        expected = jdpr_expectation(boards).ravel()[power]
        np.add.at(jdpr, career, np.maximum(stake * (share - expected), floor))

        strengths = np.bincount(power, weight * ghost[career])
        pot = strengths.reshape(-1, _BOARD).sum(axis=1)[power // _BOARD]
        np.add.at(ghost, career, np.maximum(part * (pot * share - strengths[power]) / 17.5, floor))

        after["jdpr"][start:stop], after["ghost"][start:stop] = jdpr[career], ghost[career]
    return after
