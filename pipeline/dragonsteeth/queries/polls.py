"""Poll results, counted from ballots or as zines printed them."""

from dragonsteeth.warehouse.reading import Connection, Row, rows

_RESULTS = """
    SELECT poll, year, category, rank, entry, score, votes, eligibility, mean, matrix_points,
        ballots, method, settings, origin = 'printed' AS printed, source, line
    FROM poll_results WHERE poll = coalesce($poll, poll)
    ORDER BY poll, year, category, printed, source, rank NULLS LAST, eligibility DESC, score DESC, entry
"""
_PREFERENCES = """
    SELECT poll, year, category, source, rank, entry, opponent, preferred, opposed, level, pairs.points
    FROM poll_preferences AS pairs JOIN counted_polls USING (poll, year, category, source, entry)
    WHERE poll = coalesce($poll, poll) ORDER BY poll, year, category, rank, entry, opponent
"""


def polls(connection: Connection) -> list[str]:
    """The latest first."""
    query = "SELECT poll FROM poll_results GROUP BY poll ORDER BY count(score) = 0, max(year) DESC, count(*) DESC, poll"
    return [row["poll"] for row in rows(connection, query)]


def results(connection: Connection, poll: str | None = None) -> list[Row]:
    return rows(connection, _RESULTS, poll=poll)


def preferences(connection: Connection, poll: str | None = None) -> list[Row]:
    return rows(connection, _PREFERENCES, poll=poll)


def placings(connection: Connection, entry: str) -> list[Row]:
    query = "FROM poll_results WHERE lower(entry) = lower($entry) AND rank NOTNULL ORDER BY year DESC, poll, category"
    return rows(connection, query, entry=entry)
