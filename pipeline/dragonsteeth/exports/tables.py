"""Tables and views as Parquet or CSV, a file for each."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import polars as pl

from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.connection import Connection, rows
from dragonsteeth.warehouse.spreadsheets import FORMULA_STARTS

_ROWS_AT_ONCE = 500_000
_LIST_SEPARATOR = "; "
_FORMULA = f"^('*(?:{'|'.join(map(pl.escape_regex, FORMULA_STARTS))}))"
_NAMES = """
    SELECT table_name FROM information_schema.tables
    WHERE table_catalog = current_database() AND table_schema = 'main' AND table_name <> 'leads' ORDER BY table_name
"""


def chosen_tables(warehouse: Connection, asked: Sequence[str]) -> list[str]:
    """All of them, where none is asked for. Leads are the custodian's, and no part of the record."""
    names = [row["table_name"] for row in rows(warehouse, _NAMES)]
    wanted = list(dict.fromkeys(name.strip().lower() for name in asked))
    if unknown := [name for name in wanted if name not in names]:
        raise UserError(f"There is no table '{unknown[0]}'. There are: {', '.join(names)}.")
    return wanted or names


def export_table(warehouse: Connection, name: str, path: Path) -> None:
    """In the form that the path's suffix names. Rows are sorted, so that two exports can be compared."""
    table = warehouse.table(name).order("ALL")
    if path.suffix == ".parquet":
        table.write_parquet(str(path), compression="zstd")
        return
    flat = table.project(", ".join(map(_flat, table.columns, table.types, strict=True)))
    with path.open("wb") as file:
        pl.DataFrame(schema=flat.columns).write_csv(file)
        for batch in flat.to_arrow_reader(_ROWS_AT_ONCE):
            write_csv(pl.DataFrame(batch), file, include_header=False)


def _flat(column: str, dtype: object) -> str:
    return f'to_json("{column}")::VARCHAR AS "{column}"' if str(dtype).startswith("MAP") else f'"{column}"'


def write_csv(table: pl.DataFrame, file: BinaryIO, include_header: bool = True) -> None:
    """A list becomes one cell, and text that a spreadsheet would run gets a leading apostrophe."""
    flat = table.with_columns(
        pl.selectors.list().cast(pl.List(pl.String)).list.join(_LIST_SEPARATOR),
        (pl.selectors.categorical() | pl.selectors.enum()).cast(pl.String),
    )
    flat.with_columns(pl.selectors.string().str.replace(_FORMULA, "'$1")).write_csv(file, include_header=include_header)
