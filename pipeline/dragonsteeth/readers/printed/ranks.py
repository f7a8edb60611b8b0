"""Ranks settled by the order of the rows."""

from itertools import pairwise

from dragonsteeth.findings import cause
from dragonsteeth.readers.printed.runs import is_bare_name
from dragonsteeth.readers.printed.table import PrintedTable, Row


def settle_ranks(table: PrintedTable) -> None:
    """Between two sound ranks with as many rows as places, each row's place is certain, whatever was printed."""
    rows = [row for row in table.rows if not row.unplaced]
    anchors = [(-1, 0), *_sound_ranks(rows)]
    for (start, first), (end, last) in pairwise(anchors):
        if last - first == end - start:
            _count_off(table, rows, range(start + 1, end), first - start)
        else:
            _keep_those_in_order(table, rows[start + 1 : end], first, last)
            if last - first > end - start:
                table.doubt(rows[end].line, cause("printed-rows-missing", rank=last))
    start, first = anchors[-1]
    _settle_end(table, rows, start, first)


def mend_lone_ranks(table: PrintedTable) -> None:
    """A rank that ties with no other, and leaves a gap before the next, was misread: 24, 24, 25, 27."""
    rows = table.rows
    for rank, (above, row, below) in enumerate(zip(rows, rows[1:], rows[2:], strict=False), 2):
        if row.rank and below.rank == rank + 1 and row.rank not in (rank, above.rank, below.rank):
            row.rank = rank
            row.repair("rank", row.printed_rank, rank, "the order of the rows")


def _sound_ranks(rows: list[Row]) -> list[tuple[int, int]]:
    """The index and rank of each row whose rank is in step with the last sound one or with the next two printed."""
    printed = [(place, row.rank) for place, row in enumerate(rows) if row.rank and not _printed_as_tie(rows, place)]
    offsets = [rank - place for place, rank in printed]
    sound: list[tuple[int, int]] = []
    offset, last = 1, 0
    for n, (place, rank) in enumerate(printed):
        onward = offsets[n + 1 : n + 4]
        if offsets[n] == offset or (rank > last and offsets[n] in onward and offset not in onward):
            sound.append((place, rank))
            offset, last = offsets[n], rank
    return sound


def _printed_as_tie(rows: list[Row], place: int) -> bool:
    row, above = rows[place], rows[place - 1]
    return place > 0 and row.rank == above.rank and (row.score == above.score or "=" in row.printed_rank)


def _count_off(table: PrintedTable, rows: list[Row], places: range, offset: int) -> None:
    for place in places:
        row, above = rows[place], rows[place - 1]
        if row.rank and (row.rank == place + offset or _printed_as_tie(rows, place)):
            continue
        level = row.score is not None and row.score == above.score
        tied = place > 0 and (level or row.printed_rank == "=")
        row.rank = above.rank if tied else place + offset
        if not (tied and (is_bare_name(row) or row.printed_rank == "=")):
            row.repair("rank", row.printed_rank, row.rank, "the order of the rows")
        if not tied and row.score is None and not row.printed_rank:
            table.doubt(row.line, cause("printed-rank-assumed", who=row.name, rank=row.rank))


def _keep_those_in_order(table: PrintedTable, rows: list[Row], first: int, last: int) -> None:
    for row in rows:
        if row.rank is None or not first <= row.rank <= last:
            row.rank = None
            row.repair("rank", row.printed_rank, None, f"more than one place from {first} to {last} fits")
            table.doubt(row.line, cause("printed-rank-lost", who=row.name or "a row"))
        first = row.rank or first


def _settle_end(table: PrintedTable, rows: list[Row], start: int, first: int) -> None:
    """After the last sound rank nothing shows whether a row was lost, so counting on needs a warning."""
    rest = rows[start + 1 :]
    ranks = [first, *(row.rank or 0 for row in rest)]
    if all(later and 0 <= later - earlier <= 1 for earlier, later in pairwise(ranks)):
        return
    _count_off(table, rows, range(start + 1, len(rows)), first - start)
    if counted := [row for row in rest if any(repair.startswith("rank") for repair in row.repairs)]:
        table.doubt(
            counted[0].line, cause("printed-ranks-counted", rank=counted[0].rank), "warning" if first else "note"
        )
