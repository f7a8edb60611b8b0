"""Causes as a polars column, for the checks that look at many rows at once."""

from collections.abc import Callable

import polars as pl

from dragonsteeth.findings import Cause

FIELDS = pl.Map(pl.String, pl.String)
CAUSE = pl.Struct({"code": pl.String, "fields": FIELDS})
CODE = pl.col("cause").struct.field("code")


def cause_column(code: str | pl.Expr, /, *columns: str, **fields: str | pl.Expr) -> pl.Expr:
    """The column `cause`. As in polars' own calls, a text names a column: `cause_column("x", "power", n=pl.len())`."""
    named = {name: name for name in columns} | fields
    entries = [pl.struct(key=pl.lit(name), value=_column(value).cast(pl.String)) for name, value in named.items()]
    mapped = pl.concat_list(entries).cast(FIELDS) if entries else pl.lit(pl.Series([{}], dtype=FIELDS)).first()
    return pl.struct(code=pl.lit(code) if isinstance(code, str) else code, fields=mapped).alias("cause")


def field(name: str) -> pl.Expr:
    """A field of each row's `cause`; null where it has none of that name."""
    return pl.col("cause").struct.field("fields").map.get(name).alias(name)


def in_values(mapped: pl.Expr, change: Callable[[pl.Expr], pl.Expr]) -> pl.Expr:
    """A map of texts, with each value changed. `list.eval` would prepare a search for many words anew in each row."""

    def changed(maps: pl.Series) -> pl.Series:
        entries = maps.map.entries().to_frame("entry").with_row_index("row").explode("entry")
        flat = entries.with_columns(pl.col("entry").struct.with_fields(change(pl.field("value")))).drop_nulls("entry")
        lists = pl.DataFrame({"old": maps}).with_row_index("row")
        lists = lists.join(flat.group_by("row").agg("entry"), "row", "left", maintain_order="left")
        return lists.select(pl.coalesce(pl.col("entry").cast(FIELDS), "old")).to_series()

    return mapped.map_batches(changed, FIELDS)


def in_fields(change: Callable[[pl.Expr], pl.Expr]) -> pl.Expr:
    """The column `cause`, with the text of each field changed."""
    return pl.col("cause").struct.with_fields(in_values(pl.field("fields"), change))


def worded(causes: pl.Series) -> pl.Series:
    """The sentence of each cause."""
    return pl.Series("message", [row and Cause(**row).sentence for row in causes.to_list()], pl.String)


def _column(value: str | pl.Expr) -> pl.Expr:
    return pl.col(value) if isinstance(value, str) else value
