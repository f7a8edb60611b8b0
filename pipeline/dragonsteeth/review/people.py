"""Finding the people whom the custodian names, and deciding about them. Commands and pages both come here."""

from dragonsteeth.archive.people import desk
from dragonsteeth.decisions.register import Seat, read_register
from dragonsteeth.errors import UserError
from dragonsteeth.hobby.name_shape import partners_in
from dragonsteeth.hobby.names import keys_of
from dragonsteeth.queries import names, players, search
from dragonsteeth.review.ties import references
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth.warehouse.real_names import shown_text
from dragonsteeth.workspace import Workspace


def find(workspace: Workspace, warehouse: Connection, typed: str) -> str:
    """The id of whoever has this id, former id or name, even a hidden one."""
    register = read_register(workspace)
    return search.find_person(warehouse, register.current_id(typed), register.names_of)


def withhold(workspace: Workspace, warehouse: Connection, typed: str, reason: str | None = None) -> str:
    """Anyone whom the warehouse names. Returns their nameless id."""
    people = players.everyone(warehouse)
    try:
        return desk.withhold(workspace, people, find(workspace, warehouse, typed), reason)
    except search.NotFoundError:
        shown = [
            one for name, person in names.bearers(warehouse) for one in partners_in(name) if one != name or not person
        ]
        known = [*shown, *read_register(workspace).owner_of_name]
        wanted, *keys = keys_of([typed, *known])
        if not wanted or wanted not in keys or _is_shared(warehouse, wanted):
            raise
    return desk.withhold_name(workspace, people, known[keys.index(wanted)], reason)


def seats_named(workspace: Workspace, warehouse: Connection, person: str, typed: str) -> list[Seat]:
    """The person's seats in a game, or the one named after a colon."""
    held = sorted(Seat(**row) for row in players.seats(warehouse, person))
    game, _, power = typed.rpartition(":")
    game_id = search.find_game(warehouse, shown_text(workspace, game or typed))
    of_power = [seat for seat in held if not game or seat.power.lower() == power.strip().lower()]
    real_id, marks = references(workspace, warehouse, [game_id])[game_id]
    if seats := [Seat(real_id, seat.power, marks) for seat in of_power if seat.game_id == game_id]:
        return seats
    raise UserError(f"{typed} is not a seat of {person}. `dragonsteeth player {person}` lists their games.")


def _is_shared(warehouse: Connection, key: str) -> bool:
    """Then the search failed because it found several."""
    return key in keys_of(name for name, person in names.bearers(warehouse) if person)
