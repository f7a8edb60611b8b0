"""The frame around every page."""

from pathlib import Path

import streamlit as st
from markupsafe import Markup

from dragonsteeth.documents.fiction import is_fictional
from dragonsteeth.errors import UserError
from dragonsteeth.queries import provenance
from dragonsteeth_dashboard import store
from dragonsteeth_dashboard.launch import may_write, workspace
from dragonsteeth_dashboard.parts.controls import navigation
from dragonsteeth_dashboard.parts.layout import notice
from dragonsteeth_dashboard.parts.markup import href, joined, link

_ASSETS = Path(__file__).with_name("assets")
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
    st.set_page_config(page_title="DragonsTeeth", page_icon=_ASSETS / "icon.svg", layout="wide")
    sections = {name: name.capitalize() for name in _PUBLIC} | (_CUSTODIANS if may_write() else {})
    pages = [st.Page(f"screens/{name}.py", default=name == "home") for name in ("home", *sections, *_REACHED_BY_LINKS)]
    page = st.navigation(pages, position="hidden")
    st.session_state["visit"] = st.session_state.get("visit", 0) + (st.session_state.get("screen") != page.url_path)
    st.session_state.update(screen=page.url_path, tables=0, chosen={}, given_way=[])
    _masthead(sections, (sections | _REACHED_BY_LINKS).get(page.url_path))
    try:
        page.run()
        _footer()
    except UserError as error:
        notice(joined([error, st.query_params and link("Start this page afresh.", page.url_path)], " "))
    finally:
        store.release()


def _masthead(sections: dict[str, str], current: str | None) -> None:
    st.html(_ASSETS / "style.css")
    st.html(f"<script>{(_ASSETS / 'browsing.js').read_text(encoding='utf-8')}</script>", unsafe_allow_javascript=True)
    rows = [{label: href(name) for name, label in sections.items() if name in row} for row in (_PUBLIC, _CUSTODIANS)]
    links = Markup().join(navigation(row, current) for row in rows if row)
    st.html(Markup('<header class="masthead">{}{}</header>').format(link("DragonsTeeth", ""), links))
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
