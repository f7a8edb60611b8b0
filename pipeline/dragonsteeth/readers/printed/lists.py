"""A run of rows as a rating list, a poll result or standings, if it is one."""

import re
from itertools import pairwise

from dragonsteeth.findings import cause
from dragonsteeth.readers.printed.header import figure_columns
from dragonsteeth.readers.printed.names import is_name
from dragonsteeth.readers.printed.order import check_order
from dragonsteeth.readers.printed.polls import trim_entries
from dragonsteeth.readers.printed.ranks import settle_ranks
from dragonsteeth.readers.printed.table import PrintedTable, Row, mostly
from dragonsteeth.readers.printed.totals import check_round_totals
from dragonsteeth.readers.printed.values import read_values

_FEWEST_ROWS = 3
_SURNAME = re.compile(r"[A-Z][\w'-]+")


def read_list(table: PrintedTable, roles: list[str], under_results: bool) -> bool:
    """Settles the table's rows, or says that they are no table. `under_results`: a caption calls them results."""
    rows = table.rows
    if len(rows) < (1 if table.kind == "best_by_country" else _FEWEST_ROWS):
        return False
    if not (trim_entries(rows, table.category or "") if table.kind == "polls" else _are_people(rows)):
        return False
    read_values(table, figure_columns(roles))
    if "forename" in roles[2:] and roles[roles.index("forename") - 1] in ("name", "surname"):
        _put_forenames_first(rows)
    scored = table.is_scored
    if not _are_in_order(rows, scored) or not (scored or table.kind == "polls" or under_results):
        return False
    check_order(table, mend=True)
    settle_ranks(table)
    check_round_totals(table)
    report_losses(table)
    return True


def _put_forenames_first(rows: list[Row]) -> None:
    for row in rows:
        row.name = row.name and re.sub(r"(.+) (\S+)$", r"\2 \1", row.name)


def report_losses(table: PrintedTable) -> None:
    """A warning for each row that lacks what most rows have, and one note on the repairs."""
    usual = [
        name for name in sorted(table.rows[0].counts) if mostly(r.counts.get(name) is not None for r in table.rows)
    ]
    doubted, scored = {line for _, line, _ in table.doubts}, table.is_scored
    for row in table.rows:
        if lost := _lost(row, usual, scored, row.line in doubted):
            who = row.name or row.power or f"place {row.rank}"
            table.doubt(row.line, cause("printed-illegible", who=who, lost=", ".join(lost)))
    if repaired := [row.line for row in table.rows if row.repairs]:
        table.doubt(repaired[0], cause("printed-repairs", count=len(repaired), rows=len(table.rows)), "note")


def _lost(row: Row, counts: list[str], scored: bool, doubted: bool) -> list[str]:
    lacks = {column: row.counts.get(column) is None for column in counts}
    lacks["score"] = (scored or bool(row.figures and not row.counts)) and row.score is None and not doubted
    lacks["name"] = not row.name and not row.power
    return [column for column in lacks if lacks[column]]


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
