"""The custodian's form for one game, checked and scored as it is typed."""

from collections.abc import Sequence
from itertools import count

import streamlit as st
from markupsafe import Markup

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.queries import search
from dragonsteeth.warehouse.reading import Row
from dragonsteeth_dashboard.custodian.entering import Change, Trial, as_ledger, save, try_out, yearly
from dragonsteeth_dashboard.custodian.upkeep import bring_up_to_date, report_last_deed
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import POWER, Column, text
from dragonsteeth_dashboard.parts.controls import filters
from dragonsteeth_dashboard.parts.layout import heading, note, notice, title
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections.game_parts import FINDING, POINTS
from dragonsteeth_dashboard.store import answer, ask

_RESULTS = ("won", "draw", "survived", "out")
_ENDINGS = ("solo", "concession", "draw", "time limit", "abandoned", "running")
_EXITS = ("dropped", "resigned", "excused", "replaced")
_KNOWN = (
    "SELECT game_id, bool_or(kind = 'ledger') AS in_ledger FROM game_sources WHERE game_id = $game GROUP BY game_id"
)


def show() -> None:
    title("Enter a game", "It is checked as you type, by the reader and the rules that the build uses.")
    report_last_deed()
    facts = _facts()
    heading("Starters")
    finish_only = st.toggle("Only the finish is known", key=_key("finish only"))
    if finish_only:
        facts["final_year"] = _typed("final_year", "Last game year", "1910", width=150)
    starters = [_starter(power, finish_only) for power in POWERS]
    ledger = as_ledger(facts, starters, _changes())
    if not facts["game"] or not any(row["player"] for row in starters):
        notice("Give the game's number and a starter, and the checks begin.")
    else:
        _outcome(try_out(workspace(), ledger), ledger)


def _facts() -> Row:
    with filters():
        return {
            "game": _typed("game", "Boardman number or name", "1990B", width=190),
            "name": _typed("name", "Name beside the number", width=190),
            "ended": _typed("ended", "Ended", "1992-06-14", width=130),
            "ending": _picked("ending", "Ending", _ENDINGS, "from the results"),
            "medium": _picked("medium", "Medium", ("postal", "judge", "online", "face-to-face"), "postal"),
            "variant": _typed("variant", "Variant", "standard", width=150),
            "gm": _typed("gm", "GM", width=190),
            "zine": _typed("zine", "Zine", width=190),
            "source": _typed("source", "Where it was reported", width=290),
        }


def _starter(power: str, finish_only: bool) -> Row:
    labelled = power == POWERS[0]
    with filters():
        st.html(Markup('<div class="field">{}</div>').format(markup.power(power)), width=85)
        row = {"power": power, "player": _typed(f"{power} player", "Player", "Name", 230, labelled)}
        if finish_only:
            row["centers"] = _typed(f"{power} centers", "Final centers", "Centers", 130, labelled)
            row["eliminated"] = _typed(f"{power} out", "Year out", "Year out", 130, labelled)
        else:
            row |= yearly(_typed(f"{power} counts", "Centers from 1901; ? if unknown", "4 5 6 …", 380, labelled))
        return row | {"result": _picked(f"{power} result", "Result", _RESULTS, "result", labelled)}


def _changes() -> list[Change]:
    """There is always one more row to fill."""
    heading("Changes of player")
    changes: list[Change] = []
    for nth in count():
        with filters():
            power = _picked(f"change {nth}", "Power", POWERS, "power", nth == 0)
            left = _typed(f"left {nth}", "First season not played", "F1903", 170, nth == 0)
            how = _picked(f"exit {nth}", "How they left", _EXITS, "how", nth == 0)
            successor = _typed(f"successor {nth}", "Who followed", "A name, or civil disorder", 260, nth == 0)
        if not power and not st.session_state.get(_key(f"change {nth + 1}")):
            break
        changes.append(Change(power, left, how, successor))
    return changes


def _outcome(trial: Trial, ledger: bytes) -> None:
    table("To look at", trial.findings, [FINDING[0], POWER, FINDING[1]])
    if trial.game is None:
        return
    game_id = trial.game["game_id"]
    table("Points that it would get", trial.seats, [POWER, text("Player", "player"), *POINTS, Column("", _newcomer)])
    if not trial.game["rated"]:
        notice(f"As it stands, it would not be rated: {trial.game['unrated_because'].rstrip('.')}.")
    known = next(iter(ask(_KNOWN, game=game_id)), {})
    if known:
        then = "Correct it there." if known["in_ledger"] else "This entry would be merged with it, and outrank it."
        where = "a ledger" if known["in_ledger"] else "the archive"
        notice(Markup("{} is already in {}. {}").format(markup.game(game_id), where, then))
    refused = bool(known.get("in_ledger")) or any(row["severity"] == "error" for row in trial.findings)
    if st.button("Save the game", type="primary", disabled=refused, key="save") and not refused:
        _save(game_id, ledger)
    note("It is saved as a ledger file of its own under raw/entered, once there is no error.")


def _newcomer(seat: Row) -> object:
    """A slip in a name would start a second career."""
    if ask("SELECT 1 FROM people WHERE list_contains(spellings || [player], $name)", name=seat["player"]):
        return None
    close = [row["label"] for row in answer(search.closest, search.PLAYERS, seat["player"])]
    return markup.styled(f"new name; is it {' or '.join(close)}?", "bad") if close else markup.styled("new", "quiet")


def _save(game_id: str, ledger: bytes) -> None:
    path = save(workspace(), game_id, ledger).relative_to(workspace().root)
    st.session_state["deed"] = Markup("Saved {} as {}.").format(markup.game(game_id), path.as_posix())
    st.session_state["games saved"] = st.session_state.get("games saved", 0) + 1
    bring_up_to_date()
    st.rerun()


def _typed(field: str, label: str, example: str = "", width: int = 200, labelled: bool = True) -> str:
    return st.text_input(
        label if labelled else f"{label}: {field}",
        key=_key(field),
        placeholder=example,
        max_chars=300,
        live="500ms",
        width=width,
        label_visibility="visible" if labelled else "collapsed",
    ).strip()


def _picked(field: str, label: str, options: Sequence[str], blank: str, labelled: bool = True) -> str:
    picked = st.selectbox(
        label if labelled else f"{label}: {field}",
        options,
        index=None,
        key=_key(field),
        placeholder=blank,
        width=170,
        label_visibility="visible" if labelled else "collapsed",
    )
    return picked or ""


def _key(field: str) -> str:
    """Saving a game changes every key, which empties the form."""
    return f"{field}/{st.session_state.get('games saved', 0)}"


if __name__ == "__main__":
    show()
