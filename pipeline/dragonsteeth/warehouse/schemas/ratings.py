"""Verdicts, points and lists."""

from datetime import date

import pandera.polars as pa
import polars as pl

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.ratings.criteria import served_long_enough, took_over_in_1901
from dragonsteeth.warehouse.schemas import model
from dragonsteeth.warehouse.schemas.model import Table, column, optional


class Criteria(Table):
    """One row per game and rating rule."""

    game_id: str = model.game_id()
    rule: str = column("`1` to `13`, or `complete`.")
    verdict: str = column("`pass`, `fail` or `unknown`. Only `fail` excludes a game.", isin=("pass", "fail", "unknown"))
    reason: str = column("The grounds for the verdict.")
    ruled: bool = column("Whether the verdict is the custodian's ruling.")


class Rules(Table):
    """One row per rating rule."""

    rule: str = column("`1` to `13`, or `complete`.", unique=True)
    place: pl.Int32 = column("Its place in the order of rules.")
    title: str = column("What the rule excludes.")


class _Seat(pa.DataFrameModel):
    game_id: str = model.game_id()
    power: pl.Categorical = model.power()
    person_id: str = column("The person, in `people`.")
    player: str = column("The person's name.")


class GamePoints(_Seat, Table):
    """One row per rated player in each rated game."""

    points: float = column("DragonsTeeth points.", in_range={"min_value": -8, "max_value": 52})
    why: str = column("How the points come about.")
    credited: str = optional("`won` or `draw`, where the player is credited with it.", isin=("won", "draw"))
    starter: bool = column("False for a standby.")
    joined_year: pl.Int32 = column("The game year in which the player began.")
    seasons_played: pl.Int32 = column("Springs and Falls played.", ge=0)
    game_seasons: pl.Int32 = column("Springs and Falls in the game.", ge=0)
    source: str = model.source()
    line: pl.Int32 = model.line()

    @classmethod
    def row_checks(cls) -> list[pa.Check]:
        credited = pl.col("credited").is_not_null()
        return [
            model.holds("rule 12: a win or draw needs 80% of the years", ~credited | served_long_enough()),
            model.holds(
                "rule 13: a standby of 1901 who won or drew", pl.col("starter") | (credited & took_over_in_1901())
            ),
        ]


class UncountedSeats(_Seat, Table):
    """One row per player of a rated game for whom it does not count."""

    why: str = column("Why it does not count.")
    source: str = model.source()
    line: pl.Int32 = model.line()


class CountryPoints(Table):
    """One row per power in each rated game."""

    game_id: str = model.game_id()
    power: pl.Categorical = model.power()
    result: str = column("`won`, `draw`, `survived` or `out`.")
    points: float = optional("DragonsTeeth points, with places in order of elimination; null where that is unknown.")


class ListGames(Table):
    """One row per rated player in each rated game: the games that the lists add up."""

    medium: str = column("The medium of the list that the game belongs to.")
    person_id: str = column("The person, in `people`.")
    game_id: str = model.game_id()
    power: str = model.power()
    points: float = column("DragonsTeeth points.")
    credited: str = optional("`won` or `draw`, where the player is credited with it.")
    ended_on: date = optional("The date of the finish; a game without one always counts.")
    forgotten_on: date = optional("The day from which the current list leaves it out, after a long gap.")


class _ListEntry(pa.DataFrameModel):
    medium: str = column("`postal`, `judge` or `online`; `all` where the settings pool them.")
    list: str = column("`current` or `all-time`.", isin=("current", "all-time"))
    rank: pl.Int32 = column("The place; equal printed scores share one.", ge=1)
    person_id: str = column("The person, in `people`.")
    player: str = column("The person's name.")
    score: float = column("Mean points times the factor, unrounded.", in_range={"min_value": -8, "max_value": 52})
    games: pl.Int32 = column("Rated games that count.", ge=1)
    points: float = column("Their points.")
    factor: float = column("1 - 0.7^games.", in_range={"min_value": 0, "max_value": 1})
    wins: pl.Int32 = column("Wins credited.", ge=0)
    draws: pl.Int32 = column("Draws credited.", ge=0)
    counted_from: date = optional("The first finish that counts; the current list forgets any before it.")
    last_finish: date = optional("The last finish that counts.")
    standard_error: float = column("How far the score may be off by luck: 95% of the time, within twice this.", ge=0)


class PlayerRatings(_ListEntry, Table):
    """One row per place in each list, at its date in `media`. `ratings_as_of(date)` gives any other date."""


class PowerRatings(_ListEntry, Table):
    """One row per place among the best players of each power. `power_ratings_as_of(date)` gives any other date."""

    power: str = model.power()


class CountryRatings(Table):
    """One row per medium and power, over rated games. `countries_as_of(date)` gives any other date."""

    medium: str = column("`postal`, `judge` or `online`; `all` where the settings pool them.")
    power: str = column("The power.", isin=POWERS)
    score: float = optional("Mean points per rated game.")
    games: pl.Int32 = column("Rated games.", ge=1)
    wins: pl.Int32 = column("Wins.", ge=0)
    draws: pl.Int32 = column("Draws of any size.", ge=0)
    win_rate: float = column("Wins divided by games.", in_range={"min_value": 0, "max_value": 1})
    draws_2: pl.Int32 = column("Two-way draws.")
    draws_3: pl.Int32 = column("Three-way draws.")
    draws_4: pl.Int32 = column("Four-way draws.")
    draws_5: pl.Int32 = column("Five-way draws.")
    draws_6: pl.Int32 = column("Six-way draws.")
    draws_7: pl.Int32 = column("Seven-way draws.")
    standard_error: float = optional("The standard error of the score.", ge=0)


class Statements(Table):
    """One row per person and power in each game, rated or not: the lines of a player's statement."""

    person_id: str = column("The person, in `people`.")
    game_id: str = model.game_id()
    medium: str = column("The medium of the list that the game belongs to.")
    ended_on: date = optional("The date of the finish.")
    power: str = model.power()
    points: float = optional("DragonsTeeth points; null where the game does not count for the person.")
    why: str = column("How the points come about, or why there are none.")
    rulings: str = optional("The custodian's rulings and corrections on the game.")
    source: str = model.source()
    line: pl.Int32 = model.line()
