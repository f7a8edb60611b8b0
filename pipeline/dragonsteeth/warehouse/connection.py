"""The read side. It imports neither polars nor pandera, so that a query starts at once."""

from os import PathLike
from pathlib import Path
from typing import Any

import duckdb

from dragonsteeth.errors import UserError
from dragonsteeth.workspace import Workspace

Connection = duckdb.DuckDBPyConnection
Row = dict[str, Any]


def connect(data: str | PathLike[str]) -> Connection:
    """Attached from a fresh in-memory database, since DuckDB would hand a plain connection the old file again."""
    path = Path(data) if Path(data).is_file() else Workspace(Path(data)).warehouse
    if not path.is_file():
        raise UserError(f"There is no warehouse at {path}. Run `dragonsteeth build` first.")
    connection = duckdb.connect()
    try:
        # A cursor does not inherit USE, but finds the warehouse once it is the only database.
        connection.execute(f"ATTACH {quoted(str(path))} AS dragonsteeth (READ_ONLY); USE dragonsteeth; DETACH memory")
    except duckdb.Error as error:
        raise UserError(f"{path} cannot be opened ({error}). `dragonsteeth build` makes it anew.") from error
    return connection


def rows(connection: Connection, query: str, **values: object) -> list[Row]:
    """The result of a query whose `$name` parameters take the given values."""
    result = connection.execute(query, values)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def quoted(text: str) -> str:
    """An SQL literal, for the statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"


def stored_fingerprint(workspace: Workspace) -> str | None:
    """None where there is no warehouse that opens."""
    try:
        with connect(workspace.root) as connection:
            return str(rows(connection, "SELECT fingerprint FROM build")[0]["fingerprint"])
    except UserError, duckdb.Error:
        return None
