"""Tournaments: standings worked out from the boards, and as they were published."""

from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.reading import Connection, Row, rows


def tournaments(connection: Connection) -> list[Row]:
    query = """SELECT tournament, year, origin, count(*) AS players FROM tournament_standings
               GROUP BY ALL ORDER BY tournament, year, origin"""
    return rows(connection, query)


def event_name(tournament: str, year: int | None) -> str:
    return f"{tournament} {year}" if year and str(year) not in tournament else tournament


def find_tournament(connection: Connection, typed: str) -> str:
    """The tournament of this name, or the only one whose name contains it."""
    names = sorted({row["tournament"] for row in tournaments(connection)})
    wanted = typed.strip().casefold()
    found = [n for n in names if n.casefold() == wanted][:1] or [n for n in names if wanted in n.casefold()]
    if len(found) != 1:
        raise UserError(f"'{typed}' does not name one tournament. There are: {'; '.join(found or names) or 'none'}.")
    return str(found[0])


def standings(connection: Connection, tournament: str) -> list[Row]:
    return _of(connection, tournament, "tournament_standings", "origin, year, source, rank, player, person_id")


def seats(connection: Connection, tournament: str) -> list[Row]:
    return _of(connection, tournament, "tournament_scores", "try_cast(round AS INTEGER), round, board, power")


def best_countries(connection: Connection, tournament: str) -> list[Row]:
    return _of(connection, tournament, "best_countries", "power, player, game_id")


def places_of(connection: Connection, person_id: str) -> list[Row]:
    """The latest first. A printed name is theirs where nobody else has it."""
    query = """
        WITH names AS (SELECT DISTINCT person_id, unnest(spellings || [player]) AS name FROM people),
        own AS (SELECT name FROM names GROUP BY name HAVING bool_and(person_id = $person))
        SELECT tournament, year, origin, rank, score, caveat, CASE WHEN person_id ISNULL THEN player END AS printed_as,
            count(*) OVER (PARTITION BY tournament, year, origin) AS players
        FROM tournament_standings QUALIFY coalesce(person_id = $person, player IN (FROM own))
        ORDER BY year DESC, tournament, origin"""
    return rows(connection, query, person=person_id)


def _of(connection: Connection, tournament: str, table: str, order: str) -> list[Row]:
    return rows(connection, f"FROM {table} WHERE lower(tournament) = lower($name) ORDER BY {order}", name=tournament)
