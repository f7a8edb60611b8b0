"""One game, open for corrections, rulings and mends. The sources stay as they are."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from dragonsteeth.decisions.rulings import COMPLETE, RESIGNATION
from dragonsteeth.errors import UserError
from dragonsteeth.queries import arrivals, games, search
from dragonsteeth.queries.game_record import GameRecord, game_record
from dragonsteeth.review.effects import Effect, preview
from dragonsteeth.review.records import decide
from dragonsteeth.review.requests import Deletion, Fix, Merge, Place, Reading, Step, Verdict
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth.warehouse.real_names import real_text, shown_text
from dragonsteeth_dashboard.custodian import files
from dragonsteeth_dashboard.custodian.deeds import Deed, attempt, catch_up
from dragonsteeth_dashboard.custodian.fields import Form
from dragonsteeth_dashboard.custodian.game_grid import GameGrid
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import GAME, Column, number, text
from dragonsteeth_dashboard.parts.controls import asked, filters, search_box, tabs
from dragonsteeth_dashboard.parts.layout import beside, heading, note, notice, title
from dragonsteeth_dashboard.parts.table import long_table, similar, table
from dragonsteeth_dashboard.sections import game_lists
from dragonsteeth_dashboard.sections.game_parts import POINTS, findings_table, verdicts_table
from dragonsteeth_dashboard.store import answer

_A_REASON = "Such as: the note in issue 72"
_VIEWS = {"facts": "Facts", "rulings": "Rulings", "reports": "Merge, split or remove"}
_READINGS = {
    "split": ("Split off", "They are a game of their own."),
    "ignore": ("Ignore", "Nothing is taken from them."),
    "authority": ("Go by these alone", "The other sources of this game are not used."),
}

Steps = Callable[[Connection], Sequence[Step]]


def show() -> None:
    title("Edit a game", "The sources stay as they are. Each change is stored as a decision, which can be undone.")
    words = "" if asked("id") else search_box("Game", "edited", "A number or a name")
    catch_up(fields_are_drawn=False)
    if not (record := _chosen(words)):
        return
    game = record.game
    heading(markup.game(game["game_id"], game["name"]))
    note("Rated." if game["rated"] else f"Not rated: {game['unrated_because']}")
    view = tabs(_VIEWS)
    if view != "facts":
        _form(record).reason(_A_REASON)
    {"facts": _facts, "rulings": _rulings, "reports": _reports}[view](record)


def _chosen(words: str) -> GameRecord | None:
    """Until a game is chosen, there is a list of them."""
    if typed := asked("id"):
        try:
            return answer(game_record, answer(search.find_game, shown_text(workspace(), typed)))
        except search.NotFoundError as error:
            notice(error.cause)
    link = GAME._replace(cell=lambda row: markup.game(row["game_id"], row["name"], "edit"))
    long_table("Games", games.games, [games.Wanted(words)], [link, *game_lists.FULL[1:]], "No game fits.", similar)
    return None


def _form(record: GameRecord) -> Form:
    """Each game has its own, so that no reason is left over from another."""
    return Form(f"mend {record.game['game_id']}")


def _facts(record: GameRecord) -> None:
    grid = GameGrid(record)
    grid.draw_game()
    players, outcome = st.columns([3, 2], gap="medium")
    with players:
        grid.draw_players()
    with outcome:
        heading("Save")
        _form(record).reason(_A_REASON)
        buttons = st.container(horizontal=True)
        is_ready = _show_preview(grid)
    save = partial(_decide, record, lambda _: grid.fixes(), grid.discard)
    buttons.button("Save the changes", type="primary", key="save", disabled=not is_ready, on_click=save)
    buttons.button("Discard them", type="tertiary", key="discard", on_click=grid.discard)
    findings_table(record.findings)


def _preview(connection: Connection, fixes: Sequence[Fix]) -> Effect:
    return preview(workspace(), connection, fixes)


def _show_preview(grid: GameGrid) -> bool:
    """Whether there is something to save."""
    try:
        if not (fixes := grid.fixes()):
            note("Change a field, and the points that would follow show here.")
            return False
        effect = answer(_preview, fixes)
    except UserError as error:
        notice(error)
        return False
    for game in effect.games:
        notice("It would be rated." if game["rated"] else f"It would not be rated: {game['unrated_because']}")
    changed = Column("", lambda seat: markup.styled("changes", "bad") if seat["was"] != seat["points"] else None)
    columns = [text("Player", "player"), number("Was", "was", ".2f"), POINTS[0], changed]
    table("Points after saving", effect.moved, columns)
    return True


def _rulings(record: GameRecord) -> None:
    game_id, form = record.game["game_id"], _form(record)
    rules = {f"{rule['rule']}: {rule['title']}": rule["rule"] for rule in record.criteria if rule["rule"] != COMPLETE}

    def rule(verdict: str) -> Steps:
        return lambda _: [Verdict(game_id, rules[form.needed("rule", "Pick a rule.")], verdict)]

    def resignation(verdict: str) -> Steps:
        return lambda _: [Verdict(game_id, RESIGNATION, verdict, form.needed("resigned", "Pick a power."))]

    _row(record, "Release", lambda _: [Verdict(game_id, COMPLETE, "pass")], "Rate the game, despite its doubts.")
    _row(record, "Exclude", lambda _: [Verdict(game_id, COMPLETE, "fail")], "Leave the game unrated.")
    with filters():
        form.pick("rule", "Overrule the verdict on a rule", list(rules), "rule", width=460)
        _button(record, "Pass", rule("pass"))
        _button(record, "Fail", rule("fail"))
    with filters():
        form.pick("resigned", "The starter's resignation", record.powers(), "power", width=200)
        _button(record, "Valid", resignation("valid"))
        _button(record, "Invalid", resignation("invalid"))
    verdicts_table(record)


def _reports(record: GameRecord) -> None:
    game_id, form = record.game["game_id"], _form(record)

    def merge(prefer: bool) -> Steps:
        def steps(warehouse: Connection) -> list[Step]:
            other = shown_text(workspace(), form.needed("other", "Give the other game's number or name."))
            return [Merge(game_id, search.find_game(warehouse, other), prefer)]

        return steps

    with filters():
        form.text("other", "It is the same game as", "A number or a name", 260)
        _button(record, "Merge", merge(prefer=False))
        _button(record, "Merge, and go by the other", merge(prefer=True))
    with filters():
        form.pick("power", "A power that is not in the game", record.powers(), "power", width=260)
        _button(record, "Take it out", lambda _: [Fix(game_id, "power", "", form.needed("power", "Pick a power."))])
    _removal(record)
    _passages(record)


def _removal(record: GameRecord) -> None:
    """A game that was typed in has a file of its own, which goes. Any other is deleted by a decision."""
    entered = [row["source"] for row in record.sources if row["source"].startswith(f"{files.ENTERED}/")]
    for source in (source for source in entered if answer(arrivals.games_in, source) == 1):
        with beside(f"{source} is moved out of the archive."):
            st.button("Remove the entry", key=f"remove {source}", width=170, on_click=_remove, args=(source,))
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
    with beside(meaning):
        st.button(label, key=label, width=170, on_click=_decide, args=(record, steps))


def _button(record: GameRecord, label: str, steps: Steps) -> None:
    st.button(label, key=label, on_click=_decide, args=(record, steps))


def _decide(record: GameRecord, steps: Steps, then: Callable[[], None] = lambda: None) -> None:
    def work(warehouse: Connection) -> Deed:
        reason = _form(record).needed("reason", "Nothing was saved. Give a reason first, for the record.")
        decisions = decide(workspace(), warehouse, steps(warehouse), reason)
        return Deed(f"Decided: {'; '.join(map(str, decisions)) or 'nothing'}.")

    if attempt(work, [record.game["game_id"]]):
        _form(record).clear()
        then()


if __name__ == "__main__":
    show()
