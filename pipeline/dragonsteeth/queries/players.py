"""The people of the archive."""

lazy import polars as pl

from dragonsteeth.queries.search import PLAYERS, matches
from dragonsteeth.warehouse.connection import Connection, Row, rows


def everyone(connection: Connection) -> pl.DataFrame:
    people: pl.DataFrame = connection.sql("FROM people").pl()
    return people


def players(connection: Connection, words: str, limit: int | None = None) -> list[Row]:
    """The best matches and the busiest first."""
    query = f"""
        WITH named AS (SELECT key AS person_id, label AS player, slips FROM {matches(connection, PLAYERS, words)}),
        rated AS (
            SELECT person_id, count(*) AS rated_games, count(*) FILTER (credited = 'won') AS wins,
                count(*) FILTER (credited = 'draw') AS draws
            FROM game_points SEMI JOIN named USING (person_id) GROUP BY person_id
        ),
        gm AS (SELECT gm_id AS person_id, count(*) AS games_run FROM games GROUP BY gm_id)
        SELECT person_id, player, coalesce(rated_games, 0) AS rated_games, wins, draws, games_run, slips
        FROM named LEFT JOIN rated USING (person_id) LEFT JOIN gm USING (person_id)
        ORDER BY slips, 3 DESC, lower(player), person_id LIMIT $limit"""
    return rows(connection, query, limit=limit)


def person(connection: Connection, person_id: str) -> Row:
    return rows(connection, "FROM people WHERE person_id = $person", person=person_id)[0]


def seats(connection: Connection, person_id: str) -> list[Row]:
    """The game and power of each, with `GM` for the power in a game that they ran."""
    query = """SELECT game_id, power::VARCHAR AS power FROM tenures WHERE person_id = $person
               UNION SELECT game_id, 'GM' FROM games WHERE gm_id = $person"""
    return rows(connection, query, person=person_id)
