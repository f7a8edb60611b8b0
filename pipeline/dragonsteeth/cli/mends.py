"""Saying which reports make which game. `dragonsteeth undo` takes any of these back."""

from typing import Annotated

import typer

from dragonsteeth.cli.decisions import Game, Reason, current_warehouse, game_named, record
from dragonsteeth.cli.options import DEFAULT_DATA, DataOption
from dragonsteeth.workspace import Workspace
lazy from dragonsteeth.review.requests import Deletion, Merge, Place, Reading

Places = Annotated[list[str], typer.Argument(metavar="PASSAGE...", help="FILE:LINE, as `game` and `review` cite it.")]

app = typer.Typer(help="Merge, split or delete games, and say which passages count.", no_args_is_help=True)


@app.command()
def merge(
    game: Game,
    other: Game,
    reason: Reason,
    prefer: Annotated[bool, typer.Option("--prefer", help="Use OTHER where they differ, whatever its rank.")] = False,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Make two records one game."""
    workspace = Workspace(data)
    warehouse = current_warehouse(workspace)
    one, another = (game_named(workspace, warehouse, typed) for typed in (game, other))
    record(workspace, warehouse, Merge(one, another, prefer), reason, "Decided:", one, another)


@app.command()
def delete(game: Game, reason: Reason, data: DataOption = DEFAULT_DATA) -> None:
    """Remove a record that is no game."""
    workspace = Workspace(data)
    warehouse = current_warehouse(workspace)
    record(workspace, warehouse, Deletion(game_named(workspace, warehouse, game)), reason, "Decided:")


@app.command()
def split(game: Game, places: Places, reason: Reason, data: DataOption = DEFAULT_DATA) -> None:
    """Make some of a game's reports a game of their own. A FILE alone means all that it has of the game."""
    _read(Workspace(data), "split", places, reason, game)


@app.command()
def ignore(places: Places, reason: Reason, data: DataOption = DEFAULT_DATA) -> None:
    """Take nothing from the report or printed table at each passage. A FILE alone means all of them."""
    _read(Workspace(data), "ignore", places, reason)


@app.command()
def authority(
    game: Game,
    place: Annotated[str, typer.Argument(metavar="PASSAGE", help="FILE or FILE:LINE.")],
    reason: Reason,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Go by one source alone. For a season report, that is all the game's season reports."""
    _read(Workspace(data), "authority", [place], reason, game)


@app.command()
def promote(places: Places, reason: Reason, data: DataOption = DEFAULT_DATA) -> None:
    """Make a game of the lead at each passage."""
    _read(Workspace(data), "promote", places, reason)


def _read(workspace: Workspace, action: str, typed: list[str], reason: str, game: str | None = None) -> None:
    warehouse = current_warehouse(workspace)
    games = [game_named(workspace, warehouse, game)] if game else []
    record(workspace, warehouse, Reading(action, tuple(map(Place.typed, typed)), *games), reason, "Decided:", *games)
