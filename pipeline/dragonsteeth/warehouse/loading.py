"""Fill an empty database: validate and store the tables, run the SQL scripts, and comment everything."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandera.polars as pa
import polars as pl

from dragonsteeth.hobby.contacts import without_contacts
from dragonsteeth.warehouse.reading import Connection, quoted
from dragonsteeth.warehouse.schemas import schemas

_SCRIPTS = Path(__file__).with_name("views")

# The largest tables are stored with numbers in place of these texts, under a view that puts the texts back.
_COMPACT = ("center_counts", "tenures", "criteria", "positions")
_KEYS = {"game_id": "game", "source": "report"}


def fill(database: Connection, tables: Mapping[str, pl.DataFrame]) -> None:
    """The database is attached as `warehouse`, and in use."""
    script = "\n".join(path.read_text(encoding="utf-8") for path in sorted(_SCRIPTS.glob("*.sql")))
    derived = {name: kind for name in schemas() for kind in ("TABLE", "VIEW") if f"CREATE {kind} {name} " in script}
    stored = dict.fromkeys([*_COMPACT, *(name for name in schemas() if name not in derived)])
    database.execute("CREATE SCHEMA stored")
    _create_stored(database, "game", tables["games"].select("game", "game_id"), "games")
    _create_stored(database, "report", tables["game_sources"].select("report", "source"), "game_sources")
    with ThreadPoolExecutor(2) as pool:
        # pandera keeps its settings in a global, so only the storing is done side by side.
        storing = [pool.submit(_store, database, name, _checked(name, tables.get(name))) for name in stored]
    for task in storing:
        task.result()
    database.execute(f"BEGIN; {script}")
    for name, schema in schemas().items():
        kind = "VIEW" if name in _COMPACT else derived.get(name, "TABLE")
        if derived.get(name) == "TABLE":
            validated(database.sql(f"FROM {name}").pl(), schema)
        _comment(database, kind, name, schema.description or "", _descriptions(name))
    database.execute("COMMIT")


def validated(frame: pl.DataFrame, schema: pa.DataFrameSchema) -> pl.DataFrame:
    """The declared columns in their declared types. A failed check is our bug, and stops the build."""
    declared = frame.select(pl.col(name).cast(column.dtype.type) for name, column in schema.columns.items())
    return schema.validate(declared)


def _checked(name: str, frame: pl.DataFrame | None) -> pl.DataFrame:
    schema = schemas()[name]
    if frame is None:
        return pl.DataFrame(schema={name: column.dtype.type for name, column in schema.columns.items()})
    rows = validated(frame, schema)
    keys = {text: key for text, key in _KEYS.items() if text in rows and name in _COMPACT}
    return rows.drop(keys).with_columns(frame[key] for key in keys.values())


def _store(database: Connection, name: str, rows: pl.DataFrame) -> None:
    with database.cursor() as cursor:
        cursor.execute("USE warehouse")
        if name not in _COMPACT:
            _create(cursor, name, rows)
            return
        _create_stored(cursor, name, rows, name)
        joins = " ".join(f"JOIN stored.{key} USING ({key})" for key in _KEYS.values() if key in rows)
        cursor.execute(f"CREATE VIEW {name} AS SELECT {', '.join(schemas()[name].columns)} FROM stored.{name} {joins}")


def _create_stored(database: Connection, name: str, rows: pl.DataFrame, public: str) -> None:
    _create(database, f"stored.{name}", rows)
    described = _descriptions(public) | {key: f"Stands for `{text}`." for text, key in _KEYS.items()}
    about = f"Compact storage, which may change: query `{public}` instead."
    _comment(database, "TABLE", f"stored.{name}", about, {column: described[column] for column in rows.columns})


def _create(database: Connection, name: str, rows: pl.DataFrame) -> None:
    paths = [without_contacts(pl.col(path)) for path in ("source", "file") if path in rows]  # even file names
    database.register("incoming", rows.with_columns(paths))
    database.execute(f"CREATE TABLE {name} AS FROM incoming")
    database.unregister("incoming")


def _descriptions(table: str) -> dict[str, str]:
    return {name: column.description for name, column in schemas()[table].columns.items()}


def _comment(database: Connection, kind: str, name: str, about: str, columns: Mapping[str, str]) -> None:
    comments = [f"COMMENT ON {kind} {name} IS {quoted(about)}"]
    comments += [f'COMMENT ON COLUMN {name}."{column}" IS {quoted(text)}' for column, text in columns.items()]
    database.execute(";".join(comments))
