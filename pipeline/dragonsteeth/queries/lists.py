"""The rating lists of every system, now or at a past date."""

from datetime import date
from typing import NamedTuple

from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.reading import Connection, Row, quoted, rows

BOARD = 7
DRAGONSTEETH = "dragonsteeth"
SYSTEMS = {DRAGONSTEETH: "DragonsTeeth", "calhamer": "Calhamer points", "jdpr": "JDPR", "ghost": "Ghost Rating"}
_BOARDS = ("Top board", "Second board", "The rest")
_ROUGH_FINISHES = """
    SELECT person_id, ended_on AS last_finish, max(ended) AS ended
    FROM tenures JOIN (FROM games WHERE len(ended) < 10) USING (game_id) GROUP BY ALL
"""
_QUARTERS = """
    SELECT strftime(start, '%Y-Q') || quarter(start) AS quarter, last_day(start + INTERVAL 2 MONTH) AS day
    FROM (SELECT date_trunc('quarter', min(ended_on)) AS first FROM games WHERE list_medium(medium) = $medium),
        generate_series(first::TIMESTAMP, $latest::TIMESTAMP, INTERVAL 3 MONTH) AS quarters(start)
    WHERE day <= $latest ORDER BY day DESC
"""


class Listing(NamedTuple):
    """Which list is meant."""

    medium: str
    list: str
    as_of: date | None
    stored: bool  # whether as_of is the build's, whose lists are stored
    dated: str | None  # as_of, as far as the finish that sets it is known
    system: str = DRAGONSTEETH


def board_of(entry: Row) -> str:
    return str(_BOARDS[min((entry["rank"] - 1) // BOARD, 2)])


def media(connection: Connection, system: str = DRAGONSTEETH) -> list[str]:
    """Those with games that the system counts: postal first, then by size."""
    games = "rated_games" if system == DRAGONSTEETH else "career_games"
    query = f"SELECT medium FROM media WHERE {games} > 0 ORDER BY medium = 'postal' DESC, {games} DESC, medium"
    return [row["medium"] for row in rows(connection, query)]


def choose_listing(
    connection: Connection,
    medium: str | None = None,
    which: str | None = None,
    as_of: date | None = None,
    system: str = DRAGONSTEETH,
) -> Listing:
    """By default the first medium, and its current list if that can fill a top board."""
    counted = media(connection, system)
    if medium and medium.lower() not in counted:
        cause = "is rated" if system == DRAGONSTEETH else "counts for a career"
        raise UserError(f"No {medium} game {cause}. The lists are: {', '.join(counted) or 'none yet'}.")
    if system != DRAGONSTEETH and which == "current":
        raise UserError(f"Only DragonsTeeth has a current list; that of {system} is all-time.")
    medium = medium.lower() if medium else next(iter(counted), "postal")
    latest, dated = _latest(connection, medium, system)
    dated = str(as_of) if as_of else dated
    listing = Listing(medium, which or "current", as_of or latest, as_of in (None, latest), dated, system)
    if system != DRAGONSTEETH or (not which and len(ratings(connection, listing, limit=BOARD)) < BOARD):
        return listing._replace(list="all-time")
    return listing


def _latest(connection: Connection, medium: str, system: str = DRAGONSTEETH) -> tuple[date | None, str | None]:
    day = "as_of" if system == DRAGONSTEETH else "careers_as_of"
    query = f"""SELECT max({day}) AS as_of, coalesce(max(ended), max({day})::VARCHAR) AS dated
                FROM media m LEFT JOIN games g ON ended_on = {day} AND list_medium(g.medium) = m.medium
                WHERE m.medium = $medium"""
    [row] = rows(connection, query, medium=medium)
    return row["as_of"], row["dated"]


def quarters(connection: Connection, medium: str) -> dict[str, date]:
    """The last day of each quarter that has a list, the latest first."""
    found = rows(connection, _QUARTERS, medium=medium, latest=_latest(connection, medium)[0])
    return {row["quarter"]: row["day"] for row in found}


def ratings(connection: Connection, listing: Listing, limit: int | None = None) -> list[Row]:
    """`last_ended` is the last finish as far as it is known."""
    query = f"""
        SELECT entries.*, printed(score) AS printed, coalesce(ended, last_finish::VARCHAR) AS last_ended
        FROM ({_entries(listing)}) entries LEFT JOIN ({_ROUGH_FINISHES}) USING (person_id, last_finish)
        WHERE medium = $medium ORDER BY rank, player, person_id LIMIT $limit"""
    return rows(connection, query, medium=listing.medium, limit=limit)


def _entries(listing: Listing) -> str:
    if listing.system != DRAGONSTEETH:
        return f"FROM careers_as_of({_day(listing)}) WHERE system = {quoted(listing.system)}"
    table = "player_ratings" if listing.stored else f"ratings_as_of({_day(listing)})"
    return f"FROM {table} WHERE list = {quoted(listing.list)}"


def _day(listing: Listing) -> str:
    return quoted(str(listing.as_of)) if listing.as_of else "NULL"


def best_by_power(connection: Connection, listing: Listing, places: int) -> list[Row]:
    query = """SELECT *, printed(score) AS printed FROM power_ratings_as_of($day)
               WHERE medium = $medium AND list = $list AND rank <= $places ORDER BY power, rank, player, person_id"""
    return rows(connection, query, day=listing.as_of, medium=listing.medium, list=listing.list, places=places)


def countries(connection: Connection, listing: Listing) -> list[Row]:
    table = "country_ratings" if listing.stored else f"countries_as_of({_day(listing)})"
    query = f"SELECT *, printed(score) AS printed FROM {table} WHERE medium = $medium ORDER BY score DESC, power"
    return rows(connection, query, medium=listing.medium)


def comparison(connection: Connection, medium: str) -> list[Row]:
    query = "FROM system_comparison WHERE medium = $medium ORDER BY accuracy DESC, system"
    return rows(connection, query, medium=medium)
