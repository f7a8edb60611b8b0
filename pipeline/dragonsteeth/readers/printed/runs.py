"""A run of rows: where a list begins and ends, and whole rows from its loose names, figures and ties."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import chain, groupby, islice, pairwise
from statistics import median_low

from dragonsteeth.readers.printed.figures import is_decimal, is_figure
from dragonsteeth.readers.printed.header import header_roles
from dragonsteeth.readers.printed.lines import plain, rows_on
from dragonsteeth.readers.printed.names import is_name, people_in, power_of_caption, split_names
from dragonsteeth.readers.printed.table import Row

_MOST_LINES_OF_COMMENT = 3
_MOST_EMPTY_LINES = 8
_FURTHEST_STEP = 3
_MOST_CELLS = 8
WINS_MARK = re.compile(r"\(\d+ ?W\)")


def read_run(lines: Sequence[str], start: int, stop: int) -> tuple[list[Row], int]:
    """The rows and pieces of rows from `start` on, and the index of the line after them."""
    first = rows_on(plain(lines[start]), start + 1)[0]
    if first.rank == 1 and not first.name and not first.figures:
        return _stacked_rows(lines, start, stop)
    if first.name and (first.printed_rank or (first.figures and is_name(first.name))):
        return _rows_and_pieces(lines, start, stop)
    return [], start


def _stacked_rows(lines: Sequence[str], start: int, stop: int) -> tuple[list[Row], int]:
    """A table with each cell on a line of its own, as PDFs give. The second rank shows how many cells a row has."""
    cells = ((place, text) for place in range(start, stop) if (text := plain(lines[place])))
    top = list(islice(cells, _MOST_CELLS + 1))
    width = next((n for n, (_, text) in enumerate(top) if n > 1 and text.rstrip(".") == "2"), 1)
    rows, end = [], start
    for stack in zip(*[chain(top, cells)] * width, strict=False):
        row = rows_on("\t".join(text for _, text in stack), stack[0][0] + 1)[0]
        if not row.name or row.printed_rank != stack[0][1]:
            break
        rows.append(row)
        end = stack[-1][0] + 1
    return rows, end


def _rows_and_pieces(lines: Sequence[str], start: int, stop: int) -> tuple[list[Row], int]:
    pieces: list[Row] = []
    comment, end, last_rank = 0, start, 0
    for place in range(start, stop):
        text = plain(lines[place])
        if _is_past_the_end(text, place - end, comment):
            break
        if not re.search(r"[^\W_]", text) or header_roles(text):
            continue
        rows = rows_on(text, place + 1)
        if rows[0].rank == 1 and rows[0].name and pieces and last_rank != 1:
            break
        if not pieces or (_resumes(rows[0], pieces[-1], last_rank) if comment else _is_piece(rows[0])):
            pieces += rows
            comment, end, last_rank = 0, place + 1, (rows[0].name and rows[0].rank) or last_rank
        else:
            comment += 1
    return pieces, max(end, start + 1)


def _is_past_the_end(text: str, gap: int, comment: int) -> bool:
    return gap > _MOST_EMPTY_LINES or comment > _MOST_LINES_OF_COMMENT or power_of_caption(text) is not None


def _is_piece(row: Row) -> bool:
    if row.printed_rank:
        return True
    if row.name:
        return is_name(row.name) and (
            any(map(is_figure, row.figures)) if row.figures else len(row.remark) <= len("(10W)")
        )
    return all(map(is_figure, row.figures))


def _resumes(row: Row, previous: Row, last_rank: int) -> bool:
    """After comment or a page break, only a row that plainly carries on is part of the list."""
    if row.rank is None or not (row.name or row.figures):
        return False
    in_step = any(0 <= row.rank - rank <= _FURTHEST_STEP for rank in (last_rank, previous.rank or 0))
    misread_before = str(last_rank).startswith(str(row.rank - 1))
    return in_step or misread_before or (any(map(is_decimal, row.figures)) and any(map(is_decimal, previous.figures)))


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
