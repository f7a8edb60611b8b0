"""Tournaments: standings worked out from the boards, and those that zines printed."""

from markupsafe import Markup

from dragonsteeth.warehouse import printed
from dragonsteeth.warehouse.reading import Row
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import GAME, GAMES, PLAYER, POWER, RANK, Column, number, score, text
from dragonsteeth_dashboard.parts.controls import choose
from dragonsteeth_dashboard.parts.layout import note, notice, title
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.questions import games
from dragonsteeth_dashboard.sections import game_lists, lists
from dragonsteeth_dashboard.store import answer, ask

_NAMES = """
    SELECT tournament FROM (
        SELECT tournament, year(ended_on) AS year FROM games WHERE tournament IS NOT NULL
        UNION ALL SELECT tournament, year FROM published_standings
    ) GROUP BY tournament ORDER BY max(year) DESC, tournament
"""
_STANDINGS = "FROM computed_standings WHERE tournament = $name ORDER BY rank, player"
_SCORES = "FROM tournament_scores WHERE tournament = $name ORDER BY try_cast(round AS INTEGER), round, board, power"
_AWARDS = "FROM best_countries WHERE tournament = $name ORDER BY power, player"


def show() -> None:
    title("Tournaments", "Standings worked out from the boards, and as zines printed them.")
    if not (names := [row["tournament"] for row in ask(_NAMES)]):
        notice("There is no tournament yet. Give a ledger the columns tournament, round and board.")
        return
    name = choose("Tournament", "tournament", names, width=420)
    if boards := answer(games.games, games.Wanted(tournament=name)):
        _computed(name, boards)
    tables = [row for row in answer(printed.printed_catalog) if row["title"] == name]
    for catalogued in sorted(tables, key=lambda row: row["kind"] != "standings"):
        lists.printed_table(catalogued)


def _computed(name: str, boards: list[Row]) -> None:
    standings, seats = ask(_STANDINGS, name=name), ask(_SCORES, name=name)
    rounds = [_round(label, seats) for label in dict.fromkeys(seat["round"] for seat in seats)]
    if standings and standings[0]["caveat"]:
        notice(standings[0]["caveat"])
    table("Standings", standings, [RANK, PLAYER, score(key="score"), GAMES, *rounds])
    if standings:
        note(f"{standings[0]['method'].rstrip('.')}. A score in brackets does not count towards the total.")
    awards = [POWER, PLAYER, score(key="score"), number("Centers", "centers"), GAME]
    table("Best countries", ask(_AWARDS, name=name), awards)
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
