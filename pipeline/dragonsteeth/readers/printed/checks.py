"""What a table says of itself: the order of its scores, and its totals. Each checks a reading, and may mend it."""

from itertools import pairwise
from math import inf

from dragonsteeth.findings import cause
from dragonsteeth.hobby.glyphs import similar_numbers
from dragonsteeth.readers.printed.figures import value_of
from dragonsteeth.readers.printed.table import DRAWS_BY_SIZE, PrintedTable, Row

_PLACED_BY_BOARD = 8  # a top board's seven and the second board's winner are placed whatever their scores
_ROUNDING = 0.011  # of each figure printed to two places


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


def is_sorted(rows: list[Row]) -> bool:
    """Whether the scores of those who are placed never rise, so that their order can stand for ranks."""
    scores = [row.score for row in rows if row.score is not None and not row.unplaced]
    return len(scores) > 2 and not _steps(scores)[0]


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


def check_country_totals(table: PrintedTable, totals: Row | None) -> None:
    for row in table.rows:
        _check_draws(table, row)
    for column, total in totals.counts.items() if totals and len(table.rows) == 7 else ():
        if totals and total is not None:
            _check_column(table, column, total, totals.line)


def check_round_totals(table: PrintedTable) -> None:
    """Where most rows add up to their totals, the others should."""
    rows = [row for row in table.rows if len(row.figures) > 2]
    wrong = [row for row in rows if not _adds_up([value_of(figure) or 0.0 for figure in row.figures])]
    for row in wrong if 3 * len(wrong) < len(rows) else ():
        table.doubt(row.line, cause("printed-rounds-differ", who=row.name))


def _adds_up(figures: list[float]) -> bool:
    """The rounds give a total, which adjustments may take on to a final one."""
    slack = _ROUNDING * len(figures)
    return any(
        abs(sum(figures[:n]) - figures[n]) < slack
        and (n == len(figures) - 1 or abs(sum(figures[n:-1]) - figures[-1]) < slack)
        for n in range(1, len(figures))
    )


def _check_draws(table: PrintedTable, row: Row) -> None:
    sizes = {column: row.counts[column] for column in DRAWS_BY_SIZE if column in row.counts}
    total, found = row.counts.get("draws"), sum(count or 0 for count in sizes.values())
    lost = [column for column, count in sizes.items() if count is None]
    if total is None or len(lost) == len(sizes):
        return
    if len(lost) == 1 and found <= total:
        _fill(table, row, lost[0], total - found, "the row's total")
    elif found > total or (found < total and not lost):
        table.doubt(row.line, cause("printed-draws-differ", power=row.power, found=found, total=total))


def _check_column(table: PrintedTable, column: str, total: int, line: int) -> None:
    """The foot of a column of n-way draws counts either its entries or the games, each of which has n entries."""
    size = DRAWS_BY_SIZE.get(column, 1)
    found = sum(row.counts.get(column) or 0 for row in table.rows)
    lost = [row for row in table.rows if row.counts.get(column) is None]
    fits = {expected - found for expected in (total, size * total) if expected >= found}
    if len(lost) == 1 and len(fits) == 1:
        _fill(table, lost[0], column, fits.pop(), "the column's total")
    elif not lost and 0 not in fits and column not in ("games", "draws"):
        name = f"{size}-way draws" if size > 1 else column
        needs = f" games, which would take {size * total}" if size > 1 else ""
        table.doubt(line, cause("printed-column-differs", column=name, found=found, total=f"{total}{needs}"))


def _fill(table: PrintedTable, row: Row, column: str, count: int, reason: str) -> None:
    if not table.entered:
        row.counts[column] = count
        row.repairs.append(f"{column} then read as {count}: {reason}")
