"""The custodian's form for one game, checked and scored as it is typed."""

from collections.abc import Iterator
from functools import partial
from itertools import count, takewhile
from typing import get_args

import streamlit as st
from markupsafe import Markup

from dragonsteeth.errors import UserError
from dragonsteeth.hobby.media import MEDIA
from dragonsteeth.hobby.names import words_of
from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.queries import arrivals, search
from dragonsteeth.queries.game_record import GameRecord, game_record
from dragonsteeth.readers.report import Ending, Exit, Result
from dragonsteeth.warehouse.connection import Connection, Row
from dragonsteeth.warehouse.real_names import shown_text
from dragonsteeth_dashboard.custodian import files
from dragonsteeth_dashboard.custodian.deeds import Deed, attempt, catch_up
from dragonsteeth_dashboard.custodian.entry import LABELS, Change, Trial, as_ledger, file_name, try_out, yearly
from dragonsteeth_dashboard.custodian.fields import Form
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import POWER, Column, text
from dragonsteeth_dashboard.parts.controls import filters
from dragonsteeth_dashboard.parts.layout import heading, note, notice, title
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections.game_parts import FINDING, POINTS
from dragonsteeth_dashboard.store import answer

_FORM = Form("enter", live=True)
_FINISH_ONLY = "finish only"
_TYPED = {"game": "1990B", "name": "", "ended": "1992-06-14", "variant": "standard", "gm": "", "zine": "", "source": ""}
_PICKED = {"ending": (get_args(Ending), "from the results"), "medium": (MEDIA, "postal")}


def show() -> None:
    title("Enter a game", "It is checked and scored as you type.")
    _draw_facts()
    _draw_starters()
    _draw_changes()
    catch_up()
    with st.container():  # however long it grows, the buttons keep their place
        is_ready = _show_outcome()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Save the game", type="primary", disabled=not is_ready, key="save", on_click=_save)
        st.button("Empty the form", key="empty", type="tertiary", on_click=_FORM.clear)
        note(f"It is saved as a ledger file of its own under raw/{files.ENTERED}, once there is no error.")


def _draw_facts() -> None:
    with filters():
        for fact, example in _TYPED.items():
            _FORM.text(fact, LABELS[fact], example, 130 if fact in ("ended", "variant") else 200)
        for fact, (options, blank) in _PICKED.items():
            _FORM.pick(fact, LABELS[fact], options, blank, width=170)


def _draw_starters() -> None:
    heading("Starters")
    with filters():
        if finish_only := st.toggle("Only the finish is known", key=_FINISH_ONLY, persist_state="session"):
            _FORM.text("final_year", LABELS["final_year"], "1910", 150)
    for power in POWERS:
        first = power == POWERS[0]
        of = "" if first else f": {power}"
        with filters():
            st.html(Markup('<div class="field">{}</div>').format(markup.power(power)), width=85)
            _FORM.text(f"{power} player", LABELS["player"] + of, "Name", 230, first)
            if finish_only:
                _FORM.text(f"{power} centers", LABELS["centers"] + of, "Centers", 130, first)
                _FORM.text(f"{power} eliminated", LABELS["eliminated"] + of, "Year out", 130, first)
            else:
                _FORM.text(f"{power} counts", f"Centers from 1901; ? if unknown{of}", "4 5 6 …", 380, first)
            _FORM.pick(f"{power} result", LABELS["result"] + of, get_args(Result), "result", first)


def _draw_changes() -> None:
    """There is always one more row to fill."""
    heading("Changes of player")
    with st.container():
        for nth in range(len(_changes()) + 1):
            of = f": change {nth + 1}" if nth else ""
            with filters():
                _FORM.pick(f"power {nth}", LABELS["power"] + of, POWERS, "power", not nth)
                _FORM.text(f"left {nth}", LABELS["left"] + of, "F1903", 170, not nth)
                _FORM.pick(f"exit {nth}", LABELS["exit"] + of, get_args(Exit), "how", not nth)
                _FORM.text(f"successor {nth}", f"Who followed{of}", "A name, or civil disorder", 260, not nth)


def _changes() -> list[Change]:
    """Up to the last row with anything in it."""
    drawn = takewhile(lambda nth: _FORM.key(f"left {nth}") in st.session_state, count())
    changes = [Change(*(_FORM.value(f"{field} {nth}") for field in Change._fields)) for nth in drawn]
    return changes[: max((nth for nth, change in enumerate(changes, 1) if any(change)), default=0)]


def _ledger() -> bytes | None:
    """None until there is enough to check."""
    finish_only = st.session_state.get(_FINISH_ONLY)
    facts = {fact: _FORM.value(fact) for fact in (*_TYPED, *_PICKED, *["final_year"] * bool(finish_only))}
    cells = ("player", "result", *(("centers", "eliminated") if finish_only else ()))
    starters = [
        {"power": power}
        | {cell: _FORM.value(f"{power} {cell}") for cell in cells}
        | ({} if finish_only else yearly(_FORM.value(f"{power} counts")))
        for power in POWERS
    ]
    return as_ledger(facts, starters, _changes()) if facts["game"] and any(row["player"] for row in starters) else None


