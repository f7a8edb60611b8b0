"""The names that the warehouse shows, wherever they stand."""

from dragonsteeth.warehouse.connection import Connection, rows

_OUTSIDE_GAMES = """
    SELECT player AS name FROM published_ratings UNION SELECT player FROM published_standings
    UNION SELECT player FROM published_best_by_country UNION SELECT entry FROM published_polls
    UNION SELECT entry FROM counted_polls
"""
_TITLES = "SELECT unnest([name, zine, tournament, citation]) AS name FROM games UNION SELECT file FROM inputs"


def bearers(connection: Connection) -> list[tuple[str, str | None]]:
    """Each name with its person's id. Those in printed tables and polls have none."""
    query = f"""SELECT unnest(spellings) AS name, person_id FROM people
                UNION ALL SELECT name, NULL FROM ({_OUTSIDE_GAMES}) ORDER BY ALL"""
    return [(row["name"], row["person_id"]) for row in rows(connection, query) if row["name"]]


def titles(connection: Connection) -> list[str]:
    """Of games, zines, tournaments and files, any of which may be named after somebody."""
    return [row["name"] for row in rows(connection, _TITLES) if row["name"]]


def of_people(connection: Connection, ids: list[str]) -> dict[str, str]:
    query = "SELECT person_id, player FROM people WHERE person_id IN $ids ORDER BY person_id"
    return {row["person_id"]: row["player"] for row in rows(connection, query, ids=ids)}
