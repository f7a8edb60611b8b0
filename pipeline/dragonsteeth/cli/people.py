"""Deciding who is who. Each decision goes into decisions/people.toml, and the warehouse is built again."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dragonsteeth.cli.decisions import current_warehouse
from dragonsteeth.cli.options import DEFAULT_DATA, DataOption, Format, FormatOption
from dragonsteeth.cli.output import counted, say, show
from dragonsteeth.errors import UserError
from dragonsteeth.queries import players, search
from dragonsteeth.warehouse.reading import connect
from dragonsteeth.workspace import Workspace

if TYPE_CHECKING:
    import polars as pl

    from dragonsteeth.decisions.register import Seat

app = typer.Typer(help="Decide who is who.", no_args_is_help=True, rich_markup_mode=None)

Person = Annotated[str, typer.Argument(help="A name or an id.")]
Reason = Annotated[str | None, typer.Option(help="Why, for whoever reads the register after you.")]
NewId = Annotated[str | None, typer.Option("--id", help="The new id.")]

_NOTES = ("date", "reason")


@app.command()
def suggest(data: DataOption = DEFAULT_DATA, form: FormatOption = Format.TABLE) -> None:
    """List the pairs who may be one person, with the evidence, the strongest first."""
    from dragonsteeth.archive.people.suggestions import suggest_merges

    pairs = suggest_merges(Workspace(data), _people(data))
    if pairs.is_empty() and form is Format.TABLE:
        say("No two people look alike.")
        return
    title = f"{counted(pairs.height, 'pair')} to settle with `dragonsteeth people merge` or `apart`"
    show(pairs.to_dicts(), pairs.columns, form, title)


@app.command()
def merge(
    person: Person,
    into: Annotated[str, typer.Argument(help="The name or id of the one whose id is kept.")],
    reason: Reason = None,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Make two people one: another spelling, a nickname, a pseudonym."""
    from dragonsteeth.archive.people import deciding

    people, (merged, kept) = _find(data, person, into)
    if merged == kept:
        say(f"They are one person already: {kept}.")
        return
    deciding.merge(Workspace(data), people, merged, kept, reason)
    _apply(data, f"Merged {merged} into {kept}.")


@app.command()
def apart(person: Person, other: Person, reason: Reason = None, data: DataOption = DEFAULT_DATA) -> None:
    """Record that two people are not the same, so that they are never joined or suggested."""
    from dragonsteeth.archive.people import deciding

    people, (one, another) = _find(data, person, other)
    deciding.keep_apart(Workspace(data), people, one, another, reason)
    _apply(data, f"{one} and {another} are two people.")


@app.command()
def split(
    person: Person,
    names: Annotated[list[str] | None, typer.Option("--name", help="A spelling to take away. Repeatable.")] = None,
    seats: Annotated[
        list[str] | None,
        typer.Option("--seat", metavar="GAME[:POWER]", help="A seat to take away; the power may be GM. Repeatable."),
    ] = None,
    new_id: NewId = None,
    reason: Reason = None,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Make one person two, by giving some of their names or seats to somebody new."""
    from dragonsteeth.archive.people import deciding

    people, (found,) = _find(data, person)
    taken = [seat for typed in seats or [] for seat in _seats_of(data, found, typed)]
    newcomer = deciding.split(Workspace(data), people, found, names or [], taken, new_id, reason)
    _apply(data, f"Split {newcomer} from {found}.")


@app.command()
def rename(
    person: Person,
    name: Annotated[str | None, typer.Argument(help="The name to show in place of every printed one.")] = None,
    new_id: NewId = None,
    reason: Reason = None,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Give somebody a display name. Their id stays, unless --id gives another."""
    from dragonsteeth.archive.people import deciding

    people, (found,) = _find(data, person)
    deciding.rename(Workspace(data), people, found, name, new_id, reason)
    _apply(data, f"Renamed {found} to {name or new_id}.")


@app.command()
def withhold(person: Person, reason: Reason = None, data: DataOption = DEFAULT_DATA) -> None:
    """Keep somebody's results, but show their name nowhere."""
    from dragonsteeth.archive.people import deciding

    people, (found,) = _find(data, person)
    nameless = deciding.withhold(Workspace(data), people, found, reason)
    _apply(data, f"{person} is withheld, as {nameless}.")


@app.command()
def decisions(data: DataOption = DEFAULT_DATA, form: FormatOption = Format.TABLE) -> None:
    """List the decisions about people, with the numbers that `undo` takes."""
    from dragonsteeth.decisions.register import read_register

    listed = [
        {"number": number, "decision": str(decision), **{key: decision.entry.values.get(key) for key in _NOTES}}
        for number, decision in enumerate(read_register(Workspace(data)).decisions, 1)
    ]
    if listed or form is not Format.TABLE:
        show(listed, ["number", "decision", *_NOTES], form)
    else:
        say("Nothing has been decided about anyone.")


@app.command()
def undo(
    number: Annotated[int | None, typer.Argument(help="As `decisions` lists it. Default: the latest.")] = None,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Take back a decision."""
    from dragonsteeth.archive.people import deciding

    _apply(data, f"Undone: {deciding.undo(Workspace(data), number)}.")


def _people(data: Path) -> "pl.DataFrame":
    return players.everyone(connect(data))


def _find(data: Path, *typed: str) -> tuple["pl.DataFrame", list[str]]:
    from dragonsteeth.decisions.register import read_register

    people, register = _people(data), read_register(Workspace(data))
    return people, [search.find_person(connect(data), register.current_id(one), register.names_of) for one in typed]


def _seats_of(data: Path, person: str, typed: str) -> list["Seat"]:
    """The person's seats in a game, or the one named after a colon."""
    from dragonsteeth.decisions.register import Seat

    warehouse = connect(data)
    held = sorted(Seat(**row) for row in players.seats(warehouse, person))
    game, _, power = typed.rpartition(":")
    game_id = search.find_game(warehouse, game or typed)
    of_power = [seat for seat in held if not game or seat.power.lower() == power.strip().lower()]
    if seats := [seat for seat in of_power if seat.game_id == game_id]:
        return seats
    raise UserError(f"{typed} is not a seat of {person}. `dragonsteeth player {person}` lists their games.")


def _apply(data: Path, outcome: str) -> None:
    say(outcome)
    current_warehouse(Workspace(data))
