"""A power's entry in a report: the power, who holds it, and the text that follows."""

import re
from dataclasses import dataclass
from functools import lru_cache

from dragonsteeth.hobby.powers import POWER_SPELLINGS
from dragonsteeth.hobby.provinces import CENTER_SPELLINGS

STANDARD_POWER = r"(?i:austria(?:[- /]hungary)?|england|france|germany|italy|russia|turkey)"
SHORT_POWER = r"(?:A[Uu][Ss]|E[Nn][Gg]|F[Rr][Aa]|G[Ee][Rr]|I[Tt][Aa]|R[Uu][Ss]|T[Uu][Rr])"
PLAYER_FIRST = rf"([A-Z][A-Za-z.' -]{{2,30}}) \(({STANDARD_POWER})\)(:? +[AF][ (])"

UNIT = re.compile(
    r"[AFaf](?<![\w'’].)(?: ?\(\w\w| [A-Z]\w\w|(?<=[AF]) [a-z]\w\w|(?<=[af]) \w{3}\b(?: ?[-–]| [hsSC]\b)"
    r"|(?<=A)rmy|(?<=F)leet)"
)

_NAME = r"[A-Z][\w.'’-]*(?: [A-Z][\w.'’-]+){0,2}"
_PRESS = r"[Tt][Oo]\b|->|[-–] ?\w+:"
_CHART_ROW = r"(?:\W{0,2}\d\d?\W?\s+){3}"
_ENTRY = re.compile(
    rf"[-*#>• \t]*+({STANDARD_POWER}\b(?!['’-]\w)|[A-Z]{{3,}}(?:[ -][A-Z]{{2,}}){{0,2}}(?=[ \t]*[(:])"
    rf"|[A-Z][a-z]+(?= \()|{SHORT_POWER}(?=[ \t]*[\[:\t])|[AEFGIRT](?=:))"
    rf"(?:[ \t]*[(\[]([^()\[\]]{{1,60}})(?:[)\]]|$)|(?: ?[-–—/,] ?|\t)({_NAME})(?::|\t| *$))?[ \t:]*+"
    rf"({_PRESS}|{_CHART_ROW})?"
)
_PLAYER_FIRST = re.compile(PLAYER_FIRST)
_RUN_ON = re.compile(r" (?<![A-Z]{4} )(?=[A-Z][A-Z-]{3,} \([^()]{1,40}\)(?::| [A-Z]{4}| *$))")
_ROLL = re.compile(r"\) [A-Z]{5,} \([A-Z]")  # powers and players alone, as in a blind game
_NOT_A_POWER = re.compile(r"(?i)\b(?:to|notes?|press|gm|deadline|total|ps|neutrals?|unowned|comments?)\b")

_Parts = tuple[str, str | None, str, str]


@dataclass(slots=True)
class Entry:
    place: int
    power: str
    label: str | None  # what stands in brackets after the power: its holder, or its count
    text: str
    printed: str  # the power as the editor calls it

    @property
    def has_units(self) -> bool:
        return bool(UNIT.search(self.text, 0, 120))

    @property
    def lists_centers(self) -> bool:
        words = re.findall(r"[a-z]{3,}", self.text[:60].lower())[:3]
        return 2 * sum(word in CENTER_SPELLINGS or word == "home" for word in words) > len(words)


def entries_on(line: str, place: int) -> list[Entry]:
    return [Entry(place, *parts) for parts in _parts_on(line)]


@lru_cache(maxsize=256)  # an issue repeats the lists of players and centers from the one before
def _parts_on(line: str) -> list[_Parts]:
    """Usually those of one entry, but OCR joins lines."""
    if line.count("(") < 2 or (line.count("):") < 2 and not _ROLL.search(line, 0, 60)):
        return [parts] if (parts := _parts(line)) else []
    return list(filter(None, map(_parts, _RUN_ON.split(line))))


def _parts(line: str) -> _Parts | None:
    if " (" in line and (turned := _PLAYER_FIRST.match(line)):
        line = f"{turned[2]} ({turned[1]}){line[turned.start(3) :]}"
    if not (match := _ENTRY.match(line)):
        return None
    name, bracketed, dashed, other_matter = match.groups()
    power = None if other_matter else _power_called(name)
    return (power, bracketed or dashed, line[match.end() :].rstrip(), name) if power else None


@lru_cache(maxsize=1024)
def _power_called(name: str) -> str | None:
    return POWER_SPELLINGS.get(name.lower()) or (None if _NOT_A_POWER.search(name) else name.title())
