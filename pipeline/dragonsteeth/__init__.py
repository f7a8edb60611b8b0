"""The record book of the Diplomacy hobby."""

from datetime import date
from os import PathLike
from typing import TYPE_CHECKING

from dragonsteeth.errors import UserError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from dragonsteeth.builder import BuildReport

__all__ = ["UserError", "build", "connect"]


def build(data: str | PathLike[str] = "data", as_of: date | None = None, fresh: bool = False) -> "BuildReport":
    """Do what `dragonsteeth build` does to a data folder, silently, and report on it.

    Bad source data becomes findings. What stops a build, such as broken settings, raises UserError.
    """
    from pathlib import Path

    from dragonsteeth import builder
    from dragonsteeth.workspace import Workspace

    workspace = Workspace(Path(data))
    return builder.build_report(workspace, builder.build(workspace, as_of, fresh))


def connect(data: str | PathLike[str] = "data") -> "DuckDBPyConnection":
    """A read-only DuckDB connection to the warehouse of a data folder, or to a warehouse file.

    It never blocks a rebuild, and goes on seeing the warehouse as it was: connect again to see a new one.
    """
    from dragonsteeth.warehouse import reading

    return reading.connect(data)
