"""Fill an empty database: validate and store the tables, run the SQL scripts, and comment everything."""

from collections.abc import Mapping
from pathlib import Path
from threading import Lock

import pandera.polars as pa
import polars as pl

from dragonsteeth.hobby.contacts import without_contacts
from dragonsteeth.warehouse.reading import Connection, quoted
from dragonsteeth.warehouse.schemas import schemas

_SCRIPTS = Path(__file__).with_name("views")

# The largest tables are stored with numbers in place of these texts, under a view that puts the texts back.
_COMPACT = ("center_counts", "tenures", "criteria", "positions")
_KEYS = {"game_id": "game", "source": "report", "power": "charted_power"}
_KEYED_BY = {"games": "game_id", "game_sources": "source"}

_PANDERA = Lock()  # it keeps its settings in a global


class Loader:
    """The database is attached as `warehouse`, and in use. Tables may be stored from several threads."""

    def __init__(self, database: Connection) -> None:
        self._database = database
        self._script = "\n".join(path.read_text(encoding="utf-8") for path in sorted(_SCRIPTS.glob("*.sql")))
        kinds = ("TABLE", "VIEW")
        self._derived = {name: kind for name in schemas() for kind in kinds if f"CREATE {kind} {name} " in self._script}
        self._awaited = schemas().keys() - self._derived.keys()
        database.execute("CREATE SCHEMA stored")

    def store(self, name: str, frame: pl.DataFrame) -> None:
        self._awaited.remove(name)
        rows = validated(frame, schemas()[name])
        with self._database.cursor() as cursor:
            cursor.execute("USE warehouse")
            if text := _KEYED_BY.get(name):
                _create_stored(cursor, _KEYS[text], frame.select(_KEYS[text], text), name)
            if name == "center_counts":
                frame = frame.with_columns(_numbered_powers(cursor, frame["power"]))
            if name in _COMPACT:
                keys = _keys_of(name)
                _create_stored(cursor, name, rows.drop(keys).with_columns(frame[key] for key in keys.values()), name)
            else:
                _create(cursor, name, rows)

    def finish(self) -> None:
        """A table that nobody stored is empty."""
        for name in sorted(self._awaited):
            self.store(name, pl.DataFrame(schema={c.name: c.dtype.type for c in schemas()[name].columns.values()}))
        self._database.execute(f"BEGIN; {''.join(map(_view_of_compact, _COMPACT))} {self._script}")
        for name, schema in schemas().items():
            kind = "VIEW" if name in _COMPACT else self._derived.get(name, "TABLE")
            if self._derived.get(name) == "TABLE":
                validated(self._database.sql(f"FROM {name}").pl(), schema)
            _comment(self._database, kind, name, schema.description or "", _descriptions(name))
        self._database.execute("COMMIT")


def validated(frame: pl.DataFrame, schema: pa.DataFrameSchema) -> pl.DataFrame:
    """The declared columns in their declared types. A failed check is our bug, and stops the build."""
    declared = frame.select(pl.col(name).cast(column.dtype.type) for name, column in schema.columns.items())
    with _PANDERA:
        return schema.validate(declared)


def _keys_of(compact: str) -> dict[str, str]:
    keys = {text: key for text, key in _KEYS.items() if text in schemas()[compact].columns}
    return {text: key for text, key in keys.items() if text != "power" or compact == "center_counts"}


def _numbered_powers(database: Connection, powers: pl.Series) -> pl.Series:
    names = powers.unique().cast(pl.String).sort()
    _create_stored(database, _KEYS["power"], names.to_frame().with_row_index(_KEYS["power"]), "center_counts")
    return powers.cast(pl.Enum(names)).to_physical().alias(_KEYS["power"])


def _view_of_compact(name: str) -> str:
    joins = " ".join(f"JOIN stored.{key} USING ({key})" for key in _keys_of(name).values())
    return f"CREATE VIEW {name} AS SELECT {', '.join(schemas()[name].columns)} FROM stored.{name} {joins};"


def _create_stored(database: Connection, name: str, rows: pl.DataFrame, public: str) -> None:
    _create(database, f"stored.{name}", rows)
    described = _descriptions(public) | {key: f"Stands for `{text}`." for text, key in _KEYS.items()}
    about = f"Compact storage, which may change: query `{public}` instead."
    _comment(database, "TABLE", f"stored.{name}", about, {column: described[column] for column in rows.columns})


def _create(database: Connection, name: str, rows: pl.DataFrame) -> None:
    paths = [without_contacts(pl.col(path)) for path in ("source", "file") if path in rows]  # even file names
    database.register("incoming", rows.with_columns(paths).rechunk())  # DuckDB would compress chunks twice
    database.execute(f"CREATE TABLE {name} AS FROM incoming")
    database.unregister("incoming")


def _descriptions(table: str) -> dict[str, str]:
    return {name: column.description for name, column in schemas()[table].columns.items()}


def _comment(database: Connection, kind: str, name: str, about: str, columns: Mapping[str, str]) -> None:
    comments = [f"COMMENT ON {kind} {name} IS {quoted(about)}"]
    comments += [f'COMMENT ON COLUMN {name}."{column}" IS {quoted(text)}' for column, text in columns.items()]
    database.execute(";".join(comments))
