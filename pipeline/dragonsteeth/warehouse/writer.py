"""The one writer: fill a new file, and rename it into place."""

import os
from collections.abc import Mapping
from pathlib import Path

import duckdb
import polars as pl

from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.loading import fill
from dragonsteeth.warehouse.reading import quoted

# DuckDB 1.x clients can open this storage version. A draft needs no log: it is thrown away if the build fails.
_OPTIONS = "STORAGE_VERSION 'v1.0.0', RECOVERY_MODE 'no_wal_writes'"


def write_warehouse(path: Path, tables: Mapping[str, pl.DataFrame]) -> None:
    """The last warehouse stays as it was unless the new one is whole. The caller holds the build lock."""
    draft = path.with_name(f".draft-{path.name}")
    _remove(draft)
    try:
        with duckdb.connect() as database:
            database.execute(f"ATTACH {quoted(str(draft))} AS warehouse ({_OPTIONS}); USE warehouse")
            fill(database, tables)
            database.execute("CHECKPOINT")
        _put_in_place(draft, path)
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        raise UserError(f"The new warehouse could not be written, and the last one stays: {error}") from error
    finally:
        _remove(draft)


def _put_in_place(draft: Path, path: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    _wal(path).unlink(missing_ok=True)  # another client's log would make the new file unopenable
    try:
        draft.replace(path)
    except PermissionError as error:
        raise UserError(f"Another program has {path} open. Close it and build again.") from error


def _wal(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")


def _remove(draft: Path) -> None:
    draft.unlink(missing_ok=True)
    _wal(draft).unlink(missing_ok=True)
