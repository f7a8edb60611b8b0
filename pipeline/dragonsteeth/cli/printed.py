"""The tables that zines printed."""

from decimal import Decimal
from typing import Annotated

import typer

from dragonsteeth.cli.connection import open_warehouse
from dragonsteeth.cli.options import DEFAULT_DATA, DataOption, Format, FormatOption
from dragonsteeth.cli.output import say, show
from dragonsteeth.errors import UserError
from dragonsteeth.queries.printed import KINDS, printed_catalog, printed_rows
from dragonsteeth.warehouse.connection import Row

_CATALOG = ["number", "title", "kind", "year", "zine", "issue", "rows"]


def printed(
    words: Annotated[list[str] | None, typer.Argument(help="A table's number, or words that describe it.")] = None,
    data: DataOption = DEFAULT_DATA,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the rating lists, polls and standings that zines printed, or print one."""
    warehouse = open_warehouse(data)
    catalog = printed_catalog(warehouse)
    if words:
        table = _choose(catalog, " ".join(words))
        _show_table(table, printed_rows(warehouse, table), form)
    elif catalog or form is not Format.TABLE:
        show(catalog, _CATALOG, form, "Printed tables. `dragonsteeth printed NUMBER` prints one.")
    else:
        say("There are no printed tables. Put zines, or tables entered as CSV, under raw and build again.")


def _choose(catalog: list[Row], typed: str) -> Row:
    words = typed.lower().split()
    described = [table for table in catalog if all(word in _label(table).lower() for word in words)]
    found = (
        [table for table in catalog if str(table["number"]) == typed]
        or [table for table in described if table["kind"] in words]
        or described
    )
    if len(found) == 1:
        return found[0]
    if not found:
        raise UserError(f"There is no printed table '{typed}'. `dragonsteeth printed` lists them.")
    choices = "; ".join(f"{table['number']} for {_label(table)}" for table in found)
    raise UserError(f"Several printed tables fit '{typed}'. Give a number: {choices}.")


def _label(table: Row) -> str:
    year = table["year"] if str(table["year"]) not in table["title"] else None
    where = " #".join(filter(None, (table["zine"], table["issue"])))
    return ", ".join(str(part) for part in (table["title"], year, table["kind"], where) if part)


def _show_table(table: Row, entries: list[Row], form: Format) -> None:
    title, columns = KINDS[table["kind"]]
    if form is not Format.TABLE:
        show(entries, [title, "year", "zine", "issue", *columns, "repair", "source", "line"], form)
        return
    filled = [column for column in (*columns, "repair") if any(row[column] is not None for row in entries)]
    show(_with_printed_decimals(entries), filled, form, _label(table))


def _with_printed_decimals(entries: list[Row]) -> list[Row]:
    """As many places as the scores have, rather than the two of a computed list."""
    places = max(len(f"{row['score'] or 0:f}".rstrip("0").partition(".")[2]) for row in entries)
    return [row if row["score"] is None else row | {"score": Decimal(f"{row['score']:.{places}f}")} for row in entries]
