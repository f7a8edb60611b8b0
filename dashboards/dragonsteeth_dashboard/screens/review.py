"""The custodian's queue: an item's source beside the ways of settling it."""

import streamlit as st
from markupsafe import Markup

from dragonsteeth.errors import UserError
from dragonsteeth.review.answers import settle
from dragonsteeth.review.items import Choice, Item
from dragonsteeth.review.queue import review_queue
from dragonsteeth.review.requests import Pair
from dragonsteeth.warehouse.reading import Connection, Row, connect
from dragonsteeth_dashboard.custodian.upkeep import bring_up_to_date, report_last_deed
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import Column, number, text, words
from dragonsteeth_dashboard.parts.controls import asked, here, narrow
from dragonsteeth_dashboard.parts.layout import heading, note, notice, title
from dragonsteeth_dashboard.parts.table import paged_table
from dragonsteeth_dashboard.sections.excerpt import show_excerpt
from dragonsteeth_dashboard.store import answer, ask

_SOURCES_SHOWN = 3
_NAMES = "SELECT person_id, player FROM people WHERE person_id IN $ids ORDER BY person_id"


def show() -> None:
    title("Review", "What the machine could not settle, those that would move the list most first.")
    bring_up_to_date()
    report_last_deed()
    queue = answer(_queue)
    if not queue:
        notice("Nothing is waiting for review.")
        return
    kinds = [*(item.kind for item in queue), *filter(None, [asked("kind")])]  # the last of a kind may just have gone
    kind = narrow("Kind", "kind", kinds, resets="item")
    items = [item for item in queue if kind in (None, item.kind)]
    if item := next((item for item in items if asked("item") in (None, item.id)), None):
        _item(item)
    elif asked("item"):
        notice("That item is no longer in the queue. It may be settled, or its facts may have changed.")
    subject = Column(
        "Subject", lambda row: Markup('<a href="{}">{}</a>').format(here(item=row["id"]), row["subject"]), "clipped"
    )
    columns = [subject, text("Kind", "kind"), number("Stake", "stake", ".2f"), words("Problem", "problem")]
    paged_table(f"Waiting: {len(items):,}", list(map(_listed, items)), columns, "Nothing of this kind is waiting.")
    note("The stake is roughly the points of score that hang on an item, over all the players concerned.")


def _queue(connection: Connection) -> list[Item]:
    return review_queue(workspace(), connection)


def _item(item: Item) -> None:
    heading(markup.game(item.game_id) if item.game_id == item.subject else _people(item) or item.subject)
    sources, form = st.columns([3, 2], gap="medium")
    with form:
        notice(markup.joined(item.problems, "<br>"))
        note(markup.joined(item.background, "<br>"))
        reason = st.text_input(
            "Reason, for the record", key=f"reason-{item.id}", placeholder="Default: the choice made"
        )
        for choice in item.choices:
            _offer(item, choice, reason)
    with sources:
        for source, first, last in item.citations[:_SOURCES_SHOWN]:
            note(source)
            marked = next((mark.first for mark in item.marks if mark.source == source), None)
            show_excerpt(source, first or 1, last or first or 1, marked, raw=True)


def _people(item: Item) -> Markup:
    """The two who may be one, each a link to their games."""
    pairs = [step for choice in item.choices for step in choice.steps if isinstance(step, Pair)]
    people = ask(_NAMES, ids=list(pairs[0][:2])) if pairs else []
    return markup.joined((markup.player(row["player"], row["person_id"]) for row in people), " and ")


def _offer(item: Item, choice: Choice, reason: str) -> None:
    """A choice's label may hold a name, so it stands beside its button, which would render Markdown."""
    key = f"{choice.action}-{item.id}"
    value = st.text_input(choice.asks, key=f"value-{key}", live=True) if choice.asks else ""
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        chosen = st.button(choice.action.capitalize(), key=key, width=100)
        note(choice.label)
    if not chosen:
        return
    try:
        with connect(workspace().root) as connection:
            settle(workspace(), connection, item, choice.action, value, reason.strip() or None)
    except UserError as error:
        notice(error)
        return
    st.session_state["deed"] = f"Settled {item.subject}: {choice.label}."
    st.query_params.pop("item", None)
    st.rerun()


def _listed(item: Item) -> Row:
    return {"id": item.id, "kind": item.kind, "stake": item.stake, "subject": item.subject, "problem": item.problems[0]}


if __name__ == "__main__":
    show()
