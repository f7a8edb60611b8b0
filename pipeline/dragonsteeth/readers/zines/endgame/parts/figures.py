"""The figures of a chart, among the other words of a line: a run of center counts, or the row of years."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from dragonsteeth.hobby.glyphs import digit_like, number_like
from dragonsteeth.readers.zines.terms import fate_spelled, part_of_year

MOST_CENTERS = 26  # a winner can pass 18, but not by more than this

_MARKS = "«*@!#+^%~†‡'\"’‘`.:;_"
_TOKEN = re.compile(r"[^\s,;()\[\]]+|[(\[](?![^()]{0,9}\d[ ,]+\d+[ ,]+\d)[^()\[\]]{0,70}[)\]]")
_DASH = re.compile(r"[-–—−_.·]+|[xX]{1,2}")
_SMUDGE = re.compile(r"[=#~«°§]\W{0,3}\d{1,3}\W?")  # what Tesseract makes of a figure after a wide space
_FOOTNOTED = re.compile(r"(\d\d?)(?:[acdef]|/\d\d?|[+-]\d?)")
_SHORT_YEAR = rf"['’‘5]\w\w\W?|{digit_like('0')}\w\W?"  # `'03`, `O3`
FIRST_YEARS = digit_like("0") + digit_like("01")  # `00`, `Ol`
_RUN = re.compile(r"[NL?-]+(?:S[NL-][NL?-]*)*")
_UNIT = re.compile(r"(?i)cent(?:er|re)|scs?\b|dots?\b|way\b|supply")
_YEAR_TOKEN = re.compile(r"[^\s,:]+")
_YEAR = re.compile(r"(?:[FWA]|Fall|Win)?['’‘`\"]?([\w|$@©]{1,4})[.*'’]?")
_WIDEST_GAP = 3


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
    if (place < len(tokens) and re.fullmatch(_SHORT_YEAR, tokens[place])) or (
        place < len(tokens) and len(tokens[place].strip(".")) == 2 and "N" not in kinds[place + 1 : place + 2]
    ):
        kinds[place] = "W"


@dataclass
class Years:
    first: int  # as printed: 1, 51 or 1901
    last: int
    line: int
    columns: dict[int, int]  # the year at each column, counted from the first

    def place_of(self, column: int) -> int:
        """The year that a cell stands under, counted from the first; -1 if none. Wide columns allow some drift."""
        if column in self.columns or len(self.columns) < 2:
            return self.columns.get(column, -1)
        pitch = (max(self.columns) - min(self.columns)) // max(self.last - self.first, 1)
        nearest = min(self.columns, key=lambda headed: (abs(headed - column), -headed))
        return self.columns[nearest] if 2 * abs(nearest - column) <= pitch - (pitch < 4) else -1


@lru_cache(maxsize=8192)
def year_like(token: str) -> int | None:
    if token.lower().rstrip(":") in ("start", "home", "init"):
        return 0
    match = _YEAR.fullmatch(token)
    return number_like(match[1]) if match and (not token.isalpha() or len(token) == 2) else None


def find_years(text: str, line: int, in_row: bool) -> tuple[Years, int, int] | None:
    """Years with the span of their text. Within a power's row they have to differ from counts."""
    for run in _runs(text):
        starts = (n for n, token in enumerate(run) if re.fullmatch(rf"\W?(?:19\w\w|{FIRST_YEARS})", token[0]))
        run = run[next(starts, len(run)) :] if in_row else run
        if found := _years_of(run, text, line):
            return found
    return None


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for token in _YEAR_TOKEN.finditer(text):
        if year_like(token[0]) is not None or (run and len(token[0]) <= 4 and not token[0].isalpha()):
            run.append(token)
        elif run:
            yield run
            run = []
    yield run


def _years_of(run: list[re.Match[str]], text: str, line: int) -> tuple[Years, int, int] | None:
    values = [year_like(token[0]) for token in run[:120]]
    if len(run) > 2 and (first := values[0] or 0) > 99 and values == list(range(first, first + len(run))):
        columns = {_column(text, token): place for place, token in enumerate(run)}  # in full, and in any century
        return Years(first, first + len(run) - 1, line, columns), run[0].start(), run[-1].end()
    return _years_guessed(run, values, text, line)


def _years_guessed(
    run: list[re.Match[str]], values: list[int | None], text: str, line: int
) -> tuple[Years, int, int] | None:
    short = [None if value is None else (value + 1) % 100 - 1 for value in values]
    rising = {place: short[place] or 0 for place in _rising(short)}
    if not _are_years(run, rising):
        return None
    start = max(min(rising) - max(rising[min(rising)] - 1, 0), 0)  # what stands before 1901 is no year
    first, last = rising[min(rising)] - (min(rising) - start), rising[max(rising)] + len(run) - 1 - max(rising)
    century = _century([(values[place] or 0, year) for place, year in rising.items()])
    if last - first + 1 == len(run) - start:
        rising = dict(enumerate(range(first, last + 1), start))
    columns = {_column(text, run[place]): year - first for place, year in rising.items()}
    return Years(century + first, century + last, line, columns), run[start].start(), run[-1].end()


def _are_years(run: list[re.Match[str]], rising: dict[int, int]) -> bool:
    """Enough of the run rises by ones. Years without their 0, which look like counts, all have to."""
    if len(rising) < min(max(len(run), 2), 3) or len(rising) < 0.55 * len(run):
        return False
    first, last = rising[min(rising)], rising[max(rising)]
    if sum(len(run[place][0]) == 1 for place in rising) > 1 and (first > 1 or len(rising) < len(run)):
        return False
    return last - first < 1.4 * len(rising) + len(run) - len(rising)


def _century(years: list[tuple[int, int]]) -> int:
    """From years as printed and without their century; 0 if none shows it."""
    if any(printed // 100 == 19 for printed, _ in years):
        return 1900
    return next((printed - short for printed, short in years if printed > 99), 0)


def _rising(values: list[int | None]) -> list[int]:
    """The places of the best sequence of years, some of which may be lost or misread."""
    best: list[tuple[int, list[int]]] = []
    for place, value in enumerate(values):
        chains = [(0, [place])]
        for earlier in range(max(place - _WIDEST_GAP, 0), place):
            before = values[earlier]
            if (
                value is not None
                and before is not None
                and 0 <= (lost := value - before - (place - earlier)) < _WIDEST_GAP
            ):
                chains.append((best[earlier][0] + 3 - lost, [*best[earlier][1], place]))
        best.append(max(chains))
    return max(best, default=(0, []))[1]


def _column(text: str, token: re.Match[str]) -> int:
    return text.count("\t", 0, token.start()) if "\t" in text else token.end()
