"""How the warehouse was made: its build and settings, what was read, and what was doubted or decided."""

from dragonsteeth.warehouse.connection import Connection, Row, rows

_SIZE = """
    SELECT count(*) AS games, count(*) FILTER (rated) AS rated, count(*) FILTER (ending = 'running') AS running,
        min(year(ended_on)) AS first, max(year(ended_on)) AS last, (SELECT count(*) FROM people) AS people
    FROM games
"""
_QUALITY = """
    SELECT (SELECT count(*) FROM inputs) AS "files read", count(*) AS games, count(*) FILTER (rated) AS rated,
        (SELECT count(*) FROM repairs) AS "misprints repaired", (SELECT count(*) FROM findings) AS findings,
        (SELECT count(*) FROM corrections WHERE applied) AS corrections,
        (SELECT count(*) FROM rulings WHERE applied) AS rulings
    FROM games
"""
_UNRATED = """
    SELECT count(*) AS games, CASE
        WHEN failed_rule <> 'complete' THEN concat('rule ', failed_rule, ': ', lower(title[1]), title[2:])
        WHEN ending IN ('running', 'abandoned') THEN ending
        WHEN game_id IN (SELECT game_id FROM criteria WHERE rule = 'complete' AND ruled AND verdict = 'fail')
            THEN 'excluded by a ruling'
        WHEN game_id IN (SELECT game_id FROM findings WHERE code = 'orphan' AND severity = 'error')
            THEN 'orphaned, with unknown starters'
        WHEN missing IS NOT NULL THEN 'a fact that the points need is missing'
        ELSE 'held for review' END AS cause
    FROM games JOIN rules ON rule = failed_rule GROUP BY cause ORDER BY games DESC, cause
"""


def build(connection: Connection) -> Row:
    return rows(connection, "FROM build")[0]


def settings(connection: Connection) -> dict[str, str]:
    return {row["name"]: row["value"] for row in rows(connection, "FROM settings")}


def size(connection: Connection) -> Row:
    return rows(connection, _SIZE)[0]


def quality(connection: Connection) -> Row:
    return rows(connection, _QUALITY)[0]


def unrated(connection: Connection) -> list[Row]:
    """How many games are not rated, by cause."""
    return rows(connection, _UNRATED)


def documents_by_kind(connection: Connection) -> list[Row]:
    return rows(connection, "SELECT kind, count(*) AS documents FROM documents GROUP BY kind ORDER BY 2 DESC, kind")


def rules(connection: Connection) -> list[Row]:
    query = """SELECT rule, title, count(game_id) AS games_excluded FROM rules LEFT JOIN games ON failed_rule = rule
               GROUP BY rule, title, place ORDER BY place"""
    return rows(connection, query)


def findings(connection: Connection, severity: str | None = None, limit: int | None = None) -> list[Row]:
    """The gravest first."""
    query = """FROM findings WHERE severity = coalesce(lower($severity::VARCHAR), severity)
               ORDER BY list_position(['error', 'warning', 'note'], severity), source, line, message LIMIT $limit"""
    return rows(connection, query, severity=severity, limit=limit)


def decisions(connection: Connection) -> tuple[list[Row], list[Row]]:
    """The corrections and the rulings."""
    return rows(connection, "FROM corrections ORDER BY line"), rows(connection, "FROM rulings ORDER BY line")
