"""What analysts ask first: who won, and when each medium's lists stand."""

from datetime import date

import polars as pl

from dragonsteeth.warehouse.schemas import model
from dragonsteeth.warehouse.schemas.model import Table, column, optional


class Seats(Table):
    """One row per finished game and power, rated or not. Join `games` to choose a medium, variant or press."""

    game_id: str = model.game_id()
    power: str = model.power()
    person_id: str = optional("The starter, in `people`; null where unknown or anonymous.")
    player: str = optional("The starter's name.")
    won: bool = column("Whether the power won, whoever held it. Never null, so its mean is a win rate.")
    drew: bool = column("Whether the power shared a draw. Never null.")
    starter_left: bool = optional("Whether the starter left it for good; null where no starter is recorded.")


class Media(Table):
    """One row per medium that has a list, with the dates at which its lists stand."""

    medium: str = column("As in `games`; `all` where the settings pool them.", unique=True)
    as_of: date = optional("The date of its DragonsTeeth lists: the one chosen, or else its last rated finish.")
    careers_as_of: date = optional("The date of its career lists: the one chosen, or else the last finish they count.")
    rated_games: pl.Int32 = column("Games that DragonsTeeth rates.")
    career_games: pl.Int32 = column("Games that a career system counts.")
    spread: float = optional("The standard deviation of a player's points in one game.")
