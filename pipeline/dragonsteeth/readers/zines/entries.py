"""A power's entry in a report: the power, who holds it, and the text that follows."""

import re
from dataclasses import dataclass
from functools import lru_cache

from dragonsteeth.hobby.powers import INITIAL, POWER, POWER_SPELLINGS, SHORT_POWER
from dragonsteeth.hobby.provinces import CENTER_SPELLINGS, PROVINCE_SPELLINGS

# `A Par`, `F(Lon)`, `a vie-GAL`, `f con - aeg`, `Army`
UNIT = re.compile(
    r"[AFaf](?<![\w'’].)(?: ?\(\w\w| [A-Z]\w\w|(?<=[af]) \w{3}\b(?: ?[-–]| [hsSC]\b)"
    r"|(?<=[AF]) [a-z]\w\w|(?<=A)rmy|(?<=F)leet)"
)

_WORD = r"(?!(?i:army|fleet|builds?|removes?|retreats?|disbands?|has|nmr|owns|home|out|even)\b|[AF] )[A-Z][\w.'’-]*"
_NAME = rf"{_WORD}(?: {_WORD}){{0,2}}"
_ENTRY = re.compile(
    rf"""[-*#>•\ \t]*+
    (?P<power> {POWER}\b(?!['’-]\w) | {SHORT_POWER}(?=[ \t]*[\[:\t]) | {INITIAL}(?=:)
      | [A-Z]{{3,}}(?:[ -][A-Z]{{2,}}){{0,2}}(?=[ \t]*[(:]) | [A-Z][a-z]+(?=\ \()                # a variant's own
      | [A-Za-z][a-z]{{3,}}(?=\t[AFaf]\ \w{{3}}\b) )
    (?: [ \t]*[(\[] (?P<bracketed>[^()\[\]]{{1,60}}) (?:[)\]]|$)                                 # Italy (Ann Ode)
      | (?:\ ?[-–—/,]\ ?|\t) (?P<dashed>(?-x:{_NAME})) (?::|\t|\ *$)                             # Italy - Ann Ode:
      | \ (?P<bare>(?-x:{_WORD}(?: {_WORD}){{1,2}})) (?=$|[ :\t]) )?                             # Italy Ann Ode
    [ \t:]*+
    (?P<other_matter> [Tt][Oo]\b | -> | [-–]\ ?\w+: | (?:\W{{0,2}}\d\d?\W?\s+){{3}} )?            # press, or a chart
    """,
    re.VERBOSE,
)
_PLAYER_FIRST = re.compile(rf"([A-Z][A-Za-z.' -]{{2,30}}) \(({POWER})\)(:? +[AF][ (])")  # `Ann Ode (Italy): A Ven H`
_RUN_ON = re.compile(  # `... F Smy H. GERMANY (Ode): ...`, `... vie France (18) bel ...`
    r" (?<![A-Z]{4} )(?=[A-Z][A-Z-]{3,} \([^()]{1,40}\)(?::| [A-Z]{4}| *$)|[A-Z][a-z]+ \(\d\d?\) -?[a-z]{3}\b)"
)
_NOT_A_POWER = re.compile(r"(?i)\b(?:to|notes?|press|gm|deadline|total|ps|neutrals?|unowned|comments?)\b")
SENTENCE = re.compile(r" [a-z]+ [a-z]+ ")
_FIRST_WORDS = re.compile(r"[a-z]+")

_Parts = tuple[str, str | None, str, str, bool]


@dataclass(slots=True)
class Entry:
    place: int
    power: str
    label: str | None  # what stands beside the power: its holder, or its count
    text: str
    printed: str  # the power as the editor calls it
    is_bare: bool = False  # nothing sets the label off, so it is a name only if orders follow

    @property
    def has_units(self) -> bool:
        return bool(UNIT.search(self.text, 0, 120)) and not self.lists_centers

    @property
    def lists_centers(self) -> bool:
        return _opens_with_centers(self.text[:12])


@lru_cache(maxsize=4096)
def _opens_with_centers(opening: str) -> bool:
    known = [word in CENTER_SPELLINGS or word == "home" for word in _FIRST_WORDS.findall(opening.lower())]
    return bool(known) and known[0] and (known[1:2] != [False] or "," in opening or "\t" in opening)


def entries_on(line: str, place: int) -> list[Entry]:
    return [Entry(place, *parts) for parts in _parts_on(line)]


@lru_cache(maxsize=4096)
def _parts_on(line: str) -> list[_Parts]:
    """Usually those of one entry, but OCR and editors join lines."""
    first = _parts(line)
    if " (" not in line or not (first or UNIT.search(line, 0, 12)):
        return [first] if first else []
    return list(filter(None, map(_parts, _RUN_ON.split(line))))


def _parts(line: str) -> _Parts | None:
    if " (" in line and (turned := _PLAYER_FIRST.match(line)):
        line = f"{turned[2]} ({turned[1]}){line[turned.start(3) :]}"
    if not (match := _ENTRY.match(line)) or match["other_matter"] or not (power := _power_called(match["power"])):
        return None
    named = match["bare"] or match["dashed"]
    if named and named.split()[0].rstrip(".").lower() in (*PROVINCE_SPELLINGS, "st"):
        return power, None, line[match.end("power") :].strip(), match["power"], False
    rest = line[match.end() :].rstrip()
    is_bare = match["bare"] or (
        match["dashed"] and ":" in match[0] and SENTENCE.search(rest)
    )  # `Italy - Old Foes: we shall see`
    return power, match["bracketed"] or named, rest, match["power"], bool(is_bare)


@lru_cache(maxsize=1024)
def _power_called(name: str) -> str | None:
    return POWER_SPELLINGS.get(name.lower()) or (None if _NOT_A_POWER.search(name) else name.title())
