"""A printed table wraps the words of a narrow cell. This makes each cell one line again.

AUSTRIA
(Ann     4  5  4  4     becomes     AUSTRIA (Ann Arden)  4  5  4  4
Arden)

A PDF draws a table cell by cell, so the lines of one come together.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise

from dragonsteeth.documents.layout import Word

Cell = list[Word]

_WIDEST = 0.25  # of the page
_LINE_PITCH = 1.2  # in heights of the type


def with_cells_unwrapped(words: Sequence[Word], width: float) -> list[Word]:
    """`words` are in the order in which they are drawn."""
    runs = groupby(_stacks(words), lambda cell: max(line.right for line in cell) - cell[0].left < _WIDEST * width)
    return [word for is_narrow, cells in runs for word in _unwrapped(list(cells), is_narrow)]


def _stacks(words: Sequence[Word]) -> list[Cell]:
    """Each line with those that are drawn next, straight below it."""
    starts = [place for place, pair in enumerate(pairwise(words), 1) if not _is_straight_below(*pair)]
    return [list(words[start:stop]) for start, stop in pairwise([0, *starts, len(words)]) if stop]


def _is_straight_below(above: Word, below: Word) -> bool:
    return abs(below.left - above.left) < 1.5 and 0.5 < (below.middle - above.middle) / above.height < _LINE_PITCH


def _unwrapped(cells: list[Cell], is_narrow: bool) -> list[Word]:
    """Columns of lines begin level with each other. Only in a table do they meet in their middles instead."""
    centred = [pair for pair in pairwise(cells) if _meet_in_the_middle(*pair)] if is_narrow else []
    if not centred:
        return [line for cell in cells for line in cell]
    margin = min(one[0].left for one, _ in centred) - 1.5  # footnotes stand further left
    return [line for cell in cells for line in ([_as_one(cell)] if cell[0].left > margin else cell)]


def _meet_in_the_middle(one: Cell, other: Cell) -> bool:
    return len(one) != len(other) and abs(_middle(one) - _middle(other)) < one[0].height / 8


def _middle(cell: Cell) -> float:
    return (cell[0].middle + cell[-1].middle) / 2


def _as_one(cell: Cell) -> Word:
    text, right = " ".join(line.text for line in cell), max(line.right for line in cell)
    return cell[0]._replace(text=text, right=right, middle=_middle(cell))
