"""The row of years above a chart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from dragonsteeth.hobby.glyphs import number_like

_TOKEN = re.compile(r"[^\s,:]+")
_YEAR = re.compile(r"(?:[FWA]|Fall|Win)?['’‘`\"]?([\w|$@©]{1,4})[.*'’]?")
_WIDEST_GAP = 3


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
        if in_row:
            run = run[
                next(
                    (n for n, token in enumerate(run) if re.fullmatch(r"\W?(?:19\w\w|[0O][01lI])", token[0])), len(run)
                ) :
            ]
        if found := _years_of(run, text, line):
            return found
    return None


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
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
