"""Lay the blocks of a passage out as one chart: a range of years and a row of cells for each power."""

from collections import Counter
from dataclasses import dataclass
from itertools import product

from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, FIRST_YEAR, HOME_CENTERS
from dragonsteeth.readers.zines.endgame.layout.passages import Block
from dragonsteeth.readers.zines.endgame.layout.pieces import Entry
from dragonsteeth.readers.zines.endgame.parts.figures import MOST_CENTERS, Cell, Years


@dataclass
class Chart:
    years: range
    rows: dict[str, list[Cell]]
    line: int

    def as_printed(self, power: str) -> list[int | None]:
        """One count a year. A row that stops is read as an elimination."""
        cells = self.rows[power][: len(self.years)]
        while cells and cells[-1].value == 0:
            cells.pop()
        counts = [None if cell.value == 0 and cell.dash else cell.value for cell in cells]
        return counts + [0] * (len(self.years) - len(counts))

    def totals(self) -> list[int]:
        return [sum(filter(None, column)) for column in zip(*map(self.as_printed, self.rows), strict=True)]

    @property
    def overflows(self) -> bool:
        """Too many centers in too many years to be a misprint."""
        legible = all((cell.value or 0) <= 2 * MOST_CENTERS for row in self.rows.values() for cell in row)
        full = all(len(row) >= len(self.years) or (row[-1:] and row[-1].value == 0) for row in self.rows.values())
        over = [total > CENTERS_ON_BOARD + (0 if full else 4) for total in self.totals()]
        return legible and sum(over) >= max(2, 0.7 * len(over))


def power_of(entry: Entry) -> str:
    return entry.power or entry.label.title()


def lay_out(blocks: list[Block], noted_years: list[int]) -> Chart:
    """`noted_years` are the years in the notes on the players, which tell the century."""
    first = _first_year(blocks[0], noted_years)
    rows: dict[str, list[Cell]] = {}
    width = 0
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        years = block.years if _stands_under_years(block) else None
        for entry in block.entries:
            rows.setdefault(power_of(entry), []).extend(_with_blanks(entry.cells, years))
        width = _width(block, first + width, following) + width
    return Chart(range(first, first + width), rows, (blocks[0].years or blocks[0].entries[0]).line)


def _first_year(block: Block, noted_years: list[int]) -> int:
    at_home = sum(
        bool(entry.cells) and entry.cells[0].value == HOME_CENTERS.get(entry.power or "") for entry in block.entries
    )
    opening = FIRST_YEAR - (at_home >= len(HOME_CENTERS) - 2 and _opening_total(block) <= 24)
    if not block.years:
        return opening
    first = block.years.first
    if first < 100:
        first += next((year - year % 100 for year in noted_years if first > 40), 1900)
    spare = _longest(block) - (block.years.last - block.years.first + 1)
    if 0 < first - opening <= max(spare, opening < FIRST_YEAR):  # the first years were lost from the heading
        return opening
    return first


def _opening_total(block: Block) -> int:
    return sum(entry.cells[0].value or 3 for entry in block.entries if entry.cells)


def _longest(block: Block) -> int:
    """The length of the longest rows, leaving aside one that has picked up a stray cell."""
    lengths = sorted((len(entry.cells) for entry in block.entries), reverse=True)
    return lengths[1] if block.years else lengths[0]


def _width(block: Block, first: int, following: Block | None) -> int:
    if following and following.years:
        return (following.years.first - first) % 100
    if not block.years:
        return _longest(block)
    headed = (block.years.last - first) % 100 + 1
    lengths = Counter(len(_parted(entry.cells)) for entry in block.entries)
    if max(lengths) < headed and _fills_board(block, max(lengths)):  # a form with years to spare
        return max(lengths)
    return _longest(block) if _longest(block) > headed and _fills_board(block, _longest(block), headed) else headed


def _fills_board(block: Block, width: int, headed: int = 0) -> bool:
    """Whether the column is a year's counts, rather than a total, a rank or a score."""
    last = [entry.cells[width - 1].value or 0 for entry in block.entries if len(entry.cells) >= width]
    return sum(last) == CENTERS_ON_BOARD or (
        0 < width - headed <= 2 and len(last) < len(block.entries) and 0 < sum(last) < CENTERS_ON_BOARD
    )


def _stands_under_years(block: Block) -> bool:
    firsts = [cell.column for entry in block.entries for cell in entry.cells[:1]]
    return block.years is not None and sum(block.years.columns.get(column) == 0 for column in firsts) >= 3


def _with_blanks(cells: list[Cell], years: Years | None) -> list[Cell]:
    """Where the cells stand under their years, a gap among them is a blank cell."""
    places = [years.place_of(cell.column) for cell in cells] if years else []
    if not places or min(places) < 0 or places != sorted(set(places)) or places[-1] == len(cells) - 1:
        return cells
    placed = dict(zip(places, cells, strict=True))
    return [placed.get(place) or Cell("", None, cells[0].line) for place in range(places[-1] + 1)]


def _parted(cells: list[Cell]) -> list[Cell]:
    return partings(cells)[0]


def partings(cells: list[Cell]) -> list[list[Cell]]:
    """The ways to read a row in which counts have run together, as in `3341`."""
    ways: list[list[Cell]] = [[]]
    for cell in cells:
        digits = cell.printed.strip("*@!")
        if digits.isascii() and digits.isdigit() and len(digits) < 40 and int(digits) > MOST_CENTERS:
            parts = [[cell._replace(value=count) for count in way] for way in _splittings(digits, MOST_CENTERS)]
            parts += [[cell._replace(value=None)]] * (len(digits) <= 3)
            ways = [way + part for way in ways for part in parts][:32]
        else:
            for way in ways:
                way.append(cell)
    return ways


def _splittings(digits: str, largest: int) -> list[list[int]]:
    """The ways to part counts that were run together, most cells first."""
    ways = []
    for joins in product((False, True), repeat=min(digits[:-1].count("1"), 6)):
        pending, cells, place = list(joins), [], 0
        while place < len(digits):
            width = 2 if digits[place] == "1" and pending and pending.pop() else 1
            cells.append(int(digits[place : place + width]))
            place += width
        if max(cells) <= largest and cells not in ways:
            ways.append(cells)
    return sorted(ways, key=len, reverse=True)
