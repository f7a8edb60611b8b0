"""The rating lists of every system, now or at a past date."""

from datetime import date
from typing import NamedTuple

from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.connection import Connection, Row, quoted, rows

BOARD = 7
DRAGONSTEETH = "dragonsteeth"
SYSTEMS = {DRAGONSTEETH: "DragonsTeeth", "calhamer": "Calhamer points", "jdpr": "JDPR", "ghost": "Ghost Rating"}
LISTS = ("current", "all-time")
_BOARDS = ("Top board", "Second board", "The rest")
_ROUGH_FINISHES = """
    SELECT person_id, ended_on AS last_finish, max(ended) AS ended
    FROM tenures JOIN (FROM games WHERE len(ended) < 10) USING (game_id) GROUP BY ALL
"""
_QUARTERS = """
    SELECT strftime(start, '%Y-Q') || quarter(start) AS quarter, last_day(start + INTERVAL 2 MONTH) AS day
    FROM (SELECT date_trunc('quarter', min(ended_on)) AS first FROM games WHERE list_medium(medium) = $medium),
        (SELECT greatest(as_of, careers_as_of) AS latest FROM media WHERE medium = $medium),
        generate_series(first::TIMESTAMP, latest::TIMESTAMP, INTERVAL 3 MONTH) AS quarters(start)
    WHERE day <= latest ORDER BY day DESC
"""


class Listing(NamedTuple):
    """Which list is meant."""

    medium: str
    list: str
    as_of: date | None
    stored: bool  # whether it is the latest list, for which no day was asked
    dated: str | None  # as_of, as far as the finish that sets it is known
    system: str = DRAGONSTEETH


def board_of(entry: Row) -> str:
    return str(_BOARDS[min((entry["rank"] - 1) // BOARD, 2)])


def media(connection: Connection, system: str = DRAGONSTEETH) -> list[str]:
    """Those with games that the system counts: postal first, then by size."""
    games = "rated_games" if system == DRAGONSTEETH else "career_games"
    query = f"SELECT medium FROM media WHERE {games} > 0 ORDER BY medium = 'postal' DESC, {games} DESC, medium"
    return [row["medium"] for row in rows(connection, query)]


def first_system(connection: Connection) -> str:
    """DragonsTeeth, unless it rates none of the games and another system does, as in a face-to-face club."""
    return next((system for system in SYSTEMS if media(connection, system)), DRAGONSTEETH)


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
    return listing_of(connection, medium.lower() if medium else next(iter(counted), "postal"), which, as_of, system)


def listing_of(connection: Connection, medium: str, which: str | None, as_of: date | None, system: str) -> Listing:
    """In any medium, even one in which the list is empty."""
    if system != DRAGONSTEETH and which == "current":
        raise UserError(f"Only DragonsTeeth has a current list; that of {system} is all-time.")
    listing = listing_at(connection, medium, as_of, system)
    current = listing._replace(list="current")
    if which or system != DRAGONSTEETH:
        return current if which == "current" else listing
    return current if len(ratings(connection, current, limit=BOARD)) == BOARD else listing


def listing_at(connection: Connection, medium: str, as_of: date | None, system: str = DRAGONSTEETH) -> Listing:
    """The all-time list of a day, by default that of the medium's last finish."""
    if as_of:
        return Listing(medium, "all-time", as_of, False, str(as_of), system)
    day = "as_of" if system == DRAGONSTEETH else "careers_as_of"
    query = f"""SELECT max({day}) AS as_of, coalesce(max(ended), max({day})::VARCHAR) AS dated
                FROM media m LEFT JOIN games g ON ended_on = {day} AND list_medium(g.medium) = m.medium
                WHERE m.medium = $medium"""
    [latest] = rows(connection, query, medium=medium)
    return Listing(medium, "all-time", latest["as_of"], True, latest["dated"], system)


def quarters(connection: Connection, medium: str) -> dict[str, date]:
    """The last day of each quarter that has a list, the latest first."""
    return {row["quarter"]: row["day"] for row in rows(connection, _QUARTERS, medium=medium)}


def ratings(connection: Connection, listing: Listing, limit: int | None = None) -> list[Row]:
    """`last_ended` is the last finish as far as it is known."""
    query = f"""
        SELECT entries.*, printed(score) AS printed, coalesce(ended, last_finish::VARCHAR) AS last_ended
        FROM ({entries_of(listing, listing.system)}) entries
        LEFT JOIN ({_ROUGH_FINISHES}) USING (person_id, last_finish)
        WHERE system = $system AND medium = $medium AND list = $list ORDER BY rank, player, person_id LIMIT $limit"""
    return rows(connection, query, system=listing.system, medium=listing.medium, list=listing.list, limit=limit)


def top_board(connection: Connection, listing: Listing) -> list[Row]:
    """With those who tie for its last place, up to as many again."""
    return [entry for entry in ratings(connection, listing, 2 * BOARD) if entry["rank"] <= BOARD]


def entries_of(listing: Listing, system: str | None) -> str:
    """A query of the lists on the listing's day: those of DragonsTeeth, or else those of all the other systems."""
    if system != DRAGONSTEETH:
        return f"SELECT *, 'all-time' AS list FROM careers_as_of({day_of(listing)})"
    table = "player_ratings" if listing.stored else f"ratings_as_of({day_of(listing)})"
    return f"SELECT *, '{DRAGONSTEETH}' AS system FROM {table}"


def day_of(listing: Listing) -> str:
    return quoted(str(listing.as_of)) if not listing.stored else "NULL"


def best_by_power(connection: Connection, listing: Listing, places: int) -> list[Row]:
    query = """SELECT *, printed(score) AS printed FROM power_ratings_as_of($day)
               WHERE medium = $medium AND list = $list AND rank <= $places ORDER BY power, rank, player, person_id"""
    return rows(connection, query, day=listing.as_of, medium=listing.medium, list=listing.list, places=places)


def countries(connection: Connection, listing: Listing) -> list[Row]:
    table = "country_ratings" if listing.stored else f"countries_as_of({day_of(listing)})"
    query = f"SELECT *, printed(score) AS printed FROM {table} WHERE medium = $medium ORDER BY score DESC, power"
    return rows(connection, query, medium=listing.medium)


def comparison(connection: Connection, medium: str) -> list[Row]:
    query = "FROM system_comparison WHERE medium = $medium ORDER BY accuracy DESC, system"
    return rows(connection, query, medium=medium)
