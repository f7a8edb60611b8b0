"""The one writer: validate every table, fill a new file, and rename it into place."""

import os
from collections.abc import Mapping
from pathlib import Path

import duckdb
import pandera.polars as pa
import polars as pl

from dragonsteeth.errors import UserError
from dragonsteeth.hobby.contacts import without_contacts
from dragonsteeth.warehouse.reading import quoted
from dragonsteeth.warehouse.schemas import schemas

_VIEWS = Path(__file__).with_name("views")

# The largest tables are stored with numbers in place of these texts, under a view that puts the texts back.
_COMPACT = ("positions", "tenures", "center_counts", "criteria")
_KEYS = {"game_id": "game", "source": "report"}


def write_warehouse(path: Path, tables: Mapping[str, pl.DataFrame]) -> None:
    """The last warehouse stays as it was unless the new one is whole. The caller holds the build lock."""
    draft = path.with_name(f".draft-{path.name}")
    _remove(draft)
    try:
        with duckdb.connect() as database:
            database.execute(f"ATTACH {quoted(str(draft))} AS warehouse (STORAGE_VERSION 'v1.0.0'); USE warehouse")
            _fill(database, tables)
            database.execute("CHECKPOINT")
        _put_in_place(draft, path)
    except duckdb.IOException as error:
        raise UserError(f"The new warehouse could not be written, and the last one stays: {error}") from error
    finally:
        _remove(draft)


def validated(frame: pl.DataFrame, schema: pa.DataFrameSchema) -> pl.DataFrame:
    """The declared columns in their declared types. A failed check is our bug, and stops the build."""
    return schema.validate(
        frame.select(pl.col(name).cast(column.dtype.type) for name, column in schema.columns.items())
    )


def _fill(database: duckdb.DuckDBPyConnection, tables: Mapping[str, pl.DataFrame]) -> None:
    scripts = [script.read_text(encoding="utf-8") for script in sorted(_VIEWS.glob("*.sql"))]
    derived = {
        name: kind for name in schemas() for kind in ("TABLE", "VIEW") if f"CREATE {kind} {name} " in "".join(scripts)
    }
    database.execute("BEGIN; CREATE SCHEMA stored")
    _create_stored(database, "game", tables["games"].select("game", "game_id"), "games")
    _create_stored(database, "report", tables["game_sources"].select("report", "source"), "game_sources")
    for name, schema in schemas().items():
        if name not in derived:
            _store(database, name, tables.get(name, _empty(schema)), schema)
    for script in scripts:
        database.execute(script)
    for name, schema in schemas().items():
        if derived.get(name) == "TABLE":
            validated(database.sql(f"FROM {name}").pl(), schema)
        _comment(
            database,
            "VIEW" if name in _COMPACT else derived.get(name, "TABLE"),
            name,
            schema.description or "",
            _descriptions(schema),
        )
    database.execute("COMMIT")


def _empty(schema: pa.DataFrameSchema) -> pl.DataFrame:
    return pl.DataFrame(schema={name: column.dtype.type for name, column in schema.columns.items()})


def _store(database: duckdb.DuckDBPyConnection, name: str, frame: pl.DataFrame, schema: pa.DataFrameSchema) -> None:
    rows = validated(frame, schema)
    if name not in _COMPACT:
        _create(database, name, rows)
        return
    keys = {text: key for text, key in _KEYS.items() if text in rows}
    _create_stored(database, name, rows.drop(keys).with_columns(frame[key] for key in keys.values()), name)
    joins = " ".join(f"JOIN stored.{key} USING ({key})" for key in keys.values())
    database.execute(f"CREATE VIEW {name} AS SELECT {', '.join(rows.columns)} FROM stored.{name} {joins}")


def _create_stored(database: duckdb.DuckDBPyConnection, name: str, rows: pl.DataFrame, public: str) -> None:
    _create(database, f"stored.{name}", rows)
    described = _descriptions(schemas()[public]) | {key: f"Stands for `{text}`." for text, key in _KEYS.items()}
    about = f"Compact storage, which may change: query `{public}` instead."
    _comment(database, "TABLE", f"stored.{name}", about, {column: described[column] for column in rows.columns})


def _create(database: duckdb.DuckDBPyConnection, name: str, rows: pl.DataFrame) -> None:
    paths = [without_contacts(pl.col(path)) for path in ("source", "file") if path in rows]  # even file names
    database.register("incoming", rows.with_columns(paths))
    database.execute(f"CREATE TABLE {name} AS FROM incoming")
    database.unregister("incoming")


def _descriptions(schema: pa.DataFrameSchema) -> dict[str, str]:
    return {name: column.description for name, column in schema.columns.items()}


def _comment(database: duckdb.DuckDBPyConnection, kind: str, name: str, about: str, columns: Mapping[str, str]) -> None:
    comments = [f"COMMENT ON {kind} {name} IS {quoted(about)}"]
    comments += [f'COMMENT ON COLUMN {name}."{column}" IS {quoted(text)}' for column, text in columns.items()]
    database.execute(";".join(comments))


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
