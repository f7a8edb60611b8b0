"""The custodian's queue: an item's sources beside the ways of settling it."""

from collections import Counter
from itertools import pairwise

import streamlit as st
from markupsafe import Markup

from dragonsteeth.errors import UserError
from dragonsteeth.queries import names
from dragonsteeth.review.answers import settle
from dragonsteeth.review.items import CORRECT, Choice, Item
from dragonsteeth.review.queue import review_queue
from dragonsteeth.review.requests import Pair
from dragonsteeth.warehouse.connection import Connection, Row
from dragonsteeth_dashboard.custodian.deeds import Deed, attempt, catch_up
from dragonsteeth_dashboard.custodian.fields import Form
from dragonsteeth_dashboard.custodian.originals import show_original
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import Column, number, spare, text, words
from dragonsteeth_dashboard.parts.controls import asked, here, narrow, whole_number
from dragonsteeth_dashboard.parts.layout import beside, heading, note, notice, title
from dragonsteeth_dashboard.parts.table import paged_table
from dragonsteeth_dashboard.sections.timeline import show_timeline
from dragonsteeth_dashboard.store import answer

_FORM = Form("review")
_SOURCES_SHOWN = 3
_GONE = "That item is no longer in the queue. It may be settled, or its facts may have changed."
_KINDS = {
    "stale": "Lapsed decision",
    "held": "Game in doubt",
    "missing": "Missing fact",
    "disagreement": "Sources differ",
    "duplicate-game": "One game twice?",
    "stopped": "No longer reported",
    "unrecorded": "Only mentioned",
    "lead": "A game?",
    "unread": "Unread file",
    "chartless": "No center counts",
    "gap": "Missing issues",
    "duplicate-person": "One person twice?",
}


def show() -> None:
    title("Review", "What needs your judgment. Whatever could move the list most comes first.")
    # The two fields stand in one place for every item, so that typing can go on while the next is fetched.
    top, (form, sources) = st.container(), st.container(key="item").columns([2, 3], gap="medium")
    with form:
        problem = st.container()
        _FORM.reason("Optional")
        with st.container(key="value"):
            _FORM.text("value", "Correction or value", "Where the answer needs one", 420)
    if not (foreseen := st.session_state.pop("foreseen queue", None)):
        catch_up()
    with top:
        items = _of_the_kind(foreseen or answer(_queue))
        place = _place_in(items)
        _show_heading(items, place)
    if place is not None:
        item = items[place]
        with problem:
            notice(markup.joined(item.problems, "<br>"))
            note(markup.joined(item.background, "<br>"))
        with form:
            _offer_choices(item)
            for game_id in item.game_ids:
                show_timeline(game_id)
        with sources:
            _show_sources(item)
    _show_queue(items)
    if foreseen:  # the next item can be read while the build runs, and stays in view after it
        catch_up()
        if place is not None:
            _turn_to(items[place], answer(_queue))
        st.rerun()


def _queue(connection: Connection) -> list[Item]:
    return review_queue(workspace(), connection)


def _of_the_kind(queue: list[Item]) -> list[Item]:
    counts = Counter[str](item.kind for item in queue)
    offered = {
        kind: f"{caption} ({counts[kind]:,})" for kind, caption in _KINDS.items() if kind in (*counts, asked("kind"))
    }
    if offered:
        narrow("Kind", "kind", offered, resets="item at", width=230)
    return _wanted(queue)


def _wanted(queue: list[Item]) -> list[Item]:
    return [item for item in queue if asked("kind") not in _KINDS or asked("kind") == item.kind]


def _turn_to(item: Item, queue: list[Item]) -> None:
    """Its place goes into the address, so that the one after it is shown once it is settled."""
    ids = [one.id for one in _wanted(queue)]
    if item.id in ids:
        st.query_params["at"] = str(ids.index(item.id) + 1)


def _foreseen_queue(settled: Item, queue: list[Item]) -> list[Item]:
    """What will be left, if the next item is about other games and people. Otherwise only the build can tell."""
    following = next((after for one, after in pairwise(_wanted(queue)) if one.id == settled.id), None)
    is_apart = following and {*settled.game_ids, *_pair_in(settled)}.isdisjoint(
        [*following.game_ids, *_pair_in(following)]
    )
    return [one for one in queue if one.id != settled.id] if is_apart else []


