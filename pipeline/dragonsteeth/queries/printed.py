"""The tables that zines printed."""

from dragonsteeth.queries.search import with_namesakes
from dragonsteeth.warehouse.connection import Connection, Row, rows

# For each kind of table, the column that names one, and the columns of its rows.
KINDS = {
    "ratings": ("list", ["rank", "player", "score", "games", "wins"]),
    "country_ratings": (
        "list",
        ["rank", "power", "score", "games", "wins", "draws", *(f"draws_{size}" for size in range(2, 8))],
    ),
    "best_by_country": ("list", ["power", "rank", "player", "score", "games", "wins"]),
    "polls": ("poll", ["category", "rank", "entry", "score", "votes"]),
    "standings": ("tournament", ["rank", "player", "score"]),
}


def printed_catalog(connection: Connection) -> list[Row]:
    """One row per printed table, numbered from the oldest."""
    parts = " UNION ALL ".join(
        f"""SELECT "{title}" AS title, '{kind}' AS kind, year, zine, issue, count(*) AS "rows"
            FROM published_{kind} GROUP BY ALL"""
        for kind, (title, _) in KINDS.items()
    )
    tables = rows(connection, f"SELECT * FROM ({parts}) ORDER BY year, title, kind, zine, issue")
    return [{"number": number, **table} for number, table in enumerate(tables, 1)]


def printed_rows(connection: Connection, table: Row) -> list[Row]:
    """The rows of one table of the catalog, in their order."""
    title, columns = KINDS[table["kind"]]
    order = ", ".join(columns[: columns.index("rank") + 1])
    query = f"""SELECT * FROM published_{table["kind"]}
                WHERE "{title}" = $title AND year IS NOT DISTINCT FROM $year
                  AND zine IS NOT DISTINCT FROM $zine AND issue IS NOT DISTINCT FROM $issue
                ORDER BY {order}, source, line"""
    facts = {fact: table[fact] for fact in ("title", "year", "zine", "issue")}
    return with_namesakes(connection, rows(connection, query, **facts))
