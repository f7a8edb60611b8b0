"""Settle the counts of a standard chart by the arithmetic of the game, where one reading alone fits."""

from dataclasses import dataclass, field, replace
from functools import partial

from dragonsteeth.hobby.glyphs import similar_numbers
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, CENTERS_TO_WIN, FIRST_YEAR, HOME_CENTERS
from dragonsteeth.readers.zines.endgame.chart.arithmetic import (
    ALIVE,
    ANY,
    Grid,
    Puzzle,
    Row,
    narrow,
    only,
    settled,
    try_each,
    union,
)
from dragonsteeth.readers.zines.endgame.chart.rows import Chart, partings
from dragonsteeth.readers.zines.endgame.parts.figures import MOST_CENTERS, Cell

_ALL_OWNED_BY = 1905  # unless the chart shows a center still neutral
_SLIP_OF_THE_PEN = 2  # centers by which an editor's own chart may be out
_SHORT_OF_A_WIN = only(range(CENTERS_TO_WIN))


@dataclass(frozen=True)
class Facts:
    """What is known apart from the chart."""

    out_years: dict[str, int] = field(default_factory=dict)
    survivors: frozenset[str] = frozenset()
    elsewhere: dict[tuple[str, int], int] = field(default_factory=dict)  # counts by power and year
    needed: tuple[tuple[str, int], ...] = ()  # the cells that points depend on, besides the last
    scanned: bool = False


@dataclass
class Reading:
    counts: dict[str, list[int | None]]
    odd_years: list[int] = field(default_factory=list)  # they do not add up, and stand as printed
    damaged: bool = False
    alive: frozenset[tuple[str, int]] = frozenset()  # the powers and years whose count, known or not, is not 0


def read_counts(chart: Chart, facts: Facts) -> Reading:
    printed = {power: chart.as_printed(power) for power in chart.rows}
    clean = all(map(partial(_is_clean, width=len(chart.years)), chart.rows.values()))
    odd = _odd_years(chart.years, chart.totals())
    whole = clean and all(_is_whole(chart, power, facts) for power in chart.rows)
    if whole and not odd:
        return Reading(printed)
    search = _Search(chart, facts, misread=any((facts.scanned, not clean, odd and not whole)))
    grid = search.fitting() or (None if whole else search.partly_fitting())
    if grid and not (whole and (search.odd_years or not _tells_eliminations(grid))):
        solved = _solved(chart, grid, search.odd_years)
        return replace(solved, damaged=solved.counts != printed or not clean)
    return Reading(printed, odd) if whole else _full_rows(chart)


def _solved(chart: Chart, grid: Grid, odd_years: list[int]) -> Reading:
    rows = dict(zip(chart.rows, grid, strict=True))
    alive = (
        (power, year) for power in rows for year, some in zip(chart.years, rows[power], strict=True) if not some & 1
    )
    return Reading({power: list(map(settled, row)) for power, row in rows.items()}, odd_years, alive=frozenset(alive))


def _full_rows(chart: Chart) -> Reading:
    """Where nothing fits, only a row with a cell for each year is known."""
    unknown: list[int | None] = [None] * len(chart.years)
    counts = {
        power: chart.as_printed(power) if len(row) == len(unknown) else unknown for power, row in chart.rows.items()
    }
    return Reading(counts, list(chart.years), damaged=True)


def _tells_eliminations(grid: Grid) -> bool:
    return all(counts == 1 or not counts & 1 for row in grid for counts in row)


def _is_clean(cells: list[Cell], width: int) -> bool:
    legible = all(cell.clean and (cell.value or 0) <= MOST_CENTERS for cell in cells)
    return legible and not any(cell.value for cell in cells[width:])


def _is_whole(chart: Chart, power: str, facts: Facts) -> bool:
    """Whether the row is as long as the notes on its players lead one to expect."""
    counts = chart.as_printed(power)
    if len(chart.rows[power]) >= len(chart.years):
        return True
    return power not in facts.survivors and facts.out_years.get(power) in (None, chart.years[counts.index(0)])


def _odd_years(years: range, totals: list[int | None] | list[int]) -> list[int]:
    odd, owned = [], 0
    for year, total in zip(years, totals, strict=True):
        if total is not None and not owned <= total <= CENTERS_ON_BOARD:
            odd.append(year)
        elif total is not None:
            owned = total
    return odd


