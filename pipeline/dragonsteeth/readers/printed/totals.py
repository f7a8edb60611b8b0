"""Printed totals as checks. A lost figure is filled in from them; a legible one is never changed."""

from dragonsteeth.findings import cause
from dragonsteeth.readers.printed.figures import value_of
from dragonsteeth.readers.printed.table import DRAWS_BY_SIZE, PrintedTable, Row

_ROUNDING = 0.011  # of each figure printed to two places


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
