"""The one writer: fill a new file, with no withheld name in it, and rename it into place."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import duckdb
import polars as pl

from dragonsteeth.archive.privacy import Withholding
from dragonsteeth.decisions.register import read_register
from dragonsteeth.errors import UserError
from dragonsteeth.fingerprint import code_version
from dragonsteeth.warehouse.connection import Connection, quoted
from dragonsteeth.warehouse.placement import log_of, put_in_place
from dragonsteeth.warehouse.real_names import keep_real_texts
from dragonsteeth.workspace import Workspace, write_atomically
lazy from dragonsteeth.warehouse import tables
lazy from dragonsteeth.warehouse.schemas import schemas

# DuckDB 1.x clients can open this storage version. A draft needs no log: it is thrown away if the build fails.
_OPTIONS = "STORAGE_VERSION 'v1.0.0', RECOVERY_MODE 'no_wal_writes'"


class Store:
    """Stores tables by name, in other threads. If anyone's name is hidden, no table is stored until `hide` says how."""

    def __init__(
        self, database: Connection, laid_out: Future[None], pool: ThreadPoolExecutor, hides_names: bool
    ) -> None:
        self.withholding: Withholding | None = None
        self._database, self._laid_out, self._pool, self._hides_names = database, laid_out, pool, hides_names
        self._waiting: dict[str, pl.DataFrame] = {}
        self._tasks = [laid_out]

    def __call__(self, frames: Mapping[str, pl.DataFrame]) -> None:
        self._waiting |= frames
        if self.withholding or not self._hides_names:
            self._tasks += [self._pool.submit(self._store, *table) for table in self._waiting.items()]
            self._waiting = {}

    def hide(self, withholding: Withholding) -> None:
        self.withholding = withholding
        self({})

    def meanwhile(self, work: Callable[[], None]) -> None:
        """Other work that must be done before the warehouse is put in place."""
        self._tasks.append(self._pool.submit(work))

    def finish(self) -> None:
        for task in self._tasks:
            task.result()
        tables.derive(self._database)

    def _store(self, name: str, frame: pl.DataFrame) -> None:
        self._laid_out.result()
        tables.store(self._database, name, frame, self.withholding)


@contextmanager
def new_warehouse(workspace: Workspace) -> Iterator[Store]:
    """Tables are stored while the caller, who holds the build lock, goes on.

    The last warehouse stays as it was unless the new one is whole.
    """
    draft = workspace.usual_warehouse.with_name(".draft.duckdb")
    hides_names = bool(read_register(workspace).display_names)
    _remove(draft)
    try:
        with duckdb.connect(config={"threads": 1}) as database:  # tables are stored side by side instead
            database.execute("SET disabled_compression_methods = 'fsst,bitpacking'")  # slow for what they save
            with ThreadPoolExecutor(2) as pool:
                laid_out = pool.submit(_lay_out, database, draft, workspace.cache)
                yield (store := Store(database, laid_out, pool, hides_names))
            store.finish()
            database.execute("CHECKPOINT")
        keep_real_texts(workspace, store.withholding.real_texts if store.withholding else {})
        _put_in_place(draft, workspace)
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        raise UserError(f"The new warehouse could not be written, and the last one stays: {error}") from error
    finally:
        _remove(draft)


def _lay_out(database: Connection, draft: Path, kept_in: Path) -> None:
    """pandera is slow to import and to make its schemas, so that too is done while files are read."""
    schemas()
    draft.write_bytes(_kept_empty_warehouse(kept_in))
    _attach(database, draft)


def _kept_empty_warehouse(kept_in: Path) -> bytes:
    """Making it is a quarter of a small rebuild. The copy is named after the code and its own content."""

    def path_of(content: bytes) -> Path:
        return kept_in / f"{code_version()[:16]}-{hashlib.sha256(content).hexdigest()[:16]}.empty"

    for kept in kept_in.glob("*.empty"):
        if kept == path_of(content := kept.read_bytes()):
            return content
        kept.unlink()
    write_atomically(path_of(content := _empty_warehouse()), content)
    return content


@cache
def _empty_warehouse() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        with duckdb.connect() as database:
            _attach(database, path := Path(folder, "empty.duckdb"))
            tables.lay_out(database)
            database.execute("CHECKPOINT")
        return path.read_bytes()


def _attach(database: Connection, path: Path) -> None:
    database.execute(f"ATTACH {quoted(str(path))} AS warehouse ({_OPTIONS}); USE warehouse")


def _put_in_place(draft: Path, workspace: Workspace) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    put_in_place(draft, workspace)


def _remove(draft: Path) -> None:
    draft.unlink(missing_ok=True)
    log_of(draft).unlink(missing_ok=True)
