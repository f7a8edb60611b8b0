"""Charts with a column for each power and a line for each year, turned into rows."""

import re
from collections.abc import Sequence
from itertools import combinations

from dragonsteeth.hobby.glyphs import CAPITAL_LIKE, number_like
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, HOME_CENTERS, INITIAL, POWERS
from dragonsteeth.hobby.seasons import PART_OF_YEAR
from dragonsteeth.readers.zines.endgame.layout.pieces import Entry, Piece
from dragonsteeth.readers.zines.endgame.parts.figures import Cell, Years, split_counts, year_like
from dragonsteeth.readers.zines.terms import power_like

_SEVEN_WORDS = re.compile(rf"\b{CAPITAL_LIKE}(?:[\w-]{{0,14}}+\.?\s++{CAPITAL_LIKE}){{6}}")
_YEAR_FIRST = re.compile(rf"\s*(?:{PART_OF_YEAR} )?([^\s:]+):?")
_LABELLED_YEAR = re.compile(
    rf"\W*+(?:[A-Z][a-z]+ )?(?:19)?\d\d\W+{INITIAL}[A-Za-z]{{0,6}}[ :=-]{{0,2}}\d\d?\W+{INITIAL}"
)
_LABELLED_COUNT = re.compile(rf"\b({INITIAL}[A-Za-z]{{0,6}})[ :=-]{{0,2}}(\d\d?)\b")
_NAME_IN_COLUMN = re.compile(r"(?<=\s)[A-Z][a-z]+(?: \S+){0,3}(?=\t|  | ?$)")
_TOTALS = range(CENTERS_ON_BOARD - 6, CENTERS_ON_BOARD + 1)
_CLEAR_LEAD = 2  # centers by which one placing of a short line has to beat the next

_BLANK = Cell("", None, 0)
_Columns = dict[str, int]
_Rows = dict[str, list[Cell]]


def read_columns(lines: Sequence[tuple[int, str]], start: int) -> tuple[list[Piece], int] | None:
    """The chart that begins at `start`, if one does, and the place of the first line after it."""
    columns = _power_columns(lines[start][1])
    if not columns and not _labelled_counts(lines[start][1], 0):
        return None
    years, rows, names, place = _read_down(lines, start + bool(columns), columns)
    if len(years) < 2 or not (header := _years(years, lines[start][0])):
        return None
    below = lines[place][1] if columns and place < len(lines) else ""
    if names:
        names = _with_successors(names, below, columns)
    elif not re.search(r"\d\s+\d", below) and (names := _players_line(below)):
        place += 1
    entries = [
        Entry(power, power, name, header.line, max(row[0].line, row[-1].line), row)
        for (power, row), name in zip(rows.items(), names or [""] * len(rows), strict=True)
    ]
    return [header, *entries], place


def _read_down(
    lines: Sequence[tuple[int, str]], place: int, columns: _Columns
) -> tuple[list[int | None], _Rows, list[str], int]:
    """The years, each power's counts, the players above them, and the place at which the chart ends."""
    rows: _Rows = {power: [] for power in columns or POWERS}
    names: list[str] = []
    years: list[int | None] = []
    for number, text in lines[place : place + 120]:
        if cells := _year_line(text, number, columns, rows):
            years.append(year_like(text.replace(":", " ").split()[re.match(r"\s*[FWA][a-z]+ ", text) is not None]))
            for power, row in rows.items():
                row.append(cells.get(power, Cell("-", 0, 0))._replace(line=number))
        elif re.search(r"\w", text) and (years or names or not (names := _players_line(text))):
            break
        place += 1
    step = -1 if _latest_first([year or 0 for year in years]) else 1
    return years[::step], {power: row[::step] for power, row in rows.items()}, names, place


def _latest_first(years: list[int]) -> bool:
    return len(years) > 2 and years[0] > years[1] > years[-1]


def _players_line(text: str) -> list[str]:
    names = re.split(r"\t+| {2,}", text.strip())
    return names[-len(POWERS) :] if len(names) >= len(POWERS) else []


def _with_successors(names: list[str], below: str, columns: _Columns) -> list[str]:
    """Names at the foot of a column are those of its later players."""
    later = dict.fromkeys(columns, "")
    for name in _NAME_IN_COLUMN.finditer(below) if re.match(r"\t| {4}", below) else ():
        column = below.count("\t", 0, name.start()) if "\t" in below else name.end()
        later[min(columns, key=lambda power: abs(columns[power] - column))] += f"; {name[0]}"
    return [name + successors for name, successors in zip(names, later.values(), strict=True)]


