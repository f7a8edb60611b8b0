"""The custodian's answers to items of the queue, which become decisions."""

import re
from collections.abc import Sequence

from dragonsteeth.decisions.corrections import FACTS
from dragonsteeth.decisions.log import Decision, add_decisions
from dragonsteeth.errors import UserError
from dragonsteeth.queries.search import find_game
from dragonsteeth.review.items import CORRECT, WON, Choice, Item
from dragonsteeth.review.queue import dismissals_of
from dragonsteeth.review.records import decide_each
from dragonsteeth.review.requests import Fix, Merge, Step, Transfer
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth.workspace import Workspace

_STANDBY = re.compile(r"(?P<new>.+) from (?P<joined>\S+?)(?:,? (?P<exit_reason>\w+))?")  # Sam Stand from F1903, dropped


def settle(
    workspace: Workspace, warehouse: Connection, item: Item, action: str, value: str = "", reason: str | None = None
) -> list[Decision]:
    """`action` is that of one of the item's choices, and `value` answers what the choice asks."""
    return settle_all(workspace, warehouse, [item], action, value, reason)


def settle_all(
    workspace: Workspace,
    warehouse: Connection,
    items: Sequence[Item],
    action: str,
    value: str = "",
    reason: str | None = None,
) -> list[Decision]:
    """Nothing is stored unless every item can be settled so."""
    choices = [choice_of(item, action) for item in items]
    if len(items) > 1 and (value or any(choice.asks for choice in choices)):
        raise UserError("A value settles one item at a time.")
    asked, dismissed = [], []
    for item, choice in zip(items, choices, strict=True):
        why = reason or f"In review: {choice.label}"
        steps = _steps(warehouse, item, choice, value.strip())
        asked += [(step, why) for step in steps]
        dismissed += [] if steps else [(item, why)]
    dismissals = dismissals_of(workspace, warehouse, dismissed)
    return decide_each(workspace, warehouse, asked) + add_decisions(workspace, dismissals)


def choice_of(item: Item, action: str) -> Choice:
    choices = {choice.action: choice for choice in item.choices}
    if action not in choices:
        raise UserError(f"{item.id} ({item.subject}) is settled with {', '.join(choices)}; not with '{action}'.")
    return choices[action]


def fit_for_bulk(item: Item, action: str) -> bool:
    """A bare surname may be a namesake's, so each such merge takes a look of its own."""
    return action != "merge" or all(cause.fields.get("evidence") != "surname alone" for cause in item.causes)


def typed_fixes(game_id: str, typed: str) -> tuple[Fix, ...]:
    """`[POWER] [YEAR or SEQ] FACT VALUE`, with semicolons between."""
    return tuple(_typed_fix(game_id, one) for one in typed.split(";") if one.strip())


def _steps(warehouse: Connection, item: Item, choice: Choice, value: str) -> tuple[Step, ...]:
    if not choice.asks:
        if value and (CORRECT not in item.choices or not choice.steps):
            raise UserError(f"'{choice.action}' takes no value here.")
        return (*typed_fixes(str(item.game_id), value), *choice.steps)  # a correction that goes with the answer
    if not value.strip("; "):
        raise UserError(f"'{choice.action}' needs a value. {choice.asks}.")
    if choice == CORRECT:
        return typed_fixes(str(item.game_id), value)
    if choice == WON:
        return _finish(str(item.game_id), [power.strip() for power in re.split(",|;| and ", value) if power.strip()])
    return tuple(_with_value(warehouse, step, value) for step in choice.steps)


def _finish(game_id: str, powers: list[str]) -> tuple[Fix, ...]:
    ending, result = ("solo", "won") if len(powers) == 1 else ("draw", "draw")
    return Fix(game_id, "ending", ending), *(Fix(game_id, "result", result, power) for power in powers)


def _with_value(warehouse: Connection, step: Step, value: str) -> Step:
    if isinstance(step, Transfer):
        return step._replace(game_id=find_game(warehouse, value))
    if isinstance(step, Merge):
        return step._replace(other=find_game(warehouse, value))
    return step._replace(new=value) if isinstance(step, Fix) else step


def _typed_fix(game_id: str, typed: str) -> Fix:
    words = typed.split()
    at = next((place for place, word in enumerate(words[:-1]) if word.lower() in FACTS), None)
    if at is None:
        raise UserError(f"'{typed.strip()}' needs a fact and then its value. The facts are: {', '.join(FACTS)}.")
    place, fact, new = words[:at], words[at].lower(), " ".join(words[at + 1 :])
    number = int(place.pop()) if place and place[-1].isdecimal() else None
    fix = Fix(game_id, fact, "" if new == '""' else new, " ".join(place) or None)
    if fact == "tenure" and (standby := _STANDBY.fullmatch(new)):
        fix = fix._replace(**standby.groupdict())  # type: ignore[arg-type]
    return fix._replace(year=number) if fact == "centers" else fix._replace(seq=number)
