"""How a warehouse table is declared."""

from typing import Any

import pandera.polars as pa


class Table(pa.DataFrameModel):
    """A subclass declares the table or view named by its snake-cased class name.

    Its docstring and the descriptions of its columns become the DuckDB comments and the data dictionary.
    """


def column(description: str, **checks: Any) -> Any:
    return pa.Field(description=description, **checks)


def optional(description: str, **checks: Any) -> Any:
    """A column that is null where the fact is unknown."""
    return pa.Field(description=description, nullable=True, **checks)


def source() -> Any:
    return column("Path under `raw` of the file that states this; `99sum.zip/x.sum` inside a zip.")


def line() -> Any:
    return optional("Line of `source` that states this.", ge=1)
