"""Where the doubts about a game arose: the whole reports around the lines in question, and their issues."""

from collections import defaultdict
from collections.abc import Sequence

from dragonsteeth.review.items import Citation, Item, without_overlaps
from dragonsteeth.warehouse.connection import Connection, Row, rows

_REPORTS = """
    SELECT game_id, source, line, last_line, any_value(zine) AS zine, any_value(issue) AS issue,
        any_value(issued) AS issued, count(DISTINCT issue) AS issues
    FROM game_sources LEFT JOIN documents USING (source) WHERE game_id IN (SELECT unnest($games))
    GROUP BY game_id, source, line, last_line ORDER BY last_line - line, source, line
"""
_LINES_AROUND = 3


def with_passages(warehouse: Connection, items: Sequence[Item]) -> list[Item]:
    """An item cites these first, and then whatever else it cited."""
    reports = defaultdict(list)
    game_ids = [item.game_id for item in items if item.game_id and item.marks]
    for report in rows(warehouse, _REPORTS, games=game_ids) if game_ids else []:
        reports[report["game_id"]].append(report)
    return [_cited(item, reports[item.game_id]) if item.game_id in reports else item for item in items]


def _cited(item: Item, reports: list[Row]) -> Item:
    around = [_around(mark, reports) for mark in item.marks]
    by_source = {report["source"]: report for report in reports if report["zine"] and report["issues"] == 1}
    issues = dict.fromkeys(_issue(by_source[mark.source]) for mark in item.marks if mark.source in by_source)
    arose = (f"It arose in {'; '.join(issues)}.",) if issues else ()
    return item._replace(citations=without_overlaps([*around, *item.citations]), background=(*arose, *item.background))


def _around(mark: Citation, reports: list[Row]) -> Citation:
    if not mark.first:
        return mark
    own = (row for row in reports if row["source"] == mark.source and row["line"] and row["last_line"])
    passages = (Citation(row["source"], row["line"], row["last_line"]) for row in own if row["line"] <= mark.first)
    nearby = Citation(mark.source, max(mark.first - _LINES_AROUND, 1), mark.first + _LINES_AROUND)
    return next((passage for passage in passages if (passage.last or 0) >= mark.first), nearby)


def _issue(report: Row) -> str:
    return f"{report['zine']} {report['issue']}" + (f" ({report['issued']})" if report["issued"] else "")
