"""Every decision, about games, people or zines, each with its undo."""

import re
from datetime import date

import streamlit as st
from markupsafe import Markup

from dragonsteeth.decisions.register import read_register
from dragonsteeth.review import history
from dragonsteeth_dashboard.custodian.deeds import Deed, attempt, catch_up
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.controls import filters, narrow, search_box
from dragonsteeth_dashboard.parts.layout import note, notice, title

_MOST_SHOWN = 60


def show() -> None:
    title("Decisions", "The latest day first. Undoing one leaves the others as they are.")
    decisions = sorted(_with_names(history.list_decisions(workspace())), key=lambda one: one.date or date.min)[::-1]
    with filters():
        words = search_box("Search", "decided", "A game, a name or a reason").lower()
        kind = narrow("Kind", "kind", sorted({one.kind for one in decisions}), depends=True)
    found = [one for one in decisions if kind in (None, one.kind) and words in f"{one.decision} {one.reason}".lower()]
    with st.container():
        for decision in found[:_MOST_SHOWN]:
            _row(decision)
    if not found:
        notice("No decision fits." if decisions else "Nothing has been decided yet.")
    elif found[_MOST_SHOWN:]:
        note(f"These are the latest {_MOST_SHOWN} of {len(found):,}. Search for the others.")
    catch_up()


def _with_names(decisions: list[history.Listed]) -> list[history.Listed]:
    """The register speaks of people by their ids."""
    names = {pin.person: pin.names[0] for pin in read_register(workspace()).pins if pin.names}

    def named(text: str) -> str:
        return re.sub(r"(?<= )[^\s,]+", lambda word: names.get(word[0], word[0]), text)

    return [one._replace(decision=named(one.decision)) if one.kind == "people" else one for one in decisions]


def _row(decision: history.Listed) -> None:
    about = markup.joined([decision.kind.capitalize(), decision.id, decision.date, decision.reason])
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.button("Undo", key=f"undo-{decision.id}", on_click=_undo, args=(decision,))
        st.html(Markup('<div class="decision">{}</div><div class="note">{}</div>').format(decision.decision, about))


def _undo(decision: history.Listed) -> None:
    def work(_: object) -> Deed:
        history.undo(workspace(), decision.id)
        return Deed(f"Undone: {decision.decision}.")

    attempt(work, decision.games)


if __name__ == "__main__":
    show()
