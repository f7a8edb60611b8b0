"""Read a column of few distinct values with an ordinary function."""

from collections.abc import Callable
from typing import Any

import polars as pl


def read_each(column: pl.Series, read: Callable[[Any], object], dtype: pl.DataType) -> pl.Series:
    """`read` is called once for each distinct value. Null stays null."""
    distinct = column.drop_nulls().unique()
    if distinct.is_empty():
        return pl.Series(column.name, dtype=dtype).extend_constant(None, len(column))
    meanings = pl.Series("meaning", [read(value) for value in distinct.to_list()], dtype)
    known = pl.DataFrame([distinct.alias("spelling"), meanings])
    read_as = column.to_frame("spelling").join(known, "spelling", "left", maintain_order="left")
    return read_as["meaning"].alias(column.name)
