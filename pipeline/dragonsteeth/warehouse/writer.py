"""The one writer: fill a new file, and rename it into place."""

import os
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

import duckdb
import polars as pl

from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.placement import log_of, put_in_place
from dragonsteeth.warehouse.reading import Connection, quoted
from dragonsteeth.workspace import Workspace

Store = Callable[[Mapping[str, pl.DataFrame]], None]

# DuckDB 1.x clients can open this storage version. A draft needs no log: it is thrown away if the build fails.
_OPTIONS = "STORAGE_VERSION 'v1.0.0', RECOVERY_MODE 'no_wal_writes'"


@contextmanager
def new_warehouse(workspace: Workspace) -> Iterator[Store]:
    """Gives a function that stores tables by name, while the caller, who holds the build lock, goes on.

    The last warehouse stays as it was unless the new one is whole.
    """
    draft = workspace.usual_warehouse.with_name(".draft.duckdb")
    _remove(draft)
    try:
        with duckdb.connect() as database:
            database.execute("SET disabled_compression_methods = 'fsst,bitpacking'")  # slow for what they save
            database.execute(f"ATTACH {quoted(str(draft))} AS warehouse ({_OPTIONS}); USE warehouse")
            with _filling(database) as store:
                yield store
            database.execute("CHECKPOINT")
        _put_in_place(draft, workspace)
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        raise UserError(f"The new warehouse could not be written, and the last one stays: {error}") from error
    finally:
        _remove(draft)


@contextmanager
def _filling(database: Connection) -> Iterator[Store]:
    tasks: list[Future[None]] = []

    def store_one(name: str, frame: pl.DataFrame) -> None:
        loading.result().store(database, name, frame)

    with ThreadPoolExecutor(2) as pool:
        loading = pool.submit(_laid_out, database)
        yield lambda tables: tasks.extend(pool.submit(store_one, *table) for table in tables.items())
    for task in tasks:
        task.result()
    loading.result().derive(database)


def _laid_out(database: Connection) -> ModuleType:
    from dragonsteeth.warehouse import loading  # pandera is slow to import, so that too is done meanwhile

    loading.lay_out(database)
    return loading


def _put_in_place(draft: Path, workspace: Workspace) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    put_in_place(draft, workspace)


def _remove(draft: Path) -> None:
    draft.unlink(missing_ok=True)
    log_of(draft).unlink(missing_ok=True)
