"""Rulings: the custodian overrides a criterion's verdict, or says whether a resignation was valid."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from dragonsteeth.decisions.files import DecisionFile, Entry
from dragonsteeth.hobby.powers import POWER_SPELLINGS
from dragonsteeth.workspace import Workspace

RESIGNATION = "resignation"
COMPLETE = "complete"
RULES = (*map(str, range(1, 14)), COMPLETE, RESIGNATION)
VERDICTS = {"pass": "pass", "fail": "fail", "valid": "pass", "invalid": "fail"}

_HEADER = """
Rulings. Each overrides a verdict on one game; a later one on the same point replaces an earlier.
  game     the game's id
  rule     "1" to "13", "complete" (release a held game, or exclude one), or "resignation"
  power    for a resignation: the power whose starter left
  verdict  "pass" or "fail"; for a resignation, "valid" or "invalid"
  covers   for a release: the doubts that were weighed. Any other brings the game back to the review queue
  reason, date
"""


class Ruling(NamedTuple):
    game_id: str
    rule: str
    power: str | None
    verdict: str  # pass or fail
    reason: str
    decided_on: date
    line: int | None = None

    def worded_verdict(self) -> str:
        return {"pass": "valid", "fail": "invalid"}[self.verdict] if self.rule == RESIGNATION else self.verdict

    def __str__(self) -> str:
        point = f"{self.power}'s resignation" if self.power else f"rule {self.rule}"
        return f"{self.game_id}: {point}: {self.worded_verdict()}"


def rulings_file(workspace: Workspace) -> DecisionFile:
    return DecisionFile(workspace.decisions / "rulings.toml", ("ruling",), _HEADER)


def read_rulings(workspace: Workspace) -> list[Ruling]:
    return [ruling_from(entry) for entry in rulings_file(workspace).read()]


def add_ruling(workspace: Workspace, ruling: Ruling, doubts: Iterable[str] | None = None) -> None:
    point = {"game": ruling.game_id, "rule": ruling.rule, "power": ruling.power, "verdict": ruling.worded_verdict()}
    covers = None if doubts is None else sorted(set(map(gist, doubts)))
    with rulings_file(workspace).editing() as draft:
        draft.add("ruling", point | {"covers": covers, "reason": ruling.reason, "date": ruling.decided_on})


def covered_doubts(workspace: Workspace) -> dict[str, list[str]]:
    """By game, the gist of each doubt that its latest ruling on `complete` weighed, if that ruling says."""
    rulings = ((ruling_from(entry), entry) for entry in rulings_file(workspace).read())
    latest = {ruling.game_id: entry for ruling, entry in rulings if ruling.rule == COMPLETE}
    return {game_id: entry.texts("covers") for game_id, entry in latest.items() if "covers" in entry.values}


def gist(message: str) -> str:
    """A finding without its line numbers, which shift as a ledger grows."""
    return re.sub(r" line \d+", "", message)


def ruling_from(entry: Entry) -> Ruling:
    entry.allow_only(("game", "rule", "power", "verdict", "covers", "reason", "date"))
    rule = str(entry.values.get("rule", "")).strip().lower()
    if rule not in RULES:
        raise entry.error('`rule` must be 1 to 13, "complete" or "resignation".')
    verdict = VERDICTS.get(entry.required("verdict", str).strip().lower())
    if not verdict:
        raise entry.error(f"`verdict` must be one of {', '.join(VERDICTS)}.")
    power = entry.required("power", str).strip() if rule == RESIGNATION else None
    power = power and POWER_SPELLINGS.get(power.lower(), power)
    game, reason = entry.required("game", str).strip(), entry.required("reason", str)
    return Ruling(game, rule, power, verdict, reason, entry.required("date", date), entry.line)
