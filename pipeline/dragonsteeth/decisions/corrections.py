"""Corrections: the custodian changes one fact of one game, and the source stays as it is."""

from collections.abc import Callable
from datetime import date
from typing import Literal, NamedTuple, get_args

from dragonsteeth.decisions.files import DecisionFile, Entry
from dragonsteeth.hobby.contacts import text_without_contacts
from dragonsteeth.hobby.dates import parse_date
from dragonsteeth.hobby.media import MEDIA
from dragonsteeth.hobby.numbers import game_number
from dragonsteeth.hobby.powers import POWER_SPELLINGS
from dragonsteeth.hobby.seasons import parse_season
from dragonsteeth.readers.report import Ending, Exit, Result
from dragonsteeth.workspace import Workspace

Value = str | int | date | None
Part = Literal["games", "positions", "counts", "tenures"]

PLACES = {"games": (), "positions": ("power",), "counts": ("power", "year"), "tenures": ("power", "seq")}
OR = " | "  # between the spellings of a name, any of which may be the old value

_HEADER = """
Corrections. Each changes one fact of one game, for as long as the fact still has its old value.
They are applied from the top down, so one can build on another.
  game      the game's id
  fact      of the game: number, name, variant, medium, press, gm, ending, final_year, ended_on, orphaned,
              codes, tournament, round, board
            with power: result, final_centers, eliminated_year
            with power and year: centers
            with power and seq (1 is the first player): player, joined, left, exit_reason,
              tenure (old = "" puts a new player in at that place; new = "" takes the player out)
  old, new  "" is unknown
  reason, date
"""


class Fact(NamedTuple):
    part: Part
    parse: Callable[[str], Value]  # raises ValueError


def _one_of(*choices: str) -> Callable[[str], Value]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"it must be one of {', '.join(choices)}")
        return text.lower()

    return parse


def _whole(least: int, most: int) -> Callable[[str], Value]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and least <= int(text) <= most):
            raise ValueError(f"it must be a whole number from {least} to {most}")
        return int(text)

    return parse


def _recognised(parse: Callable[[str], Value], example: str) -> Callable[[str], Value]:
    def checked(text: str) -> Value:
        if (value := parse(text)) is None:
            raise ValueError(f"it must be like {example}")
        return value

    return checked


_year, _centers, _season = _whole(1, 9999), _whole(0, 999), _recognised(parse_season, "F1903")
FACTS = {
    **dict.fromkeys(("name", "gm", "tournament", "round", "board"), Fact("games", text_without_contacts)),
    "variant": Fact("games", lambda text: text_without_contacts(text).lower()),
    "press": Fact("games", _one_of("full", "broadcast", "none", "real time")),
    **dict.fromkeys(("final_year", "orphaned"), Fact("games", _year)),
    "number": Fact("games", _recognised(game_number, "1978IM")),
    "medium": Fact("games", _one_of(*MEDIA)),
    "ending": Fact("games", _one_of(*get_args(Ending))),
    "ended_on": Fact("games", parse_date),
    "codes": Fact("games", _recognised(lambda text: text.upper() if text.isalpha() else None, "JN")),
    "result": Fact("positions", _one_of(*get_args(Result))),
    "final_centers": Fact("positions", _centers),
    "eliminated_year": Fact("positions", _year),
    "centers": Fact("counts", _centers),
    **dict.fromkeys(("player", "tenure"), Fact("tenures", text_without_contacts)),
    **dict.fromkeys(("joined", "left"), Fact("tenures", _season)),
    "exit_reason": Fact("tenures", _one_of(*get_args(Exit))),
}


class Correction(NamedTuple):
    game_id: str
    fact: str
    power: str | None
    year: int | None
    seq: int | None
    old: str  # as written; "" is unknown
    new: str
    reason: str
    decided_on: date | None
    line: int | None = None

    def value(self, written: str) -> Value:
        return FACTS[self.fact].parse(written) if written else None

    def subject(self) -> str:
        return " ".join(str(part) for part in (self.power, self.year or self.seq, self.fact) if part)

    def __str__(self) -> str:
        return f"{self.game_id}: {self.subject()} from '{self.old}' to '{self.new}'"


def corrections_file(workspace: Workspace) -> DecisionFile:
    return DecisionFile(workspace.decisions / "corrections.toml", ("correction",), _HEADER)


def read_corrections(workspace: Workspace) -> list[Correction]:
    return [correction_from(entry) for entry in corrections_file(workspace).read()]


def add_corrections(workspace: Workspace, corrections: list[Correction]) -> None:
    keys = ("game", "fact", "power", "year", "seq", "old", "new", "reason", "date")
    with corrections_file(workspace).editing() as draft:
        for correction in corrections:
            draft.add("correction", dict(zip(keys, correction, strict=False)))


def correction_from(entry: Entry) -> Correction:
    fact = entry.required("fact", str).strip().lower()
    if fact not in FACTS:
        raise entry.error(f"`fact` must be one of {', '.join(FACTS)}.")
    place = PLACES[FACTS[fact].part]
    entry.allow_only(("game", "fact", *place, "old", "new", "reason", "date"))
    power = entry.required("power", str).strip() if place else None
    return Correction(
        game_id=entry.required("game", str).strip(),
        fact=fact,
        power=power and POWER_SPELLINGS.get(power.lower(), power),
        year=_place(entry, "year") if "year" in place else None,
        seq=_place(entry, "seq") if "seq" in place else None,
        old=_written(entry, "old", fact),
        new=_written(entry, "new", fact),
        reason=entry.required("reason", str),
        decided_on=entry.optional("date", date),
        line=entry.line,
    )


def _place(entry: Entry, key: str) -> int:
    if not 1 <= (number := entry.required(key, int)) <= 9999:
        raise entry.error(f"`{key}` must be from 1 to 9999.")
    return number


def _written(entry: Entry, key: str, fact: str) -> str:
    if key not in entry.values:
        raise entry.error(f'this [[correction]] needs `{key}`; write {key} = "" for an unknown value.')
    written = str(entry.values[key]).strip()
    try:
        if written:
            FACTS[fact].parse(written)
    except ValueError as error:
        raise entry.error(f"`{key}` cannot be '{written}' for {fact}: {error}.") from None
    return written
