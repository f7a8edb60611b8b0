"""The career ratings beside DragonsTeeth, and the scores of one board."""

from datetime import date

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.warehouse.reading import Connection, Row, rows

DRAGONSTEETH = "dragonsteeth"
SYSTEMS = {DRAGONSTEETH: "DragonsTeeth", "calhamer": "Calhamer points", "jdpr": "JDPR", "ghost": "Ghost Rating"}


def career_list(connection: Connection, system: str, medium: str, day: date | None, limit: int | None) -> list[Row]:
    query = """SELECT *, printed(score) AS printed FROM careers_as_of($day)
               WHERE system = $system AND medium = $medium ORDER BY rank, player, person_id LIMIT $limit"""
    return rows(connection, query, day=day, system=system, medium=medium, limit=limit)


def career_history(connection: Connection, person_id: str, medium: str) -> list[Row]:
    query = """SELECT system, game_id, ended_on, rating_after AS score FROM career_history
               WHERE person_id = $person AND medium = $medium AND ended_on <= (SELECT as_of FROM build)
               ORDER BY system, game_number"""
    return rows(connection, query, person=person_id, medium=medium)


def comparison(connection: Connection, medium: str) -> list[Row]:
    return rows(
        connection, "FROM system_comparison WHERE medium = $medium ORDER BY accuracy DESC, system", medium=medium
    )


def board_scores(connection: Connection, game_id: str) -> list[Row]:
    """One row per system, with each power's score."""
    systems: dict[str, Row] = {}
    for row in rows(connection, "FROM game_scores WHERE game_id = $game ORDER BY system, power", game=game_id):
        systems.setdefault(row["system"], {"system": row["system"]} | dict.fromkeys(POWERS))[row["power"]] = row[
            "score"
        ]
    return list(systems.values())
