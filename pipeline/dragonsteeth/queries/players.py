"""Finding players, and their careers."""

from typing import TYPE_CHECKING

from dragonsteeth.queries.search import PLAYERS, matches
from dragonsteeth.warehouse.reading import Connection, Row, rows

if TYPE_CHECKING:
    import polars as pl

_SEAT = """
    SELECT game_id, person_id, power, first(role ORDER BY seq) AS role, arg_max_null(exit_reason, seq) AS exit_reason,
        arg_max_null(left_season, seq) AS left_season
    FROM tenures WHERE role <> 'never played' AND person_id = $person GROUP BY game_id, person_id, power
"""
_FINISH = "name, ended, variant, ending, draw_size, result, final_centers, eliminated_year"

# The all-time score after each dated game. Undated games always count, so they come first.
_HISTORY = """
    WITH so_far AS (
        SELECT game_id, ended_on, ended, sum(points) OVER career AS total, count(*) OVER career AS played
        FROM game_points JOIN games USING (game_id)
        WHERE person_id = $person AND list_medium(medium) = $medium
        WINDOW career AS (ORDER BY ended_on NULLS FIRST)
        QUALIFY count(*) OVER career >= setting('minimum_games')::INTEGER
    )
    SELECT game_id, ended_on, ended, dragonsteeth_score(total, played) AS score
    FROM so_far WHERE ended_on <= (SELECT as_of FROM build) ORDER BY ended_on, game_id
"""


def everyone(connection: Connection) -> "pl.DataFrame":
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


def ratings(connection: Connection, person_id: str) -> list[Row]:
    query = "SELECT *, printed(score) AS printed FROM player_ratings WHERE person_id = $id ORDER BY medium DESC, list"
    return rows(connection, query, id=person_id)


def statement(connection: Connection, person_id: str) -> list[Row]:
    """The earliest line first, each with how the power and the person ended."""
    query = f"""SELECT line.*, role, exit_reason, left_season, {_FINISH}
                FROM (FROM statements WHERE person_id = $person) line JOIN games USING (game_id)
                LEFT JOIN ({_SEAT}) USING (game_id, power) LEFT JOIN positions USING (game_id, power)
                ORDER BY line.ended_on NULLS FIRST, game_id, power"""
    return rows(connection, query, person=person_id)


def seats_against(connection: Connection, person_id: str, opponent_id: str) -> list[Row]:
    """One row per power that the person played in a game with the opponent, the latest first."""
    query = f"""SELECT seat.*, ended_on, {_FINISH}
                FROM ({_SEAT}) seat JOIN games USING (game_id) LEFT JOIN positions USING (game_id, power)
                WHERE game_id IN (SELECT game_id FROM tenures WHERE person_id = $opponent AND role <> 'never played')
                ORDER BY ended_on DESC NULLS LAST, game_id, power"""
    return rows(connection, query, person=person_id, opponent=opponent_id)


def listed_before(connection: Connection, person_id: str, medium: str, which: str) -> int:
    """How many lines of the list come before the person's. A tie may put it far below their rank."""
    query = """SELECT person_id, row_number() OVER (ORDER BY rank, player, person_id) - 1 AS before FROM player_ratings
               WHERE medium = $medium AND list = $list QUALIFY person_id = $person"""
    return int(rows(connection, query, person=person_id, medium=medium, list=which)[0]["before"])


def history(connection: Connection, person_id: str, medium: str) -> list[Row]:
    return rows(connection, _HISTORY, person=person_id, medium=medium)


def career_history(connection: Connection, person_id: str, medium: str) -> list[Row]:
    query = """SELECT system, game_id, h.ended_on, ended, rating_after AS score
               FROM career_history h JOIN games USING (game_id)
               WHERE person_id = $person AND h.medium = $medium
                   AND h.ended_on <= (SELECT careers_as_of FROM media WHERE medium = $medium)
               ORDER BY system, game_number"""
    return rows(connection, query, person=person_id, medium=medium)


def record_by_power(connection: Connection, person_id: str, medium: str) -> list[Row]:
    query = """SELECT power, count(*) AS games, count(*) FILTER (credited = 'won') AS wins,
                   count(*) FILTER (credited = 'draw') AS draws, sum(points) AS points, avg(points) AS mean
               FROM game_points JOIN games USING (game_id)
               WHERE person_id = $person AND list_medium(medium) = $medium GROUP BY power ORDER BY power"""
    return rows(connection, query, person=person_id, medium=medium)


def opponents(connection: Connection, person_id: str) -> list[Row]:
    """Everyone who shared a game with the person, the most often first."""
    query = f"""SELECT person_id, people.player, count(DISTINCT game_id) AS games
                FROM tenures SEMI JOIN ({_SEAT}) USING (game_id) JOIN people USING (person_id)
                WHERE person_id <> $person AND role <> 'never played'
                GROUP BY person_id, people.player ORDER BY games DESC, lower(people.player), person_id"""
    return rows(connection, query, person=person_id)
