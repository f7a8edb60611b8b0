"""Fill an empty database: make and comment the tables and views, then validate and store rows."""

from collections.abc import Mapping
from functools import cache
from threading import Lock

import pandera.polars as pa
import polars as pl
from pandera.config import ValidationDepth, config_context

from dragonsteeth.archive.privacy import Withholding
from dragonsteeth.hobby.contacts import without_contacts
from dragonsteeth.warehouse.compact import COMPACT, KEYS, LISTED_IN, stored_parts, view_of
from dragonsteeth.warehouse.connection import Connection, quoted
from dragonsteeth.warehouse.schemas import schemas
from dragonsteeth.warehouse.score_findings import score_findings
from dragonsteeth.warehouse.scripts import queries_of, scripts

_PANDERA = Lock()  # it keeps its settings in a global


def validated(frame: pl.DataFrame, schema: pa.DataFrameSchema) -> pl.DataFrame:
    """The declared columns in their declared types. A failed check is our bug, and stops the build."""
    declared = frame.select(pl.col(name).cast(column.dtype.type) for name, column in schema.columns.items())
    if declared.is_empty():
        return declared
    # pandera's pass over the columns that cannot fail would be a sixth of a small build.
    fallible = {name: column for name, column in schema.columns.items() if _may_fail(column, declared[name])}
    # Whatever the environment's PANDERA_ variables say.
    with _PANDERA, config_context(validation_enabled=True, validation_depth=ValidationDepth.SCHEMA_AND_DATA):
        return pa.DataFrameSchema(fallible, schema.checks, name=schema.name).validate(declared)


def _may_fail(column: pa.Column, values: pl.Series) -> bool:
    may_be_missing = values.has_nulls() or values.dtype.is_float()  # pandera takes NaN for null
    return bool(column.checks or column.unique or (may_be_missing and not column.nullable))


def lay_out(database: Connection) -> None:
    """Every table, still empty, and every view. The database is attached as `warehouse`, and in use."""
    views = queries_of("view")
    database.execute("BEGIN; CREATE SCHEMA stored")
    for public, text in LISTED_IN.items():
        _create_stored(database, f"stored.{KEYS[text]}", {KEYS[text]: pl.UInt32(), text: pl.String()}, public)
    for name in schemas():
        if name in COMPACT:
            _create_compact(database, name)
        elif name not in views:
            _create(database, name, _types(name))
    for name, kind, sql in scripts():
        if kind != "table":
            database.execute(f"CREATE VIEW {name} AS\n{sql}" if kind == "view" else sql)
    for name, schema in schemas().items():
        kind = "VIEW" if name in COMPACT or name in views else "TABLE"
        _comment(database, kind, name, schema.description or "", _descriptions(name))
    database.execute("COMMIT")


def store(database: Connection, name: str, frame: pl.DataFrame, withholding: Withholding | None) -> None:
    """Tables may be stored from several threads at once."""
    schema = _keyed_schema(name) if name in COMPACT else schemas()[name]
    if withholding:
        frame = frame.with_columns(withholding.frame(frame.select(list(schema.columns))))
    rows = validated(frame, schema)
    if text := LISTED_IN.get(name):
        _insert(database, f"stored.{KEYS[text]}", frame.select(KEYS[text], text))
    for table, part in (stored_parts(name, rows) if name in COMPACT else {name: rows}).items():
        _insert(database, table, part)


def derive(database: Connection) -> None:
    """Fill the tables that the scripts work out from the others."""
    for name, query in queries_of("table").items():
        database.execute(f"INSERT INTO {name} BY NAME\n{query}")
        validated(database.sql(f"FROM {name}").pl(), schemas()[name])
    if (found := score_findings(database)) is not None:
        store(database, "findings", found, None)


@cache
def _keyed_schema(name: str) -> pa.DataFrameSchema:
    """With the numbers of games and reports, which the rows already have, in place of their texts."""
    texts = list(COMPACT[name].keyed)
    with _PANDERA:
        return schemas()[name].remove_columns(texts).add_columns({KEYS[text]: pa.Column(pl.UInt32) for text in texts})


def _insert(database: Connection, table: str, rows: pl.DataFrame) -> None:
    paths = [without_contacts(pl.col(path)) for path in ("source", "file") if path in rows]  # even file names
    with database.cursor() as cursor:
        # As a stream, no text is copied on the way. DuckDB would compress chunks twice.
        cursor.register("incoming", rows.with_columns(paths).rechunk().__arrow_c_stream__())
        cursor.execute(f"INSERT INTO warehouse.{table} BY NAME FROM incoming")


def _create_compact(database: Connection, name: str) -> None:
    keyed = COMPACT[name].keyed
    empty = pl.DataFrame(schema=_types(name) | {KEYS[text]: pl.UInt32() for text in keyed}).drop(keyed)
    for table, part in stored_parts(name, empty).items():
        _create_stored(database, table, part.schema, name)
    database.execute(f"CREATE VIEW {name} AS {view_of(name, list(_types(name)))}")


def _create_stored(database: Connection, table: str, types: Mapping[str, pl.DataType], public: str) -> None:
    _create(database, table, types)
    keys = {key: f"Stands for `{text}`." for text, key in KEYS.items()} | {"wording": "Stands for a set of texts."}
    described = _descriptions(public) | keys
    about = f"Compact storage, which may change: query `{public}` instead."
    _comment(database, "TABLE", table, about, {column: described[column] for column in types})


def _create(database: Connection, name: str, types: Mapping[str, pl.DataType]) -> None:
    database.register("shape", pl.DataFrame(schema=types))
    database.execute(f"CREATE TABLE {name} AS FROM shape")
    database.unregister("shape")


def _types(table: str) -> dict[str, pl.DataType]:
    return {name: column.dtype.type for name, column in schemas()[table].columns.items()}


def _descriptions(table: str) -> dict[str, str]:
    return {name: column.description for name, column in schemas()[table].columns.items()}


def _comment(database: Connection, kind: str, name: str, about: str, columns: Mapping[str, str]) -> None:
    comments = [f"COMMENT ON {kind} {name} IS {quoted(about)}"]
    comments += [f'COMMENT ON COLUMN {name}."{column}" IS {quoted(text)}' for column, text in columns.items()]
    database.execute(";".join(comments))
