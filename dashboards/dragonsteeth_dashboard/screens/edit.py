"""One game, open for corrections, rulings and mends. The sources stay as they are."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st
from markupsafe import Markup

from dragonsteeth.decisions.rulings import COMPLETE, RESIGNATION
from dragonsteeth.errors import UserError
from dragonsteeth.queries import arrivals, search
from dragonsteeth.queries.game_record import GameRecord, game_record
from dragonsteeth.review.effects import Effect, preview
from dragonsteeth.review.records import decide
from dragonsteeth.review.requests import Deletion, Fix, Merge, Place, Reading, Step, Verdict
from dragonsteeth.warehouse.reading import Connection
from dragonsteeth.warehouse.real_names import real_text, shown_text
from dragonsteeth_dashboard.custodian import files
from dragonsteeth_dashboard.custodian.deeds import Deed, attempt, custodians_page
from dragonsteeth_dashboard.custodian.fields import Form
from dragonsteeth_dashboard.custodian.game_grid import GameGrid
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import POWER, Column, number, text
from dragonsteeth_dashboard.parts.controls import asked, filters, search_box, tabs
from dragonsteeth_dashboard.parts.layout import heading, note, notice
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections.game_parts import POINTS, findings_table
from dragonsteeth_dashboard.store import answer

_FORM = Form("edit")
_VIEWS = {"facts": "Facts", "rulings": "Rulings", "reports": "Merge, split or remove"}
_READINGS = {
    "split": ("Split off", "They are a game of their own."),
    "ignore": ("Ignore", "Nothing is taken from them."),
    "authority": ("Go by these alone", "The other sources of this game are not used."),
}

Steps = Callable[[Connection], Sequence[Step]]


def show() -> None:
    with custodians_page("Edit a game", "Each change is stored as a decision, which can be undone.") as catch_up:
        if asked("id"):
            _FORM.text("reason", "Reason, for the record", "Such as: the note in issue 72", 520)
        catch_up()
        if not (record := _chosen()):
            return
        game = record.game
        verdict = "Rated." if game["rated"] else f"Not rated: {game['unrated_because']}"
        heading(markup.game(game["game_id"], game["name"]))
        note(verdict)
        view = tabs(_VIEWS)
        {"facts": _facts, "rulings": _rulings, "reports": _reports}[view](record)


def _chosen() -> GameRecord | None:
    typed = asked("id") or search_box("Game", "edited", "A number or a name")
    try:
        game_id = answer(search.find_game, shown_text(workspace(), typed)) if asked("id") else None
    except search.NotFoundError as error:
        notice(error.cause)
        game_id = None
    if game_id:
        return answer(game_record, game_id)
    close = answer(search.closest, search.GAMES, typed)
    note(markup.joined(markup.link(row["label"], "edit", id=row["key"]) for row in close))
    return None


def _facts(record: GameRecord) -> None:
    grid = GameGrid(record)
    grid.draw()
    buttons, effect = filters(), None
    try:
        if fixes := grid.fixes():
            effect = answer(_preview, fixes)
            _show_preview(effect)
    except UserError as error:
        notice(error)
    with buttons:
        save = partial(_decide, record, lambda _: grid.fixes(), grid.standby)
        st.button("Save the changes", type="primary", key="save", disabled=not effect, on_click=save)
        st.button("Discard them", type="tertiary", key="discard", on_click=grid.discard)
    findings_table(record.findings)


def _preview(connection: Connection, fixes: Sequence[Fix]) -> Effect:
    return preview(workspace(), connection, fixes)


def _show_preview(effect: Effect) -> None:
    for game in effect.games:
        notice("It would be rated." if game["rated"] else f"It would not be rated: {game['unrated_because']}")
    changed = Column("", lambda seat: markup.styled("changes", "bad") if seat["was"] != seat["points"] else None)
    points, why = POINTS
    columns = [POWER, text("Player", "player"), number("Was", "was", ".2f"), points, changed, why]
    table("Points after saving", effect.moved, columns)


def _rulings(record: GameRecord) -> None:
    game_id, form = record.game["game_id"], Form("ruling")
    rules = {f"{rule['rule']}: {rule['title']}": rule["rule"] for rule in record.criteria if rule["rule"] != COMPLETE}
    powers = [position["power"] for position in record.chart]

    def rule(verdict: str) -> Steps:
        return lambda _: [Verdict(game_id, rules[_needed(form, "rule", "Pick a rule.")], verdict)]

    def resignation(verdict: str) -> Steps:
        return lambda _: [Verdict(game_id, RESIGNATION, verdict, _needed(form, "power", "Pick a power."))]

    _row(record, "Release", lambda _: [Verdict(game_id, COMPLETE, "pass")], "Rate the game, despite its doubts.")
    _row(record, "Exclude", lambda _: [Verdict(game_id, COMPLETE, "fail")], "Leave the game unrated.")
    with filters():
        form.pick("rule", "Overrule the verdict on a rule", list(rules), "rule", width=460)
        _button(record, "Pass", rule("pass"))
        _button(record, "Fail", rule("fail"))
    with filters():
        form.pick("power", "The starter's resignation", powers, "power", width=200)
        _button(record, "Valid", resignation("valid"))
        _button(record, "Invalid", resignation("invalid"))


def _reports(record: GameRecord) -> None:
    game_id, form = record.game["game_id"], Form(f"mend {record.game['game_id']}")

    def merge(prefer: bool) -> Steps:
        def steps(warehouse: Connection) -> list[Step]:
            other = shown_text(workspace(), _needed(form, "other", "Give the other game's number or name."))
            return [Merge(game_id, search.find_game(warehouse, other), prefer)]

        return steps

    with filters():
        form.text("other", "It is the same game as", "A number or a name", 260)
        _button(record, "Merge", merge(prefer=False), form)
        _button(record, "Merge, and go by the other", merge(prefer=True), form)
    with filters():
        form.pick(
            "power", "A power that is not in the game", [row["power"] for row in record.chart], "power", width=260
        )
        _button(
            record, "Take it out", lambda _: [Fix(game_id, "power", "", _needed(form, "power", "Pick a power."))], form
        )
    _removal(record)
    _passages(record)


def _removal(record: GameRecord) -> None:
    """A game that was typed in has a file of its own, which goes. Any other is deleted by a decision."""
    entered = [row["source"] for row in record.sources if row["source"].startswith(f"{files.ENTERED}/")]
    for source in (source for source in entered if answer(arrivals.games_in, source) == 1):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.button("Remove the entry", key=f"remove {source}", width=170, on_click=_remove, args=(source,))
            note(f"{source} is moved out of the archive.")
    if len(entered) < len(record.sources):
        _row(record, "Delete", lambda _: [Deletion(record.game["game_id"])], "This record is no game.")


def _remove(source: str) -> None:
    def work(_: Connection) -> Deed:
        path = workspace().raw / real_text(workspace(), source)
        aside = files.set_aside(workspace(), path)
        told = f"Removed {source}. It is kept as {aside.relative_to(workspace().root).as_posix()}."
        return Deed(told, [partial(files.put_back, workspace(), aside, path)])

    attempt(work)


def _passages(record: GameRecord) -> None:
    game_id = record.game["game_id"]
    places = {
        f"{row['source']}:{row['line']}, {row['season'] or row['kind']}": Place(row["source"], row["line"])
        for row in record.sources
    }
    key = f"passages of {game_id}"

    def reading(action: str) -> Steps:
        return lambda _: [Reading(action, tuple(places[label] for label in st.session_state[key]), game_id)]

    heading("Its reports")
    st.multiselect("Reports", list(places), key=key, placeholder="Pick some reports", label_visibility="collapsed")
    for action, (label, meaning) in _READINGS.items():
        _row(record, label, reading(action), meaning)


def _row(record: GameRecord, label: str, steps: Steps, meaning: str) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.button(label, key=label, width=170, on_click=_decide, args=(record, steps))
        note(meaning)


def _button(record: GameRecord, label: str, steps: Steps, form: Form | None = None) -> None:
    st.button(label, key=label, on_click=_decide, args=(record, steps, form))


def _needed(form: Form, field: str, otherwise: str) -> str:
    if not form.value(field):
        raise UserError(otherwise)
    return form.value(field)


def _decide(record: GameRecord, steps: Steps, form: Form | None = None) -> None:
    def work(warehouse: Connection) -> Deed:
        reason = _needed(_FORM, "reason", "Nothing was saved. Give a reason first, at the top of the page.")
        decisions = decide(workspace(), warehouse, steps(warehouse), reason)
        return Deed(Markup("Decided: {}.").format("; ".join(map(str, decisions)) or "nothing"))

    if attempt(work, [record.game["game_id"]]):
        for done in filter(None, (_FORM, form)):
            done.clear()


if __name__ == "__main__":
    show()
