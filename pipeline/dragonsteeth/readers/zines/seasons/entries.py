"""A power's entry in a report: the power, who holds it, and the text that follows."""

import re
from typing import NamedTuple

from dragonsteeth.hobby.powers import POWER_SPELLINGS, POWERS
from dragonsteeth.readers.zines.seasons.cues import PLAYER_FIRST, SHORT_POWER, STANDARD_POWER

UNIT = re.compile(
    r"(?<![\w'’])(?:[AFaf] ?\(\w\w|[AF] [A-Za-z]\w\w|[af] (?:[A-Z]\w\w|\w{3}\b(?:-| [hsSC]\b))|Army|Fleet)"
)

_NAME = r"[A-Z][\w.'’-]*(?: [A-Z][\w.'’-]+){0,2}"
_ENTRY = re.compile(
    rf"[-*#>• \t]*({STANDARD_POWER}\b(?!['’-]\w)|[A-Z]{{3,}}(?:[ -][A-Z]{{2,}}){{0,2}}(?=[ \t]*[(:])"
    rf"|[A-Z][a-z]+(?= \()|{SHORT_POWER}(?=[ \t]*[\[:\t])|[AEFGIRT](?=:))"
    rf"(?:[ \t]*[(\[]([^()\[\]]{{1,60}})(?:[)\]]|$)|(?: ?[-–—/,] ?|\t)({_NAME})(?::|\t| *$))?[ \t:]*(.*)"
)
_PLAYER_FIRST = re.compile(PLAYER_FIRST)
_RUN_ON = re.compile(r" (?<![A-Z]{4} )(?=[A-Z][A-Z-]{3,} \([^()]{1,40}\)(?::| [A-Z]{4}| *$))")
_ROLL = re.compile(r"\) [A-Z]{5,} \([A-Z]")  # powers and players alone, as in a blind game
_PRESS = re.compile(r"(?i:to\b|->|[-–] ?\w+:)")
_CHART_ROW = re.compile(r"(?:\W{0,2}\d\d?\W?\s+){3}")
_NOT_A_POWER = re.compile(r"(?i)\b(?:to|notes?|press|gm|deadline|total|ps|neutrals?|unowned|comments?)\b")


class Entry(NamedTuple):
    power: str
    label: str | None  # what stands in brackets after the power: its holder, or its count
    text: str
    place: int
    printed: str  # the power as the editor calls it


def entries_on(line: str, place: int) -> list[Entry]:
    """Usually one, but OCR joins lines."""
    if line.count("):") < 2 and not _ROLL.search(line, 0, 60):
        return [entry] if (entry := _entry(line, place)) else []
    return [entry for part in _RUN_ON.split(line) if (entry := _entry(part, place))]


def _entry(line: str, place: int) -> Entry | None:
    if turned := _PLAYER_FIRST.match(line):
        line = f"{turned[2]} ({turned[1]}){line[turned.start(3) :]}"
    if not (match := _ENTRY.match(line)):
        return None
    name, bracketed, dashed, text = match.groups()
    power = POWER_SPELLINGS.get(name.lower()) or name.title()
    if _PRESS.match(text) or _CHART_ROW.match(text) or (power not in POWERS and _NOT_A_POWER.search(name)):
        return None
    return Entry(power, bracketed or dashed, text.rstrip(), place, name)
