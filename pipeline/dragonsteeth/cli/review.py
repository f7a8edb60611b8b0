"""The review queue: printed, settled by id, or worked through on a terminal."""

import sys
from collections import Counter, defaultdict
from operator import attrgetter
from typing import Annotated, get_args

import typer

from dragonsteeth.cli.decisions import current_warehouse, effects_shown
from dragonsteeth.cli.options import DEFAULT_DATA, DataOption, Format
from dragonsteeth.cli.output import counted, say, say_wrapped, show
from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth.workspace import Workspace
lazy from dragonsteeth.cli.review_prompt import Sitting, print_item
lazy from dragonsteeth.review import answers
lazy from dragonsteeth.review.items import Item, Kind
lazy from dragonsteeth.review.queue import review_queue

_KINDS = "held, missing, disagreement, duplicate-game, duplicate-person, stale, stopped, unrecorded, lead, gap"
_KINDS += ", unread or chartless"

Ids = Annotated[list[str] | None, typer.Argument(help="Ids of items, or of games.")]
KindOption = Annotated[str | None, typer.Option(help=f"Only this kind: {_KINDS}.")]
Matching = Annotated[str | None, typer.Option(help="Only items whose subject or problem has these words.")]
Reason = Annotated[str | None, typer.Option(help="The reason to record. Default: the choice made.")]


def review(
    ids: Ids = None,
    data: DataOption = DEFAULT_DATA,
    kind: KindOption = None,
    matching: Matching = None,
    reason: Reason = None,
    form: Annotated[
        Format | None, typer.Option("--format", case_sensitive=False, help="Print the queue, even on a terminal.")
    ] = None,
) -> None:
    """Work through held games, disagreements and likely duplicates, those that would move the list most first."""
    workspace = Workspace(data)
    warehouse = current_warehouse(workspace)
    items = _chosen(workspace, warehouse, ids, kind, matching)
    if not items and form in (None, Format.TABLE):
        say("Nothing is waiting for review.")
    elif not form and sys.stdin.isatty() and sys.stdout.isatty():
        with effects_shown(workspace, warehouse, ()):
            settled = Sitting(workspace, warehouse, items, reason).work_through()
        _say_what_waits(workspace, settled)
    elif ids and form in (None, Format.TABLE):
        for item in items:
            print_item(workspace, warehouse, item)
    else:
        _print_queue(items, form or Format.TABLE)


def settle(
    action: Annotated[str, typer.Argument(help="One of the actions that `review` lists for the items.")],
    ids: Ids = None,
    data: DataOption = DEFAULT_DATA,
    kind: KindOption = None,
    matching: Matching = None,
    value: Annotated[str, typer.Option(help="For the actions that ask for one.")] = "",
    reason: Reason = None,
) -> None:
    """Settle items of the review queue by id, or in bulk with --kind or --matching."""
    if not (ids or kind or matching):
        raise UserError("Say which items: give their ids, --kind or --matching.")
    workspace, action = Workspace(data), action.lower()
    warehouse = current_warehouse(workspace)
    items = _chosen(workspace, warehouse, ids, kind, matching)
    if not ids and items[1:] and (fit := [item for item in items if answers.fit_for_bulk(item, action)]) != items:
        say_wrapped(f"Left to be settled one by one: {counted(len(items) - len(fit), 'bare surname')}.")
        items = fit
    with effects_shown(workspace, warehouse, items[0].game_ids if len(items) == 1 else ()):
        answers.settle_all(workspace, warehouse, items, action, value, reason)
        for item in items:
            say(f"{item.title}: {answers.choice_of(item, action).label}.")
    _say_what_waits(workspace, len(items))


def _chosen(
    workspace: Workspace, warehouse: Connection, ids: list[str] | None, kind: str | None, matching: str | None
) -> list[Item]:

    if kind and kind.lower() not in get_args(Kind):
        raise UserError(f"There is no kind '{kind}'. Give {_KINDS}.")
    items = [item for item in review_queue(workspace, warehouse) if not kind or item.kind == kind.lower()]
    items = [item for item in items if (matching or "").lower() in " ".join((item.subject, *item.problems)).lower()]
    return _named(items, ids) if ids else items


def _named(items: list[Item], ids: list[str]) -> list[Item]:
    named = defaultdict(list)
    for item in items:
        for name in (item.id, item.id_by_wording, item.subject.lower(), item.title.lower()):
            named[name].append(item)
    if unknown := [typed for typed in ids if typed.lower() not in named]:
        raise UserError(f"{unknown[0]} is not in the queue. It may be settled, or its facts may have changed.")
    return list({item.id: item for typed in ids for item in named[typed.lower()]}.values())


def _print_queue(items: list[Item], form: Format) -> None:
    subject = attrgetter("title" if form is Format.TABLE else "subject")
    listed = [
        {"id": item.id, "kind": item.kind, "stake": float(item.stake), "subject": subject(item)}
        | {"actions": " ".join(choice.action for choice in item.choices), "problem": " ".join(item.problems)}
        | {"sources": "; ".join(map(str, item.citations))}
        for item in items
    ]
    columns = ["id", "kind", "stake", "subject", "actions", "problem"]
    title = f"{summary(items)} `dragonsteeth review ID` shows one; `dragonsteeth settle ACTION ID` settles it."
    show(listed, columns if form is Format.TABLE else [*columns, "sources"], form, title)


def _say_what_waits(workspace: Workspace, settled: int) -> None:
    waiting = review_queue(workspace, current_warehouse(workspace))
    say_wrapped(f"Settled {counted(settled, 'item')}. {summary(waiting)}")


def summary(items: list[Item]) -> str:
    kinds = ", ".join(f"{number:,} {kind}" for kind, number in Counter(item.kind for item in items).most_common())
    return f"Waiting: {kinds or 'nothing'}."


COMMANDS = (review, settle)
