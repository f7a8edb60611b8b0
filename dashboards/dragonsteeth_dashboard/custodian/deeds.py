"""What the custodian's pages share: doing something, building again, and saying what came of it.

A deed is done in a button's callback, and the build follows in a thread of its own, which no click can cut short. The
notice has one place on every page, over the foot of the screen, so that no field moves when it comes or goes.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

import streamlit as st
from markupsafe import Markup

from dragonsteeth.decisions.marks import GameRef
from dragonsteeth.errors import UserError
from dragonsteeth.review import history
from dragonsteeth.review.effects import Before, Effect, before_deciding, effect_since
from dragonsteeth.review.rebuild import refresh
from dragonsteeth.warehouse.connection import Connection, Row, connect
from dragonsteeth.workspace import Workspace
from dragonsteeth_dashboard import store
from dragonsteeth_dashboard.launch import may_write, workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.layout import ASSETS, notice, script

_MOVES_TOLD = 8
_GLANCE = 0.2  # seconds between looks at a build


@dataclass
class Deed:
    told: object
    undo: list[Callable[[], object]] = field(default_factory=list)  # besides taking back its decisions
    games: tuple[GameRef, ...] = ()
    effect: Effect | None = None
    refused: bool = False


class Build:
    """It begins at once, and gives its deed the effect."""

    def __init__(self, of: Workspace, deed: Deed | None = None, before: Before | None = None) -> None:
        self.deed, self.work, self.share, self.ended = deed, "Looking for changes", 0.0, Future[None]()
        threading.Thread(target=self._run, args=(of, before), daemon=False).start()

    def _run(self, of: Workspace, before: Before | None) -> None:
        try:
            with refresh(of, self._note) as warehouse:
                if self.deed and before:
                    self.deed.effect = effect_since(of, warehouse, before)
            self.ended.set_result(None)
        except Exception as error:
            self.ended.set_exception(error)

    def _note(self, work: str, share: float) -> None:
        if not threading.main_thread().is_alive():
            raise UserError("The dashboard was stopped.")
        self.work, self.share = work, share


def attempt(work: Callable[[Connection], Deed], games: Sequence[str | GameRef] = ()) -> bool:
    """For a callback. `games` are those whose verdicts the notice is to give. Whether it was done."""
    st.session_state["attempts"] = st.session_state.get("attempts", 0) + 1
    try:
        if not may_write():
            raise UserError("Nothing can be changed without `dragonsteeth dashboard --custodian`.")
        if earlier := st.session_state.get("build"):
            wait([earlier.ended])
        known = {one.id for one in history.list_decisions(workspace())}
        with connect(workspace().root) as warehouse:
            before = before_deciding(workspace(), warehouse, games)
            deed = work(warehouse)
        made = [one.id for one in history.list_decisions(workspace()) if one.id not in known]
        deed.undo += [partial(history.undo, workspace(), one) for one in reversed(made)]
        deed.games = before.games
    except UserError as error:
        deed = Deed(error, refused=True)
    if not deed.refused:
        st.session_state["build"] = Build(workspace(), deed, before)
    st.session_state["deed"] = deed
    return not deed.refused


@contextmanager
def reported() -> Iterator[None]:
    """Around every page of the custodian's dashboard."""
    st.html(ASSETS / "custodian.css")
    script("custodian.js")
    with st.container(key="deed"):
        st.session_state.update(cue=st.empty(), slot=st.empty())
    yield
    _let_type()
    _show_deed()


def catch_up(fields_are_drawn: bool = True) -> None:
    """Bring the warehouse up to date: after a deed, and on coming to a page, since other hands may change files too."""
    if st.session_state.get("built for") != st.session_state["visit"] and "build" not in st.session_state:
        st.session_state["build"] = Build(workspace())
    st.session_state["built for"] = st.session_state["visit"]
    if fields_are_drawn:
        _let_type()
    await_build()


def await_build() -> None:
    if not (build := st.session_state.get("build")):
        return
    store.release()
    bar = Markup('<div class="notice">{} <span class="quiet">{}…</span><progress value="{:.2f}"></progress></div>')
    while not build.ended.done():
        if build.deed or build.share:
            st.session_state["slot"].html(bar.format(build.deed.told if build.deed else "", build.work, build.share))
        wait([build.ended], _GLANCE)
    del st.session_state["build"]
    if error := build.ended.exception():
        st.session_state["built for"] = None
        raise error


def _let_type() -> None:
    """custodian.js holds back what is typed after a click until this number changes."""
    st.session_state["cue"].html(f'<span data-attempts="{st.session_state.get("attempts", 0)}"></span>')


def _show_deed() -> None:
    if not (deed := st.session_state.get("deed")):
        st.session_state["slot"].empty()
        return
    with st.session_state["slot"].container(horizontal=True, wrap=False, vertical_alignment="center"):
        notice(markup.joined([markup.styled(deed.told, "bad") if deed.refused else deed.told, *_effect(deed)], " "))
        if deed.undo:
            st.button("Undo", key="undo-deed", on_click=_undo, args=(deed,))
        st.button("Close", key="close-deed", type="tertiary", on_click=st.session_state.pop, args=("deed", None))


def _effect(deed: Deed) -> Iterator[object]:
    if not deed.effect:
        return
    for game in deed.effect.games:
        verdict = "is rated." if game["rated"] else f"is not rated: {game['unrated_because'].rstrip('.')}."
        yield Markup("<b>{} {}</b>").format(markup.game(game["game_id"]), verdict)
    moved = deed.effect.moved
    if len(moved) > _MOVES_TOLD:
        games = markup.counted(len({seat["game_id"] for seat in moved}), "game")
        yield f"Points changed for {len({seat['player'] for seat in moved}):,} players in {games}."
    elif moved:
        yield f"Points: {'; '.join(map(_move, moved))}."
    elif deed.undo or deed.games:
        yield "No points changed."
    if lapses := deed.effect.lapses:
        yield markup.link(f"Decisions that no longer apply: {len(lapses)}.", "review", kind="stale")


def _move(seat: Row) -> str:
    was, now = ("none" if points is None else f"{points:.2f}" for points in (seat["was"], seat["points"]))
    return f"{seat['player']} {was} → {now}"


def _undo(deed: Deed) -> None:
    def work(_: Connection) -> Deed:
        for step in deed.undo:
            step()
        return Deed(Markup("Undone: {}").format(deed.told))

    attempt(work, deed.games)
