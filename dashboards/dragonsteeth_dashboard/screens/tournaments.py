"""One event: its standings from the boards or from its director, and those that were printed."""

import streamlit as st
from markupsafe import Markup

from dragonsteeth.queries import games, printed, tournaments
from dragonsteeth.queries.tournaments import Event
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import GAME, GAMES, PLAYER, POWER, RANK, Column, number, score, spare, text
from dragonsteeth_dashboard.parts.controls import asked, choose
from dragonsteeth_dashboard.parts.layout import note, notice, title
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections import game_lists, list_parts
from dragonsteeth_dashboard.store import answer


def show() -> None:
    title("Tournaments", "Standings from the boards or from the director, and as they were printed.")
    if not (events := {event.name: event for event in answer(tournaments.events)}):
        notice("The archive has no tournament yet. They come from boards, a director's export or printed standings.")
        return
    if (typed := asked("tournament")) and typed not in events:
        st.query_params["tournament"] = answer(tournaments.find_events, typed)[-1].name
    event = events[choose("Tournament", "tournament", list(events), width=420)]
    if others := [other for other in events.values() if other.series == event.series and other != event]:
        note(Markup("Other years: {}").format(markup.joined(markup.event(other.name, other.year) for other in others)))
    _results(event)
    _boards(event)


def _results(event: Event) -> None:
    """What was printed at the time comes before what is worked out here."""
    tables = [row for row in answer(printed.printed_catalog) if event.is_called(row["title"], row["year"])]
    for catalogued in (row for row in tables if row["kind"] == "standings"):
        list_parts.printed_table(catalogued)
    _standings(event)
    for catalogued in (row for row in tables if row["kind"] != "standings"):
        list_parts.printed_table(catalogued)
    awards = [POWER, PLAYER, score(), number("Centers", "centers"), GAME]
    table("Best countries", answer(tournaments.best_countries, event), awards)


def _boards(event: Event) -> None:
    boards = [
        row
        for name in answer(tournaments.with_boards, event).titles
        for row in answer(games.games, games.Wanted(tournament=name))
    ]
    boards.sort(key=lambda row: [(len(row[part] or ""), row[part] or "") for part in ("round", "board")])
    table("Boards", boards, [text("Round", "round"), text("Board", "board"), *game_lists.BRIEF])


def _standings(event: Event) -> None:
    if not (standings := [row for row in answer(tournaments.standings, event) if row["origin"] != "printed"]):
        return
    first, seats = standings[0], answer(tournaments.seats, event)
    if first["caveat"]:
        notice(first["caveat"])
    rounds = [_round(label, seats) for label in dict.fromkeys(seat["round"] for seat in seats)]
    rank = RANK._replace(cell=lambda row: row["rank"] or markup.styled("unranked", "quiet"))
    name = "Standings" + (", provisional" if first["caveat"] else "")
    table(name, standings, [rank, PLAYER, score(), *spare(GAMES), *rounds])
    note(f"Scoring: {first['method'].rstrip('.')}. A score in brackets does not count towards the total.")


def _round(label: str | None, seats: list[Row]) -> Column:
    def cell(player: Row) -> Markup:
        own = (seat for seat in seats if (seat["round"], seat["person_id"]) == (label, player["person_id"]))
        return markup.joined(map(_board_score, own), ", ")

    return Column(f"Round {label}" if label else "Boards", cell, "number")


def _board_score(seat: Row) -> Markup:
    points = number("", "score", ".2f").cell(seat) or "?"
    points = points if seat["counts"] or seat["score"] is None else f"({points})"
    if not seat["game_id"]:
        return Markup("{} <small>sat out</small>").format(points)
    return Markup("{} <small>{}</small>").format(markup.link(points, "game", id=seat["game_id"]), seat["power"][:3])


if __name__ == "__main__":
    show()
