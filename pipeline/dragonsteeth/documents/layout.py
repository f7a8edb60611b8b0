"""Words placed on a page, put into reading order."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

_CELL_GAP = 1.0  # in heights of the type, as are the next two
GUTTER_GAP = 0.6
_SAME_ROW = 0.45
_LINES_OF_A_COLUMN = 4
_LETTER = re.compile(r"[^\W\d_]")
_THREE_WORDS = re.compile(r"[^\W\d_][^ ]*+ .*?[^\W\d_][^ ]*+ .*?[^\W\d_]")
_TEXT, _LEFT, _MIDDLE = map(attrgetter, ("text", "left", "middle"))


class Word(NamedTuple):
    """Or several that stand close on one line, or a whole line."""

    text: str
    left: float
    right: float
    middle: float  # of its line, down from the top of the page
    height: float


Row = list[Word]
Block = list[Row]


class Page(NamedTuple):
    lines: list[Word]
    width: float  # in the units of its lines
    recognised: bool = False  # by OCR
    turn: float = 0  # degrees by which its picture was turned first, counterclockwise

    @property
    def text(self) -> str:
        return "\n".join(map(_TEXT, self.lines))


def lines_of(found: Iterable[Block]) -> list[Word]:
    """A row to a line, with tabs at the wide gaps."""
    return [
        Word("\t".join(map(_joined, _cells(row))), row[0].left, row[-1].right, row[0].middle, row[0].height)
        for block in found
        for row in block
    ]


def blocks(words: Sequence[Word], width: float) -> list[Block]:
    """Down the page: what spans it, and between such parts the left column and then the right."""
    rows = rows_of(words)
    cells = [_cells(row, GUTTER_GAP) for row in rows]
    gutter = _gutter([cell for row in cells for cell in row], width)
    if gutter is None:
        return [rows]
    found: list[Block] = []
    for spans, pairs in groupby(zip(rows, cells, strict=True), lambda pair: _spans(pair[0], pair[1], gutter)):
        band = [row for row, _ in pairs]
        found += [band] if spans else _columns(band, gutter)
    return [block for block in found if block]


def _columns(band: Block, gutter: float) -> list[Block]:
    left = rows_of(word for row in band for word in row if word.left < gutter)
    right = rows_of(word for row in band for word in row if word.left >= gutter)
    return [band] if _is_table(band, left, right) else [left, right]


def rows_of(words: Iterable[Word]) -> Block:
    rows: Block = []
    level, height = float("-inf"), 0.0
    for word in sorted(words, key=_MIDDLE):
        if word.middle == level or word.middle - level <= _SAME_ROW * min(word.height, height):
            rows[-1].append(word)
        else:
            rows.append([word])
            level, height = word.middle, word.height
    return [sorted(row, key=_LEFT) for row in rows]


def _joined(cell: Row) -> str:
    return " ".join(map(_TEXT, cell))


def _cells(row: Row, gap: float = _CELL_GAP) -> list[Row]:
    if len(row) == 1:
        return [row]
    cuts = [
        place
        for place, (before, word) in enumerate(pairwise(row), start=1)
        if (space := (word.left - before.right) / gap) > word.height or space > before.height
    ]
    return [row[start:stop] for start, stop in pairwise([0, *cuts, len(row)])]


def _is_phrase(cell: Row) -> bool:
    return bool(_THREE_WORDS.search(_joined(cell)[:400]))


def _flush(edges: list[float], width: float) -> list[float]:
    """Those edges near the middle of the page that several lines share."""
    central, near = sorted(edge for edge in edges if 0.4 * width < edge < 0.62 * width), width / 300
    return [
        x for x in central if bisect_left(central, x + near) - bisect_right(central, x - near) >= _LINES_OF_A_COLUMN
    ]


def _gutter(cells: list[Row], width: float) -> float | None:
    """Beside where many lines of words start or end near the middle, if such lines fill the left side."""
    phrases = [(cell[0].left, cell[-1].right) for cell in cells if _is_phrase(cell)]
    gutters = {x - width / 200 for x in _flush([left for left, _ in phrases], width)}
    gutters |= {x + width / 200 for x in _flush([right for _, right in phrases], width)}
    gutter = min(gutters, key=lambda x: (sum(left < x < right for left, right in phrases), x), default=0)
    filled = sum(left < gutter / 2 and gutter * 0.6 < right < gutter for left, right in phrases)
    return gutter if filled >= _LINES_OF_A_COLUMN else None


def _spans(row: Row, cells: list[Row], gutter: float) -> bool:
    """Words run across the gutter, or a row of figures does."""
    if any(cell[0].left < gutter < cell[-1].right for cell in cells):
        return True
    place = bisect_left(row, gutter, key=_LEFT)
    beside = _joined(row[:place]).split()[-2:] + _joined(row[place:]).split()[:2]
    return len(beside) == 4 and not _LETTER.search("".join(beside))


def _is_table(band: Block, left: Block, right: Block) -> bool:
    """Whether the right side only continues the left's rows, with no lines of words of its own."""
    return len(band) == len(left) and not any(_is_phrase(_cells(row)[0]) for row in right)
