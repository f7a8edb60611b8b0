"""The data dictionary, as Markdown, from the pandera models."""

import inspect

import pandera.polars as pa
import polars as pl

from dragonsteeth.warehouse.schemas import schemas

_INTRODUCTION = """# Data dictionary

Every table and view of the [warehouse](warehouse.md), with the words that are also its DuckDB comments. A type that
ends in `?` may be null. This page is generated from the pandera models: `dragonsteeth dictionary` prints it."""


def data_dictionary() -> str:
    contents = ", ".join(f"[{name}](#{name})" for name in schemas())
    return "\n\n".join([_INTRODUCTION, contents, *map(_section, schemas().values())]) + "\n"


def _section(schema: pa.DataFrameSchema) -> str:
    heading = [f"## {schema.name}", "", inspect.cleandoc(schema.description or ""), ""]
    return "\n".join([*heading, "| Column | Type | Meaning |", "|---|---|---|", *map(_row, schema.columns.values())])


def _row(column: pa.Column) -> str:
    meaning = (column.description or "").replace("|", r"\|")
    return f"| `{column.name}` | {_kind(column.dtype.type)}{'?' if column.nullable else ''} | {meaning} |"


def _kind(dtype: pl.DataType) -> str:
    if isinstance(dtype, pl.List):
        return f"list of {_kind(dtype.inner)}"  # type: ignore[arg-type]
    if isinstance(dtype, pl.Map):
        return "map of text"
    if dtype.is_numeric():
        return "integer" if dtype.is_integer() else "number"
    return "text" if dtype in (pl.String, pl.Categorical) else str(dtype).lower()
