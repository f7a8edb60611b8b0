"""Corrections, rulings and mends. Each goes into a file under decisions, and the warehouse is built again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from dragonsteeth.cli.options import DEFAULT_DATA, DataOption, Format, FormatOption
from dragonsteeth.cli.output import say, say_wrapped, show
from dragonsteeth.cli.progress import progress_shown
from dragonsteeth.queries.search import find_game
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth.warehouse.real_names import shown_text
from dragonsteeth.workspace import Workspace
lazy from dragonsteeth.decisions.corrections import Correction
lazy from dragonsteeth.decisions.marks import GameRef
lazy from dragonsteeth.review import history
lazy from dragonsteeth.review.effects import before_deciding, effect_since
lazy from dragonsteeth.review.history import list_decisions
lazy from dragonsteeth.review.rebuild import refresh
lazy from dragonsteeth.review.records import decide, drafted
lazy from dragonsteeth.review.requests import Fix, Step, Verdict

Game = Annotated[str, typer.Argument(help="The game's id, number or name.")]
Reason = Annotated[str, typer.Option(help="Why. It is shown wherever the score is.")]
Power = Annotated[str | None, typer.Option(help="The power concerned.")]

_MOVES_SHOWN = 40
_FACTS = """Of the game: ending, final_year, ended_on, gm, variant, medium, press, name, number, orphaned, codes,
tournament, round, board. With --power: result, final_centers, eliminated_year, player, joined, left, exit_reason;
tenure, which puts a player into the chain or takes one out; and power, with "" to take the power out of the game.
With --power and --year: centers."""


def correct(
    game: Game,
    fact: Annotated[str, typer.Argument(help=_FACTS)],
    value: Annotated[str, typer.Argument(help='The right value; "" for unknown.')],
    reason: Reason,
    power: Power = None,
    year: Annotated[int | None, typer.Option(help="The game year of a count.")] = None,
    seq: Annotated[int | None, typer.Option(help="The place in the chain of players. Default: the starter.")] = None,
    joined: Annotated[str | None, typer.Option(help="For a new tenure: its first season, such as F1903.")] = None,
    exit_reason: Annotated[str | None, typer.Option(help="For a new tenure: why the player before left.")] = None,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Correct one fact of a game, and leave the source as it is."""

    workspace = Workspace(data)
    warehouse = current_warehouse(workspace)
    fix = Fix(game_named(workspace, warehouse, game), fact, value, power, year, seq, joined, exit_reason)
    [draft] = drafted(workspace, warehouse, [(fix, reason)])
    if isinstance(draft, Correction) and draft.value(draft.new) == draft.value(draft.old):
        say(f"{fix.game_id}: {draft.subject()} is '{draft.old}' already.")
    else:
        record(workspace, warehouse, fix, reason, "Corrected", fix.game_id)


def rule(
    game: Game,
    rule: Annotated[str, typer.Argument(help="1 to 13, complete (release or exclude the game), or resignation.")],
    verdict: Annotated[str, typer.Argument(help="pass or fail; for a resignation, valid or invalid.")],
    reason: Reason,
    power: Power = None,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Override a rule's verdict on a game, or say whether a resignation was valid."""
    workspace = Workspace(data)
    warehouse = current_warehouse(workspace)
    asked = Verdict(game_named(workspace, warehouse, game), rule, verdict, power)
    record(workspace, warehouse, asked, reason, "Ruled on", asked.game_id)


def decisions(data: DataOption = DEFAULT_DATA, form: FormatOption = Format.TABLE) -> None:
    """List every decision, about games or people, with the ids that `undo` takes."""
    listed = [one._asdict() for one in list_decisions(Workspace(data))]
    columns = ["id", "kind", "decision", "date", "reason"]
    if listed or form is not Format.TABLE:
        show([{column: row[column] for column in columns} for row in listed], columns, form)
    else:
        say("There is no decision.")


def undo(
    label: Annotated[str, typer.Argument(metavar="ID", help="As `decisions` lists it: c1, r2, m3, d4, p5.")],
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Take back a decision. The others keep their ids."""
    workspace = Workspace(data)
    games = history.find_decision(workspace, label).games
    with effects_shown(workspace, current_warehouse(workspace), games):
        say(f"Undone: {history.undo(workspace, label).decision}.")


def current_warehouse(workspace: Workspace) -> Connection:
    with progress_shown() as progress:
        return refresh(workspace, progress)


def game_named(workspace: Workspace, warehouse: Connection, typed: str) -> str:
    """The custodian may still call a game by an id that bears a withheld name."""
    return find_game(warehouse, shown_text(workspace, typed))


def record(workspace: Workspace, warehouse: Connection, step: Step, reason: str, deed: str, *games: str) -> None:
    with effects_shown(workspace, warehouse, games):
        for decision in decide(workspace, warehouse, [step], reason):
            say_wrapped(f"{deed} {decision}. `dragonsteeth undo {decision.id}` takes it back.")


@contextmanager
def effects_shown(workspace: Workspace, warehouse: Connection, games: Sequence[str | GameRef]) -> Iterator[None]:
    """Build again after a decision, and say what became of its games and of any points."""
    before = before_deciding(workspace, warehouse, games)
    yield
    warehouse.close()
    with current_warehouse(workspace) as rebuilt:
        effect = effect_since(workspace, rebuilt, before)
    alone = len({row["game_id"] for row in (*effect.games, *effect.moved)}) == 1 and len(before.games) == 1
    for game in effect.games:
        subject = "The game" if alone else game["game_id"]
        say_wrapped(f"{subject} is rated." if game["rated"] else f"{subject} is not rated: {game['unrated_because']}")
    if effect.moved:
        columns = [*([] if alone else ["game_id"]), "power", "player", "was", "points", "why"]
        show(effect.moved[:_MOVES_SHOWN], columns, Format.TABLE)
    if not effect.moved or effect.moved[_MOVES_SHOWN:]:
        say(f"In all, {len(effect.moved):,} seats changed." if effect.moved else "No points changed.")
    for lapse in effect.lapses[:_MOVES_SHOWN]:
        say_wrapped(lapse)


COMMANDS = (correct, rule, decisions, undo)
