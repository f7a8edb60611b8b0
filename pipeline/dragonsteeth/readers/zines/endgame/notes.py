"""The words of a note on a player: what became of them, and when."""

import re
from functools import lru_cache
from typing import NamedTuple

from dragonsteeth.hobby.glyphs import number_like, one_slip_from, shape_of
from dragonsteeth.hobby.seasons import FALL, SPRING, SUMMER, WINTER, season_of

EXITS = ("dropped", "resigned", "excused", "replaced")
RESULTS = ("won", "draw", "survived", "out")

_FATE_WORDS = {
    "dropped": "dr dro drp drop drops dropped dropout drop-out removed nmr nmred nmr'd nmrd abandoned vanished quit "
    "nmrs expelled disappeared booted ejected awol lapsed",
    "resigned": "res res'd resig resgn rsgn resign resigns resigned resignation retired withdrew",
    "excused": "ill illness died dies death deceased passed excused",
    "replaced": "replaced repl rep until till til thru through left",
    "out": "out eli elim elm elimin eliminated elimination dead destroyed",
    "survived": "sur surv srv survive survives survived survival survivor surviving lost",
    "won": "won win wins winner solo soloed victory victor",
    "draw": "draw drew draws drawn drawer tie tied =1st 1st= =1 1= dias",
    "joined": "from since took joined standby sub substitute replacement entered",
    "vacant": "cd c.d disorder anarchy neutral",
}
_FATES = {shape_of(word): fate for fate, words in _FATE_WORDS.items() for word in words.split()}
_PART_WORDS = {
    SPRING: "s sp spr spg spring",
    SUMMER: "u su sum summ summer",
    FALL: "f fa fal fall a au aut autumn",
    WINTER: "w wi wint wtr winter",
}
_PARTS = {shape_of(word): part for part, words in _PART_WORDS.items() for word in words.split()}
_LONG_PARTS = {shape: str(part) for shape, part in _PARTS.items() if len(shape) > 3}
_DATED = re.compile(
    r"(?P<part>[5$8]||[^\W\d]{1,6}?)[.'’‘`\"]{0,2}(?P<century>[1lIL7][9gq]|1[0-8]|20|[1-9]|)"
    r"(?P<year>[\w|$]{2})(?:(?<=\d{4})[MRB])?"
)


class When(NamedTuple):
    year: int
    part: int | None = None

    def following(self) -> "When":
        """The next season; after a whole year, its Winter."""
        return When(self.year, WINTER) if self.part is None else When(*divmod(season_of(self.year, self.part) + 1, 4))


@lru_cache(maxsize=8192)
def fate_spelled(word: str) -> str | None:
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


@lru_cache(maxsize=8192)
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
