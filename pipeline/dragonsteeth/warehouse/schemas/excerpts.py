"""The passages that the facts were read from."""

import polars as pl

from dragonsteeth.warehouse.schemas import model
from dragonsteeth.warehouse.schemas.model import Table, column


class Excerpts(Table):
    """One row per line of a zine's game report or of a printed table that has anything to show."""

    source: str = model.source()
    line: pl.Int32 = column("The line of `source`.", ge=1)
    text: str = column("The words that became facts, and the hobby's own. `…` stands for all else.")
