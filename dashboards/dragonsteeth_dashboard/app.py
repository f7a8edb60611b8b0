"""The frame around every page."""

from collections.abc import Callable

import streamlit as st
from markupsafe import Markup

from dragonsteeth.documents.fiction import is_fictional
from dragonsteeth.errors import UserError
from dragonsteeth.queries import provenance
from dragonsteeth_dashboard import store
from dragonsteeth_dashboard.launch import may_write, workspace
from dragonsteeth_dashboard.parts.controls import navigation
from dragonsteeth_dashboard.parts.layout import ASSETS, notice, script
from dragonsteeth_dashboard.parts.markup import href, joined, link
lazy from dragonsteeth_dashboard.custodian import deeds  # a public site does without the build's libraries

_PUBLIC = ("ratings", "players", "games", "countries", "polls", "tournaments", "zines", "method")
_CUSTODIANS = {
    "add": "Add files",
    "enter": "Enter a game",
    "review": "Review",
    "edit": "Edit a game",
    "registers": "Registers",
    "decisions": "Decisions",
    "publish": "Publish",
}
_REACHED_BY_LINKS = {"player": "Players", "game": "Games", "source": None}  # each with the section it belongs to


def main() -> None:
    st.set_page_config(page_title="DragonsTeeth", page_icon=ASSETS / "icon.svg", layout="wide")
    sections = {name: name.capitalize() for name in _PUBLIC} | (_CUSTODIANS if may_write() else {})
    pages = [st.Page(f"screens/{name}.py", default=name == "home") for name in ("home", *sections, *_REACHED_BY_LINKS)]
    page = st.navigation(pages, position="hidden")
    st.session_state["visit"] = st.session_state.get("visit", 0) + (st.session_state.get("screen") != page.url_path)
    st.session_state.update(screen=page.url_path, tables=0, chosen={}, given_way=[])
    _masthead(sections, (sections | _REACHED_BY_LINKS).get(page.url_path))
    if not may_write():
        _show(page.run)
        return

    with deeds.reported():
        _show(*([] if page.url_path in _CUSTODIANS else [deeds.await_build]), page.run)


def _show(*steps: Callable[[], None]) -> None:
    try:
        for step in steps:
            step()
        _footer()
    except UserError as error:
        notice(joined([error, st.query_params and link("Start this page afresh.", st.session_state["screen"])], " "))
    finally:
        store.release()


def _masthead(sections: dict[str, str], current: str | None) -> None:
    st.html(ASSETS / "style.css")
    script("browsing.js")
    public, own = ({sections[name]: href(name) for name in row if name in sections} for row in (_PUBLIC, _CUSTODIANS))
    parts = [link("DragonsTeeth", ""), navigation(public, current), own and navigation(own, current, "custodian")]
    st.html(Markup('<header class="masthead">{}</header>').format(joined(parts, "")))
    if is_fictional(workspace()):
        st.html('<div class="banner">A demonstration: every person, game and zine here is fictional.</div>')


def _footer() -> None:
    build = store.answer(provenance.build)
    parts = [
        link("How the scores are made", "method"),
        f"DragonsTeeth {build['release']}, after Steve McLendon's system of 1980",
    ]
    st.html(Markup('<footer class="note">{}</footer>').format(joined(parts)))


if __name__ == "__main__":
    main()
