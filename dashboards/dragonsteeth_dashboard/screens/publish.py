"""The changes since the last edition, publishing the next, and downloading any."""

from datetime import date
from functools import partial

import streamlit as st
from markupsafe import Markup

from dragonsteeth.decisions.register import read_register
from dragonsteeth.editions.edition import Heading
from dragonsteeth.editions.forms import FORMS
from dragonsteeth.editions.layout import Layout, lay_out
from dragonsteeth.editions.publication import publish
from dragonsteeth.editions.shelf import list_editions, read_edition
from dragonsteeth.errors import UserError
from dragonsteeth.hobby.dates import parse_date
from dragonsteeth.queries import lists
from dragonsteeth.review.near_spellings import near_spellings
from dragonsteeth.review.queue import review_queue
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth_dashboard.custodian.deeds import Deed, attempt, catch_up
from dragonsteeth_dashboard.custodian.fields import Form
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.controls import choose, filters
from dragonsteeth_dashboard.parts.layout import heading, note, notice, title
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections.list_parts import described, entry_columns
from dragonsteeth_dashboard.sections.movers import show_movers
from dragonsteeth_dashboard.store import answer

_FORM = Form("publish")
_REPLACE = "replace the edition"
_DOWNLOADS = {
    "text": ("Text for a zine", "txt"),
    "markdown": ("Markdown", "md"),
    "html": ("Web page", "html"),
    "csv": ("CSV", "csv"),
    "xlsx": ("Excel", "xlsx"),
}


def show() -> None:
    title("Publish", "An edition freezes the lists, with their date and settings.")
    with filters():
        _FORM.text("name", "Name of the edition", "Default: its quarter, as 1990-Q2", 270)
        _FORM.text("as of", "As of", "Default: the last finish", 200)
        st.button("Publish", type="primary", key="publish", on_click=_publish)
        st.checkbox("Replace an edition of that name", key=_REPLACE)
    catch_up()
    for warning in answer(_warnings):
        notice(warning)
    _show_downloads(list_editions(workspace()))
    _show_changes()


def _warnings(connection: Connection) -> list[object]:
    weighty = [item for item in review_queue(workspace(), connection) if item.stake or item.kind == "stale"]
    waiting = Markup("{} in {} could move the list.").format(
        markup.counted(len(weighty), "item"), markup.link("review", "review")
    )
    return [*[waiting] * bool(weighty), *near_spellings(workspace(), connection)]


def _publish() -> None:
    def work(warehouse: Connection) -> Deed:
        warehouse.close()  # publishing may build
        edition = publish(workspace(), _FORM.value("name") or None, _as_of(), st.session_state[_REPLACE])
        games = markup.counted(edition.tables["points"]["game_id"].n_unique(), "game")
        players = markup.counted(edition.tables["ratings"]["person_id"].n_unique(), "player")
        st.query_params.pop("edition", None)
        return Deed(f"Published {edition.heading.name}: {games} rated, {players} listed.")

    if attempt(work):
        _FORM.clear()
        st.session_state[_REPLACE] = False


def _as_of() -> date | None:
    try:
        return parse_date(_FORM.value("as of")) if _FORM.value("as of") else None
    except ValueError as error:
        raise UserError(f"As of: {error}.") from error


def _show_downloads(editions: list[Heading]) -> None:
    if not editions:
        note("No edition has been published yet. Once one is, it can be downloaded here.")
        return
    heading("Download an edition")
    latest_first = {one.name: one for one in reversed(editions)}
    with filters():
        edition = read_edition(workspace(), latest_first[choose("Edition", "edition", list(latest_first))])
        listed = edition.tables["ratings"].select("medium", "list").unique().sort("medium", "list").rows()
        usual = "the usual"
        chosen = {usual: (None, None)} | {f"{medium}, {which}": (medium, which) for medium, which in listed}
        which = choose("List", "printed", list(chosen), width=200, depends=True)
        layout = lay_out(edition, read_register(workspace()), *chosen[which])
        for form, (label, suffix) in _DOWNLOADS.items():
            name = f"dragonsteeth-{edition.heading.name}.{suffix}"
            st.download_button(label, partial(_printed, form, layout), name, key=f"edition-{form}", on_click="ignore")
    note(layout.subtitle)


def _printed(form: str, layout: Layout) -> bytes:
    content = FORMS[form](layout)
    return content if isinstance(content, bytes) else content.encode()


def _show_changes() -> None:
    """Of every medium, since one edition holds them all."""
    for medium in answer(lists.media):
        listing = answer(lists.choose_listing, medium)
        heading(f"The next edition: {described(listing)}")
        if not show_movers(listing):
            table("Top board", answer(lists.top_board, listing), entry_columns(listing), "Nobody is listed yet.")


if __name__ == "__main__":
    show()
