"""The custodian's queue: an item's sources beside the ways of settling it."""

import streamlit as st
from markupsafe import Markup

from dragonsteeth.queries import names
from dragonsteeth.review.answers import settle
from dragonsteeth.review.items import Choice, Item
from dragonsteeth.review.queue import review_queue
from dragonsteeth.review.requests import Pair
from dragonsteeth.warehouse.reading import Connection, Row
from dragonsteeth_dashboard.custodian.deeds import Deed, attempt, custodians_page
from dragonsteeth_dashboard.custodian.fields import Form
from dragonsteeth_dashboard.custodian.originals import show_original
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import Column, number, text, words
from dragonsteeth_dashboard.parts.controls import asked, here, narrow
from dragonsteeth_dashboard.parts.layout import heading, note, notice
from dragonsteeth_dashboard.parts.table import paged_table
from dragonsteeth_dashboard.sections.timeline import show_timeline
from dragonsteeth_dashboard.store import answer

_FORM = Form("review")
_SOURCES_SHOWN = 3


def show() -> None:
    subtitle = "What the machine could not settle, those that would move the list most first."
    with custodians_page("Review", subtitle) as catch_up:
        # The two fields stand in one place for every item, so that typing can go on while the next is fetched.
        top, (sources, form) = st.container(), st.columns([3, 2], gap="medium")
        with form:
            problem = st.container()
            _FORM.text("reason", "Reason, for the record", "Default: the choice made", 420)
            _FORM.text("value", "Correction or value", "Such as: Italy result draw", 420)
        catch_up()
        queue = answer(_queue)
        with top:
            kinds = [*(item.kind for item in queue), *filter(None, [asked("kind")])]  # the last may just have gone
            kind = narrow("Kind", "kind", kinds, resets="item")
            items = [item for item in queue if kind in (None, item.kind)]
            item = next((item for item in items if asked("item") in (None, item.id)), None)
            _show_heading(item, is_waiting=bool(queue))
        if item:
            with problem:
                notice(markup.joined(item.problems, "<br>"))
                note(markup.joined(item.background, "<br>"))
            with form:
                _offer_choices(item)
            with sources:
                _show_sources(item)
            for game_id in item.game_ids:
                show_timeline(game_id)
        _show_queue(items)


def _queue(connection: Connection) -> list[Item]:
    return review_queue(workspace(), connection)


def _show_heading(item: Item | None, is_waiting: bool) -> None:
    if item:
        games = markup.joined(map(markup.game, item.game_ids), " and ")
        people = markup.joined((markup.player(name, person) for person, name in _people(item).items()), " and ")
        heading(games or people or item.subject)
        return
    st.html("<style>[data-testid='stColumn'] { display: none; }</style>")
    if not is_waiting:
        notice("Nothing is waiting for review.")
    elif asked("item"):
        notice("That item is no longer in the queue. It may be settled, or its facts may have changed.")


def _people(item: Item) -> dict[str, str]:
    """The two who may be one, by id."""
    pairs = [step for choice in item.choices for step in choice.steps if isinstance(step, Pair)]
    return answer(names.of_people, list(pairs[0][:2])) if pairs else {}


def _offer_choices(item: Item) -> None:
    """A choice's label may hold a name, so it stands beside its button, which would render Markdown."""
    for choice in item.choices:
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            key = f"{choice.action}-{item.id}"
            st.button(choice.action.capitalize(), key=key, width=100, on_click=_settle, args=(item, choice))
            note(f"{choice.label}. {choice.asks}" if choice.asks else choice.label)
    if item.game_id:
        note(markup.link("Open the game in a grid, to correct or mend it", "edit", id=item.game_id))


def _show_sources(item: Item) -> None:
    for source, first, last in item.citations[:_SOURCES_SHOWN]:
        marked = next((mark.first for mark in item.marks if mark.source == source), None)
        show_original(source, first or 1, last or first or 1, marked)


def _settle(item: Item, choice: Choice) -> None:
    def work(warehouse: Connection) -> Deed:
        value, reason = _FORM.value("value"), _FORM.value("reason") or None
        made = settle(workspace(), warehouse, item, choice.action, value, reason)
        return Deed(f"Settled {item.subject}: {'; '.join(map(str, made)) if value else choice.label}.")

    if attempt(work, item.game_ids):
        _FORM.clear()
        st.query_params.pop("item", None)


def _show_queue(items: list[Item]) -> None:
    link = Markup('<a href="{}">{}</a>')
    subject = Column("Subject", lambda row: link.format(here(item=row["id"]), row["subject"]), "clipped")
    columns = [subject, text("Kind", "kind"), number("Stake", "stake", ".2f"), words("Problem", "problem")]
    if items:
        paged_table(f"Waiting: {len(items):,}", list(map(_listed, items)), columns, None)
        note("The stake is roughly the points of score that hang on an item, over all the players concerned.")


def _listed(item: Item) -> Row:
    return {"id": item.id, "kind": item.kind, "stake": item.stake, "subject": item.subject, "problem": item.problems[0]}


if __name__ == "__main__":
    show()
