"""Standings set as a table, read cell by cell under their header."""

import re
from collections.abc import Sequence
from itertools import pairwise

from dragonsteeth.hobby.powers import POWER
from dragonsteeth.readers.printed.checks import is_sorted
from dragonsteeth.readers.printed.figures import is_figure, value_of
from dragonsteeth.readers.printed.header import NAMES, cell_roles, score_column, unknown_columns
from dragonsteeth.readers.printed.lines import cells_of, take_rank
from dragonsteeth.readers.printed.table import Row
from dragonsteeth.readers.zines.names import PARTICLE, SUFFIX

_MOST_LINES_BETWEEN_ROWS = 6  # wrapped cells, or the foot of a page
_NEARBY = 30  # rows
_NAME = re.compile(r"[^\d:@]*[^\W\d_]{2}[^:@]*")
_SCORE = re.compile(
    r"([-−+]?(?:\d{1,3}(?:,\d{3})+\.|\d*[.,]?)\d+) ?(?:%|\*+|pts?|points|sc'?s?|cent(?:er|re)s|dots)?\.?(?: ?\(.*\))?",
    re.I,
)
_BESIDE_A_RANK = re.compile(r"(?<=\w) ?(?:\*+|\(?tied?\)?|\(t\)|[-–] ?\d+)$", re.I)  # `3 (tie)`, `3-4`
_PART_OF_A_NAME = re.compile(rf"(?:{PARTICLE} )*[^\W\d_a-z][^\s\d,()]+(?: [^\W\d_a-z][^\s\d,()]+)?")
_OF_AN_AWARD = re.compile(rf"\b(?:{POWER}|best|award|champion|prize|trophy)\b", re.I)
_END_OF_AN_AWARD = re.compile(rf"(?:{POWER}|champion|award|\))$", re.I)


def read_grid(lines: Sequence[str], start: int) -> tuple[list[Row], int]:
    """The rows under a header at `start`, and the index of the line after them. Residences are left behind."""
    header = cells_of(lines[start])
    if len(header) < 2 or not cell_roles(header):
        return [], start + 1
    edges = [place for place, cell in enumerate(header) if not place or (cell and header[place:][:2] == header[:2])]
    abreast = [_scored_rows(lines, start, slice(*edge)) for edge in pairwise([*edges, None])]
    return [row for rows, _ in abreast for row in rows], max(end for _, end in abreast)


def _scored_rows(lines: Sequence[str], start: int, part: slice) -> tuple[list[Row], int]:
    """Where no heading says `score`, it is the first column of unknown meaning whose figures fall with the ranks."""
    header = cells_of(lines[start])[part]
    roles = cell_roles(header)
    for place in unknown_columns(header) if roles and score_column(roles) is None else ():
        rows, end = _rows(lines, start, part, [*roles[:place], "score", *roles[place + 1 :]])
        if is_sorted(rows):
            return rows, end
    return _rows(lines, start, part, roles)


def _rows(lines: Sequence[str], start: int, part: slice, roles: list[str]) -> tuple[list[Row], int]:
    header = cells_of(lines[start])[part]
    rows: list[Row] = []
    end = last = start + 1
    for place in range(start + 1, len(lines) if roles else 0):
        cells = cells_of(lines[place])[part]
        if not any(cells) or cells == header:
            last += 1
        elif place - last >= _MOST_LINES_BETWEEN_ROWS or (len(cells) > 1 and cell_roles(cells)):
            break
        elif row := _row(cells, roles, place + 1):
            if not _follows(row, rows, adjacent=place == last):
                break
            rows.append(row)
            end = last = place + 1
        elif rows and place == last and _join_wrapped(rows, cells, lines):
            end = last = place + 1
    return _with_ties(rows, "rank" in roles), end


def _row(cells: list[str], roles: list[str], line: int) -> Row | None:
    """Reports leave out empty cells and headings, so the name is found first, and the figures are counted from it."""
    headed = [place for place, role in enumerate(roles) if role in NAMES][:2]
    at = _name_cell(cells, roles, headed[0])
    if at is None or len(list(filter(None, cells))) < 2:
        return None
    shift = at - headed[0]
    parts = {roles[place]: _cell(cells, place + shift) for place in reversed(headed)}
    forename = parts.pop("forename", "")
    row = Row(line, name=_name(" ".join([forename, *reversed(parts.values())])))
    if "rank" in roles:
        rank = roles.index("rank")
        _read_rank(row, _cell(cells[:at], rank) if rank < headed[0] else _cell(cells, rank + shift), shift < 0)
    if (place := score_column(roles)) is not None:
        row.figures = [_score_cell(cells, len(roles), place, at, shift, ranked=bool(row.printed_rank))]
        row.score = _number(match[1]) if (match := _SCORE.fullmatch(row.figures[0])) else None
    row.remark = next((cell for cell in cells[at + 1 :] if _OF_AN_AWARD.search(cell) and "best" in cell.lower()), "")
    return row if row.printed_rank or row.score is not None else None


