"""Words placed on a page, put into reading order."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

_CELL_GAP = 1.0  # in heights of the type, as are the next two
_GUTTER_GAP = 0.6
_SAME_ROW = 0.45
_LINES_OF_A_COLUMN = 4


class Word(NamedTuple):
    text: str
    left: float
    right: float
    middle: float  # of its line, down from the top of the page
    height: float


Row = list[Word]


def page_text(words: Sequence[Word], width: float) -> str:
    return "\n".join(block_text(block) for block in blocks(words, width))


def block_text(words: Iterable[Word]) -> str:
    """A row to a line, with tabs at the wide gaps."""
    return "\n".join("\t".join(" ".join(word.text for word in cell) for cell in _cells(row)) for row in rows_of(words))


def blocks(words: Sequence[Word], width: float) -> list[list[Word]]:
    """Down the page: what spans it, and between such parts the left column and then the right."""
    rows = rows_of(words)
    gutter = _gutter(rows, width)
    if gutter is None:
        return [list(words)]
    found: list[list[Word]] = []
    for spans, band in groupby(rows, lambda row: _spans(row, gutter)):
        within = [word for row in band for word in row]
        left, right = [w for w in within if w.left < gutter], [w for w in within if w.left >= gutter]
        found += [within] if spans or _is_table(left, right) else [left, right]
    return [block for block in found if block]


def rows_of(words: Iterable[Word]) -> list[Row]:
    rows: list[Row] = []
    for word in sorted(words, key=lambda word: word.middle):
        if rows and word.middle - rows[-1][0].middle <= _SAME_ROW * min(word.height, rows[-1][0].height):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [sorted(row, key=lambda word: word.left) for row in rows]


def _cells(row: Row, gap: float = _CELL_GAP) -> list[Row]:
    cells = [row[:1]]
    for before, word in pairwise(row):
        if word.left - before.right > gap * min(word.height, before.height):
            cells.append([])
        cells[-1].append(word)
    return cells


def _is_phrase(cell: Row) -> bool:
    return sum(any(map(str.isalpha, word.text)) for word in cell) >= 3


def _flush(edges: list[float], width: float) -> list[float]:
    """Those edges near the middle of the page that several lines share."""
    central = [edge for edge in edges if 0.4 * width < edge < 0.62 * width]
    return [x for x in central if sum(abs(other - x) < width / 300 for other in central) >= _LINES_OF_A_COLUMN]


def _gutter(rows: list[Row], width: float) -> float | None:
    """Beside where many lines of words start or end near the middle, if such lines fill the left side."""
    phrases = [cell for row in rows for cell in _cells(row, _GUTTER_GAP) if _is_phrase(cell)]
    gutters = [x - width / 200 for x in _flush([cell[0].left for cell in phrases], width)]
    gutters += [x + width / 200 for x in _flush([cell[-1].right for cell in phrases], width)]
    gutter = min(gutters, key=lambda x: (sum(cell[0].left < x < cell[-1].right for cell in phrases), x), default=0)
    filled = sum(cell[0].left < gutter / 2 and gutter * 0.6 < cell[-1].right < gutter for cell in phrases)
    return gutter if filled >= _LINES_OF_A_COLUMN else None


def _spans(row: Row, gutter: float) -> bool:
    """Words run across the gutter, or a row of figures does."""
    if any(cell[0].left < gutter < cell[-1].right for cell in _cells(row, _GUTTER_GAP)):
        return True
    beside = [word for word in row if word.left < gutter][-2:] + [word for word in row if word.left >= gutter][:2]
    return len(beside) == 4 and not any(letter.isalpha() for word in beside for letter in word.text)


def _is_table(left: list[Word], right: list[Word]) -> bool:
    """Whether the right side only continues the left's rows, with no lines of words of its own."""
    rows = rows_of(right)
    continued = len(rows_of(left + right)) == len(rows_of(left))
    return continued and not any(_is_phrase(_cells(row)[0]) for row in rows)
