"""Dismissals: items of the review queue that the custodian has seen and leaves as they are."""

from datetime import date
from typing import NamedTuple

from dragonsteeth.decisions.files import DecisionFile, Entry
from dragonsteeth.decisions.marks import GAME_KEYS, GameRef, games_in, written_games
from dragonsteeth.workspace import Workspace

_HEADER = """
Dismissals. Each keeps one item out of the review queue until its facts change. None changes a score.
  item   the item's id in `dragonsteeth review`
  about  what it was, for the reader
  facts, game, other, known_by   what an item about games is found by if their ids change
  reason, date
"""


class Dismissal(NamedTuple):
    item: str
    about: str | None
    reason: str | None
    decided_on: date | None
    facts: str | None = None
    games: tuple[GameRef, ...] = ()
    line: int | None = None
    id: str | None = None

    def __str__(self) -> str:
        return self.about or self.item

    def written(self) -> dict[str, object]:
        stated = {"item": self.item, "about": self.about, "reason": self.reason, "date": self.decided_on}
        return stated | {"facts": self.facts} | written_games(*self.games)


def dismissals_file(workspace: Workspace) -> DecisionFile:
    return DecisionFile(workspace.dismissals, ("dismissal",), _HEADER, numbered="dismissal")


def dismissal_from(entry: Entry) -> Dismissal:
    entry.allow_only(("item", "about", "facts", *GAME_KEYS, "reason", "date"))
    about, reason, facts = (entry.optional(key, str) for key in ("about", "reason", "facts"))
    games = games_in(entry, sum(key in entry.values for key in ("game", "other")))
    item, decided_on = entry.required("item", str).strip(), entry.optional("date", date)
    return Dismissal(item, about, reason, decided_on, facts, games, entry.line, f"d{entry.number}")
