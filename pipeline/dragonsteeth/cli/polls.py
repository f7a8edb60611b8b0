"""Poll results, counted from ballots or as zines printed them."""

import textwrap
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from itertools import groupby
from operator import itemgetter
from typing import Annotated

import typer

from dragonsteeth.cli.connection import open_warehouse
from dragonsteeth.cli.options import DEFAULT_DATA, DataOption, Format, FormatOption
from dragonsteeth.cli.output import counted, say, show, table_lines
from dragonsteeth.errors import UserError
from dragonsteeth.queries.polls import preferences, results
from dragonsteeth.suggestions import did_you_mean, nearest
from dragonsteeth.warehouse.connection import Row

_ZINE_WIDTH = 72


def polls(
    poll: Annotated[str | None, typer.Argument(help="Part of a poll's name. Default: every poll.")] = None,
    data: DataOption = DEFAULT_DATA,
    year: Annotated[int | None, typer.Option(help="Only this year.")] = None,
    category: Annotated[str | None, typer.Option(help="Part of a category's name.")] = None,
    matrix: Annotated[bool, typer.Option("--matrix", help="The preference matrix of graded polls.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Print poll results, ready for a zine."""
    found = (preferences if matrix else results)(open_warehouse(data))
    if not found:
        raise UserError(f"There is no {'graded ' * matrix}poll. Put ballots and their description under raw and build.")
    for column, wanted in (("poll", poll), ("year", year), ("category", category)):
        found = found if wanted is None else _only(found, column, str(wanted))
    if form is not Format.TABLE:
        show(found, list(found[0]), form)
        return
    counts = [list(count) for _, count in groupby(found, itemgetter("poll", "year", "category", "source"))]
    lines = _matrix_lines if matrix else _result_lines
    say("\n\n".join("\n".join([_title(count[0]), *lines(count)]) for count in counts))


def _only(found: list[Row], column: str, wanted: str) -> list[Row]:
    if kept := [row for row in found if wanted.casefold() in str(row[column]).casefold()]:
        return kept
    known = sorted({str(row[column]) for row in found if row[column]})
    raise UserError(f"No {column} matches '{wanted}'.{did_you_mean(nearest(wanted, known) or known)}")


def _title(row: Row) -> str:
    return f"{row['poll']}{f' {year}' if (year := row['year']) else ''}: {row['category']}"


def _result_lines(count: list[Row]) -> Iterator[str]:
    first = count[0]
    if first["printed"]:
        yield f"As printed ({first['source']})"
    else:
        method = f"{first['method'].capitalize()}, {counted(first['ballots'], 'ballot')}: {first['settings']}."
        yield textwrap.fill(method, _ZINE_WIDTH)
    columns = [name for name in ("rank", "entry", "score", "votes", "matrix_points") if _has(count, name)]
    heading, *lines = table_lines(_with_even_decimals(count), columns)
    yield f"\n{heading}"
    for eligibility, entries in groupby(zip(count, lines, strict=True), lambda entry: entry[0]["eligibility"]):
        if eligibility not in ("listed", None):
            yield eligibility.capitalize()
        yield from (line for _, line in entries)


def _has(count: list[Row], column: str) -> bool:
    return any(row[column] is not None for row in count)


def _with_even_decimals(count: list[Row]) -> list[Row]:
    """As few decimals as the scores need, up to the three that part close means."""
    scores = [row["score"] for row in count if row["score"] is not None]
    places = next((n for n in range(3) if all(round(score, n) == round(score, 9) for score in scores)), 3)
    unit = Decimal(10) ** -places
    return [
        row if row["score"] is None else row | {"score": Decimal(f"{row['score']:.9f}").quantize(unit, ROUND_HALF_UP)}
        for row in count
    ]


def _matrix_lines(pairs: list[Row]) -> list[str]:
    numbers = {entry: str(number) for number, entry in enumerate(dict.fromkeys(pair["entry"] for pair in pairs), 1)}
    grid = {entry: {"#": number, "entry": entry, number: "-"} for entry, number in numbers.items()}
    for pair in pairs:
        grid[pair["entry"]][numbers[pair["opponent"]]] = f"{pair['preferred']}-{pair['opposed']}"
    key = "Ballots that grade the row's entry above the column's, and below it."
    return [key, "", *table_lines(list(grid.values()), ["#", "entry", *numbers.values()])]
