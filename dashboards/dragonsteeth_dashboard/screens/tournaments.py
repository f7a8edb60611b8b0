"""Tournaments: standings worked out from the boards, and those that zines printed."""

from markupsafe import Markup

from dragonsteeth.queries import games, printed, tournaments
from dragonsteeth.warehouse.reading import Row
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import GAME, GAMES, PLAYER, POWER, RANK, Column, number, score, text
from dragonsteeth_dashboard.parts.controls import choose
from dragonsteeth_dashboard.parts.layout import note, notice, title
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections import game_lists, list_parts
from dragonsteeth_dashboard.store import answer


def show() -> None:
    title("Tournaments", "Standings worked out from the boards, and as zines printed them.")
    if not (names := [row["tournament"] for row in answer(tournaments.tournaments)]):
        notice("There is no tournament yet. Give a ledger the columns tournament, round and board.")
        return
    name = choose("Tournament", "tournament", names, width=420)
    if boards := answer(games.games, games.Wanted(tournament=name)):
        _computed(name, boards)
    tables = [row for row in answer(printed.printed_catalog) if row["title"] == name]
    for catalogued in sorted(tables, key=lambda row: row["kind"] != "standings"):
        list_parts.printed_table(catalogued)


def _computed(name: str, boards: list[Row]) -> None:
    standings = [row for row in answer(tournaments.standings, name) if row["origin"] == "computed"]
    seats = answer(tournaments.seats, name)
    rounds = [_round(label, seats) for label in dict.fromkeys(seat["round"] for seat in seats)]
    if standings and standings[0]["caveat"]:
        notice(standings[0]["caveat"])
    table("Standings", standings, [RANK, PLAYER, score(), GAMES, *rounds])
    if standings:
        note(f"{standings[0]['method'].rstrip('.')}. A score in brackets does not count towards the total.")
    awards = [POWER, PLAYER, score(), number("Centers", "centers"), GAME]
    table("Best countries", answer(tournaments.best_countries, name), awards)
    in_order = sorted(boards, key=lambda row: [(len(row[part] or ""), row[part] or "") for part in ("round", "board")])
    table("Boards", in_order, [text("Round", "round"), text("Board", "board"), *game_lists.BRIEF])


def _round(label: str | None, seats: list[Row]) -> Column:
    def cell(player: Row) -> Markup:
        own = (seat for seat in seats if (seat["round"], seat["person_id"]) == (label, player["person_id"]))
        return markup.joined(map(_board_score, own), ", ")

    return Column(f"Round {label}" if label else "Boards", cell, "number")


def _board_score(seat: Row) -> Markup:
    points = "?" if seat["score"] is None else f"{seat['score']:.2f}" if seat["counts"] else f"({seat['score']:.2f})"
    return Markup("{} <small>{}</small>").format(markup.link(points, "game", id=seat["game_id"]), seat["power"][:3])


if __name__ == "__main__":
    show()
