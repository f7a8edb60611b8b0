"""How far settling an item could move the list. These are estimates, which only put the queue in order."""

from collections.abc import Sequence

from dragonsteeth.warehouse.connection import Connection, rows

_CAREERS = """
    SELECT person_id, list_medium(medium) AS medium, count(*) AS games, sum(points) AS points
    FROM game_points JOIN games USING (game_id) GROUP BY 1, 2
"""
_SCORE = "CASE WHEN {1} > 1 THEN dragonsteeth_score({0}, ({1})) ELSE 0 END".format  # one game lists nobody
# A game that is not rated has no points yet, so they are guessed from each starter's result.
_OF_GAMES = f"""
    WITH seats AS (
        SELECT game_id, person_id, list_medium(medium) AS medium, CASE WHEN rated THEN -1 ELSE 1 END AS step,
            CASE WHEN exit_reason IS NOT NULL OR result = 'out' THEN -5
                WHEN result = 'won' THEN 52
                ELSE coalesce(final_centers, 5) + CASE WHEN result = 'draw' THEN 34 / draw_size ELSE 0 END
            END::DOUBLE AS guess
        FROM games JOIN tenures USING (game_id) JOIN positions USING (game_id, power)
        WHERE game_id IN (SELECT unnest($games)) AND role = 'starter' AND (rated OR failed_rule = 'complete')
            AND ending <> 'running'
    ),
    careers AS (
        SELECT game_id, step, guess, coalesce(games, 0) AS games, coalesce(points, 0) AS points
        FROM seats LEFT JOIN ({_CAREERS}) USING (person_id, medium)
    )
    SELECT game_id, sum(abs({_SCORE("points + step * guess", "games + step")} - {_SCORE("points", "games")})) AS stake
    FROM careers GROUP BY game_id
"""
_OF_MERGES = f"""
    WITH careers AS ({_CAREERS}),
    pairs AS (
        SELECT person, other, a.games + b.games AS games, a.points + b.points AS points,
            greatest({{'games': a.games, 'points': a.points}}, {{'games': b.games, 'points': b.points}}) AS longer
        FROM (SELECT unnest($people) AS person, unnest($others) AS other)
        JOIN careers a ON a.person_id = person JOIN careers b ON b.person_id = other AND b.medium = a.medium
    )
    SELECT person, other, sum(abs({_SCORE("points", "games")} - {_SCORE("longer.points", "longer.games")})) AS stake
    FROM pairs GROUP BY person, other
"""


def stakes_of_games(warehouse: Connection, game_ids: list[str]) -> dict[str, float]:
    """For each game, how much its starters' scores differ with it and without it."""
    return {row["game_id"]: row["stake"] for row in rows(warehouse, _OF_GAMES, games=game_ids)} if game_ids else {}


def stakes_of_merges(
    warehouse: Connection, people: Sequence[str], others: Sequence[str]
) -> dict[tuple[str, str], float]:
    """For each person and the other beside them, how much the score of the one with more games would change."""
    found = rows(warehouse, _OF_MERGES, people=list(people), others=list(others))
    return {(row["person"], row["other"]): row["stake"] for row in found}
