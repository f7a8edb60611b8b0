"""A run of rows: where a list begins and ends."""

import re
from collections.abc import Sequence
from itertools import chain, islice

from dragonsteeth.readers.printed.figures import is_decimal, is_figure
from dragonsteeth.readers.printed.header import header_roles
from dragonsteeth.readers.printed.lines import plain, rows_on
from dragonsteeth.readers.printed.names import is_name, power_of_caption
from dragonsteeth.readers.printed.table import Row

_MOST_LINES_OF_COMMENT = 3
_MOST_EMPTY_LINES = 8
_FURTHEST_STEP = 3
_MOST_CELLS = 8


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
