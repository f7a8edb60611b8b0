"""Scores checked, and where one reading fits repaired, by the order of the list."""

from itertools import pairwise
from math import inf

from dragonsteeth.findings import cause
from dragonsteeth.hobby.glyphs import similar_numbers
from dragonsteeth.readers.printed.table import PrintedTable, Row

_PLACED_BY_BOARD = 8  # a top board's seven and the second board's winner are placed whatever their scores


def check_order(table: PrintedTable, mend: bool) -> None:
    """Scores fall down a list, or else rise all the way. With `mend`, a lone stray is repaired or left unknown."""
    rows, sign, falling = _as_falling(table.rows)
    mend = mend and table.kind != "standings" and follows_score(rows)
    for place in range(1, len(rows)):
        if falling[place] >= falling[place + 1]:
            continue
        strays = [n for n in (place, place + 1) if falling[n - 1] >= falling[n + 1]]
        if table.kind == "standings" and place <= _PLACED_BY_BOARD:
            table.doubt(rows[place].line, cause("printed-top-board"), "note")
        elif mend and len(strays) == 1:
            [n] = strays
            _mend(table, rows[n - 1], sorted((sign * falling[n - 1], sign * falling[n + 1])))
            falling[n] = falling[n - 1]
        else:
            for n in strays or (place, place + 1):
                table.doubt(rows[n - 1].line, cause("printed-score-kept", score=f"{rows[n - 1].score:g}"))


def _as_falling(rows: list[Row]) -> tuple[list[Row], int, list[float]]:
    """The rows in the ranking, the sign that makes their scores fall, and those scores between two bounds."""
    rows = [row for row in rows if row.score is not None and not row.unplaced]
    scores = [row.score or 0.0 for row in rows]
    rises, falls = _steps(scores)
    sign = -1 if rises > falls else 1
    return rows, sign, [inf, *(sign * score for score in scores), -inf]


def follows_score(rows: list[Row]) -> bool:
    """Whether the rows are sorted by score, but for the odd misreading."""
    return min(_steps([row.score for row in rows if row.score is not None])) <= max(1, len(rows) // 8)


def _steps(scores: list[float]) -> tuple[int, int]:
    """How often the scores rise, and how often they fall."""
    return sum(a < b for a, b in pairwise(scores)), sum(a > b for a, b in pairwise(scores))


def _mend(table: PrintedTable, row: Row, bounds: list[float]) -> None:
    printed = f"{row.score:g}"
    low, high = bounds
    fits = {score for score in _readings(printed) if low <= score <= high} if high - low < inf else set()
    row.score = fits.pop() if len(fits) == 1 else None
    row.repair("score", printed, row.score, "out of order")
    lost = cause("printed-score-lost", score=printed)
    table.doubt(
        row.line, lost if row.score is None else cause("printed-score-mended", score=printed, read=f"{row.score:g}")
    )


def _readings(printed: str) -> set[float]:
    """What the figure may have been, had one digit been misread or its point or sign lost."""
    swapped = {
        float(printed[:place] + str(other) + printed[place + 1 :])
        for place, digit in enumerate(printed)
        if digit.isdigit()
        for other in similar_numbers(int(digit))
        if other < 10
    }
    value = float(printed)
    return swapped | {-value} | (set() if "." in printed else {value / 10, value / 100})
