"""Printing. Text from the data is never taken for markup or for a terminal's control codes."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from dragonsteeth.cli.options import Format
from dragonsteeth.warehouse.spreadsheets import as_csv

Rows = Sequence[Mapping[str, Any]]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def say(text: str = "") -> None:
    print(printable(text))


def say_wrapped(text: str, indent: str = "") -> None:
    width = shutil.get_terminal_size((120, 24)).columns
    say(textwrap.fill(text, width, initial_indent=indent, subsequent_indent=indent + "  ", break_on_hyphens=False))


def show(rows: Rows, columns: Sequence[str], form: Format, title: str | None = None) -> None:
    """Print the given columns of the rows. Only a table has a title."""
    if form is Format.JSON:
        show_json([{column: row[column] for column in columns} for row in rows])
    elif form is Format.CSV:
        sys.stdout.write(printable(as_csv(columns, rows)))
    else:
        say("\n".join([*([title, ""] if title else []), *table_lines(rows, columns)]))


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2, default=lambda other: float(other) if isinstance(other, Decimal) else str(other)))


def table_lines(rows: Rows, columns: Sequence[str]) -> list[str]:
    """A line of headings, then a line for each row. Numbers stand to the right."""
    padded = []
    for column in columns:
        values = [row.get(column) for row in rows]
        cells = [column.replace("_", " ").capitalize() if column.islower() else column, *map(_cell, values)]
        pad = str.rjust if any(isinstance(value, int | float | Decimal) for value in values) else str.ljust
        width = max(map(len, cells))
        padded.append([pad(cell, width) for cell in cells])
    return ["  ".join(cells).rstrip() for cells in zip(*padded, strict=True)]


def _cell(value: object) -> str:
    if isinstance(value, float):
        return str(Decimal(f"{value:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP) + 0)
    return "" if value is None else str(value).replace("\n", " ")


def counted(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("ry") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"
