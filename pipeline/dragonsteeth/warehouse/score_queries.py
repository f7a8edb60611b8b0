"""Questions about board scores, tournaments and career ratings."""

from datetime import date

from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.reading import Connection, Row, rows


def board_scores(connection: Connection, game_id: str) -> list[Row]:
    return rows(connection, "FROM game_scores WHERE game_id = $game ORDER BY system, power", game=game_id)


def tournaments(connection: Connection) -> list[Row]:
    query = """SELECT tournament, year, origin, count(*) AS players FROM tournament_standings
               GROUP BY ALL ORDER BY tournament, year, origin"""
    return rows(connection, query)


def find_tournament(connection: Connection, typed: str) -> str:
    """The tournament of this name, or the only one whose name contains it."""
    names = sorted({row["tournament"] for row in tournaments(connection)})
    wanted = typed.strip().casefold()
    found = [n for n in names if n.casefold() == wanted][:1] or [n for n in names if wanted in n.casefold()]
    if len(found) != 1:
        raise UserError(f"'{typed}' does not name one tournament. There are: {'; '.join(found or names) or 'none'}.")
    return str(found[0])


def standings(connection: Connection, tournament: str) -> list[Row]:
    query = """FROM tournament_standings WHERE lower(tournament) = lower($name)
               ORDER BY origin, year, source, rank, player, person_id"""
    return rows(connection, query, name=tournament)


def best_countries(connection: Connection, tournament: str) -> list[Row]:
    query = "FROM best_countries WHERE lower(tournament) = lower($name) ORDER BY power, player, game_id"
    return rows(connection, query, name=tournament)


def career_medium(connection: Connection, medium: str | None) -> str:
    """The medium asked for; by default postal, or else the largest."""
    query = """SELECT list_medium(g.medium) AS listed FROM career_seats JOIN games g USING (game_id)
               GROUP BY listed ORDER BY listed = 'postal' DESC, count(*) DESC, listed"""
    media = [row["listed"] for row in rows(connection, query)]
    if medium and medium.lower() not in media:
        raise UserError(f"No {medium} game counts for a career. The lists are: {', '.join(media) or 'none yet'}.")
    return medium.lower() if medium else next(iter(media), "postal")


def careers(connection: Connection, system: str, medium: str, as_of: date | None, limit: int | None) -> list[Row]:
    query = """FROM careers_as_of($day) WHERE system = $system AND medium = $medium
               ORDER BY rank, player, person_id LIMIT $limit"""
    return rows(connection, query, day=as_of, system=system, medium=medium, limit=limit)


def comparison(connection: Connection, medium: str) -> list[Row]:
    query = "FROM system_comparison WHERE medium = $medium ORDER BY accuracy DESC, system"
    return rows(connection, query, medium=medium)
