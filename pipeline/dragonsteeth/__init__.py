"""The record book of the Diplomacy hobby."""

from datetime import date
from os import PathLike
from pathlib import Path

lazy from duckdb import DuckDBPyConnection

from dragonsteeth.errors import UserError
lazy from dragonsteeth.builder import BuildReport, build_report
lazy from dragonsteeth.builder import build as _build
lazy from dragonsteeth.warehouse.connection import connect as _connect
lazy from dragonsteeth.workspace import Workspace

__all__ = ["UserError", "build", "connect"]


def build(data: str | PathLike[str] = "data", as_of: date | None = None, fresh: bool = False) -> BuildReport:
    """Do what `dragonsteeth build` does to a data folder, silently, and report on it.

    Bad source data becomes findings. What stops a build, such as broken settings, raises UserError.
    """
    workspace = Workspace(Path(data))
    return build_report(workspace, _build(workspace, as_of, fresh))


def connect(data: str | PathLike[str] = "data") -> DuckDBPyConnection:
    """A read-only DuckDB connection to the warehouse of a data folder, or to a warehouse file.

    It never blocks a rebuild, and goes on seeing the warehouse as it was: connect again to see a new one.
    """
    return _connect(data)
