"""Whole rows from a run's pieces: loose names and figures, tied names, rows side by side."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median_low

from dragonsteeth.readers.printed.names import is_name, people_in, split_names
from dragonsteeth.readers.printed.table import Row

WINS_MARK = re.compile(r"\(\d+ ?W\)")


def assemble(pieces: list[Row], of_people: bool) -> list[Row]:
    """Whole rows, from pieces that OCR scattered over lines or that share a line."""
    rows = _in_column_order(_two_abreast(_tidied(pieces)))
    width = median_low([len(row.figures) for row in rows if row.figures] or [0])
    stretches = [(whole, list(stretch)) for whole, stretch in groupby(rows, _is_whole)]
    rows = [row for whole, stretch in stretches for row in (stretch if whole else _paired(stretch, width))]
    return list(_with_ties([tied for row in rows for tied in _named_together(row)] if of_people else rows))


def _tidied(pieces: list[Row]) -> list[Row]:
    for piece in pieces if prints_wins(pieces) else ():
        if piece.remark.startswith(f"({''.join(piece.figures)})"):  # a misread `(1W)`, not a score in brackets
            piece.figures = []
    rows = [piece for piece in _with_stray_counts(pieces) if piece.name or piece.figures]
    return rows[:-1] if rows and rows[-1].printed_rank == "*" and not rows[-1].figures else rows  # a footnote


def _two_abreast(rows: list[Row]) -> list[Row]:
    """Figures that count on from the last rank, with a name after each, are a second column and no scores."""
    paired = [row for row in rows if len(row.figures) == 1 and row.figures[0].isdigit() and is_name(row.remark)]
    ranks = [rows[-1].rank or 0, *(int(row.figures[0]) for row in paired)] if paired else []
    if 2 * len(paired) <= len(rows) or not all(0 <= later - rank <= len(rows) for rank, later in pairwise(ranks)):
        return rows
    second = [Row(row.line, int(row.figures[0]), row.remark, printed_rank=row.figures[0]) for row in paired]
    for row in paired:
        row.figures, row.remark = [], ""
    return rows + second


def prints_wins(rows: list[Row]) -> bool:
    return any(WINS_MARK.match(row.remark) for row in rows)


def is_bare_name(row: Row) -> bool:
    return not row.printed_rank and not row.figures


def _is_whole(row: Row) -> bool:
    return bool(row.printed_rank or (row.name and row.figures))


def _with_stray_counts(pieces: list[Row]) -> list[Row]:
    """A number alone on a line is a stray rank, unless it completes the figures just above it."""
    width = max(len(piece.figures) for piece in pieces)
    for above, piece in pairwise(pieces):
        alone = piece.printed_rank.isdigit() and not piece.name and not piece.figures
        if alone and not above.name and 0 < len(above.figures) < width:
            above.figures.append(piece.printed_rank)
    return pieces


def _named_together(row: Row) -> list[Row]:
    """`Ann Lee (2W), Bo Dahl and Di Marsh` share a rank and a score."""
    text = f"{row.name} {row.remark}" if re.match(r"\([^()]*\),", row.remark) else row.name or ""
    people = [part.partition(" (") for part in people_in(text)]
    if len(people) < 2 or not all(is_name(name) for name, _, _ in people):
        return [row]
    return [replace(deepcopy(row), name=name, remark=(bracket + remark).strip()) for name, bracket, remark in people]


def _in_column_order(rows: list[Row]) -> list[Row]:
    side_by_side = 3 * sum(left.line == right.line for left, right in pairwise(rows)) >= len(rows)
    return sorted(rows, key=lambda row: row.rank or 0) if side_by_side and all(row.rank for row in rows) else rows


def _paired(stretch: list[Row], width: int) -> list[Row]:
    """Loose names go with loose figures in order, but only where there are as many of each."""
    names, figures = [row for row in stretch if row.name], [row for row in stretch if not row.name]
    if len(names) != len(figures):  # a figure on its own, where rows have several, is a misread rank
        figures = [row for row in figures if len(row.figures) >= min(width, 2)]
    if len(names) == len(figures):
        for named, row in zip(names, figures, strict=True):
            row.name, row.remark = named.name, named.remark
            row.repairs.append(f"name taken from line {named.line}: the loose names and figures pair off in order")
    return figures or names


def _with_ties(rows: list[Row]) -> Iterator[Row]:
    """Names without rank or figures stay where the next rank leaves room for them, as do names run on after a row."""
    starts = [place for place, row in enumerate(rows) if row.rank] or [0]
    yield from rows[: starts[0]]
    tied_before = False
    for start, end in pairwise([*starts, len(rows)]):
        group = rows[start:end]
        room = (rows[end].rank or 0) - (group[0].rank or 0) - len(group) if end < len(rows) else None
        if room is None:
            group = _last_group(group, tied_before)
        elif room < 0:
            group = [row for row in group if not is_bare_name(row)]
        elif room:
            group[1:1] = [Row(group[0].line, name=name) for name in split_names(group[0].remark, room)]
        tied_before |= any(map(is_bare_name, group))
        yield from group


def _last_group(group: list[Row], tied_before: bool) -> list[Row]:
    """No rank vouches for bare names at the end; they count if the list has such ties and no gap parts them."""
    return [
        row
        for place, row in enumerate(group)
        if not is_bare_name(row) or (tied_before and row.line - group[0].line <= place)
    ]
