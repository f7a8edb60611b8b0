"""Corrections: the custodian changes one fact of one game, and the source stays as it is."""

from collections.abc import Callable
from datetime import date
from typing import Literal, NamedTuple, get_args

from dragonsteeth.decisions.files import DecisionFile, Entry
from dragonsteeth.decisions.marks import KNOWN_BY, GameRef, Marks, games_in, written_games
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

_HEADER = f"""
Corrections. Each changes one fact of one game, for as long as the fact still has its old value.
They are applied from the top down, so one can build on another.
  game      the game's id
  fact      of the game: number, name, variant, medium, press, gm, ending, final_year, ended_on, orphaned,
              codes, tournament, round, board
            with power: result, final_centers, eliminated_year,
              power (new = "" takes the power out of the game)
            with power and year: centers
            with power and seq (1 is the first player): player, joined, left, exit_reason,
              tenure (old = "" puts a new player in at that place; new = "" takes the player out).
              A new tenure may say when it began, `joined`, and why the player before left, `exit_reason`
  old, new  "" is unknown
  known_by  {KNOWN_BY}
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


def game_year(text: str) -> int:
    """`04` is 1904. On a map whose years are small, write `0004`."""
    _whole(0 if len(text) <= 2 else 1, 9999)(text)
    return int(text) + (1900 if len(text) <= 2 else 0)


_year, _centers, _season = game_year, _whole(0, 999), _recognised(parse_season, "F1903")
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
    "power": Fact("positions", text_without_contacts),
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
    joined: str | None = None  # of a new tenure
    exit_reason: str | None = None  # of the player whom a new tenure follows
    marks: Marks | None = None
    line: int | None = None
    id: str | None = None

    @property
    def games(self) -> tuple[GameRef, ...]:
        return (GameRef(self.game_id, self.marks),)

    def written(self) -> dict[str, object]:
        keys = ("game", "fact", "power", "year", "seq", "old", "new", "reason", "date", "joined", "exit_reason")
        return dict(zip(keys, self, strict=False)) | written_games(*self.games)

    def value(self, written: str) -> Value:
        return FACTS[self.fact].parse(written) if written else None

    def subject(self) -> str:
        return " ".join(str(part) for part in (self.power, self.year or self.seq, self.fact) if part)

    def __str__(self) -> str:
        handover = ", ".join(filter(None, (self.joined, self.exit_reason and f"the player before {self.exit_reason}")))
        change = f"{self.game_id}: {self.subject()} from '{self.old}' to '{self.new}'"
        return f"{change} ({handover})" if handover else change


def corrections_file(workspace: Workspace) -> DecisionFile:
    return DecisionFile(workspace.decisions / "corrections.toml", ("correction",), _HEADER, numbered="correction")


def correction_from(entry: Entry) -> Correction:
    fact = entry.required("fact", str).strip().lower()
    if fact not in FACTS:
        raise entry.error(f"`fact` must be one of {', '.join(FACTS)}.")
    place = PLACES[FACTS[fact].part]
    handover = ("joined", "exit_reason") if fact == "tenure" else ()
    entry.allow_only(("game", "fact", *place, "old", "new", *handover, "reason", "date", "known_by"))
    if fact == "power" and entry.values.get("new"):
        raise entry.error('a power can only be taken out of a game, with new = "".')
    game_id, marks = games_in(entry)[0]
    power = entry.required("power", str).strip() if place else None
    return Correction(
        game_id=game_id,
        fact=fact,
        power=power and POWER_SPELLINGS.get(power.lower(), power),
        year=_place(entry, "year") if "year" in place else None,
        seq=_place(entry, "seq") if "seq" in place else None,
        old=_written(entry, "old", fact),
        new=_written(entry, "new", fact),
        reason=entry.required("reason", str),
        decided_on=entry.optional("date", date),
        joined=_written(entry, "joined", "joined") if "joined" in entry.values else None,
        exit_reason=_written(entry, "exit_reason", "exit_reason") if "exit_reason" in entry.values else None,
        marks=marks,
        line=entry.line,
        id=f"c{entry.number}",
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
