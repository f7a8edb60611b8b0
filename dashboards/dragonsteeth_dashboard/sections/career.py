"""A player's ratings on the day of one list, and the games that make the score in it."""

import streamlit as st
from markupsafe import Markup

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.queries import careers, lists
from dragonsteeth.queries.lists import DRAGONSTEETH, SYSTEMS, Listing
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.charts.lines import rating_over_time
from dragonsteeth_dashboard.parts import columns, markup
from dragonsteeth_dashboard.parts.columns import DRAWS, ENDED, GAME, GAMES, POWER, SOURCE, WINS, Column, number
from dragonsteeth_dashboard.parts.controls import asked, choose, filters, here
from dragonsteeth_dashboard.parts.layout import chart, figures, heading, note
from dragonsteeth_dashboard.parts.table import PAGE_LENGTH, table
from dragonsteeth_dashboard.sections import list_parts
from dragonsteeth_dashboard.sections.game_lists import finish_of
from dragonsteeth_dashboard.store import answer

_MANY, _FEW = 50, 15


def show_career(person_id: str, lines: list[Row]) -> None:
    listing, entries = _choices(person_id, lines)
    power = asked("power") if listing.system == DRAGONSTEETH else None
    entry = careers.entry_in(listing, answer(careers.standing_with, person_id, listing, power) if power else entries)
    history = answer(careers.history, person_id, listing)
    lines = careers.apportioned(lines, listing, entry, history)
    so_far = [line for line in lines if line["part"] != careers.LATER]
    figures(_standing(listing, entry) | _totals(so_far))
    left, right = st.columns([3, 2], gap="large")
    with left:
        _every_system(listing, entries)
    with right if entries else left:
        record = [POWER, GAMES, WINS, DRAWS, number("Mean points", "mean", ".2f")]
        table("Record by power", _by_power(so_far), record, most=len(POWERS))
    if len(dated := [step for step in history if step["ended_on"]]) > 1:
        heading("Rating over time")
        chart(rating_over_time(dated, SYSTEMS[listing.system], listing.as_of), "The rating after each game")
    _statement(listing, entry, lines[::-1])
    left_as = [columns.text("Left", "left_season"), columns.text("How", "exit_reason")]
    exits = [line for line in reversed(so_far) if line["exit_reason"]]
    table("Drops and resignations", exits, [GAME, POWER, *left_as, columns.text("Role", "role"), SOURCE], most=_FEW)


def _choices(person_id: str, lines: list[Row]) -> tuple[Listing, list[Row]]:
    """The list, and their entries on its day. Unasked, it is the first that has them, in their busiest medium."""
    with filters():
        medium = choose("Medium", "medium", careers.media(lines), depends=True)
        day = list_parts.choose_day(medium)
        entries = answer(careers.standings, person_id, answer(lists.listing_at, medium, day))
        system = choose("System", "system", SYSTEMS, entries[0]["system"] if entries else None)
        which = choose("List", "list", lists.LISTS, "all-time") if system == DRAGONSTEETH else None
    return answer(lists.listing_of, medium, which, day, system), entries


def _standing(listing: Listing, entry: Row | None) -> dict[str, object]:
    name = SYSTEMS[listing.system]
    if not entry:
        return {name: "Not listed"}
    if power := entry.get("power"):
        best = markup.link(f"#{entry['rank']}", "ratings", view="best", **list_parts.context(listing))
        return {f"{name} as {power}": _with_error(entry), f"rank as {power}": best}
    return {name: _with_error(entry), f"rank of {entry['listed']:,}": _rank(listing, entry)}


def _with_error(entry: Row) -> Markup:
    error = entry.get("standard_error")
    return markup.joined([str(entry["printed"]), error and Markup("<small>± {:.2f}</small>").format(error)], " ")


def _rank(listing: Listing, entry: Row) -> Markup:
    """It leads to the page of the list that has the player."""
    page = entry["above"] // PAGE_LENGTH + 1
    context = list_parts.context(listing._replace(system=entry["system"], list=entry["list"]))
    return markup.link(f"#{entry['rank']}", "ratings", **context, page=page if page > 1 else None)


def _totals(lines: list[Row]) -> dict[str, int]:
    """Over every game, rated or not."""
    finishes = [line["result"] for line in lines if not line["exit_reason"]]
    return {
        "games": len({line["game_id"] for line in lines}),
        "wins": finishes.count("won"),
        "draws": finishes.count("draw"),
        "dropped or replaced": sum(line["exit_reason"] in ("dropped", "replaced") for line in lines),
    }


def _by_power(lines: list[Row]) -> list[Row]:
    record = []
    for power in sorted({line["power"] for line in lines if line["part"] != careers.UNCOUNTED}):
        played = [line for line in lines if line["power"] == power and line["part"] != careers.UNCOUNTED]
        record.append({"power": power, **_totals(played), "mean": sum(line["points"] for line in played) / len(played)})
    return sorted(record, key=lambda row: (row["power"] not in POWERS, row["power"]))


def _every_system(listing: Listing, entries: list[Row]) -> None:
    def name(entry: Row) -> Markup:
        return markup.anchor(careers.list_name(entry), here(system=entry["system"], list=entry["list"], power=None))

    rank = Column(
        "Rank", lambda entry: Markup("{} <small>of {:,}</small>").format(_rank(listing, entry), entry["listed"])
    )
    shown = [Column("System", name, "wraps"), columns.score(), number("Error", "standard_error", ".2f"), rank, GAMES]
    table("Every system", entries, shown)
    if any(entry["standard_error"] for entry in entries):
        note("The standard error says how much of a score may be luck. Scores less than two errors apart may be level.")


def _statement(listing: Listing, entry: Row | None, lines: list[Row]) -> None:
    why = Column("Why", lambda row: markup.joined([row["why"], row["rulings"] and markup.bold(row["rulings"])], ". "))
    after = [] if listing.system == DRAGONSTEETH else [number("Rating after", "score", ".2f")]
    finish = [POWER, Column("Finish", finish_of), ENDED, why._replace(style="words"), SOURCE]
    shown = [GAME, columns.score("Points", "points"), *after, *finish]
    parts = {part: [line for line in lines if line["part"] == part] for part in (careers.COUNTS, *careers.SET_APART)}
    table(f"Statement: {list_parts.described(listing)}", parts[careers.COUNTS], shown, most=_MANY)
    if entry:
        note(f"{SYSTEMS[listing.system]}: {careers.sum_up(entry).replace(' / ', ' ÷ ').replace(' x ', ' × ')}.")
    else:
        note(f"They are not on this list: too few {'recent ' * (listing.list == 'current')}games count by its date.")
    for part, name in careers.SET_APART.items():
        table(name, parts[part], shown, most=_FEW)