def _years(years: list[int | None], line: int) -> Years | None:
    starts = [year % 100 - place for place, year in enumerate(years) if year is not None]
    first = max(starts, key=starts.count)
    return Years(first, first + len(years) - 1, line, {}) if 2 * starts.count(first) > len(years) else None


def _power_columns(text: str) -> _Columns:
    if len(text) > 200 or not _SEVEN_WORDS.search(text):
        return {}
    words = list(re.finditer(r"[^\s.]+", text))
    named = {power_like("I" if number_like(word[0]) == 1 else word[0]): word for word in words}
    if len(words) > len(POWERS) + 4 or not set(POWERS) <= set(named):
        return {}
    tabbed = "\t" in text
    return {
        power: text.count("\t", 0, word.start()) if tabbed else word.end() for power, word in named.items() if power
    }


def _labelled_counts(text: str, line: int) -> dict[str, Cell]:
    """`1901: A4 E5 F5`"""
    if len(text) > 200 or not _LABELLED_YEAR.match(text):
        return {}
    counts = _LABELLED_COUNT.findall(text)
    return {power: Cell(count, int(count), line) for label, count in counts if (power := power_like(label))}


def _year_line(text: str, line: int, columns: _Columns, rows: _Rows) -> dict[str, Cell]:
    year = _YEAR_FIRST.match(text)
    if not columns:
        return _labelled_counts(text, line)
    smudged = any(rows.values()) and not re.search(r"[A-Za-z]{4}", text) and sum(map(str.isdigit, text)) > 3
    if not year or (year_like(year[1]) is None and not smudged):
        return {}
    offset = text.count("\t", 0, year.end()) if "\t" in text else year.end()
    cells = split_counts(text[year.end() :].replace(" -", " 0").replace("\t-", "\t0"), line, offset)[0]
    total = cells.pop() if cells and number_like(cells[-1].printed) in _TOTALS else None
    if not cells:
        return dict.fromkeys(rows, _BLANK) if smudged else {}
    return _placed(cells[: len(rows)], columns, rows, bool(total and total.column > max(columns.values())))


def _placed(cells: list[Cell], columns: _Columns, rows: _Rows, spaced: bool) -> dict[str, Cell]:
    """`spaced` is for a line that is known to keep the room of its blank cells."""
    if len(cells) == len(rows):
        return dict(zip(rows, cells, strict=True))
    before = {power: row[-1].value if row else HOME_CENTERS[power] for power, row in rows.items()}
    alive = {power: count for power, count in before.items() if count != 0}
    under = _under_powers(cells, columns)
    had_blank = any(cell._replace(line=0) == _BLANK for row in rows.values() for cell in row)
    spaced = spaced or had_blank or list(under) != list(rows)[: len(cells)]
    if spaced and len(under) == len(cells) and not any(under[power].value for power in under.keys() - alive):
        return dict.fromkeys(alive, _BLANK) | under
    return _closed_up(cells, alive)


def _closed_up(cells: list[Cell], alive: dict[str, int | None]) -> dict[str, Cell]:
    """A line that leaves no room for the powers that are out."""
    if len(cells) == len(alive) and sum(cell.value or 0 for cell in cells) == CENTERS_ON_BOARD:
        return dict(zip(alive, cells, strict=True))
    live = [cell for cell in cells if cell.value != 0]
    if len(live) >= len(alive):
        return dict(zip(alive, live, strict=False))
    return _by_likeness(live, alive)


def _under_powers(cells: list[Cell], columns: _Columns) -> dict[str, Cell]:
    slack = 0 if max(columns.values()) < 2 * len(POWERS) else 3
    nearest = {min(reversed(columns), key=lambda power: abs(columns[power] - cell.column)): cell for cell in cells}
    return {power: cell for power, cell in nearest.items() if abs(columns[power] - cell.column) <= slack}


def _by_likeness(cells: list[Cell], before: dict[str, int | None]) -> dict[str, Cell]:
    """Fewer counts than powers. If they fill the board, the year before tells which powers went out."""
    placings = [dict(zip(powers, cells, strict=True)) for powers in combinations(before, len(cells))]

    def change(placing: dict[str, Cell]) -> int:
        return sum(
            abs((was or 0) - ((placing[power].value or 0) if power in placing else 0)) for power, was in before.items()
        )

    placings.sort(key=change)
    unplaced = CENTERS_ON_BOARD - sum(cell.value or 0 for cell in cells)
    if not cells or len(placings) == 1 or (unplaced == 0 and change(placings[1]) - change(placings[0]) >= _CLEAR_LEAD):
        return placings[0]
    spare = set(range(max(unplaced, 0) + 1))
    options = {power: spare.union(p[power].value or 0 for p in placings if power in p) for power in before}
    return {power: _BLANK._replace(options=frozenset(values)) for power, values in options.items()}
