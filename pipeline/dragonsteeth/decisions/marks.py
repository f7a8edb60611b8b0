"""How a decision names a game or a passage, so that it is found again when ids, files and lines have changed."""

from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from dragonsteeth.decisions.files import Entry

GAME_KEYS = ("game", "known_by", "other", "other_known_by")
KNOWN_BY = "what the game is found by if its id changes. Leave it out when you type an entry; `publish` adds it"


class Marks(NamedTuple):
    """What one source says of a game, before any correction. Marks hold surnames, so none goes into the warehouse."""

    number: str | None = None
    names: tuple[str, ...] = ()
    ended: date | None = None
    chart: int | None = None  # a checksum of the center counts
    seats: tuple[str, ...] = ()  # such as `Austria arden`
    twin: bool = False  # something else was much like it when the decision was made

    def written(self) -> dict[str, object]:
        return {
            key: list(value) if isinstance(value, tuple) else value for key, value in self._asdict().items() if value
        }


class GameRef(NamedTuple):
    game_id: str  # as it was when the decision was made
    marks: Marks | None = None  # without them, the id alone decides


class Passage(NamedTuple):
    """One report in one source."""

    source: str
    line: int
    kind: str | None = None
    season: int | None = None
    marks: Marks | None = None

    def __str__(self) -> str:
        return f"{self.source}:{self.line}"

    def written(self) -> dict[str, object]:
        known_by = None if self.marks is None else self.marks.written()
        stated = {"source": self.source, "line": self.line, "kind": self.kind, "season": self.season}
        return {key: value for key, value in (stated | {"known_by": known_by}).items() if value is not None}


def written_games(*games: GameRef) -> dict[str, object]:
    """The keys of an entry about one game or two."""
    values = [value for game_id, marks in games for value in (game_id, None if marks is None else marks.written())]
    return {key: value for key, value in zip(GAME_KEYS, values, strict=False) if value is not None}


def games_in(entry: Entry, count: int = 1) -> tuple[GameRef, ...]:
    keys = list(zip(GAME_KEYS[::2], GAME_KEYS[1::2], strict=True))[:count]
    return tuple(GameRef(entry.required(game, str).strip(), marks_in(entry, marks)) for game, marks in keys)


def passages_in(entry: Entry) -> tuple[Passage, ...]:
    listed = entry.required("passages", list)
    if not listed or not all(isinstance(values, dict) for values in listed):
        raise entry.error('each of `passages` must be like {source = "lantern-71.txt", line = 3}.')
    return tuple(_passage(replace(entry, values=values)) for values in listed)


def marks_in(entry: Entry, key: str = "known_by") -> Marks | None:
    stated: dict[str, Any] | None = entry.optional(key, dict)
    if stated is None:
        return None
    part = replace(entry, values=stated)
    part.allow_only(Marks._fields)
    names, seats = tuple(part.texts("names")), tuple(part.texts("seats"))
    ended, chart = part.optional("ended", date), part.optional("chart", int)
    return Marks(part.optional("number", str), names, ended, chart, seats, bool(part.optional("twin", bool)))


def _passage(part: Entry) -> Passage:
    part.allow_only(("source", "line", "kind", "season", "known_by"))
    kind, season = part.optional("kind", str), part.optional("season", int)
    return Passage(part.required("source", str), part.required("line", int), kind, season, marks_in(part))
