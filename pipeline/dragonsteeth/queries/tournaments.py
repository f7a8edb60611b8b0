"""Tournaments: standings worked out from the boards, and as they were published."""

from typing import NamedTuple

from dragonsteeth.errors import UserError
from dragonsteeth.hobby.events import series, with_year, year_in
from dragonsteeth.suggestions import did_you_mean, nearest
from dragonsteeth.warehouse.connection import Connection, Row, rows

_LISTED = " `dragonsteeth tournament` lists them."
_NAMED = """
    SELECT tournament, year, 0 AS printed FROM tournaments UNION SELECT tournament, year, 1 FROM published_standings
    ORDER BY year DESC, printed, tournament
"""


class Event(NamedTuple):
    """One year of one tournament, however its sources spell it."""

    name: str
    series: str
    year: int | None
    titles: tuple[str, ...] = ()

    def is_called(self, title: str, year: int | None) -> bool:
        return _event_of({"tournament": title, "year": year}) == (self.series, self.year)


def events(connection: Connection) -> list[Event]:
    """The latest first."""
    titles: dict[tuple[str, int | None], dict[str, None]] = {}
    for row in rows(connection, _NAMED):
        titles.setdefault(_event_of(row), {})[row["tournament"]] = None
    return [Event(with_year(next(iter(names)), key[1]), *key, tuple(names)) for key, names in titles.items()]


def tournaments(connection: Connection) -> list[Row]:
    query = """SELECT tournament, year, origin, count(*) AS players FROM tournament_standings
               GROUP BY ALL ORDER BY tournament, year, origin"""
    return rows(connection, query)


def find_events(connection: Connection, typed: str) -> list[Event]:
    """The events of the one tournament that has this name, or else has it in its name: of one year, if it gives one."""
    wanted, known = series(typed), events(connection)
    dated = [event for event in known if year_in(typed) in (None, event.year)]
    found = [event for event in dated if event.series == wanted] or [e for e in dated if wanted in e.series]
    if len({event.series for event in found}) == 1:
        return found[::-1]
    meant = [event.name for event in found or _similar(wanted, known)]
    raise UserError(f"'{typed}' does not name one tournament.{did_you_mean(meant) or _LISTED}")


def _similar(wanted: str, known: list[Event]) -> list[Event]:
    close = nearest(wanted, {event.series for event in known})
    return [event for event in known if event.series in close]


def standings(connection: Connection, event: Event) -> list[Row]:
    found = _of(connection, event, "tournament_standings", "origin, tournament, source, rank, player, person_id")
    return [row for row in found if event.is_called(row["tournament"], row["year"])]


def seats(connection: Connection, event: Event) -> list[Row]:
    return _of(
        connection, with_boards(connection, event), "round_scores", "try_cast(round AS INTEGER), round, board, power"
    )


def best_countries(connection: Connection, event: Event) -> list[Row]:
    return _of(connection, with_boards(connection, event), "best_countries", "power, player, game_id")


def places_of(connection: Connection, person_id: str) -> list[Row]:
    """The latest first. A printed name is theirs where nobody else has it, and its place stands over a computed one."""
    any_event = "SELECT 1 FROM tournaments UNION ALL SELECT 1 FROM published_standings LIMIT 1"
    if not rows(connection, any_event):  # merely planning the standings takes a tenth of a second
        return []
    query = """
        WITH names AS (SELECT DISTINCT person_id, unnest(spellings || [player]) AS name FROM people),
        own AS (SELECT name FROM names GROUP BY name HAVING bool_and(person_id = $person))
        SELECT tournament, year, origin, rank, score, caveat, CASE WHEN person_id ISNULL THEN player END AS printed_as,
            count(*) OVER (PARTITION BY tournament, year, origin) AS players
        FROM tournament_standings QUALIFY coalesce(person_id = $person, player IN (FROM own))
        ORDER BY year DESC, tournament, origin"""
    places = rows(connection, query, person=person_id)
    printed = {_event_of(row) for row in places if row["origin"] == "printed"}
    return [row for row in places if row["origin"] != "computed" or _event_of(row) not in printed]


def _event_of(row: Row) -> tuple[str, int | None]:
    return series(row["tournament"]), year_in(row["tournament"]) or row["year"]


def with_boards(connection: Connection, event: Event) -> Event:
    """A title without a year may be printed for many years, and have the boards of one."""
    played = _of(connection, event, "tournaments", "tournament")
    return event._replace(titles=tuple(r["tournament"] for r in played if event.is_called(r["tournament"], r["year"])))


def _of(connection: Connection, event: Event, table: str, order: str) -> list[Row]:
    return rows(connection, f"FROM {table} WHERE tournament IN $titles ORDER BY {order}", titles=list(event.titles))
