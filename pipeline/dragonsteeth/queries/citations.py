"""What was read from a line of a source."""

from dragonsteeth.queries.printed import KINDS
from dragonsteeth.warehouse.connection import Connection, Row, rows

_CITING = [
    *("findings", "repairs", "tenures", "positions", "center_counts", "openings", "missed_moves", "excerpts"),
    *(f"published_{kind}" for kind in KINDS),
]


def report_at(connection: Connection, source: str, line: int) -> Row | None:
    """The game, and the `first` and `last` lines, of the shortest report that the line is in."""
    query = """SELECT game_id, line AS first, coalesce(last_line, line) AS last FROM game_sources
               WHERE source = $source AND $line BETWEEN first AND last ORDER BY last - first, game_id LIMIT 1"""
    return next(iter(rows(connection, query, source=source, line=line)), None)


def is_cited(connection: Connection, source: str, line: int) -> bool:
    query = " UNION ALL ".join(f"SELECT 1 FROM {name} WHERE source = $source AND line = $line" for name in _CITING)
    return bool(rows(connection, f"{query} LIMIT 1", source=source, line=line))


def page_of(connection: Connection, source: str, line: int | None) -> int | None:
    """None unless the source is a PDF or scan."""
    query = "SELECT page FROM pages WHERE source = $source AND $line BETWEEN first_line AND last_line"
    return next((int(row["page"]) for row in rows(connection, query, source=source, line=line)), None)


def document(connection: Connection, source: str) -> Row:
    """Empty where the source is not under `raw`."""
    return next(iter(rows(connection, "FROM documents WHERE source = $source", source=source)), {})


def findings_at(connection: Connection, source: str, line: int) -> list[Row]:
    return rows(connection, "FROM findings WHERE source = $source AND line = $line", source=source, line=line)


def repairs_in(connection: Connection, source: str, first: int, last: int) -> list[Row]:
    query = "FROM repairs WHERE source = $source AND line BETWEEN $first AND $last"
    return rows(connection, query, source=source, first=first, last=last)
