"""Where a cited line of a PDF or scan is."""

import polars as pl

from dragonsteeth.warehouse.schemas import model
from dragonsteeth.warehouse.schemas.model import Table, column


class Pages(Table):
    """One row per page of a PDF or scan, whose lines are counted through all its pages."""

    source: str = model.source()
    page: pl.Int32 = column("The page's place in the file, from 1.", ge=1)
    first_line: pl.Int32 = column("Its first line.")
    last_line: pl.Int32 = column("Its last line.")
