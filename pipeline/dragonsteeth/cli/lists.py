"""The rating list, the country table and the best players of each power."""

from enum import StrEnum
from typing import Annotated

import typer

from dragonsteeth.cli.connection import open_warehouse
from dragonsteeth.cli.options import (
    DEFAULT_DATA,
    AsOfOption,
    DataOption,
    Format,
    FormatOption,
    MediumOption,
    WhichOption,
)
from dragonsteeth.cli.output import say, show, table_lines
from dragonsteeth.queries import lists
from dragonsteeth.queries.lists import Listing
from dragonsteeth.warehouse.connection import Row

_ENTRY = ["medium", "list", "rank", "person_id", "player", "score", "games", "points", "wins"]
_DRAWS = {f"{size}D": f"draws_{size}" for size in range(2, 8)}


class System(StrEnum):
    DRAGONSTEETH = "dragonsteeth"
    CALHAMER = "calhamer"
    JDPR = "jdpr"
    GHOST = "ghost"


SystemOption = Annotated[System, typer.Option(case_sensitive=False, help="The rating system.")]


def ratings(
    data: DataOption = DEFAULT_DATA,
    medium: MediumOption = None,
    which: WhichOption = None,
    as_of: AsOfOption = None,
    top: Annotated[int | None, typer.Option(min=1, help="Only this many players.")] = None,
    form: FormatOption = Format.TABLE,
    system: SystemOption = System.DRAGONSTEETH,
) -> None:
    """Print the DragonsTeeth list, or that of another rating system."""
    warehouse = open_warehouse(data)
    listing = lists.choose_listing(warehouse, medium, which and which.value, as_of, system.value)
    entries = lists.ratings(warehouse, listing, top)
    if form is Format.TABLE:
        print_list(listing, entries)
    elif system is System.DRAGONSTEETH:
        show(entries, _ENTRY, form)
    else:
        show(entries, ["system", "medium", "rank", "person_id", "player", *_career_figures(listing)], form)


def countries(
    data: DataOption = DEFAULT_DATA,
    medium: MediumOption = None,
    as_of: AsOfOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Print each power's score, wins and draws by size."""
    warehouse = open_warehouse(data)
    listing = lists.choose_listing(warehouse, medium, "all-time", as_of)
    powers = lists.countries(warehouse, listing)
    if form is not Format.TABLE:
        show(powers, ["medium", "power", "score", "games", "wins", "draws", "win_rate", *_DRAWS.values()], form)
        return
    table = [row | {"win_rate": f"{row['win_rate']:8.1%}"} | {d: row[n] for d, n in _DRAWS.items()} for row in powers]
    title = f"Countries: {listing.medium}{dated(listing)}"
    show(table, ["power", "score", "games", "wins", "win_rate", "draws", *_DRAWS], form, title)


def best(
    data: DataOption = DEFAULT_DATA,
    medium: MediumOption = None,
    which: WhichOption = None,
    as_of: AsOfOption = None,
    top: Annotated[int, typer.Option(min=1, help="Places for each power.")] = 3,
    form: FormatOption = Format.TABLE,
) -> None:
    """Print the best players of each power."""
    warehouse = open_warehouse(data)
    listing = lists.choose_listing(warehouse, medium, which and which.value, as_of)
    entries = lists.best_by_power(warehouse, listing, top)
    if form is not Format.TABLE:
        show(entries, ["power", *_ENTRY], form)
    elif entries:
        title = f"Best by country: {listing.medium}, {listing.list}{dated(listing)}"
        show(_with_wins(entries), ["power", "rank", "score", "games", "player"], form, title)
    else:
        say("Nobody has enough rated games with one power to be listed.")


def print_list(listing: Listing, entries: list[Row]) -> None:
    if listing.system != System.DRAGONSTEETH:
        _print_careers(listing, entries)
        return
    if not entries:
        say(f"Nobody has enough rated games for the {listing.medium} {listing.list} list{dated(listing)}.")
        say("Other systems count more games: `dragonsteeth ratings --system calhamer`, `jdpr` or `ghost`.")
        return
    heading, *lines = table_lines(_with_wins(entries), ["rank", "score", "games", "player"])
    say(f"DragonsTeeth: {listing.medium}, {listing.list}{dated(listing)}\n\n{heading}")
    board = None
    for entry, line in zip(entries, lines, strict=True):
        if board != (board := lists.board_of(entry)):
            say(board)
        say(line)


def _print_careers(listing: Listing, entries: list[Row]) -> None:
    title, medium = lists.SYSTEMS[listing.system], listing.medium
    if entries:
        show(entries, ["rank", *_career_figures(listing), "player"], Format.TABLE, f"{title}: {medium}{dated(listing)}")
    else:
        say(f"No {medium} game counts for {title}{dated(listing)}.")


def _career_figures(listing: Listing) -> list[str]:
    return ["score", "games", *(["average"] if listing.system == System.CALHAMER else [])]


def _with_wins(entries: list[Row]) -> list[Row]:
    return [row | {"player": f"{row['player']} ({row['wins']}W)"} if row["wins"] else row for row in entries]


def dated(listing: Listing) -> str:
    return f", as of {listing.dated}" if listing.dated else ""
