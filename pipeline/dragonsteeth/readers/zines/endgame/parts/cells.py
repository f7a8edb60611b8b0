"""A run of center counts among the other words of a row."""

import re
from functools import lru_cache
from typing import NamedTuple

from dragonsteeth.hobby.glyphs import number_like
from dragonsteeth.readers.zines.terms import fate_spelled, part_of_year

MOST_CENTERS = 26  # a winner can pass 18, but not by more than this

_MARKS = "«*@!#+^%~†‡'\"’‘`.:;_"
_TOKEN = re.compile(r"[^\s,;()\[\]]+|[(\[](?![^()]{0,9}\d[ ,]+\d+[ ,]+\d)[^()\[\]]{0,70}[)\]]")
_DASH = re.compile(r"[-–—−_.·]+|[xX]{1,2}")
_SMUDGE = re.compile(r"[=#~«°§]\W{0,3}\d{1,3}\W?")  # what Tesseract makes of a figure after a wide space
_FOOTNOTED = re.compile(r"(\d\d?)(?:[acdef]|/\d\d?|[+-]\d?)")
_RUN = re.compile(r"[NL?-]+(?:S[NL-][NL?-]*)*")
_UNIT = re.compile(r"(?i)cent(?:er|re)|scs?\b|dots?\b|way\b|supply")


class Cell(NamedTuple):
    printed: str
    value: int | None  # what it says or looks like
    line: int
    column: int = -1  # its place among tabs, or else the place of its last character
    options: frozenset[int] = frozenset()  # where the layout leaves several readings

    @property
    def dash(self) -> bool:
        return _kind(self.printed)[0] == "-"

    @property
    def clean(self) -> bool:
        kind, value = _kind(self.printed)
        return kind in "N-" and value is not None


@lru_cache(maxsize=8192)
def _kind(token: str) -> tuple[str, int | None]:
    """N a number, - a dash, L a look-alike, ? a smudge, * a loose mark, W a word."""
    bare = token.strip(_MARKS)
    if _DASH.fullmatch(token):
        return "-", 0
    if bare.isascii() and bare.isdigit():
        return ("N", int(bare)) if len(bare) < 3 else ("W" if re.fullmatch(r"(?:19|20)\d\d", bare) else "N", None)
    if footnoted := _FOOTNOTED.fullmatch(bare):
        return "N", int(footnoted[1])
    return _kind_of_scrap(token, bare)


def _kind_of_scrap(token: str, bare: str) -> tuple[str, int | None]:
    if not bare:
        return ("L", number_like(token)) if token in "!@" else ("*", None)
    if _SMUDGE.fullmatch(token):
        return "?", None
    if len(bare) > 2 or re.fullmatch(r"[A-Z]\.|\(.*", token):
        return "W", None
    value = number_like(bare)
    if value is not None and value <= MOST_CENTERS:
        return "L", value
    return ("W" if len(bare) == 2 and (bare.isalpha() or re.fullmatch("[A-Z]0", bare)) else "?"), None


def split_counts(text: str, line: int, offset: int = 0) -> tuple[list[Cell], str]:
    """The longest run of counts, and the text around it. `offset` is the column at which the text begins."""
    tokens = [token for token in _TOKEN.finditer(text) if _kind(token[0])[0] != "*"]
    runs = _RUN.finditer(_kinds([token[0] for token in tokens]))
    best = max(runs, key=lambda run: 2 * run[0].count("N") + run[0].count("L") + (run[0].count("-") > 1), default=None)
    if not best or not re.search("N|--|LL", best[0]):
        return [], text
    run = tokens[best.start() : best.end()]
    while len(run) > 1 and _kind(run[0][0])[0] == "-" and _kind(run[1][0])[0] in "NL":
        run = run[1:]
    cells, column, seen, tabbed = [], offset, 0, "\t" in text
    for token in run:
        printed, start = token[0], token.start()
        column = column + text.count("\t", seen, start) if tabbed else offset + start + len(printed.rstrip(_MARKS))
        cells.append(Cell(printed, _kind(printed)[1], line, column))
        seen = start
    return cells, f"{text[: run[0].start()]}\t{text[run[-1].end() :]}"


def _kinds(tokens: list[str]) -> str:
    """As `_kind`, with the years of notes as words, and S for a scrap that may be a spoilt cell."""
    kinds = [_kind(token)[0] for token in tokens]
    for place, token in enumerate(tokens):
        if kinds[place] != "W" or token[0] in "([":
            continue
        if place and _UNIT.match(token):
            kinds[place - 1] = "W"
        if fate_spelled(token) or (
            len(token) > 2 and part_of_year(token) is not None and place and kinds[place - 1] == "W"
        ):
            _mark_date(tokens, kinds, place + 1)
        elif len(token) <= 3:
            kinds[place] = "S"
    return "".join(kinds)


def _mark_date(tokens: list[str], kinds: list[str], place: int) -> None:
    if tokens[place : place + 1] == ["in"]:
        place += 1
    if place < len(tokens) and len(tokens[place]) == 1 and tokens[place] in "SFAWU":
        kinds[place] = "W"
        place += 1
    if (place < len(tokens) and re.fullmatch(r"['’‘5]\w\w\W?|[0Oo]\w\W?", tokens[place])) or (
        place < len(tokens) and len(tokens[place].strip(".")) == 2 and "N" not in kinds[place + 1 : place + 2]
    ):
        kinds[place] = "W"
