"""A run of rows as a rating list, a poll result or standings, if it is one."""

import re
from itertools import pairwise

from dragonsteeth.readers.printed.names import is_name
from dragonsteeth.readers.printed.order import check_order
from dragonsteeth.readers.printed.polls import trim_entries
from dragonsteeth.readers.printed.ranks import settle_ranks
from dragonsteeth.readers.printed.table import PrintedTable, Row
from dragonsteeth.readers.printed.totals import check_round_totals
from dragonsteeth.readers.printed.values import read_values

_FEWEST_ROWS = 3
_SURNAME = re.compile(r"[A-Z][\w'-]+")


def read_list(table: PrintedTable, columns: list[str], under_results: bool) -> bool:
    """Settles the table's rows, or says that they are no table. `under_results`: a caption calls them results."""
    rows = table.rows
    if len(rows) < (1 if table.kind == "best_by_country" else _FEWEST_ROWS):
        return False
    if not (trim_entries(rows, table.category or "") if table.kind == "polls" else _are_people(rows)):
        return False
    read_values(table, columns)
    scored = 2 * sum(row.score is not None for row in rows) > len(rows)
    if not _are_in_order(rows, scored) or not (scored or table.kind == "polls" or under_results):
        return False
    check_order(table, mend=True)
    settle_ranks(table)
    check_round_totals(table)
    report_losses(table, scored)
    return True


def report_losses(table: PrintedTable, scored: bool) -> None:
    """A warning for each row that lacks what most rows have, and one note on the repairs."""
    usual = {column for column in table.rows[0].counts if _most_have(table.rows, column)}
    doubted = {line for _, line, _ in table.doubts}
    for row in table.rows:
        lost = [column for column in sorted(usual) if row.counts.get(column) is None]
        lost += (
            ["score"]
            if (scored or (row.figures and not row.counts)) and row.score is None and row.line not in doubted
            else []
        )
        lost += ["name"] if not row.name and table.kind != "country_ratings" else []
        if lost:
            table.doubt(row.line, f"{row.name or row.power or f'place {row.rank}'} has no legible {', '.join(lost)}.")
    if repaired := [row.line for row in table.rows if row.repairs]:
        message = f"{len(repaired)} of {len(table.rows)} rows needed repair, as their `repair` column records."
        table.doubt(repaired[0], f"{message} Misspelt names are never repaired.", "note")


def _most_have(rows: list[Row], column: str) -> bool:
    return 2 * sum(row.counts.get(column) is not None for row in rows) > len(rows)


def _are_people(rows: list[Row]) -> bool:
    """Full names, or surnames with figures. The odd row of prose among them loses its text."""
    people = [row for row in rows if row.name and (is_name(row.name) or (row.figures and _SURNAME.fullmatch(row.name)))]
    for row in rows:
        if row.name and len(row.name.split()) > 6:
            row.name = None
    return 3 * len(people) >= 2 * len(rows)


def _are_in_order(rows: list[Row], scored: bool) -> bool:
    """Most ranks rise or, where none is printed, most scores fall."""
    ranks = [float(row.rank) for row in rows if row.rank]
    if len(ranks) < min(2, len(rows)):
        ranks = [-row.score for row in rows if row.score is not None] if scored else []
    steps = list(pairwise(ranks))
    return bool(ranks) and 3 * sum(first <= second for first, second in steps) >= 2 * len(steps)