def _name(text: str) -> str:
    """Brackets say where the player is from. Databases join `George, Jr.` to a surname, and `Von_Knorring` within."""
    words = " ".join(re.sub(r"_|\([^()\"]*\)|\*+$", " ", text).split())
    return re.sub(rf"^(\S+)(, {SUFFIX}) (.+)", r"\1 \3\2", words)


def _name_cell(cells: list[str], roles: list[str], headed: int) -> int | None:
    """Under its heading, or else left of it by the cells that are missing."""
    before = (
        place for place, role in enumerate(roles[: min(headed + 1, len(cells))]) if role not in ("words", "other")
    )
    named = (place for place in before if _NAME.fullmatch(cells[place]) or cells[place] == "?")
    return next((place for place in named if place == headed or take_rank(Row(0), f"{cells[place]}\t").strip()), None)


def _number(text: str) -> float | None:
    return value_of(re.sub(r"^\.", "0.", text.replace(",", "") if "." in text else text))


def _cell(cells: list[str], place: int) -> str:
    return cells[place] if 0 <= place < len(cells) else ""


def _read_rank(row: Row, cell: str, may_be_a_score: bool) -> None:
    cell = _BESIDE_A_RANK.sub("", cell)
    if take_rank(row, f"{cell}\t").strip() or (may_be_a_score and row.rank is None):
        row.rank, row.printed_rank = None, "" if is_figure(cell) else cell[:12]
        row.unplaced = bool(row.printed_rank)


def _score_cell(cells: list[str], width: int, place: int, name: int, shift: int, ranked: bool) -> str:
    if place + shift < name:
        return _cell(cells, place + shift) if not shift or not ranked else ""
    unheaded = max(len(cells) - shift - width, 0) if cells[-1] else 0
    return _cell(cells, place + shift + unheaded)


def _follows(row: Row, rows: list[Row], adjacent: bool) -> bool:
    """A second first place opens another table. After a gap, only a rank shows that this one goes on."""
    if not rows:
        return True
    return not (row.rank == 1 and rows[-1].rank not in (1, None)) and (adjacent or bool(row.printed_rank))


def _join_wrapped(rows: list[Row], cells: list[str], lines: Sequence[str]) -> bool:
    """Joins the rest of a cell that was too long for its column, if it is an award's or plainly the name's."""
    rest, row = [cell for cell in cells if cell], rows[-1]
    if cells[0] or not row.name:
        return False
    for text in rest:
        is_open = " " not in row.name or re.search(rf" {PARTICLE}$", row.name)
        if _OF_AN_AWARD.search(text) or not _PART_OF_A_NAME.fullmatch(text):
            row.remark = f"{row.remark} {text}"
        elif is_open or not _may_be_another_cells(text, rows, lines):
            row.name = f"{row.name} {text}"
    return True


def _may_be_another_cells(text: str, rows: list[Row], lines: Sequence[str]) -> bool:
    """Whether the last row's award or residence is unfinished, or a row nearby has the words where residences stand."""
    nearby = [cells_of(lines[row.line - 1]) for row in rows[-_NEARBY:]]
    has_award = rows[-1].remark or len(nearby[-1]) > min(map(len, nearby))
    if has_award and not any(map(_END_OF_AN_AWARD.search, nearby[-1])):
        return True
    return any(cell.endswith(",") for cell in nearby[-1]) or any(text in cells[-1] for cells in nearby)


def _with_ties(rows: list[Row], ranked: bool) -> list[Row]:
    """A blank rank beside the score of the row above is a tie."""
    for above, row in zip(rows, rows[1:] if ranked else [], strict=False):
        if row.printed_rank in ("", "=") and row.score == above.score:
            row.rank, row.unplaced = above.rank, above.unplaced
    return rows
