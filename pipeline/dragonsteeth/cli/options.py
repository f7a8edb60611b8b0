"""The options that commands share."""

from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

lazy from dragonsteeth.hobby.dates import parse_date

DEFAULT_DATA = Path("data")


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


class Which(StrEnum):
    CURRENT = "current"
    ALL_TIME = "all-time"


def _date(text: str) -> date:
    try:
        return parse_date(text)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error


DataOption = Annotated[Path, typer.Option("--data", metavar="DIR", help="The data folder.")]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print it.")]
AsOfOption = Annotated[
    date | None,
    typer.Option("--as-of", parser=_date, metavar="DATE", help="A day, month or year. Default: the last rated finish."),
]
MediumOption = Annotated[
    str | None, typer.Option("--medium", help="postal, judge or online. Default: postal, or else the largest.")
]
WhichOption = Annotated[
    Which | None,
    typer.Option("--list", case_sensitive=False, help="Default: current, if it can fill a top board."),
]
