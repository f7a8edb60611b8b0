"""For analysts: exports and the data dictionary."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from dragonsteeth.cli.connection import open_warehouse
from dragonsteeth.cli.options import DEFAULT_DATA, DataOption
from dragonsteeth.cli.output import counted, say, say_wrapped
from dragonsteeth.cli.progress import progress_shown
from dragonsteeth.errors import UserError
from dragonsteeth.exports.folder import exporting
from dragonsteeth.queries import provenance
from dragonsteeth.warehouse.connection import Connection, connect
from dragonsteeth.workspace import Workspace
lazy from dragonsteeth.decisions.register import read_register
lazy from dragonsteeth.exports.portable import write_workspace
lazy from dragonsteeth.exports.tables import chosen_tables, export_table
lazy from dragonsteeth.review.near_spellings import near_spellings
lazy from dragonsteeth.review.rebuild import refresh
lazy from dragonsteeth.warehouse.dictionary import data_dictionary


class Form(StrEnum):
    PARQUET = "parquet"
    CSV = "csv"
    LEDGER = "ledger"


def export(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    form: Annotated[
        Form, typer.Option("--format", case_sensitive=False, help="A file for each table, or one ledger of all games.")
    ] = Form.PARQUET,
    table: Annotated[list[str] | None, typer.Option(help="Only this table or view. May be repeated.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Write over files of the same names.")] = False,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Export the warehouse as Parquet, as CSV, or as a ledger that builds back to the same ratings."""
    _hide_the_latest_names(Workspace(data))
    with open_warehouse(data) as warehouse:
        if form is not Form.LEDGER:
            _export_tables(warehouse, Workspace(data), folder, form, table or [], replace)
        elif table:
            raise UserError("A ledger holds every game, so --table is for Parquet and CSV only.")
        else:
            _export_ledger(warehouse, Workspace(data), folder, replace)
    warn_of_near_spellings(Workspace(data))


def warn_of_near_spellings(workspace: Workspace) -> None:
    with connect(workspace.root) as warehouse:
        for warning in near_spellings(workspace, warehouse):
            say_wrapped(warning)


def dictionary() -> None:
    """Print the data dictionary: every table and column of the warehouse, as Markdown."""
    sys.stdout.buffer.write(data_dictionary().encode())


def _hide_the_latest_names(workspace: Workspace) -> None:
    """The register may have been edited by hand since the last build."""
    if workspace.raw.is_dir() and read_register(workspace).withheld:
        refresh(workspace).close()


def _export_tables(
    warehouse: Connection, workspace: Workspace, folder: Path, form: Form, asked: list[str], replace: bool
) -> None:
    names = chosen_tables(warehouse, asked)
    with exporting(workspace, folder, replace) as draft, progress_shown() as progress:
        for done, name in enumerate(names):
            progress("Exporting", done / len(names))
            export_table(warehouse, name, draft / f"{name}.{form}")
    say(f"Wrote {counted(len(names), 'table')} to {folder}.")


def _export_ledger(warehouse: Connection, workspace: Workspace, folder: Path, replace: bool) -> None:
    with exporting(workspace, folder, replace) as draft:
        write_workspace(warehouse, workspace, Workspace(draft))
    built = provenance.build(warehouse) | provenance.size(warehouse)
    as_of = f" --as-of {built['chosen_as_of']}" if built["chosen_as_of"] else ""
    say(f"Wrote {counted(built['games'], 'game')} to {folder / 'raw' / 'ledger.csv'}, with the settings and rulings.")
    say(f"`dragonsteeth build --data {folder}{as_of}` gives the same DragonsTeeth ratings.")


COMMANDS = (export, dictionary)
