"""The questions that commands and pages both ask."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from dragonsteeth.errors import UserError
from dragonsteeth.hobby.numbers import game_number
from dragonsteeth.warehouse.reading import Connection, Row, rows

BOARD = 7


class Listing(NamedTuple):
    """Which list is meant."""

    medium: str
    list: str
    as_of: date | None
    stored: bool  # whether as_of is the build's, whose lists are stored


def media(connection: Connection) -> list[str]:
    """Those with rated games: postal first, then by size."""
    query = (
        "SELECT medium FROM country_ratings GROUP BY medium ORDER BY medium = 'postal' DESC, max(games) DESC, medium"
    )
    return [row["medium"] for row in rows(connection, query)]


def choose_listing(
    connection: Connection, medium: str | None = None, which: str | None = None, as_of: date | None = None
) -> Listing:
    """By default the first medium, and its current list if that can fill a top board."""
    rated = media(connection)
    if medium and medium.lower() not in rated:
        raise UserError(f"No {medium} game is rated. The lists are: {', '.join(rated) or 'none yet'}.")
    built_as_of = rows(connection, "SELECT as_of FROM build")[0]["as_of"]
    medium = medium.lower() if medium else next(iter(rated), "postal")
    listing = Listing(medium, which or "current", as_of or built_as_of, stored=as_of in (None, built_as_of))
    if not which and len(ratings(connection, listing, limit=BOARD)) < BOARD:
        return listing._replace(list="all-time")
    return listing


def ratings(connection: Connection, listing: Listing, limit: int | None = None) -> list[Row]:
    table = "player_ratings" if listing.stored else "ratings_as_of($day)"
    query = f"""SELECT *, printed(score) AS printed FROM {table}
                WHERE medium = $medium AND list = $list ORDER BY rank, player, person_id LIMIT $limit"""
    day = {} if listing.stored else {"day": listing.as_of}
    return rows(connection, query, medium=listing.medium, list=listing.list, limit=limit, **day)


def best_by_power(connection: Connection, listing: Listing, places: int) -> list[Row]:
    query = """SELECT *, printed(score) AS printed FROM power_ratings_as_of($day)
               WHERE medium = $medium AND list = $list AND rank <= $places ORDER BY power, rank, player, person_id"""
    return rows(connection, query, day=listing.as_of, medium=listing.medium, list=listing.list, places=places)


def countries(connection: Connection, listing: Listing) -> list[Row]:
    table = "country_ratings" if listing.stored else "countries_as_of($day)"
    query = f"SELECT *, printed(score) AS printed FROM {table} WHERE medium = $medium ORDER BY score DESC, power"
    return rows(connection, query, medium=listing.medium, **({} if listing.stored else {"day": listing.as_of}))


def statement(connection: Connection, person_id: str) -> list[Row]:
    query = "FROM statements WHERE person_id = $person ORDER BY ended_on NULLS FIRST, game_id, power"
    return rows(connection, query, person=person_id)


def findings(connection: Connection, severity: str | None = None, limit: int | None = None) -> list[Row]:
    """The gravest first."""
    query = """FROM findings WHERE severity = coalesce(lower($severity::VARCHAR), severity)
               ORDER BY list_position(['error', 'warning', 'note'], severity), source, line, message LIMIT $limit"""
    return rows(connection, query, severity=severity, limit=limit)


def find_game(connection: Connection, typed: str) -> str:
    """The id of the game with this id, number or name. Anything less certain is an error with suggestions."""
    query = """SELECT game_id, game_id = $typed AS exact, lower(game_id) = lower($wanted) AS by_id FROM games
               WHERE exact OR lower($wanted) IN (lower(game_id), lower(number), lower(name)) ORDER BY game_id"""
    found = rows(connection, query, typed=typed, wanted=game_number(typed) or typed.strip())
    best = [row for row in found if row["exact"]] or [row for row in found if row["by_id"]] or found
    if len(best) == 1:
        return str(best[0]["game_id"])
    if best:
        raise UserError(f"Several games are called '{typed}': {', '.join(row['game_id'] for row in best)}.")
    labels = rows(connection, "SELECT game_id, concat_ws(' ', game_id, name) AS label FROM games")
    raise _not_found("game", typed, {row["game_id"]: row["label"] for row in labels})


def find_person(connection: Connection, typed: str) -> str:
    """The id of the person with this id or name. Anything less certain is an error with suggestions."""
    folded = r"regexp_replace(lower(strip_accents({})), '[^\pL\pN]', '', 'g')".format
    query = f"""SELECT person_id, player FROM people WHERE person_id = $typed
               OR list_contains([{folded("name")} FOR name IN spellings || [player]], {folded("$typed")})
               ORDER BY person_id"""
    found = rows(connection, query, typed=typed.strip())
    best = [row for row in found if row["person_id"] == typed.strip()] or found
    if len(best) == 1:
        return str(best[0]["person_id"])
    if best:
        raise UserError(f"Several people are called '{typed}'. Give an id: {', '.join(r['person_id'] for r in best)}.")
    names = [row["player"] for row in rows(connection, "SELECT DISTINCT player FROM people ORDER BY player")]
    raise _not_found("player", typed, dict(zip(names, names, strict=True)))


def _not_found(what: str, typed: str, labels: Mapping[str, str]) -> UserError:
    from rapidfuzz import process, utils

    nearest = process.extract(typed, labels, processor=utils.default_process, score_cutoff=65, limit=5)
    close = [key for _, likeness, key in nearest if likeness >= nearest[0][1] - 10]
    return UserError(f"There is no {what} '{typed}'." + (f" Did you mean: {'; '.join(close)}?" if close else ""))
