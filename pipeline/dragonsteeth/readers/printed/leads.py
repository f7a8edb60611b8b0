"""Lists that have the shape of a table, but not the evidence. They are leads, and reach no public table."""

from dragonsteeth.hobby.powers import FIRST_YEAR
from dragonsteeth.readers.printed.table import PrintedTable, mostly
from dragonsteeth.readers.zines.issue import Issue
from dragonsteeth.readers.zines.lines import Kind

_YEARS = range(FIRST_YEAR, 2100)


def why_doubtful(table: PrintedTable, issue: Issue) -> str | None:
    rows = table.rows
    if mostly(issue.kinds[row.line - 1] is Kind.PRESS for row in rows):
        return "it stands in a game's press"
    if not (table.title or issue.zine or table.continues or table.is_scored):
        return "no heading names it"
    if table.kind == "country_ratings":
        return None if mostly(row.score is not None or row.counts for row in rows) else "its columns are not understood"
    return None if table.kind == "best_by_country" else _flaw_in_list(table)


def _flaw_in_list(table: PrintedTable) -> str | None:
    rows, ranks = table.rows, [row.rank for row in table.rows if row.rank]
    names = [row.name for row in rows if row.name]
    if len(set(names)) * 4 <= len(names) * 3:
        return "its names repeat"
    if table.kind == "ratings" or table.continues:
        return None
    if mostly(row.score in _YEARS for row in rows if row.score is not None):
        return "its figures are years"
    if len(set(ranks)) < 2:
        return "it ranks nobody above another"
    return "it lacks its first place" if min(ranks) > 1 else None
