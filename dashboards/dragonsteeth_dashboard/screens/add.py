"""Adding files by dropping them on the page, and what they brought."""

import hashlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import streamlit as st
from markupsafe import Markup

from dragonsteeth.errors import UserError
from dragonsteeth.queries import arrivals
from dragonsteeth.warehouse.connection import Connection, Row
from dragonsteeth.warehouse.real_names import real_text, shown_text
from dragonsteeth_dashboard.custodian import files
from dragonsteeth_dashboard.custodian.deeds import Deed, attempt, catch_up
from dragonsteeth_dashboard.custodian.fields import Form
from dragonsteeth_dashboard.custodian.leads import LEAD
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import ENDED, GAME, SOURCE, Column, spare, text
from dragonsteeth_dashboard.parts.layout import figures, note, notice, title
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections.game_lists import ENDING
from dragonsteeth_dashboard.sections.game_parts import FINDING
from dragonsteeth_dashboard.store import answer

_FORM = Form("add")
_FEW = 15


class Upload(NamedTuple):
    path: Path
    content: bytes

    @property
    def file(self) -> str:
        return self.path.relative_to(workspace().raw).as_posix()


class Arrival(NamedTuple):
    files: list[str]
    endings_before: dict[str, str | None]  # by game


def show() -> None:
    title("Add files", "Zines, scans, judge summaries, spreadsheets, mail and zips of them.")
    _FORM.text("folder", "Into a folder of the archive", "Optional, such as 1993/spring", width=300)
    key = f"upload {st.session_state.get('uploads', 0)}"  # a new key empties the box
    st.file_uploader("Drop files here", accept_multiple_files=True, key=key, on_change=_take, args=(key,))
    _ask_about(st.session_state.get("clashes", []))
    catch_up()
    if arrival := st.session_state.get("arrival"):
        _show_what_came(arrival)


def _take(key: str) -> None:
    folder = _FORM.value("folder")

    def work(warehouse: Connection) -> Deed:
        held = {sha256: real_text(workspace(), file) for sha256, file in arrivals.files_by_hash(warehouse).items()}
        added, clashes, told = [], [], []
        for dropped in st.session_state[key]:
            try:
                upload = Upload(files.place_for(workspace(), dropped.name, folder), dropped.getvalue())
            except UserError as error:
                told.append(str(error))
                continue
            if twin := held.get(digest := hashlib.sha256(upload.content).hexdigest()):
                told.append(f"{upload.file} is in the archive already{'' if twin == upload.file else f', as {twin}'}.")
            elif upload.path.exists():
                clashes.append(upload)
            else:
                added.append(files.add(workspace(), *upload))
                held[digest] = upload.file
        st.session_state["clashes"] = [*st.session_state.get("clashes", []), *clashes]
        return _arrived(warehouse, added, *told, *["Choose what to do about a name that is taken."] * bool(clashes))

    if st.session_state[key]:
        attempt(work)
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1


def _ask_about(clashes: Sequence[Upload]) -> None:
    for place, upload in enumerate(clashes):
        with st.container(horizontal=True, vertical_alignment="center"):
            notice(f"The archive has another file called {upload.file}.")
            for label, choice in (("Keep both", _keep_both), ("Replace it", _replace), ("Leave it out", _leave_out)):
                st.button(label, key=f"{label} {place}", on_click=_settle, args=(upload, choice))


def _settle(upload: Upload, choice: Callable[[Upload, Connection], Deed]) -> None:
    if upload in st.session_state["clashes"] and attempt(partial(choice, upload)):
        st.session_state["clashes"].remove(upload)


def _keep_both(upload: Upload, warehouse: Connection) -> Deed:
    return _arrived(warehouse, [files.add(workspace(), *upload)])


def _replace(upload: Upload, warehouse: Connection) -> Deed:
    aside = files.set_aside(workspace(), upload.path)
    kept = f"The earlier one is kept as {aside.relative_to(workspace().root).as_posix()}."
    deed = _arrived(warehouse, [files.add(workspace(), *upload)], kept)
    deed.undo.append(partial(files.put_back, workspace(), aside, upload.path))
    return deed


def _leave_out(upload: Upload, _: Connection) -> Deed:
    return Deed(f"The new {upload.file} was not added.")


def _arrived(warehouse: Connection, paths: list[Path], *told: str) -> Deed:
    names = [path.relative_to(workspace().raw).as_posix() for path in paths]
    if names:
        st.session_state["arrival"] = Arrival(names, arrivals.endings(warehouse))
    added = f"Added {names[0] if len(names) == 1 else markup.counted(len(names), 'file')}."
    undo: list[Callable[[], object]] = [partial(files.set_aside, workspace(), path) for path in paths]
    return Deed(" ".join([added] * bool(names) + list(told)), undo)


def _show_what_came(arrival: Arrival) -> None:
    names = [shown_text(workspace(), file) for file in arrival.files]
    brought = answer(arrivals.brought_by, names)
    if not brought.documents:
        return
    new = [game for game in brought.games if game["game_id"] not in arrival.endings_before]
    known = [game for game in brought.games if game["game_id"] in arrival.endings_before]
    ended = [game for game in known if game["ending"] not in ("running", arrival.endings_before[game["game_id"]])]
    figures(
        {
            "documents read": len(brought.documents),
            "new games": len(new),
            "games that ended": len(ended),
            "other games reported": len(known) - len(ended),
            "findings": len(brought.findings),
            "leads": len(brought.leads),
        }
    )
    columns = [GAME, ENDING, ENDED, Column("Rated", _verdict, "words below"), *spare(SOURCE)]
    table("New games", new, columns, most=_FEW)
    table("Games that ended", ended, columns, most=_FEW)
    table("Findings", brought.findings, [GAME, *FINDING], most=_FEW)
    table("Leads", brought.leads, LEAD, most=_FEW)
    read = [text("Document", "source"), text("Read as", "kind"), text("Zine", "zine"), text("Issue", "issue")]
    table("Documents", brought.documents, [*read, text("Dated", "issued")], most=_FEW)
    note(Markup("Next, {} what could not be settled.").format(markup.link("review", "review")))


def _verdict(game: Row) -> object:
    if game["rated"]:
        return markup.styled("✓ Rated", "good")
    return None if game["ending"] == "running" else f"No. {game['unrated_because']}"


if __name__ == "__main__":
    show()
