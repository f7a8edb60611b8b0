"""Words placed on a page, put into reading order."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

_CELL_GAP = 1.0  # in heights of the type, as are the next two
GUTTER_GAP = 0.6
_SAME_ROW = 0.45
_LINES_OF_A_COLUMN = 4
_GUTTER_ZONES = ([(0.28, 0.4), (0.62, 0.72)], [(0.4, 0.62)])  # in widths of the page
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


Span = tuple[float, float]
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
    """Down the page: what spans it, and between such parts each column in turn."""
    rows = rows_of(words)
    phrases = [(cell[0].left, cell[-1].right) for row in rows for cell in _cells(row, GUTTER_GAP) if _is_phrase(cell)]
    return _parted(rows, _gutters(phrases, width))


def _parted(rows: Block, gutters: list[float]) -> list[Block]:
    if not gutters:
        return [rows]
    found: list[Block] = []
    for spans, alike in groupby(zip(_spanning(rows, gutters[0]), rows, strict=True), itemgetter(0)):
        band = [row for _, row in alike]
        found += _parted(band, gutters[1:]) if spans else _columns(band, gutters)
    return [block for block in found if block]


def _columns(band: Block, gutters: list[float]) -> list[Block]:
    left = rows_of(word for row in band for word in row if word.left < gutters[0])
    right = rows_of(word for row in band for word in row if word.left >= gutters[0])
    return [band] if _is_table(band, left, right) else [left, *_parted(right, gutters[1:])]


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


def _gutters(phrases: list[Span], width: float) -> list[float]:
    """Of three columns, or two, or one."""
    for zones in _GUTTER_ZONES:
        found = [0.0]
        for zone in zones:
            if not (gutter := _gutter(phrases, found[-1], zone, width)):
                break
            found.append(gutter)
        else:
            return found[1:]
    return []


def _flush(edges: list[float], zone: Span, width: float) -> list[float]:
    """Those edges in the zone that several lines share."""
    within, near = sorted(edge for edge in edges if zone[0] * width < edge < zone[1] * width), width / 300
    return [x for x in within if bisect_left(within, x + near) - bisect_right(within, x - near) >= _LINES_OF_A_COLUMN]


def _gutter(phrases: list[Span], start: float, zone: Span, width: float) -> float | None:
    """Beside where many lines of words start or end in the zone, if such lines fill the column from `start`."""
    gutters = {x - width / 200 for x in _flush([left for left, _ in phrases], zone, width)}
    gutters |= {x + width / 200 for x in _flush([right for _, right in phrases], zone, width)}
    gutter = min(gutters, key=lambda x: (sum(left < x < right for left, right in phrases), x), default=start)
    middle, reach = (start + gutter) / 2, start + 0.6 * (gutter - start)
    filled = sum(start <= left < middle and reach < right < gutter for left, right in phrases)
    return gutter if filled >= _LINES_OF_A_COLUMN else None


def _spanning(rows: Block, gutter: float) -> list[bool]:
    """A chart that spans the page may begin with rows too short to reach the gutter."""
    spans = [False]
    for row in reversed(rows):
        is_short_row = spans[-1] and len(row) > 2 and not _LETTER.search(_joined(row[1:]))
        spans.append(is_short_row or _spans(row, gutter))
    return spans[:0:-1]


def _spans(row: Row, gutter: float) -> bool:
    """Words run across the gutter, or a row of figures does."""
    if any(cell[0].left < gutter < cell[-1].right for cell in _cells(row, GUTTER_GAP)):
        return True
    place = bisect_left(row, gutter, key=_LEFT)
    beside = _joined(row[:place]).split()[-2:] + _joined(row[place:]).split()[:2]
    return len(beside) == 4 and not _LETTER.search("".join(beside))


def _is_table(band: Block, left: Block, right: Block) -> bool:
    """Whether the right side only continues the left's rows, with no lines of words of its own."""
    return len(band) == len(left) and not any(_is_phrase(_cells(row)[0]) for row in right)