def _show_outcome() -> bool:
    """Whether the game may be saved."""
    if not (ledger := _ledger()):
        notice("Give the game's number and a starter, and the checks begin.")
        return False
    trial = answer(_trial, ledger)
    namesake = answer(_namesake, trial.game["game_id"]) if trial.game else None
    stops = list(_stops(trial, namesake))
    for stop in stops:
        notice(stop)
    if namesake:
        _show_both(namesake, is_stopped=bool(stops))
    table("To look at", trial.findings, [FINDING[0], POWER, FINDING[1]])
    if trial.game and all(change.power for change in _changes() if any(change)):
        table(
            "Points that it would get", trial.seats, [POWER, text("Player", "player"), *POINTS, Column("", _newcomer)]
        )
        if not trial.game["rated"]:
            notice(f"As it stands, it would not be rated: {trial.game['unrated_because'].rstrip('.')}.")
    return not stops and _is_sound(trial)


def _trial(_: Connection, ledger: bytes) -> Trial:
    return try_out(workspace(), ledger)


def _is_sound(trial: Trial) -> bool:
    return trial.game is not None and all(finding["severity"] != "error" for finding in trial.findings)


def _namesake(connection: Connection, game_id: str) -> GameRecord | None:
    found = arrivals.games_called(connection, shown_text(workspace(), game_id))
    return game_record(connection, found[0]) if found else None


def _stops(trial: Trial, namesake: GameRecord | None) -> Iterator[object]:
    """What the ledger's reader cannot know."""
    for nth, change in enumerate(_changes(), 1):
        if any(change) and not change.power:
            yield f"Change of player {nth} has no power. Pick one, or empty the row."
    if not namesake:
        return
    game = markup.game(namesake.game["game_id"])
    if not _has_the_same_players(namesake):
        yield Markup("{} is in the archive with other players. Check the number, or give another name.").format(game)
    elif any(source["kind"] == "ledger" for source in namesake.sources):
        edit = markup.link("Edit it", "edit", id=namesake.game["game_id"])
        yield Markup("{} is already in a ledger. {} instead.").format(game, edit)


def _has_the_same_players(record: GameRecord) -> bool:
    """By surname, for most of the powers of which both know a player."""
    names = words_of(
        [*(_FORM.value(f"{power} player") for power in POWERS), *(t["player"] or "" for t in record.tenures)]
    )
    powers = [*POWERS, *(tenure["power"] for tenure in record.tenures)]
    surnames = [(power, name.split()[-1]) if name else None for power, name in zip(powers, names, strict=True)]
    typed, held = set(filter(None, surnames[: len(POWERS)])), set(filter(None, surnames[len(POWERS) :]))
    comparable = {power for power, _ in typed} & {power for power, _ in held}
    return 2 * len(typed & held) > len(comparable) or not held


def _show_both(record: GameRecord, is_stopped: bool) -> None:
    if not is_stopped:
        game = markup.game(record.game["game_id"])
        notice(Markup("{} is in the archive with these players. This entry would outrank it.").format(game))
    rows = [
        {"power": power, "typed": _FORM.value(f"{power} player")}
        | {"held": ", ".join(tenure["player"] or "unknown" for tenure in record.tenures if tenure["power"] == power)}
        for power in dict.fromkeys([*POWERS, *(tenure["power"] for tenure in record.tenures)])
    ]
    table("The two side by side", rows, [POWER, text("As typed", "typed"), text("In the archive", "held")])


def _newcomer(seat: Row) -> object:
    """A slip in a name would start a second career."""
    if answer(arrivals.is_known, seat["player"]):
        return None
    close = [row["label"] for row in answer(search.closest, search.PLAYERS, seat["player"])]
    return markup.styled(f"new name; is it {' or '.join(close)}?", "bad") if close else markup.styled("new", "quiet")


def _save() -> None:
    def work(warehouse: Connection) -> Deed:
        trial = answer(_trial, ledger) if (ledger := _ledger()) else None
        if not (ledger and trial and trial.game and _is_sound(trial)):
            raise UserError("The game was not saved: see what there is to look at, under the form.")
        game_id = trial.game["game_id"]
        if stop := next(_stops(trial, _namesake(warehouse, game_id)), None):
            return Deed(stop, refused=True)
        path = files.add(workspace(), files.place_for(workspace(), file_name(game_id), files.ENTERED), ledger)
        told = Markup("Saved {} as {}.").format(markup.game(game_id), path.relative_to(workspace().root).as_posix())
        return Deed(told, [partial(files.set_aside, workspace(), path)])

    if attempt(work):
        _FORM.clear()


if __name__ == "__main__":
    show()
