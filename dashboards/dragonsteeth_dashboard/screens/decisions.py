"""Every decision, about games, people or zines, each with its undo."""

from datetime import date

import streamlit as st
from markupsafe import Markup

from dragonsteeth.review import history
from dragonsteeth_dashboard.custodian.deeds import Deed, attempt, custodians_page
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.controls import filters, narrow, search_box
from dragonsteeth_dashboard.parts.layout import note, notice

_MOST_SHOWN = 60


def show() -> None:
    with custodians_page("Decisions", "The latest first. Undoing one leaves the others as they are.") as catch_up:
        decisions = sorted(history.list_decisions(workspace()), key=_day)[::-1]
        with filters():
            words = search_box("Search", "decided", "A game, a name or a reason").lower()
            kind = narrow("Kind", "kind", ["correction", "ruling", "mend", "dismissal", "people", "zine"])
        found = [
            one for one in decisions if kind in (None, one.kind) and words in f"{one.decision} {one.reason}".lower()
        ]
        with st.container():
            for decision in found[:_MOST_SHOWN]:
                _row(decision)
        if not found:
            notice("No decision fits." if decisions else "Nothing has been decided yet.")
        elif found[_MOST_SHOWN:]:
            note(f"These are the latest {_MOST_SHOWN} of {len(found):,}. Search for the others.")
        catch_up()


def _day(decision: history.Listed) -> date:
    return decision.date or date.min


def _row(decision: history.Listed) -> None:
    about = markup.joined([decision.id, decision.kind, decision.date, decision.reason])
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.button("Undo", key=f"undo-{decision.id}", on_click=_undo, args=(decision,))
        st.html(Markup('<div class="decision">{}</div><div class="note">{}</div>').format(decision.decision, about))


def _undo(decision: history.Listed) -> None:
    attempt(lambda _: Deed(f"Undone: {history.undo(workspace(), decision.id).decision}."), decision.games)


if __name__ == "__main__":
    show()
