"""Who owned each center, from the grids of games on the standard map."""

import numpy as np
import polars as pl

from dragonsteeth.hobby.ownership import CENTERS, NEUTRAL
from dragonsteeth.hobby.powers import INITIALS, POWERS
from dragonsteeth.hobby.provinces import province_named
from dragonsteeth.readers.judge.columns import read_each
from dragonsteeth.readers.judge.tally import joined

_HEADING = r"(?: *[A-Z][a-z]{2})+\s+Year(?: +[A-Z][a-z]{2})+"
_WHOLE_ROW = rf"^(?: *[{INITIALS}{NEUTRAL}]){{{len(CENTERS)}}} *$"


def read_owners(sections: pl.DataFrame, powers: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    """`report`, `year`, `letters` and `line` of the grid's `rows`. Other powers would not go by these initials."""
    headings = sections["grid"].str.extract(_HEADING, 0)
    orders = read_each(headings, _order, pl.Categorical())
    orders = orders.scatter(powers.filter(~pl.col("power").is_in(POWERS))["report"].unique().sort(), None)
    rows = rows.with_columns(order=orders.gather(rows["report"])).drop_nulls("order")
    rows = rows.filter(pl.col("owners").str.contains(_WHOLE_ROW))
    read = [
        alike.select("report", "line", year="printed_year", letters=_letters(alike["owners"], str(order).split()))
        for (order,), alike in rows.group_by("order", maintain_order=True)
    ]
    return pl.concat(read) if read else rows.select("report")


def _order(heading: str) -> str | None:
    """The centers over the grid's columns, which take turns between two lines."""
    upper, lower = (line.split() for line in heading.split("Year"))
    centers = [province_named(word.lower()) or word for pair in zip(upper, lower, strict=False) for word in pair]
    return " ".join(centers) if sorted(centers) == sorted(CENTERS) else None


def _letters(rows: pl.Series, order: list[str]) -> pl.Series:
    grid = joined(rows).translate(None, b" ")
    if tuple(order) != CENTERS:
        columns = [*map(order.index, CENTERS), len(CENTERS)]  # the last ends the row
        grid = np.frombuffer(grid, np.uint8).reshape(len(rows), -1)[:, columns].tobytes()
    return pl.Series([grid[:-1].decode()]).str.split("\n").explode()
