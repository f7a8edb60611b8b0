"""Finding players, and their careers."""

from dragonsteeth.warehouse.reading import Connection, Row, rows

_MATCHES = """list_bool_and([contains(lower(strip_accents(array_to_string(spellings || [player], ' '))), word)
                             FOR word IN string_split(lower(strip_accents($words)), ' ')])"""

_SEAT = """
    SELECT game_id, person_id, power, first(role ORDER BY seq) AS role, arg_max_null(exit_reason, seq) AS exit_reason,
        arg_max_null(left_season, seq) AS left_season
    FROM tenures WHERE role <> 'never played' AND person_id = $person GROUP BY game_id, person_id, power
"""
_FINISH = "name, variant, ending, draw_size, result, final_centers, eliminated_year"

# The all-time score after each dated game. Undated games always count, so they come first.
_HISTORY = """
    WITH so_far AS (
        SELECT game_id, ended_on, avg(points) OVER career AS mean, 1 - pow(0.7, count(*) OVER career) AS factor
        FROM game_points JOIN games USING (game_id)
        WHERE person_id = $person AND list_medium(medium) = $medium
        WINDOW career AS (ORDER BY ended_on NULLS FIRST)
        QUALIFY count(*) OVER career >= setting('minimum_games')::INTEGER
    )
    SELECT game_id, ended_on,
        mean * CASE WHEN setting('exact_factor')::BOOLEAN THEN factor ELSE round(factor, 2) END AS score
    FROM so_far WHERE ended_on <= (SELECT as_of FROM build) ORDER BY ended_on, game_id
"""


def players(connection: Connection, words: str, limit: int | None = None) -> list[Row]:
    """Those whose names hold all the words, the busiest first."""
    query = f"""
        WITH named AS (SELECT person_id, player FROM people WHERE $words = '' OR {_MATCHES}),
        rated AS (
            SELECT person_id, count(*) AS rated_games, count(*) FILTER (credited = 'won') AS wins,
                count(*) FILTER (credited = 'draw') AS draws
            FROM game_points SEMI JOIN named USING (person_id) GROUP BY person_id
        ),
        gm AS (SELECT gm_id AS person_id, count(*) AS games_run FROM games GROUP BY gm_id)
        SELECT person_id, player, coalesce(rated_games, 0) AS rated_games, wins, draws, games_run
        FROM named LEFT JOIN rated USING (person_id) LEFT JOIN gm USING (person_id)
        ORDER BY 3 DESC, lower(player), person_id LIMIT $limit"""
    return rows(connection, query, words=words, limit=limit)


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


def resembling(connection: Connection, words: str) -> list[Row]:
    """The few whose name or surname the words may be a slip for."""
    query = """SELECT person_id, player FROM people
               WHERE greatest(jaro_winkler_similarity(lower(player), lower($words)),
                              jaro_winkler_similarity(lower(split_part(player, ' ', -1)), lower($words))) > 0.88
               ORDER BY jaro_winkler_similarity(lower(player), lower($words)) DESC, person_id LIMIT 4"""
    return rows(connection, query, words=words.replace("-", " "))
