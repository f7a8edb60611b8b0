"""Board scores, tournament standings, and the rating systems compared."""

from itertools import groupby
from typing import Annotated

import typer

from dragonsteeth.cli.connection import open_warehouse
from dragonsteeth.cli.options import DEFAULT_DATA, DataOption, Format, FormatOption, MediumOption
from dragonsteeth.cli.output import say, say_wrapped, show
from dragonsteeth.errors import UserError
from dragonsteeth.queries import lists, search, tournaments
from dragonsteeth.queries.game_record import board_scores, by_system
from dragonsteeth.warehouse.connection import Row

_STANDING = ["tournament", "origin", "year", "rank", "player", "score", "games", "method", "caveat", "source", "line"]


def scores(
    game: Annotated[str, typer.Argument(help="The game's id, number or name.")],
    data: DataOption = DEFAULT_DATA,
    form: FormatOption = Format.TABLE,
) -> None:
    """Print a game's scores under each scoring system."""
    warehouse = open_warehouse(data)
    game_id = search.find_game(warehouse, game)
    found = board_scores(warehouse, game_id)
    if not found:
        raise UserError(f"{game_id} has no scores: it is unfinished, on another map, held for review or lacks a fact.")
    if form is not Format.TABLE:
        show(found, ["game_id", "system", "power", "score"], form)
        return
    table = by_system(found)
    show(table, ["system", *sorted({row["power"] for row in found})], form, f"Scores of {game_id}")
    if len({row["system"] for row in found}) < len(table):
        say("\nA blank system needs a count or a year that is unknown.")


def tournament(
    name: Annotated[
        str | None, typer.Argument(help="The tournament, perhaps with a year. Default: list them all.")
    ] = None,
    data: DataOption = DEFAULT_DATA,
    form: FormatOption = Format.TABLE,
) -> None:
    """Print a tournament's standings and best-country awards."""
    warehouse = open_warehouse(data)
    if name is None:
        show(tournaments.tournaments(warehouse), ["tournament", "year", "origin", "players"], form)
        return
    events = tournaments.find_events(warehouse, name)
    if form is not Format.TABLE:
        show([row for event in events for row in tournaments.standings(warehouse, event)], _STANDING, form)
        return
    for event in events:
        for _, places in groupby(tournaments.standings(warehouse, event), lambda row: (row["origin"], row["source"])):
            _print_standings(event.name, list(places))
        if awards := tournaments.best_countries(warehouse, event):
            show(awards, ["power", "player", "score", "centers", "game_id"], form, "Best countries")


def _print_standings(name: str, places: list[Row]) -> None:
    first = places[0]
    basis = f"as printed in {first['source']}" if first["origin"] == "printed" else first["method"]
    title = "\n".join(filter(None, [f"{name}: {basis}", first["caveat"]]))
    show(places, ["rank", "player", "score", *(["games"] if first["games"] else [])], Format.TABLE, title)
    say()


def compare(data: DataOption = DEFAULT_DATA, medium: MediumOption = None, form: FormatOption = Format.TABLE) -> None:
    """Print how well each rating system, taken before a game, ranks that game's winners."""
    warehouse = open_warehouse(data)
    medium = lists.choose_listing(warehouse, medium, system="calhamer").medium
    systems = lists.comparison(warehouse, medium)
    if form is not Format.TABLE:
        show(systems, ["medium", "system", "accuracy", "margin", "chance", "pairs", "games"], form)
    elif systems:
        table = [row | {"right": f"{row['accuracy']:.1%} +/- {row['margin']:.1%}"} for row in systems]
        show(table, ["system", "right", "pairs", "games"], form, f"Rating systems compared: {medium}")
        say()
        say_wrapped("A pair is a starter who won or drew and one who did not. It is right when the winner had the "
                    "higher rating the day before the finish. A guess gets 50%.")  # fmt: skip
    else:
        say("No game yet has both a winner and a loser with an earlier rated game.")


COMMANDS = (scores, tournament, compare)
