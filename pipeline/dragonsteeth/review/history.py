"""Every decision in one list, those about people too, and taking one back."""

from datetime import date
from typing import NamedTuple

from dragonsteeth.archive.people import desk
from dragonsteeth.decisions.log import Decision, read_decisions, withdraw
from dragonsteeth.decisions.marks import GameRef
from dragonsteeth.decisions.register import read_register
from dragonsteeth.decisions.zines import read_zine_corrections, withdraw_zine_correction
from dragonsteeth.errors import UserError
from dragonsteeth.workspace import Workspace


class Listed(NamedTuple):
    id: str  # c1, r1, m1, d1, p1 or z1. No undo changes it
    kind: str  # correction, ruling, mend, dismissal, people or zines
    decision: str
    date: date | None
    reason: str | None
    games: tuple[GameRef, ...] = ()


def list_decisions(workspace: Workspace) -> list[Listed]:
    about_people = [
        Listed(f"p{entry.number}", "people", str(one), entry.optional("date", date), entry.optional("reason", str))
        for one in read_register(workspace).decisions
        for entry in [one.entry]
    ]
    about_zines = [
        Listed(str(one.id), "zines", str(one), one.decided_on, one.reason) for one in read_zine_corrections(workspace)
    ]
    return [*map(_listed, read_decisions(workspace)), *about_people, *about_zines]


def find_decision(workspace: Workspace, typed: str) -> Listed:
    if found := [one for one in list_decisions(workspace) if one.id == typed.strip().lower()]:
        return found[0]
    raise UserError(f"There is no decision {typed}. `dragonsteeth decisions` lists them.")


def undo(workspace: Workspace, decision_id: str) -> Listed:
    """It takes effect at the next build."""
    listed = find_decision(workspace, decision_id)
    if listed.kind == "people":
        desk.undo(workspace, int(listed.id[1:]))
    elif listed.kind == "zines":
        withdraw_zine_correction(workspace, int(listed.id[1:]))
    else:
        withdraw(workspace, [one for one in read_decisions(workspace, listed.id[0]) if one.id == listed.id])
    return listed


def _listed(one: Decision) -> Listed:
    return Listed(str(one.id), type(one).__name__.lower(), str(one), one.decided_on, one.reason, one.games)
