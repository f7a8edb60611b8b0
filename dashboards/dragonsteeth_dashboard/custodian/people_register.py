"""The register of people: who is who, and under what name."""

from collections.abc import Callable

import streamlit as st
from markupsafe import Markup

from dragonsteeth.archive.people import desk
from dragonsteeth.decisions.register import read_register
from dragonsteeth.queries import players, search
from dragonsteeth.review import people
from dragonsteeth.review.near_spellings import near_spellings
from dragonsteeth.warehouse.connection import Connection, Row
from dragonsteeth_dashboard.custodian.deeds import Deed, attempt
from dragonsteeth_dashboard.custodian.fields import Form
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import PLAYER, words
from dragonsteeth_dashboard.parts.controls import filters
from dragonsteeth_dashboard.parts.layout import beside, heading, note, notice
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.store import answer

_FORM = Form("people", live=True)
_FEW = 15


def draw_form() -> None:
    with filters():
        _FORM.text("person", "Person", "Their name", 300)
        _FORM.reason("Optional")
    close = answer(search.closest, search.PLAYERS, _FORM.value("person"))
    note(markup.joined(_suggested(row, close) for row in close) or "Name somebody, and then say what is to be done.")
    heading("One person under two names")
    with filters():
        _FORM.text("other", "The name to keep", "", 300)
        _button("Merge the two", _merge)
        _button("Keep the two apart", _apart)
    heading("Two people under one name")
    with filters():
        _FORM.text("seats", "The other one's games", "1990B; 1991C:Italy", 300)
        _FORM.text("names", "Or the other one's spellings", "A. Arden; Annie Arden", 240)
        _button("Split off", _split)
    heading("Another name, or none")
    with filters():
        _FORM.text("name", "Name to show", "", 300)
        _button("Rename", _rename)
    with beside("Their results stay, and their name is shown nowhere, not even in old editions."):
        _button("Withhold", _withhold)


def _suggested(row: Row, close: list[Row]) -> Markup:
    """Namesakes are told apart by their ids, which can be typed too."""
    is_shared = sum(other["label"] == row["label"] for other in close) > 1
    return markup.player(f"{row['label']} ({row['key']})" if is_shared else row["label"], row["key"])


def show_register() -> None:
    for warning in answer(_near_spellings):
        notice(warning)
    register = read_register(workspace())
    decided = {register.current_id(decision.person) for decision in register.decisions}
    rows = [
        {"person_id": person, "player": register.display_names.get(person, names[0]), "names": "; ".join(names)}
        for person, names in sorted(register.names_of.items())
        if person in decided
    ]
    table("People who were decided on", rows, [PLAYER, words("Printed as", "names")], most=_FEW)
    note(markup.link("Names that look alike wait in review.", "review", kind="duplicate-person"))


def _near_spellings(connection: Connection) -> list[str]:
    return near_spellings(workspace(), connection)


def _button(label: str, decide: Callable[[Connection, str | None], str]) -> None:
    def click() -> None:
        if attempt(lambda warehouse: Deed(decide(warehouse, _FORM.value("reason") or None))):
            _FORM.clear()

    st.button(label, key=label, on_click=click)


def _typed(field: str) -> str:
    return _FORM.needed(field, f"Give the name of {'the' if field == 'person' else 'the other'} person.")


def _found(warehouse: Connection, field: str = "person") -> str:
    return people.find(workspace(), warehouse, _typed(field))


def _merge(warehouse: Connection, reason: str | None) -> str:
    person, into = _found(warehouse), _found(warehouse, "other")
    desk.merge(workspace(), players.everyone(warehouse), person, into, reason)
    return "They are one person already." if person == into else f"Merged {_typed('person')} into {_typed('other')}."


def _apart(warehouse: Connection, reason: str | None) -> str:
    desk.keep_apart(workspace(), players.everyone(warehouse), _found(warehouse), _found(warehouse, "other"), reason)
    return f"{_typed('person')} and {_typed('other')} are two people."


def _split(warehouse: Connection, reason: str | None) -> str:
    person = _found(warehouse)
    games, names = ([part.strip() for part in _FORM.value(f).split(";") if part.strip()] for f in ("seats", "names"))
    seats = [seat for typed in games for seat in people.seats_named(workspace(), warehouse, person, typed)]
    newcomer = desk.split(workspace(), players.everyone(warehouse), person, names, seats, None, reason)
    return f"Split a namesake from {_typed('person')}, with the id {newcomer}."


def _rename(warehouse: Connection, reason: str | None) -> str:
    desk.rename(workspace(), players.everyone(warehouse), _found(warehouse), _FORM.value("name"), None, reason)
    return f"{_typed('person')} is shown as {_FORM.value('name')}."


def _withhold(warehouse: Connection, reason: str | None) -> str:
    return f"{_typed('person')} is withheld, as {people.withhold(workspace(), warehouse, _typed('person'), reason)}."