class _Search:
    def __init__(self, chart: Chart, facts: Facts, misread: bool) -> None:
        self.chart, self.facts, self.misread = chart, facts, misread
        self.odd_years: list[int] = []
        self.blurred: dict[int, int | None] = {}  # years that hide a misread digit, and how far out they are
        self.all_owned = True

    def fitting(self) -> Grid | None:
        """The readings that need no misread digit, or failing those, the ones that need a single slip."""
        self.odd_years = self._misprinted_years()
        if grid := self._solve(self.facts):
            return grid
        noted = self.facts.out_years
        charted = {power: self.chart.years[0] + [*self.chart.as_printed(power), 0].index(0) for power in noted}
        doubted = [
            replace(self.facts, out_years=noted | {power: year})
            for power, year in charted.items()
            if year != noted[power]
        ]
        grids = [self._solve(facts) for facts in doubted]
        if self.misread:
            grids += [self._solve(self.facts, year) for year in self.chart.years]
        return union([grid for grid in grids if grid])

    def partly_fitting(self) -> Grid | None:
        """Give up on the totals of all years but the last."""
        self.odd_years = list(self.chart.years[:-1])
        return self._solve(self.facts)

    def _known_totals(self) -> list[int | None]:
        rows = [self._row(power, self.facts, {}) for power in self.chart.rows]
        width = len(self.chart.years)
        alone = [
            narrow(Puzzle([row], [None] * width), [self._allowed(power, self.facts)])
            for power, row in zip(self.chart.rows, rows, strict=True)
        ]
        counts = [
            list(map(settled, grid[0])) if grid else self.chart.as_printed(power)
            for power, grid in zip(self.chart.rows, alone, strict=True)
        ]
        return [None if None in column else sum(filter(None, column)) for column in zip(*counts, strict=True)]

    def _misprinted_years(self) -> list[int]:
        """Of the years that are legible and do not add up, those that no misread digit explains."""
        totals = dict(zip(self.chart.years, self._known_totals(), strict=True))
        odd = _odd_years(self.chart.years, list(totals.values()))
        late = [total for year, total in totals.items() if total and year >= _ALL_OWNED_BY - 1 and year not in odd]
        self.all_owned = all(total == CENTERS_ON_BOARD for total in late)
        gaps = {year: CENTERS_ON_BOARD - (totals[year] or 0) for year in odd}
        self.blurred = {
            year: gap
            for year, gap in gaps.items()
            if (self.misread or abs(gap) > _SLIP_OF_THE_PEN) and self._explained(year, gap)
        }
        return [year for year in odd if year not in self.blurred]

    def _explained(self, year: int, gap: int) -> bool:
        column = [self.chart.as_printed(power)[year - self.chart.years[0]] for power in self.chart.rows]
        return any(count and count + gap in similar_numbers(count) for count in column)

    def _solve(self, facts: Facts, blurred_year: int | None = None) -> Grid | None:
        blurred = ({blurred_year: None} if blurred_year else {}) | self.blurred
        least_totals = [
            None if year in self.odd_years else CENTERS_ON_BOARD * (self.all_owned and year >= _ALL_OWNED_BY)
            for year in self.chart.years
        ]
        puzzle = Puzzle([self._row(power, facts, blurred) for power in self.chart.rows], least_totals)
        grid = narrow(puzzle, [self._allowed(power, facts) for power in self.chart.rows])
        if grid is None:
            return None
        powers, years = list(self.chart.rows), self.chart.years
        needed = [*((power, years[-1]) for power in powers), *facts.needed]
        grid = try_each(
            puzzle, grid, [(powers.index(power), years.index(year)) for power, year in needed if year in years]
        )
        return narrow(puzzle, self._with_evidence(grid)) or grid

    def _with_evidence(self, grid: Grid) -> Grid:
        stated = self.facts.elsewhere
        return [
            [
                counts & only([stated.get((power, year), -1)]) or counts
                for year, counts in zip(self.chart.years, row, strict=True)
            ]
            for power, row in zip(self.chart.rows, grid, strict=True)
        ]

    def _allowed(self, power: str, facts: Facts) -> list[int]:
        out, allowed = facts.out_years.get(power), []
        for year in self.chart.years:
            counts = ALIVE if power in facts.survivors or (out and year < out) else 1 if out else ANY
            counts &= ANY if year == self.chart.years[-1] else _SHORT_OF_A_WIN
            allowed.append(1 << HOME_CENTERS[power] if year < FIRST_YEAR else counts)
        return allowed

    def _row(self, power: str, facts: Facts, blurred: dict[int, int | None]) -> Row:
        years, cells = self.chart.years, self.chart.rows[power]
        out = facts.out_years.get(power)
        live_years = len(years) if power in facts.survivors else out - years[0] if out else None
        readings = [reading for way in partings(cells) for reading in self._readings(way, live_years, blurred)]
        lost = (live_years or (len(years) if cells and (cells[-1].value or 0) > 6 else 0)) - max(map(len, readings))
        if lost > max(3, len(years) / 3):  # so little of it is left that the rest may be another row's
            readings = [()]
        home = HOME_CENTERS[power] if years[0] <= FIRST_YEAR else CENTERS_TO_WIN
        return Row(home, tuple(readings), 0 if len(cells) == len(years) else len(years) if live_years else 3)

    def _readings(
        self, cells: list[Cell], live_years: int | None, blurred: dict[int, int | None]
    ) -> list[tuple[int, ...]]:
        width, first = len(self.chart.years), self.chart.years[0]
        last_live = max((place for place, cell in enumerate(cells) if cell.value != 0), default=-1)
        shifts = range(1 + (len(cells) < (live_years or 0)))
        gaps = {year - first - shift: gap for year, gap in blurred.items() for shift in shifts}
        counts = [
            _options(cell, place < last_live) | (_misreadings(cell, gaps[place]) if place in gaps else 0)
            for place, cell in enumerate(cells[: last_live + 2])
        ]
        if len(counts) <= width or last_live < width:
            return [tuple(counts[:width])]
        if len(counts) > width + 1:
            return [tuple(counts[:width]), tuple(counts[-width:])]
        # A speck was read as a cell, or a number came apart.
        joined = [
            (*counts[:n], counts[n + 1] << 10 & ANY, *counts[n + 2 :]) for n in range(width) if cells[n].value == 1
        ]
        return [(*counts[:n], *counts[n + 1 :]) for n in range(len(counts))] + joined


def _options(cell: Cell, before_live: bool) -> int:
    if cell.options:
        return only(cell.options)
    return ANY if cell.value is None or (cell.value == 0 and before_live) else only([cell.value])


def _misreadings(cell: Cell, gap: int | None) -> int:
    """What else the cell can have said. Where its year is out by a known gap, that one slip has to close it."""
    if cell.value is None or not cell.clean:
        return 0 if cell.options else ANY
    return only(count for count in similar_numbers(cell.value) if gap in (None, count - cell.value))
