"""Deciding who is who. Each decision goes into decisions/people.toml, and the warehouse is built again."""

from pathlib import Path
from typing import Annotated

import typer
lazy import polars as pl

from dragonsteeth.cli.connection import is_of_another_release
from dragonsteeth.cli.decisions import current_warehouse
from dragonsteeth.cli.exports import warn_of_near_spellings
from dragonsteeth.cli.options import DEFAULT_DATA, DataOption, Format, FormatOption
from dragonsteeth.cli.output import counted, say, show
from dragonsteeth.queries import players
from dragonsteeth.warehouse.connection import Connection, connect
from dragonsteeth.workspace import Workspace
lazy from dragonsteeth.archive.people import desk
lazy from dragonsteeth.archive.people.suggestions import suggest_merges
lazy from dragonsteeth.decisions.register import read_register
lazy from dragonsteeth.review import people
lazy from dragonsteeth.review.people import find, seats_named

app = typer.Typer(help="Decide who is who.", no_args_is_help=True, rich_markup_mode=None)

Person = Annotated[str, typer.Argument(help="A name or an id.")]
Reason = Annotated[str | None, typer.Option(help="Why, for whoever reads the register after you.")]
NewId = Annotated[str | None, typer.Option("--id", help="The new id.")]

_NOTES = ("date", "reason")


@app.command()
def suggest(data: DataOption = DEFAULT_DATA, form: FormatOption = Format.TABLE) -> None:
    """List the pairs who may be one person, with the evidence, the strongest first."""
    pairs = suggest_merges(Workspace(data), players.everyone(_as_last_seen(data)))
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
    people, (merged, kept) = _find(data, person, into)
    if merged == kept:
        say(f"They are one person already: {kept}.")
        return
    desk.merge(Workspace(data), people, merged, kept, reason)
    _apply(data, f"Merged {merged} into {kept}.")


@app.command()
def apart(person: Person, other: Person, reason: Reason = None, data: DataOption = DEFAULT_DATA) -> None:
    """Record that two people are not the same, so that they are never joined or suggested."""
    people, (one, another) = _find(data, person, other)
    desk.keep_apart(Workspace(data), people, one, another, reason)
    _apply(data, f"{one} and {another} are two people.")


@app.command()
def split(
    person: Person,
    names: Annotated[list[str] | None, typer.Option("--name", help="A spelling to take away. Repeatable.")] = None,
    seats: Annotated[
        list[str] | None,
        typer.Option("--seat", metavar="GAME[:POWER]", help="A seat to take away; the power may be GM. Repeatable."),
    ] = None,
    numbers: Annotated[
        list[str] | None, typer.Option("--number", help="A player number to take away, such as 'wdr 12'. Repeatable.")
    ] = None,
    new_id: NewId = None,
    reason: Reason = None,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Make one person two, by giving some of their names, seats or numbers to somebody new."""

    people, (found,) = _find(data, person)
    taken = [seat for typed in seats or [] for seat in seats_named(Workspace(data), connect(data), found, typed)]
    newcomer = desk.split(Workspace(data), people, found, names or [], taken, new_id, reason, numbers or [])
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
    people, (found,) = _find(data, person)
    desk.rename(Workspace(data), people, found, name, new_id, reason)
    _apply(data, f"Renamed {found} to {name or new_id}.")


@app.command()
def withhold(person: Person, reason: Reason = None, data: DataOption = DEFAULT_DATA) -> None:
    """Keep somebody's results, but show their name nowhere."""
    nameless = people.withhold(Workspace(data), _as_last_seen(data), person, reason)
    _apply(data, f"{person} is withheld, as {nameless}.")
    warn_of_near_spellings(Workspace(data))


@app.command()
def decisions(data: DataOption = DEFAULT_DATA, form: FormatOption = Format.TABLE) -> None:
    """List the decisions about people, with the numbers that `undo` takes."""
    listed = [
        {"number": one.entry.number, "decision": str(one), **{key: one.entry.values.get(key) for key in _NOTES}}
        for one in read_register(Workspace(data)).decisions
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
    _apply(data, f"Undone: {desk.undo(Workspace(data), number)}.")


def _as_last_seen(data: Path) -> Connection:
    """Not built again if it will do, since new files may give an id that the custodian types to somebody else."""
    return current_warehouse(Workspace(data)) if is_of_another_release(Workspace(data)) else connect(data)


def _find(data: Path, *typed: str) -> tuple[pl.DataFrame, list[str]]:
    with _as_last_seen(data) as warehouse:
        return players.everyone(warehouse), [find(Workspace(data), warehouse, one) for one in typed]


def _apply(data: Path, outcome: str) -> None:
    say(outcome)
    current_warehouse(Workspace(data))
