"""Single words of a zine, as editors shorten them and OCR spoils them: a power, a player's fate, a date."""

import re
from functools import lru_cache
from typing import NamedTuple

from dragonsteeth.hobby.glyphs import number_like, one_slip_from, shape_of
from dragonsteeth.hobby.numbers import GAME_YEAR, HOBBY_YEAR
from dragonsteeth.hobby.powers import FIRST_YEAR, POWER_SPELLINGS, POWERS
from dragonsteeth.hobby.seasons import PART_OF_YEAR, SEASON_WORDS, SPRING, WINTER, season_of
from dragonsteeth.hobby.vocabulary import EXITS, JOINED, RESULTS, VACANT, meanings

_SPELLINGS = {
    **{power[:length].lower(): power for power in POWERS for length in (2, 4)},
    **POWER_SPELLINGS,
    **{"br": "England", "gb": "England", "a/h": "Austria", "aus-hun": "Austria", "tky": "Turkey"},
}
# One slip from the short name of a power.
_OTHER_WORDS = {"end", "era", "fri", "get", "her", "per", "its", "run", "our", "tue", "aug", "gus", "ida", "ira"}
_SHAPES = {shape_of(spelling): power for spelling, power in _SPELLINGS.items() if len(spelling) > 2}
_NAMES = {shape_of(name): power for power in POWERS for name in (power, power[:3])} | {"austria-hungary": "Austria"}

FATES = meanings({**EXITS, **RESULTS, "joined": JOINED, "vacant": VACANT})
_FATES = {shape_of(word): fate for word, fate in FATES.items() if " " not in word}
_PARTS = {shape_of(word): part for part, words in SEASON_WORDS.items() for word in words.noted}
_LONG_PARTS = {shape: str(part) for shape, part in _PARTS.items() if len(shape) > 3}
_DATED = re.compile(  # `F03`, `5'O3`, `l9O3`, `S1903M`
    r"(?P<part>[5$8]||[^\W\d]{1,6}?)[.'’‘`\"]{0,2}(?P<century>[1lIL7][9gq]|1[0-8]|20|[1-9]|)"
    r"(?P<year>[\w|$]{2})(?:(?<=\d{4})[MRB])?"
)
_SEASON = re.compile(rf"\b(?:({PART_OF_YEAR})(?: of)? |([SUFAW]))['’]?(?:19)?([0-4]\d)\b")  # `Fall of 1903`, `F'03`
_YEAR = re.compile(rf"\b{GAME_YEAR}\b")
GAME_TIME = re.compile(f"{_SEASON.pattern}|{_YEAR.pattern}")
MONTH = r"(?i:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,6}(?:ry|ch|il|e|y|t|ber))?(?![a-z])\.?)"
DAY = r"\d\d?(?i:st|nd|rd|th)?"
CALENDAR_DATE = rf"(?:{DAY} )?{MONTH} (?:{DAY},? )?{HOBBY_YEAR}"  # `3rd May 1985`, `May 3, 1985`


class When(NamedTuple):
    year: int
    part: int | None = None

    def as_told(self, word: str) -> When | None:
        """The first season not played by one who left `after` or `before` this one. Only the opening has one before."""
        if word.lower() == "before":
            return OPENING if self in (OPENING, When(FIRST_YEAR)) else None
        if word.lower() not in ("after", "thru", "through"):
            return self
        return When(self.year, WINTER) if self.part is None else When(*divmod(season_of(self.year, self.part) + 1, 4))


OPENING = When(FIRST_YEAR, SPRING)


def power_spelled(label: str) -> str | None:
    return _SPELLINGS.get(label.lower())


@lru_cache(maxsize=8192)
def power_like(label: str) -> str | None:
    """Also for a label with look-alike characters, or with one character wrong."""
    if len(label) < 3 or label.lower() in _OTHER_WORDS:
        return power_spelled(label)
    return power_spelled(label) or _SHAPES.get(shape_of(label)) or one_slip_from(label, _NAMES)


@lru_cache(maxsize=8192)
def power_in_prose(word: str) -> str | None:
    """Short forms are left out, as they are also everyday words and first names."""
    return _SHAPES.get(shape_of(word)) if len(word) > 4 or len(word) == 3 else None


@lru_cache(maxsize=8192)
def fate_spelled(word: str) -> str | None:
    """An exit, a result, `joined` or `vacant`."""
    return _FATES.get(shape_of(word.rstrip("!.")))


@lru_cache(maxsize=8192)
def fate_like(word: str) -> str | None:
    return fate_spelled(word) or (one_slip_from(word, _FATES) if len(word) > 2 else None)


@lru_cache(maxsize=8192)
def part_of_year(word: str) -> int | None:
    shape = shape_of(word.rstrip("."))
    if shape in _PARTS:
        return _PARTS[shape]
    near = one_slip_from(word, _LONG_PARTS) if len(word) > 3 else None
    return None if near is None else int(near)


def when_spelled(word: str) -> When | None:
    """`F03`, `S'O3`, `1903` or `'03`."""
    match = _DATED.fullmatch(word)
    if not match or (year := number_like(match["year"])) is None:
        return None
    part = _PARTS.get(shape_of(match["part"].replace("8", "5")))
    if match["part"] and part is None:
        return When(1900 + year) if len(match["part"]) == 1 and match["year"].isdigit() else None
    century = number_like(match["century"]) or 19
    return When(100 * (century if century <= 20 else 19) + year, part)


def dates_in(text: str) -> set[When]:
    """The seasons of the game that the text gives or, failing those, its years."""
    dates = {When(1900 + int(year), part_of_year(word or letter)) for word, letter, year in _SEASON.findall(text)}
    return dates or {When(int(year)) for year in _YEAR.findall(text)}


def only_date(text: str) -> When | None:
    dates = dates_in(text)
    return dates.pop() if len(dates) == 1 else None
