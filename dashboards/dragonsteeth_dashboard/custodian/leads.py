"""Leads: the passages that were not taken for games, any of which the custodian may promote."""

import streamlit as st
from markupsafe import Markup

from dragonsteeth.queries import registers
from dragonsteeth.review.records import decide
from dragonsteeth.review.requests import Place, Reading
from dragonsteeth.warehouse.connection import Connection, Row
from dragonsteeth_dashboard.custodian.deeds import Deed, attempt
from dragonsteeth_dashboard.custodian.fields import Form
from dragonsteeth_dashboard.custodian.originals import show_original
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import Column, text, words
from dragonsteeth_dashboard.parts.controls import asked
from dragonsteeth_dashboard.parts.layout import beside, heading, note
from dragonsteeth_dashboard.parts.table import paged_table
from dragonsteeth_dashboard.store import answer

_FORM = Form("leads")


def _place(lead: Row) -> str:
    return f"{lead['source']}:{lead['line']}"


def _link(lead: Row) -> Markup:
    return markup.link(_place(lead), "registers", view="leads", lead=_place(lead))


LEAD = [
    Column("Passage", _link, "clipped"),
    text("Like a", "kind"),
    words("Title", "title"),
    words("Why not", "reason"),
]


def draw_form() -> None:
    note("A lead is a passage that looks like a game or a table, but was not taken for one.")
    _FORM.reason("Optional")


def show_register() -> None:
    leads = answer(registers.leads)
    if lead := next((lead for lead in leads if asked("lead") == _place(lead)), None):
        heading(lead["title"] or "A passage without a title")
        with beside(f"{lead['reason']}."):
            if lead["kind"] == "game":
                st.button("Promote it to a game", key="promote", on_click=_promote, args=(lead,))
        show_original(lead["source"], lead["line"] or 1, lead["last_line"] or lead["line"] or 1, None)
    paged_table(f"Leads: {len(leads):,}", leads, LEAD, "No passage was set aside as a lead.")


def _promote(lead: Row) -> None:
    def work(warehouse: Connection) -> Deed:
        promotion = Reading("promote", (Place(lead["source"], lead["line"]),))
        decide(workspace(), warehouse, [promotion], _FORM.value("reason") or "It is a game")
        return Deed(f"Promoted {lead['title'] or _place(lead)} to a game.")

    if attempt(work):
        _FORM.clear()
        st.query_params.pop("lead", None)
