"""Calhamer points, JDPR and Ghost Rating, and how well each system foretells a game."""

from datetime import date

import pandera.polars as pa
import polars as pl

from dragonsteeth.warehouse.schemas import model
from dragonsteeth.warehouse.schemas.model import Table, column, optional


class CareerSeats(Table):
    """One row per person and power in each game that a career system counts."""

    game_id: str = model.game_id()
    power: pl.Categorical = model.power()
    person_id: str = column("The person, in `people`.")
    game_number: pl.Int32 = column("The game's place in the person's career in its medium, from 1.")
    repeated: bool = column("Whether another row has the person in this game, with another power.")
    starter: bool = column("False for a standby.")
    winner: bool = column("Whether the power won or drew.")
    calhamer: float = optional("Calhamer points gained; null off the standard map.")
    jdpr: float = optional("The person's JDPR after the game; null where it is no game to JDPR, as a standby's loss.")
    ghost: float = optional("The person's Ghost Rating after the game; null off the standard map.")


class _Career(pa.DataFrameModel):
    system: str = column("`calhamer`, `jdpr` or `ghost`.")
    medium: str = column("As in `games`; `all` where the settings pool the media.")
    person_id: str = column("The person, in `people`.")


class CareerHistory(_Career, Table):
    """One row per system, person and game: the rating before and after it."""

    game_id: str = model.game_id()
    ended_on: date = optional("The date of the finish.")
    game_number: pl.Int32 = column("The game's place among the person's games in that system and medium, from 1.")
    rating_before: float = column("The rating before the game.")
    rating_after: float = column("The rating after the game.")


class CareerRatings(_Career, Table):
    """One row per place in each career list, at its date in `media`. `careers_as_of(date)` gives any other."""

    rank: pl.Int32 = column("The place; equal printed scores share one.")
    player: str = column("The person's name.")
    score: float = column("The rating, or the total of Calhamer points.")
    games: pl.Int32 = column("Games that count.")
    average: float = optional("Calhamer points per game; null in the other systems.")
    last_finish: date = optional("The last finish that counts.")


class _Forecast(pa.DataFrameModel):
    system: str = column("`dragonsteeth`, `calhamer`, `jdpr` or `ghost`.")
    medium: str = column("As in `games`; `all` where the settings pool the media.")
    pairs: pl.Int32 = column("Pairs of starters, one whose power won or drew and one whose did not, both with ratings.")
    ordered_rightly: float = column("Pairs in which the winner had the higher rating; a tie counts a half.")


class RatingForecasts(_Forecast, Table):
    """One row per system and standard game: how well the ratings of the day before its finish ranked its winners."""

    game_id: str = model.game_id()


class SystemComparison(_Forecast, Table):
    """One row per system and medium: how well it ranked winners, over the same games and pairs as the others."""

    games: pl.Int32 = column("Games with such a pair.")
    accuracy: float = column("The share of pairs ordered rightly.")
    margin: float = column("Half the width of its 95% interval, taking games as independent.")
    chance: float = column("The accuracy of a guess: 0.5.")
