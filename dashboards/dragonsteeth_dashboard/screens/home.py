"""The front page: search, the size of the archive, the top board and the latest news."""

import streamlit as st

from dragonsteeth.queries import games, lists, players, provenance, zines
from dragonsteeth_dashboard.charts.bars import rates
from dragonsteeth_dashboard.launch import may_write
from dragonsteeth_dashboard.parts.columns import DRAWS, GAMES, PLAYER, WINS, ZINE, number
from dragonsteeth_dashboard.parts.controls import search_box
from dragonsteeth_dashboard.parts.layout import chart, figures, heading, note, notice, title
from dragonsteeth_dashboard.parts.markup import counted, joined, link
from dragonsteeth_dashboard.parts.table import similar, table
from dragonsteeth_dashboard.sections import game_lists, list_parts
from dragonsteeth_dashboard.sections.movers import show_movers
from dragonsteeth_dashboard.store import answer

_SHOWN = 8


def show() -> None:
    title("The record book of the Diplomacy hobby", "Every score can be followed down to the line it was read from.")
    if words := search_box("Search", "q", "A player, a game or a zine"):
        _search(words)
        return
    size = answer(provenance.size)
    if not size["games"]:
        begin = [link("Add some files", "add"), link("enter a game.", "enter")] if may_write() else []
        notice(joined(["There are no games yet.", joined(begin, ", or ")], " "))
        return
    figures(
        {
            "games": link(f"{size['games']:,}", "games"),
            "rated": link(f"{size['rated']:,}", "games", state="rated"),
            "running": link(f"{size['running']:,}", "games", state="running") if size["running"] else None,
            "players and GMs": link(f"{size['people']:,}", "players"),
            "zines": link(f"{count:,}", "zines") if (count := len(answer(zines.zines))) else None,
            "finished": size["first"] and "–".join(dict.fromkeys(map(str, (size["first"], size["last"])))),
        }
    )
    listing = answer(lists.choose_listing, system=answer(lists.first_system))
    left, right = st.columns(2, gap="large")
    with left:
        _top_board(listing)
    with right:
        _win_rates(listing)
    show_movers(listing, _SHOWN)
    table("Latest finishes", answer(games.games, games.Wanted(state="finished"), _SHOWN), game_lists.BRIEF)


def _top_board(listing: lists.Listing) -> None:
    entries = answer(lists.top_board, listing)
    columns = list_parts.entry_columns(listing) + ([WINS, DRAWS] if listing.system == lists.DRAGONSTEETH else [])
    table("Top board", entries, columns, empty="Nobody has enough rated games to be listed yet.")
    note(joined([lists.SYSTEMS[listing.system], list_parts.described(listing), link("The whole list", "ratings")]))


def _win_rates(listing: lists.Listing) -> None:
    if powers := answer(lists.countries, listing):
        heading("Which power wins?")
        chart(rates(powers, "wins", "games", "Share of games won"), "Win rates of the powers")
        sample = counted(
            powers[0]["games"], "rated game" if listing.medium == "all" else f"rated {listing.medium} game"
        )
        note(joined([sample, link("More on the countries", "countries")]))


def _search(words: str) -> None:
    people = answer(players.players, words, _SHOWN + 1)
    played = answer(games.games, games.Wanted(words), _SHOWN + 1)
    titles = answer(zines.zines, words)
    careers = [PLAYER, number("Rated games", "rated_games"), WINS, number("As GM", "games_run")]
    found = [
        ("Players", people, careers, link("All matching players", "players", name=words)),
        ("Games", played, game_lists.BRIEF, link("All matching games", "games", game=words)),
        ("Zines", titles, [ZINE, GAMES, number("Issues", "issues")], link("All matching zines", "zines", title=words)),
    ]
    for name, rows, columns, more in sorted((kind for kind in found if kind[1]), key=lambda kind: kind[1][0]["slips"]):
        table(name, rows[:_SHOWN], columns, group=similar)
        if len(rows) > _SHOWN:
            note(more)
    if not (people or played or titles):
        notice(f"No player, game or zine is called anything like “{words}”.")


if __name__ == "__main__":
    show()
