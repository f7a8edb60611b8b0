"""The record book of the Diplomacy hobby."""

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


def connect(data: str | PathLike[str] = "data") -> "DuckDBPyConnection":
    """A read-only DuckDB connection to the warehouse of a data folder, or to a warehouse file.

    It never blocks a rebuild, and goes on seeing the warehouse as it was: connect again to see a new one.
    """
    from dragonsteeth.warehouse import reading

    return reading.connect(data)
