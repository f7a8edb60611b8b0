"""Poll results, counted from ballots or as zines printed them."""

from dragonsteeth.queries.search import matches, title_key
from dragonsteeth.warehouse.connection import Connection, Row, rows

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


def placings(connection: Connection, names: list[str]) -> list[Row]:
    """Every result of the zine or person who goes by these names, the latest first."""
    query = f"""SELECT *, count(rank) OVER (PARTITION BY poll, year, category, origin, source) AS entries
                FROM poll_results
                QUALIFY {title_key("entry")} IN (SELECT {title_key("name")} FROM unnest($names) AS _(name))
                ORDER BY year DESC, poll, category, origin"""
    return rows(connection, query, names=names)


def entries(connection: Connection, words: str) -> list[Row]:
    """The zines and people of any poll that fit the words."""
    among = "SELECT DISTINCT entry AS key, entry AS label, entry AS names FROM poll_results"
    query = f"""SELECT entry, count(*) AS results, min(rank) AS best_place, max(year) AS last_year, slips
                FROM poll_results JOIN {matches(connection, among, words)} ON key = entry
                GROUP BY entry, slips ORDER BY slips, results DESC, entry"""
    return rows(connection, query)
