"""Which of a row's figures is the score, and which are games, wins or votes."""

import re
from collections import Counter
from itertools import pairwise

from dragonsteeth.hobby.glyphs import AS_DIGITS
from dragonsteeth.readers.printed.figures import is_decimal, is_figure, read_count, read_score
from dragonsteeth.readers.printed.pieces import WINS_MARK, is_bare_name, prints_wins
from dragonsteeth.readers.printed.table import COUNTS, PrintedTable, Row, mostly

_WINS = re.compile(r"\((\w{1,2}) ?(\w)\)")
_VOTES = re.compile(r"(\d{1,5}) vote", re.I)


def read_values(table: PrintedTable, columns: list[str]) -> None:
    """Gives each row its values, by the header's `columns` where the row has a figure for each."""
    with_wins = prints_wins(table.rows)
    decimals = mostly(any(map(is_decimal, row.figures)) for row in table.rows)
    [(width, _)] = Counter(len(row.figures) for row in table.rows).most_common(1)
    if not columns and table.kind in ("ratings", "best_by_country") and width == 2 and with_wins:
        columns = ["score", "games"]
    for row in table.rows:
        if table.kind == "polls" and len(row.figures) == width + 1:
            _restore_title(row)
        if len(row.figures) == len(columns) and set(columns) != {"other"}:
            read_columns(row, columns)
        elif row.figures:
            _read_score_alone(table, row, decimals)
        _read_remark(row, with_wins, in_poll=table.kind == "polls")
    _share_scores(table.rows)


def _read_remark(row: Row, with_wins: bool, in_poll: bool) -> None:
    if with_wins and row.name:
        _read_wins(row)
    if in_poll and (votes := _VOTES.search(row.remark[:20])):
        row.counts["votes"] = int(votes[1])


def read_columns(row: Row, columns: list[str]) -> None:
    for column, printed in zip(columns, row.figures, strict=True):
        if column == "score":
            read_score(row, printed)
        elif column in COUNTS:
            read_count(row, column, printed)


def _restore_title(row: Row) -> None:
    """One whole number more than the other rows have belongs to the title, as in `Catch 22`."""
    if row.name and row.figures[0].isdigit():
        number = row.figures.pop(0)
        row.name = f"{number} {row.name}" if row.figures_before_name else f"{row.name} {number}"


def _read_score_alone(table: PrintedTable, row: Row, decimals: bool) -> None:
    """With no heading to go by: the total that ends a row of round scores, or else the one figure of a score's form."""
    likely = [figure for figure in row.figures if is_decimal(figure)] if decimals else row.figures
    if table.kind == "standings" and (len(likely) != 1 or len(row.figures) > 2):
        likely = row.figures[-1:]
    if len(likely) == 1 or (len(row.figures) == 1 and len(row.figures[0]) > 2):
        read_score(row, (likely or row.figures)[0])
    else:
        legible = all(map(is_figure, row.figures))
        row.repair("score", " ".join(row.figures), None, "no one figure is plainly it" if legible else "illegible")


def _read_wins(row: Row) -> None:
    """`(3W)`; a player without the mark has no win. The W is often misread, even as a digit."""
    match = _WINS.match(row.remark)
    if not match:
        row.counts["wins"] = None if row.remark else 0
        return
    digits, games = match[1].translate(AS_DIGITS), row.counts.get("games")
    certain = digits.isdigit() and (not match[2].isdigit() or (games is not None and int(digits + match[2]) > games))
    row.counts["wins"] = int(digits) if certain else None
    if not WINS_MARK.match(row.remark):
        row.repair("wins", match[0], row.counts["wins"], "the mark is a number and a W" if certain else "illegible")


def _share_scores(rows: list[Row]) -> None:
    """Some lists print a score once for all who tie on it. One bare name alone may have lost its figures instead."""
    if sum(map(is_bare_name, rows)) < 2:
        return
    for above, row in pairwise(rows):
        if is_bare_name(row):
            row.score = above.score
