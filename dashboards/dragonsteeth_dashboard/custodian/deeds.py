"""What the custodian's pages share: doing something, building again, and saying what came of it.

A deed is done in a button's callback, before the page is drawn, and the build comes after the page's fields. So the
fields are never away while somebody types. The notice has a place of its own, over the foot of the screen.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from dragonsteeth.decisions.marks import GameRef
from dragonsteeth.errors import UserError
from dragonsteeth.review import history
from dragonsteeth.review.effects import Before, Effect, before_deciding, effect_since
from dragonsteeth.review.rebuild import refresh
from dragonsteeth.warehouse.reading import Connection, Row, connect
from dragonsteeth_dashboard import store
from dragonsteeth_dashboard.launch import may_write, workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.layout import notice, title

_STYLE = Path(__file__).parents[1] / "assets" / "custodian.css"
_MOVES_TOLD = 8


@dataclass
class Deed:
    told: object
    undo: list[Callable[[], object]] = field(default_factory=list)  # besides taking back its decisions
    before: Before | None = None  # until the next build has shown its effect
    effect: Effect | None = None
    games: tuple[GameRef, ...] = ()
    refused: bool = False


def attempt(work: Callable[[Connection], Deed], games: Sequence[str | GameRef] = ()) -> bool:
    """For a callback. `games` are those whose verdicts the notice is to give. Whether it was done."""
    try:
        if not may_write():
            raise UserError("Nothing can be changed without `dragonsteeth dashboard --custodian`.")
        known = {one.id for one in history.list_decisions(workspace())}
        with connect(workspace().root) as warehouse:
            before = before_deciding(workspace(), warehouse, games)
            deed = work(warehouse)
        made = [one.id for one in history.list_decisions(workspace()) if one.id not in known]
        deed.undo += [partial(history.undo, workspace(), one) for one in reversed(made)]
        deed.before, deed.games = before, before.games
    except UserError as error:
        deed = Deed(error, refused=True)
    st.session_state["deed"] = deed
    return not deed.refused


@contextmanager
def custodians_page(heading: str, subtitle: object = "") -> Iterator[Callable[[], None]]:
    """Gives a function that brings the warehouse up to date, to be called once the page's fields are drawn."""
    st.html(_STYLE)
    title(heading, subtitle)
    slot = st.container(key="deed").empty()
    try:
        yield partial(_catch_up, slot)
    except UserError as error:
        notice(error)
    _show_deed(slot)


def _catch_up(slot: DeltaGenerator) -> None:
    """After a deed, and on coming to a page, since files may also have changed by other hands."""
    deed = st.session_state.get("deed")
    before = deed and deed.before
    if not before and st.session_state.get("built for") == st.session_state["visit"]:
        return
    store.release()
    with refresh(workspace(), partial(_show_progress, slot, deed if before else None)) as warehouse:
        if deed and before:
            deed.effect, deed.before = effect_since(workspace(), warehouse, before), None
    st.session_state["built for"] = st.session_state["visit"]


def _show_progress(slot: DeltaGenerator, deed: Deed | None, work: str, share: float) -> None:
    if deed or share:
        bar = Markup('<div class="notice">{} <span class="quiet">{}…</span><progress value="{:.2f}"></progress></div>')
        slot.html(bar.format(deed.told if deed else "", work, share))


def _show_deed(slot: DeltaGenerator) -> None:
    if not (deed := st.session_state.get("deed")):
        slot.empty()
        return
    with slot.container(horizontal=True, wrap=False, vertical_alignment="center"):
        notice(markup.joined([markup.styled(deed.told, "bad") if deed.refused else deed.told, *_effect(deed)], " "))
        if deed.undo:
            st.button("Undo", key="undo-deed", on_click=_undo, args=(deed,))
        st.button("Close", key="close-deed", type="tertiary", on_click=st.session_state.pop, args=("deed", None))


def _effect(deed: Deed) -> Iterator[object]:
    if not deed.effect:
        return
    for game in deed.effect.games:
        verdict = "is rated." if game["rated"] else f"is not rated: {game['unrated_because']}"
        yield Markup("<b>{} {}</b>").format(markup.game(game["game_id"]), verdict)
    moved = deed.effect.moved
    if len(moved) > _MOVES_TOLD:
        games = markup.counted(len({seat["game_id"] for seat in moved}), "game")
        yield f"Points changed for {len(moved):,} seats in {games}."
    else:
        yield f"Points: {'; '.join(map(_move, moved))}." if moved else "No points changed."
    yield deed.effect.lapses and markup.link(
        f"Decisions not applied: {len(deed.effect.lapses)}.", "review", kind="stale"
    )


def _move(seat: Row) -> str:
    was, now = ("none" if points is None else f"{points:.2f}" for points in (seat["was"], seat["points"]))
    return f"{seat['player']} {was} → {now}"


def _undo(deed: Deed) -> None:
    def work(_: Connection) -> Deed:
        for step in deed.undo:
            step()
        return Deed(Markup("Undone: {}").format(deed.told))

    attempt(work, deed.games)
