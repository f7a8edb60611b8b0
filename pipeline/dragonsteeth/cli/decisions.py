"""Corrections and rulings. Each goes into a file under decisions, and the warehouse is built again."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from dragonsteeth.cli.options import DEFAULT_DATA, DataOption, Format, FormatOption
from dragonsteeth.cli.output import say, say_wrapped, show
from dragonsteeth.cli.progress import progress_shown
from dragonsteeth.errors import UserError
from dragonsteeth.queries import search
from dragonsteeth.warehouse.reading import Connection, Row, rows
from dragonsteeth.workspace import Workspace

Game = Annotated[str, typer.Argument(help="The game's id, number or name.")]
Reason = Annotated[str, typer.Option(help="Why. It is shown wherever the score is.")]
Power = Annotated[str | None, typer.Option(help="The power concerned.")]

_FACTS = """Of the game: ending, final_year, ended_on, gm, variant, medium, press, name, number, orphaned, codes,
tournament, round, board. With --power: result, final_centers, eliminated_year, player, joined, left, exit_reason,
and tenure, which puts a player into the chain or takes one out. With --power and --year: centers."""


def correct(
    game: Game,
    fact: Annotated[str, typer.Argument(help=_FACTS)],
    value: Annotated[str, typer.Argument(help='The right value; "" for unknown.')],
    reason: Reason,
    power: Power = None,
    year: Annotated[int | None, typer.Option(help="The game year of a count.")] = None,
    seq: Annotated[int | None, typer.Option(help="The place in the chain of players. Default: the starter.")] = None,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Correct one fact of a game, and leave the source as it is."""
    from dragonsteeth.decisions.corrections import add_corrections
    from dragonsteeth.review.requests import Fix, correction_for

    workspace = Workspace(data)
    warehouse = current_warehouse(workspace)
    fix = Fix(search.find_game(warehouse, game), fact, value, power, year, seq)
    correction = correction_for(workspace, warehouse, fix, reason)
    if correction.value(correction.new) == correction.value(correction.old):
        say(f"{fix.game_id}: {correction.subject()} is '{correction.old}' already.")
        return
    with _effects_shown(workspace, warehouse, fix.game_id):
        add_corrections(workspace, [correction])
        say(f"Corrected {correction}.")


def rule(
    game: Game,
    rule: Annotated[str, typer.Argument(help="1 to 13, complete (release or exclude the game), or resignation.")],
    verdict: Annotated[str, typer.Argument(help="pass or fail; for a resignation, valid or invalid.")],
    reason: Reason,
    power: Power = None,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Override a rule's verdict on a game, or say whether a resignation was valid."""
    from dragonsteeth.review.requests import Verdict, record_ruling

    workspace = Workspace(data)
    warehouse = current_warehouse(workspace)
    asked = Verdict(search.find_game(warehouse, game), rule, verdict, power)
    with _effects_shown(workspace, warehouse, asked.game_id):
        say(f"Ruled on {record_ruling(workspace, warehouse, asked, reason)}.")


def decisions(data: DataOption = DEFAULT_DATA, form: FormatOption = Format.TABLE) -> None:
    """List the corrections, rulings and dismissals, with the ids that `undo` takes."""
    from dragonsteeth.decisions.log import list_decisions

    listed = [
        {"id": label, "kind": type(one).__name__.lower(), "decision": str(one)}
        | {"date": one.decided_on, "reason": one.reason}
        for label, one in list_decisions(Workspace(data)).items()
    ]
    if listed or form is not Format.TABLE:
        show(listed, ["id", "kind", "decision", "date", "reason"], form)
    else:
        say("There is no correction, ruling or dismissal. `dragonsteeth people decisions` lists those about people.")


def undo(
    label: Annotated[str, typer.Argument(metavar="ID", help="As `decisions` lists it: c1, r2, d3.")],
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Take back a correction, ruling or dismissal."""
    from dragonsteeth.decisions.log import list_decisions, withdraw

    workspace = Workspace(data)
    if not (decision := list_decisions(workspace).get(label.strip().lower())):
        raise UserError(f"There is no decision {label}. `dragonsteeth decisions` lists them.")
    with _effects_shown(workspace, current_warehouse(workspace), getattr(decision, "game_id", None)):
        withdraw(workspace, decision)
        say(f"Undone: {decision}.")


def current_warehouse(workspace: Workspace) -> Connection:
    from dragonsteeth.review.rebuild import refresh

    with progress_shown() as progress:
        return refresh(workspace, progress)


@contextmanager
def _effects_shown(workspace: Workspace, warehouse: Connection, game_id: str | None) -> Iterator[None]:
    """Build again after a decision, and say what became of the game. Windows cannot replace an open file."""
    before = _points(warehouse, game_id)
    yield
    warehouse.close()
    warehouse = current_warehouse(workspace)
    for game in rows(warehouse, "SELECT rated, unrated_because FROM games WHERE game_id = $game", game=game_id):
        say_wrapped("The game is rated." if game["rated"] else f"The game is not rated: {game['unrated_because']}")
        _print_changes(before, _points(warehouse, game_id))
    for finding in rows(warehouse, "FROM findings WHERE game_id = $game AND source LIKE 'decisions/%'", game=game_id):
        say_wrapped(f"{finding['source']}:{finding['line']}: {finding['message']}")


def _points(warehouse: Connection, game_id: str | None) -> dict[tuple[str, str], Row]:
    found = rows(warehouse, "SELECT power, player, points, why FROM game_points WHERE game_id = $game", game=game_id)
    return {(row["power"], row["player"]): row for row in found}


def _print_changes(before: dict[tuple[str, str], Row], after: dict[tuple[str, str], Row]) -> None:
    changed = []
    for power, player in sorted(before | after):
        old, new = before.get((power, player), {}), after.get((power, player), {})
        if old.get("points") != new.get("points"):
            changed.append(new | {"power": power, "player": player, "was": old.get("points")})
    if changed:
        show(changed, ["power", "player", "was", "points", "why"], Format.TABLE)
    else:
        say("No points changed.")


COMMANDS = (correct, rule, decisions, undo)