def _place_in(items: list[Item]) -> int | None:
    """That of the item asked for, or else of the one that took the place of the last to be settled."""
    if asked("item"):
        return next((place for place, item in enumerate(items) if item.id == asked("item")), None)
    return min(whole_number("at", 1), len(items)) - 1 if items else None


def _show_heading(items: list[Item], place: int | None) -> None:
    if place is None:
        _hide("item")
        done = Markup("Nothing{} is waiting for review. Next, {}.")
        notice(
            _GONE if items else done.format(" of this kind" * bool(asked("kind")), markup.link("publish", "publish"))
        )
        return
    item, following = items[place], items[(place + 1) % len(items)]
    games = markup.joined(map(markup.game, item.game_ids), " and ")
    people = markup.joined((markup.player(name, person) for person, name in _people(item).items()), " and ")
    heading(games or people or item.title)
    skip = following != item and markup.anchor("Skip to the next", here(item=following.id, at=None))
    note(markup.joined([_KINDS[item.kind], f"{place + 1:,} of {len(items):,}", skip]))
    if not _takes_a_value(item):
        _hide("value")


def _hide(key: str) -> None:
    st.html(f"<style>.st-key-{key} {{ display: none; }}</style>")


def _takes_a_value(item: Item) -> bool:
    return any(choice.asks for choice in item.choices)


def _people(item: Item) -> dict[str, str]:
    """The two who may be one, by id."""
    return answer(names.of_people, pair) if (pair := _pair_in(item)) else {}


def _pair_in(item: Item) -> list[str]:
    return next((list(step[:2]) for choice in item.choices for step in choice.steps if isinstance(step, Pair)), [])


def _offer_choices(item: Item) -> None:
    """A choice's label may hold a name, so it stands beside its button, which would render Markdown."""
    for choice in item.choices:
        with beside(f"{choice.label}. {choice.asks}" if choice.asks else choice.label):
            key = f"{choice.action}-{item.id}"
            st.button(choice.action.capitalize(), key=key, width=100, on_click=_settle, args=(item, choice))
    if CORRECT in item.choices:
        note(markup.link("Or open the game in a grid", "edit", id=item.game_id))


def _show_sources(item: Item) -> None:
    for citation in item.citations[:_SOURCES_SHOWN]:
        show_original(*citation.span, next((mark.first for mark in item.marks if mark.source == citation.source), None))


def _settle(item: Item, choice: Choice) -> None:
    value, reason = _FORM.value("value") if _takes_a_value(item) else "", _FORM.value("reason") or None

    def work(warehouse: Connection) -> Deed:
        queue = answer(_queue)
        if item.id not in {one.id for one in queue}:
            raise UserError(_GONE)
        _turn_to(item, queue)
        foreseen = [] if value else _foreseen_queue(item, queue)  # a corrected game may stay in the queue
        made = settle(workspace(), warehouse, item, choice.action, value, reason)
        st.session_state["foreseen queue"] = foreseen
        return Deed(f"Decided: {'; '.join(map(str, made))}." if value else f"{item.title}: {choice.label}.")

    if attempt(work, item.game_ids):
        _FORM.clear()
        st.query_params.pop("item", None)


def _show_queue(items: list[Item]) -> None:
    subject = Column("Subject", lambda row: markup.anchor(row["subject"], here(item=row["id"], at=None)), "wraps")
    problem = words("Problem", "problem")._replace(style="words below")
    if items:
        columns = [subject, *spare(text("Kind", "kind")), number("Stake", "stake", ".2f"), problem]
        paged_table(f"Waiting: {len(items):,}", list(map(_listed, items)), columns, None)
    if any(item.stake for item in items):
        note("The stake is roughly the points of score that hang on an item, over all the players concerned.")


def _listed(item: Item) -> Row:
    told = {"subject": item.title, "problem": item.problems[0]}
    return {"id": item.id, "kind": _KINDS[item.kind], "stake": item.stake or None} | told


if __name__ == "__main__":
    show()
