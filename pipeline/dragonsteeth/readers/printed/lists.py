"""A run of rows as a rating list, a poll result or standings, if it is one, and which figure is which."""

import re
from collections import Counter
from itertools import pairwise

from dragonsteeth.findings import cause
from dragonsteeth.hobby.glyphs import AS_DIGITS
from dragonsteeth.readers.printed.checks import check_order, check_round_totals
from dragonsteeth.readers.printed.figures import is_decimal, is_figure, read_count, read_score
from dragonsteeth.readers.printed.header import figure_columns
from dragonsteeth.readers.printed.names import is_name
from dragonsteeth.readers.printed.polls import trim_entries
from dragonsteeth.readers.printed.ranks import settle_ranks
from dragonsteeth.readers.printed.runs import WINS_MARK, is_bare_name, prints_wins
from dragonsteeth.readers.printed.table import COUNTS, PrintedTable, Row, mostly

_FEWEST_ROWS = 3
_SURNAME = re.compile(r"[A-Z][\w'-]+")
_WINS = re.compile(r"\((\w{1,2}) ?(\w)\)")
_VOTES = re.compile(r"(\d{1,5}) vote", re.I)


def read_list(table: PrintedTable, roles: list[str], under_results: bool) -> bool:
    """Settles the table's rows, or says that they are no table. `under_results`: a caption calls them results."""
    rows = table.rows
    if len(rows) < (1 if table.kind == "best_by_country" else _FEWEST_ROWS):
        return False
    if not (trim_entries(rows, table.category or "") if table.kind == "polls" else _are_people(rows)):
        return False
    _read_values(table, figure_columns(roles))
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
    people = list(filter(_is_person, rows))
    for row in rows:
        if row.name and len(row.name.split()) > 6:
            row.name = None
    return 3 * len(people) >= 2 * len(rows)


def _is_person(row: Row) -> bool:
    """A comma may part a surname from a forename, or a name from a country."""
    name = row.name or ""
    return is_name(name) or is_name(name.partition(", ")[0]) or bool(row.figures and _SURNAME.fullmatch(name))


def _are_in_order(rows: list[Row], scored: bool) -> bool:
    """Most ranks rise or, where none is printed, most scores fall."""
    ranks = [float(row.rank) for row in rows if row.rank]
    if len(ranks) < min(2, len(rows)):
        ranks = [-row.score for row in rows if row.score is not None] if scored else []
    steps = list(pairwise(ranks))
    return bool(ranks) and 3 * sum(first <= second for first, second in steps) >= 2 * len(steps)


def _read_values(table: PrintedTable, columns: list[str]) -> None:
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
