"""Rulings: the custodian overrides a criterion's verdict, or says whether a resignation was valid."""

from datetime import date
from typing import NamedTuple

from dragonsteeth.decisions.doubts import Doubt, doubts_in
from dragonsteeth.decisions.files import DecisionFile, Entry
from dragonsteeth.decisions.marks import KNOWN_BY, GameRef, Marks, games_in, written_games
from dragonsteeth.decisions.mends import Mend
from dragonsteeth.hobby.powers import POWER_SPELLINGS
from dragonsteeth.workspace import Workspace

RESIGNATION = "resignation"
COMPLETE = "complete"
RULES = (*map(str, range(1, 14)), COMPLETE, RESIGNATION)
VERDICTS = {"pass": "pass", "fail": "fail", "valid": "pass", "invalid": "fail"}

_SETTLED_DUPLICATE = "In review: One game, rated as "
_HEADER = f"""
Rulings. Each overrides a verdict on one game; a later one on the same point replaces an earlier.
  game     the game's id
  rule     "1" to "13", "complete" (release a held game, or exclude one), or "resignation"
  power    for a resignation: the power whose starter left
  verdict  "pass" or "fail"; for a resignation, "valid" or "invalid"
  covers   for a release: the doubts that were weighed. Any other brings the game back to the review queue
  known_by {KNOWN_BY}
  reason, date
"""


class Ruling(NamedTuple):
    game_id: str
    rule: str
    power: str | None
    verdict: str  # pass or fail
    reason: str
    decided_on: date
    covers: tuple[Doubt | str, ...] | None = None  # a release without them covers any doubt
    marks: Marks | None = None
    line: int | None = None
    id: str | None = None

    @property
    def games(self) -> tuple[GameRef, ...]:
        return (GameRef(self.game_id, self.marks),)

    @property
    def is_release(self) -> bool:
        return (self.rule, self.verdict) == (COMPLETE, "pass")

    def written(self) -> dict[str, object]:
        point = {"game": self.game_id, "rule": self.rule, "power": self.power, "verdict": self.worded_verdict()}
        covers = None if self.covers is None else [one if isinstance(one, str) else dict(one) for one in self.covers]
        return point | {"covers": covers, "reason": self.reason, "date": self.decided_on} | written_games(*self.games)

    def worded_verdict(self) -> str:
        return {"pass": "valid", "fail": "invalid"}[self.verdict] if self.rule == RESIGNATION else self.verdict

    def __str__(self) -> str:
        point = f"{self.power}'s resignation" if self.power else f"rule {self.rule}"
        return f"{self.game_id}: {point}: {self.worded_verdict()}"


def rulings_file(workspace: Workspace) -> DecisionFile:
    return DecisionFile(workspace.decisions / "rulings.toml", ("ruling",), _HEADER, numbered="ruling")


def as_merge(ruling: Ruling) -> Mend | None:
    """Release 0.1 settled a duplicate by excluding one of the two, and named the other in the reason."""
    kept = ruling.reason.removeprefix(_SETTLED_DUPLICATE)
    if (ruling.rule, ruling.verdict) != (COMPLETE, "fail") or kept == ruling.reason or ruling.marks:
        return None
    games = (*ruling.games, GameRef(kept))
    return Mend("merge", games, (), ruling.reason, ruling.decided_on, True, ruling.line, ruling.id)


def ruling_from(entry: Entry) -> Ruling:
    entry.allow_only(("game", "rule", "power", "verdict", "covers", "known_by", "reason", "date"))
    rule = str(entry.values.get("rule", "")).strip().lower()
    if rule not in RULES:
        raise entry.error('`rule` must be 1 to 13, "complete" or "resignation".')
    verdict = VERDICTS.get(entry.required("verdict", str).strip().lower())
    if not verdict:
        raise entry.error(f"`verdict` must be one of {', '.join(VERDICTS)}.")
    power = entry.required("power", str).strip() if rule == RESIGNATION else None
    power = power and POWER_SPELLINGS.get(power.lower(), power)
    game_id, marks = games_in(entry)[0]
    why = entry.required("reason", str), entry.required("date", date)
    return Ruling(
        game_id, rule, power, verdict, *why, doubts_in(entry, "covers"), marks, entry.line, f"r{entry.number}"
    )
