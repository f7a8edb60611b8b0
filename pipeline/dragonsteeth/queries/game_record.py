"""Everything that the warehouse has on one game."""

from functools import partial
from typing import NamedTuple

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.hobby.scoring import SYSTEMS
from dragonsteeth.warehouse.connection import Connection, Row, rows

_TENURES = """
    WITH seats AS (
        SELECT power, person_id, points, why FROM game_points WHERE game_id = $game
        UNION ALL SELECT power, person_id, NULL, why FROM uncounted_seats WHERE game_id = $game
    ),
    spells AS (
        SELECT *, row_number() OVER (PARTITION BY power, person_id ORDER BY seq DESC) = 1 AS last
        FROM tenures WHERE game_id = $game
    )
    SELECT spells.* EXCLUDE (last), points, why, (SELECT list_medium(medium) FROM games WHERE game_id = $game) AS medium
    FROM spells LEFT JOIN seats ON last AND seats.power = spells.power AND seats.person_id = spells.person_id
    ORDER BY spells.power, seq
"""


class GameRecord(NamedTuple):
    game: Row
    chart: list[Row]  # a position, with its count under each year
    tenures: list[Row]  # a person's points stand on the last of their tenures
    criteria: list[Row]
    sources: list[Row]
    repairs: list[Row]
    corrections: list[Row]
    findings: list[Row]
    rulings: list[Row]
    counts: list[Row]
    openings: list[Row]
    missed_moves: list[Row]

    def powers(self) -> list[str]:
        return [position["power"] for position in self.chart]

    def years(self) -> list[str]:
        return sorted({column for row in self.chart for column in row if column.isdigit()}, key=int)


def game_record(connection: Connection, game_id: str) -> GameRecord:
    of_game = partial(_rows_of, connection, game_id)
    game = of_game("games", "game_id")[0]
    counts = of_game("center_counts", "year, power")
    return GameRecord(
        game=game,
        chart=_chart(game, of_game("positions", "power"), counts),
        tenures=rows(connection, _TENURES, game=game_id),
        criteria=of_game("criteria JOIN rules USING (rule)", "place"),
        sources=of_game("game_sources", "kind, source, line"),
        repairs=of_game("repairs", "power, year"),
        corrections=of_game("corrections", "line"),
        findings=of_game("findings", "severity, source, line"),
        rulings=of_game("rulings", "line"),
        counts=counts,
        openings=of_game("openings", "power"),
        missed_moves=of_game("missed_moves", "season[2:], season DESC, power"),
    )


def board_scores(connection: Connection, game_id: str) -> list[Row]:
    return _rows_of(connection, game_id, "game_scores", "system, power")


def ownership(connection: Connection, game_id: str) -> list[Row]:
    return _rows_of(connection, game_id, "ownership", "year, center")


def timeline(connection: Connection, game_id: str) -> list[Row]:
    """The powers of one report stand together. An announcement follows the season of its issue."""
    issue = "issued_on, try_cast(issue AS DOUBLE)"
    season = f"coalesce(season_order, max(season_order) OVER (ORDER BY {issue}))"
    order = f"{season} NULLS FIRST, {issue}, season NULLS LAST, source, power, line"
    return _rows_of(connection, game_id, "timeline", order)


def centers(connection: Connection) -> list[Row]:
    return rows(connection, "FROM centers ORDER BY place")


def by_system(scores: list[Row]) -> list[Row]:
    """One row per scoring system, with each power's score where it has one."""
    return [
        {"system": name} | dict.fromkeys(POWERS) | {r["power"]: r["score"] for r in scores if r["system"] == name}
        for name in SYSTEMS
    ]


def _rows_of(connection: Connection, game_id: str, table: str, order: str) -> list[Row]:
    return rows(connection, f"FROM {table} WHERE game_id = $game ORDER BY {order}", game=game_id)


def _chart(game: Row, positions: list[Row], counts: list[Row]) -> list[Row]:
    """Where only the finish is known, that is the chart."""
    for position in positions:
        last_year = position["eliminated_year"] or (game["final_year"] if position["final_centers"] else None)
        position |= {str(count["year"]): count["centers"] for count in counts if count["power"] == position["power"]}
        if last_year:
            position.setdefault(str(last_year), position["final_centers"])
    return positions
