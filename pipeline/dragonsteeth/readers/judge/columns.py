"""Quick ways with columns of many rows and few distinct values."""

from collections.abc import Callable
from typing import Any

import polars as pl


def read_each(column: pl.Series, read: Callable[[Any], object], dtype: pl.DataType) -> pl.Series:
    """`read` is called once for each distinct value. Null stays null."""
    spellings = column.drop_nulls().unique().alias("spelling")
    meanings = pl.Series("meaning", [read(spelling) for spelling in spellings.to_list()], dtype)
    known = pl.DataFrame([spellings, meanings])
    return (
        column.to_frame("spelling").join(known, "spelling", "left", maintain_order="left")["meaning"].alias(column.name)
    )


def first_of_its_kind(group: pl.Expr, number: pl.Expr) -> pl.Expr:
    """Whether a number is new to its group. One integer key is far quicker than a struct of two."""
    return (group.cast(pl.Int64) * 2**32 + number).is_first_distinct()
