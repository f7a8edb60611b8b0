"""Settling an item writes decisions. They take effect at the next build."""

from dragonsteeth.archive.people import desk as people
from dragonsteeth.decisions.corrections import FACTS, add_corrections
from dragonsteeth.decisions.dismissals import add_dismissal
from dragonsteeth.decisions.log import withdraw
from dragonsteeth.errors import UserError
from dragonsteeth.review.items import CORRECT, Choice, Item, Pair, Step, Withdrawal
from dragonsteeth.review.requests import Fix, Verdict, correction_for, record_ruling
from dragonsteeth.warehouse.reading import Connection
from dragonsteeth.workspace import Workspace


def settle(
    workspace: Workspace, warehouse: Connection, item: Item, action: str, value: str = "", reason: str | None = None
) -> None:
    """`action` is that of one of the item's choices, and `value` answers what the choice asks."""
    choice = choice_of(item, action)
    reason = reason or f"In review: {choice.label}"
    steps = _steps(item, choice, value.strip())
    if not steps:
        add_dismissal(workspace, item.id, f"{item.kind}: {item.subject}", reason)
    if fixes := [step for step in steps if isinstance(step, Fix)]:
        add_corrections(workspace, [correction_for(workspace, warehouse, fix, reason) for fix in fixes])
    for step in steps:
        if isinstance(step, Verdict):
            record_ruling(workspace, warehouse, step, reason)
        elif isinstance(step, Pair):
            decide = people.merge if step.same else people.keep_apart
            decide(workspace, warehouse.sql("FROM people").pl(), step.person, step.other, reason)
        elif isinstance(step, Withdrawal):
            withdraw(workspace, step.decision)


def choice_of(item: Item, action: str) -> Choice:
    choices = {choice.action: choice for choice in item.choices}
    if action not in choices:
        raise UserError(f"{item.id} ({item.subject}) is settled with {', '.join(choices)}; not with '{action}'.")
    return choices[action]


def _steps(item: Item, choice: Choice, value: str) -> tuple[Step, ...]:
    if not choice.asks:
        return choice.steps
    if not value.strip("; "):
        raise UserError(f"'{choice.action}' needs a value. {choice.asks}.")
    if choice == CORRECT:
        return tuple(_typed_fix(str(item.game_id), typed) for typed in value.split(";") if typed.strip())
    return tuple(step._replace(new=value) for step in choice.steps if isinstance(step, Fix))


def _typed_fix(game_id: str, typed: str) -> Fix:
    """`[POWER] [YEAR or SEQ] FACT VALUE`"""
    words = typed.split()
    at = next((place for place, word in enumerate(words[:-1]) if word.lower() in FACTS), None)
    if at is None:
        raise UserError(f"'{typed.strip()}' needs a fact and then its value. The facts are: {', '.join(FACTS)}.")
    place, fact, new = words[:at], words[at].lower(), " ".join(words[at + 1 :])
    number = int(place.pop()) if place and place[-1].isdecimal() else None
    fix = Fix(game_id, fact, new, " ".join(place) or None)
    return fix._replace(year=number) if fact == "centers" else fix._replace(seq=number)
