"""The zines that the archive knows, from their own issues or from the games that name them."""

from dragonsteeth.queries.search import matches, title_key
from dragonsteeth.warehouse.connection import Connection, Row, rows

# Sources differ in how they capitalise a title.
_CATALOG = """
    WITH reported AS (
        SELECT zine, game_id FROM games
        UNION SELECT zine, game_id FROM timeline
        UNION SELECT zine, game_id FROM game_sources JOIN (FROM documents WHERE zine IS NOT NULL) USING (source)
    ),
    played AS (
        SELECT lower(zine) AS folded, mode(zine ORDER BY zine) AS zine, count(DISTINCT game_id) AS games
        FROM reported WHERE zine IS NOT NULL GROUP BY folded
    ),
    held AS (
        SELECT lower(zine) AS folded, mode(zine ORDER BY zine) AS zine,
            count(*) AS issues, arg_min(issued, issued_on) AS first_issue, arg_max(issued, issued_on) AS last_issue,
            min(aliases) AS aliases, min(subzine_of) AS subzine_of
        FROM issues JOIN zines USING (zine) GROUP BY folded
    ),
    quoted AS (
        SELECT lower(zine) AS folded, min(zine) AS zine FROM (
            SELECT zine FROM published_ratings UNION SELECT zine FROM published_country_ratings
            UNION SELECT zine FROM published_best_by_country UNION SELECT zine FROM published_polls
            UNION SELECT zine FROM published_standings
        ) GROUP BY folded
    )
    SELECT coalesce(held.zine, played.zine, quoted.zine) AS zine, coalesce(games, 0) AS games,
        issues, first_issue, last_issue, aliases, subzine_of
    FROM played FULL JOIN held USING (folded) FULL JOIN quoted USING (folded)
"""
_ISSUES = """
    WITH reported AS (
        SELECT zine, issue, game_id FROM timeline UNION SELECT zine, issue, game_id FROM games WHERE zine = $zine
        UNION SELECT zine, issue, game_id FROM game_sources JOIN (FROM issues WHERE zine = $zine) USING (source)
            WHERE source IN (SELECT source FROM issues GROUP BY source HAVING count(*) = 1)
    )
    SELECT issue, issued, source, list(game_id ORDER BY game_id) FILTER (game_id IS NOT NULL) AS games
    FROM issues LEFT JOIN reported USING (zine, issue) WHERE zine = $zine
    GROUP BY issue, issued, issue_order, source ORDER BY issue_order DESC LIMIT $limit
"""


def zines(connection: Connection, words: str = "") -> list[Row]:
    found = matches(
        connection,
        f"SELECT zine AS key, zine AS label, concat_ws(' ', zine, aliases) AS names FROM ({_CATALOG})",
        words,
    )
    query = f"SELECT known.*, slips FROM ({_CATALOG}) known JOIN {found} ON key = zine"
    return rows(connection, f"{query} ORDER BY slips, games DESC, lower(zine)")


def zine_called(connection: Connection, title: str) -> Row | None:
    query = f"FROM ({_CATALOG}) WHERE {title_key('zine')} = {title_key('$title')} ORDER BY zine <> $title, zine"
    return next(iter(rows(connection, query, title=title)), None)


def issues(connection: Connection, zine: str, limit: int | None = None) -> list[Row]:
    return rows(connection, _ISSUES, zine=zine, limit=limit)
