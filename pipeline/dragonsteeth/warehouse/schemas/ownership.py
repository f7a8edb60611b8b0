"""Who owned each center of the standard map."""

import polars as pl

from dragonsteeth.hobby.ownership import CENTERS
from dragonsteeth.warehouse.schemas import model
from dragonsteeth.warehouse.schemas.model import Table, column, optional


class Centers(Table):
    """One row per supply center of the standard map."""

    center: str = column("Its usual abbreviation, such as `Nwy`.", isin=CENTERS, unique=True)
    name: str = column("Its name.")
    home_of: str = optional("The power that starts with it.")
    place: pl.Int32 = column("Its letter's place in `center_owners.letters`, from 1.")


class CenterOwners(Table):
    """One row per game and year in which the owners of centers are known. `ownership` spells it out."""

    game_id: str = model.game_id()
    year: pl.Int16 = column("The game year.")
    letters: str = column("For each center its owner's initial, `.` if it is neutral, or `?` if that is unknown.")
    source: str = model.source()
    line: pl.Int32 = model.line()


class Ownership(Table):
    """One row per game, year and center whose owner after the Fall is known."""

    game_id: str = model.game_id()
    year: pl.Int16 = column("The game year.")
    center: str = column("The center, in `centers`.")
    power: str = optional("Its owner; null while it is neutral.")
    source: str = model.source()
    line: pl.Int32 = model.line()
