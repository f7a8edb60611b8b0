"""Mends: the custodian says which reports make which game."""

from datetime import date
from typing import NamedTuple

from dragonsteeth.decisions.files import DecisionFile, Entry
from dragonsteeth.decisions.marks import GAME_KEYS, KNOWN_BY, GameRef, Passage, games_in, passages_in, written_games
from dragonsteeth.workspace import Workspace

_HEADER = f"""
Mends. Each says which reports make which game, and leaves the sources as they are.
  action = "merge"      `game` and `other` are one game; with prefer = true, `other` is used where they differ
  action = "delete"     `game` is no game
  action = "split"      the `passages` are a game of their own
  action = "ignore"     the `passages` are not read
  action = "authority"  the source of the passage alone tells of its game
  action = "promote"    the lead in the passage is a game
  passages  such as [{{source = "lantern-71.txt", line = 3}}]
  known_by  {KNOWN_BY}
  reason, date
"""
_GAMES_OF_ACTION = {"merge": 2, "delete": 1, "split": 0, "ignore": 0, "authority": 0, "promote": 0}
_WORDS = {
    "merge": "{0} and {1} are one game",
    "delete": "{0} is no game",
    "split": "a game of its own: {passages}",
    "ignore": "not read: {passages}",
    "authority": "the sole authority on its game: {passages}",
    "promote": "a game, and no mere lead: {passages}",
}


class Mend(NamedTuple):
    action: str
    games: tuple[GameRef, ...]
    passages: tuple[Passage, ...]
    reason: str
    decided_on: date | None
    prefer: bool = False
    line: int | None = None
    id: str | None = None

    def __str__(self) -> str:
        passages = ", ".join(map(str, self.passages))
        return _WORDS[self.action].format(*(game.game_id for game in self.games), passages=passages)

    def written(self) -> dict[str, object]:
        named = written_games(*self.games) | {"passages": [passage.written() for passage in self.passages] or None}
        why = {"prefer": self.prefer or None, "reason": self.reason, "date": self.decided_on}
        return {"action": self.action} | named | why


def mends_file(workspace: Workspace) -> DecisionFile:
    return DecisionFile(workspace.decisions / "mends.toml", ("mend",), _HEADER, numbered="mend")


def mend_from(entry: Entry) -> Mend:
    action = entry.required("action", str).strip().lower()
    if action not in _GAMES_OF_ACTION:
        raise entry.error(f"`action` must be one of {', '.join(_GAMES_OF_ACTION)}.")
    count = _GAMES_OF_ACTION[action]
    named = GAME_KEYS[: 2 * count] or ("passages",)
    entry.allow_only(("action", *named, *(["prefer"] if action == "merge" else []), "reason", "date"))
    games, passages = games_in(entry, count), () if count else passages_in(entry)
    why = entry.required("reason", str), entry.optional("date", date)
    return Mend(action, games, passages, *why, bool(entry.optional("prefer", bool)), entry.line, f"m{entry.number}")
