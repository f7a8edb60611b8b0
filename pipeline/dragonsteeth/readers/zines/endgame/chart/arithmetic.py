"""Which counts a damaged chart can have had. A set of possible counts is an integer with a bit for each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from dragonsteeth.hobby.powers import CENTERS_ON_BOARD
from dragonsteeth.readers.zines.endgame.parts.figures import MOST_CENTERS

ANY = (1 << MOST_CENTERS + 1) - 1
ALIVE = ANY & ~1
_MOST_TRIALS = 120

Grid = list[list[int]]  # the possible counts, by power and year


@dataclass(frozen=True)
class Row:
    home: int
    readings: tuple[tuple[int, ...], ...]  # the ways to read the printed cells, in order
    most_lost: int  # cells that can have been lost before the last printed one


@dataclass(frozen=True)
class Puzzle:
    rows: list[Row]
    least_totals: list[int | None]  # None for a year whose total is not to be trusted


def only(counts: Iterable[int]) -> int:
    return sum(1 << count for count in set(counts) if 0 <= count <= MOST_CENTERS)


def members(counts: int) -> Iterator[int]:
    return (count for count in range(counts.bit_length()) if counts >> count & 1)


def settled(counts: int) -> int | None:
    return counts.bit_length() - 1 if counts.bit_count() == 1 else None


def narrow(puzzle: Puzzle, grid: Grid) -> Grid | None:
    """Strike out the counts that no reading allows; None if nothing fits."""
    while True:
        narrowed = [list(_along_row(row, tuple(counts))) for row, counts in zip(puzzle.rows, grid, strict=True)]
        if not all(map(all, narrowed)) or not _down_columns(narrowed, puzzle.least_totals):
            return None
        if narrowed == grid:
            return grid
        grid = narrowed


def try_each(puzzle: Puzzle, grid: Grid, cells: Iterable[tuple[int, int]]) -> Grid:
    """Narrow the given cells further, by following each of their counts to its consequences."""
    trials = 0
    for power, year in cells:
        options = list(members(grid[power][year]))
        if len(options) == 1 or (trials := trials + len(options)) > _MOST_TRIALS:
            continue
        outcomes = [narrow(puzzle, _with(grid, power, year, 1 << count)) for count in options]
        grid = union([outcome for outcome in outcomes if outcome]) or grid
    return grid


def union(grids: list[Grid]) -> Grid | None:
    if not grids:
        return None
    merged = grids[0]
    for grid in grids[1:]:
        merged = [[a | b for a, b in zip(one, other, strict=True)] for one, other in zip(merged, grid, strict=True)]
    return merged


def _with(grid: Grid, power: int, year: int, counts: int) -> Grid:
    changed = [list(row) for row in grid]
    changed[power][year] = counts
    return changed


def _least(counts: int) -> int:
    return (counts & -counts).bit_length() - 1


def _next_year(counts: int) -> int:
    """A power at most doubles, so 0 stays 0."""
    return (1 << 2 * counts.bit_length() - 1) - 1 if counts else 0


def _year_before(counts: int) -> int:
    return ANY & -(1 << (_least(counts) + 1) // 2) if counts else 0


@lru_cache(maxsize=4096)
def _along_row(row: Row, allowed: tuple[int, ...]) -> tuple[int, ...]:
    """The counts of each year over every way to lay the printed cells, in order, along the years."""
    possible = [0] * len(allowed)
    for cells in row.readings:
        reached = {0: 1 << row.home}  # by the number of cells laid
        steps = []
        for year, counts in enumerate(allowed):
            moves = [
                (laid, laid + 1, _next_year(was) & counts & cells[laid])
                for laid, was in reached.items()
                if laid < len(cells)
            ]
            moves += [
                (laid, laid, _next_year(was) & counts)
                for laid, was in reached.items()
                if laid == len(cells) or year - laid < row.most_lost
            ]
            steps.append(moves)
            reached = {}
            for _, laid, now in moves:
                reached[laid] = reached.get(laid, 0) | now
        viable = {len(cells): ANY}
        for year in reversed(range(len(allowed))):
            earlier: dict[int, int] = {}
            for before, laid, now in steps[year]:
                possible[year] |= (kept := now & viable.get(laid, 0))
                earlier[before] = earlier.get(before, 0) | _year_before(kept)
            viable = earlier
    return tuple(possible)


def _down_columns(grid: Grid, least_totals: list[int | None]) -> bool:
    """The total never falls and never passes 34."""
    owned = 0
    for year, least in enumerate(least_totals):
        if least is None:
            continue
        column = _adding_up(tuple(row[year] for row in grid), max(owned, least))
        if not all(column):
            return False
        for row, counts in zip(grid, column, strict=True):
            row[year] = counts
        owned = max(owned, least, sum(map(_least, column)))
    return True


@lru_cache(maxsize=4096)
def _adding_up(column: tuple[int, ...], least: int) -> tuple[int, ...]:
    totals = (1 << CENTERS_ON_BOARD + 1) - (1 << least)
    kept = []
    for place, counts in enumerate(column):
        others = 1
        for other in column[:place] + column[place + 1 :]:
            others = others << other.bit_length() - 1 if other.bit_count() == 1 else _sums(others, other)
        kept.append(only(count for count in members(counts) if others << count & totals))
    return tuple(kept)


def _sums(totals: int, counts: int) -> int:
    sums = 0
    for count in members(counts):
        sums |= totals << count
    return sums
