"""How far settling an item could move the list. These are estimates, which only put the queue in order."""

from collections import defaultdict

from dragonsteeth.warehouse.reading import Connection, rows

Career = tuple[int, float]  # rated games, and their points
Careers = dict[str, dict[str, Career]]  # by person, then medium

_CAREERS = """
    SELECT person_id, list_medium(medium) AS medium, count(*) AS games, sum(points) AS points
    FROM game_points JOIN games USING (game_id) GROUP BY 1, 2
"""
# A game that is not rated has no points yet, so they are guessed from each starter's result.
_SEATS = """
    SELECT game_id, person_id, list_medium(medium) AS medium, rated,
        CASE WHEN exit_reason IS NOT NULL OR result = 'out' THEN -5
            WHEN result = 'won' THEN 52
            ELSE coalesce(final_centers, 5) + CASE WHEN result = 'draw' THEN 34 / draw_size ELSE 0 END
        END::DOUBLE AS points
    FROM games JOIN tenures USING (game_id) JOIN positions USING (game_id, power)
    WHERE game_id IN (SELECT unnest($games)) AND role = 'starter' AND (rated OR failed_rule = 'complete')
        AND ending <> 'running'
    ORDER BY ALL
"""
_NO_GAMES = (0, 0.0)


def read_careers(warehouse: Connection) -> Careers:
    careers: Careers = defaultdict(dict)
    for row in rows(warehouse, _CAREERS):
        careers[row["person_id"]][row["medium"]] = (row["games"], row["points"])
    return careers


def stakes_of_games(warehouse: Connection, careers: Careers, game_ids: list[str]) -> dict[str, float]:
    """For each game, how much its starters' scores differ with it and without it."""
    stakes: dict[str, float] = defaultdict(float)
    for seat in rows(warehouse, _SEATS, games=game_ids) if game_ids else []:
        games, points = careers[seat["person_id"]].get(seat["medium"], _NO_GAMES)
        sign = -1 if seat["rated"] else 1
        stakes[seat["game_id"]] += abs(_score(games + sign, points + sign * seat["points"]) - _score(games, points))
    return stakes


def stake_of_merge(careers: Careers, person: str, other: str) -> float:
    """How much the score of the one with more games would change."""
    shared = careers[person].keys() & careers[other].keys()
    both = (sorted((careers[person][medium], careers[other][medium])) for medium in sorted(shared))
    return sum(abs(_score(few[0] + many[0], few[1] + many[1]) - _score(*many)) for few, many in both)


def _score(games: int, points: float) -> float:
    return points / games * (1 - 0.7**games) if games > 1 else 0
