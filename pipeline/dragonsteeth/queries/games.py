"""Lists of games."""

from typing import NamedTuple

from dragonsteeth.queries.search import GAMES, matches
from dragonsteeth.warehouse.connection import Connection, Row, rows

STATES = {
    "rated": "rated",
    "not rated": "NOT rated AND ending <> 'running'",
    "finished": "ending NOT IN ('running', 'abandoned')",
    "running": "ending = 'running'",
    "solo": "ending IN ('solo', 'concession')",
    "draw": "ending = 'draw'",
    "abandoned": "ending = 'abandoned'",
}

# One row per power that won or drew one of the games, with its last player.
_VICTORS = """
    SELECT game_id, power, arg_max_null(player, seq) AS player, arg_max_null(person_id, seq) AS person_id
    FROM (SELECT game_id, power FROM positions WHERE game_id IN $games AND result IN ('won', 'draw'))
    LEFT JOIN (FROM tenures WHERE game_id IN $games) USING (game_id, power)
    GROUP BY game_id, power ORDER BY game_id, power
"""


class Wanted(NamedTuple):
    """None takes any."""

    words: str | None = None
    state: str | None = None
    medium: str | None = None
    variant: str | None = None
    zine: str | None = None
    gm_id: str | None = None
    tournament: str | None = None
    year: int | None = None
    failed_rule: str | None = None


def games(connection: Connection, wanted: Wanted, limit: int | None = None) -> list[Row]:
    """The best matches and the latest first, each with the `victors` who won or drew it."""
    chosen, values = _chosen(connection, wanted)
    query = f"""SELECT game_id, name, variant, medium, zine, gm, gm_id, tournament, round, board, ending, draw_size,
                    final_year, ended, rated, unrated_because, source, line, slips
                FROM {chosen} ORDER BY slips, ended_on DESC NULLS LAST, game_id LIMIT $limit"""
    found: dict[str, Row] = {
        row["game_id"]: row | {"victors": []} for row in rows(connection, query, limit=limit, **values)
    }
    for victor in rows(connection, _VICTORS, games=list(found)) if found else []:
        found[victor.pop("game_id")]["victors"].append(Victor(**victor))
    return list(found.values())


class Victor(NamedTuple):
    power: str
    player: str | None
    person_id: str | None

    def __str__(self) -> str:
        return f"{self.power} ({self.player})" if self.player else self.power


def count(connection: Connection, wanted: Wanted) -> int:
    chosen, values = _chosen(connection, wanted)
    return int(rows(connection, f"SELECT count(*) AS n FROM {chosen}", **values)[0]["n"])


def known(connection: Connection, ids: list[str]) -> set[str]:
    return {row["game_id"] for row in rows(connection, "SELECT game_id FROM games WHERE game_id IN $ids", ids=ids)}


def values_of(connection: Connection, fact: str) -> list[str]:
    """Those that the games have, the commonest first."""
    column = {"medium": "medium", "variant": "variant", "year": "year(ended_on)"}[fact]
    query = f"SELECT {column}::VARCHAR AS value FROM games WHERE value IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1"
    return [row["value"] for row in rows(connection, query)]


def _chosen(connection: Connection, wanted: Wanted) -> tuple[str, dict[str, object]]:
    special = {
        "zine": """lower(zine) = lower($zine) OR game_id IN (
                   SELECT game_id FROM game_sources JOIN documents USING (source) WHERE lower(zine) = lower($zine))""",
        "year": "year(ended_on) = $year",
    }
    values = {name: value for name, value in wanted._asdict().items() if value and name not in ("state", "words")}
    tests = [special.get(name, f"{name} = ${name}") for name in values]
    where = " AND ".join(f"({test})" for test in [*tests, STATES.get(wanted.state or "", "true")])
    found = wanted.words and f"JOIN {matches(connection, GAMES, wanted.words)} ON key = game_id"
    return f"games {found or ', (SELECT 0 AS slips)'} WHERE {where}", values
