"""The front page: search, the size of the archive, the top board and the latest news."""

import streamlit as st
from markupsafe import Markup

from dragonsteeth.warehouse import queries
from dragonsteeth_dashboard.charts.bars import rates
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import GAMES, PLAYER, WINS, Column, number
from dragonsteeth_dashboard.parts.controls import search_box
from dragonsteeth_dashboard.parts.layout import chart, figures, heading, note, notice, title
from dragonsteeth_dashboard.parts.markup import counted, joined, link
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.questions import games, players, zines
from dragonsteeth_dashboard.sections import game_lists, lists
from dragonsteeth_dashboard.sections.movers import show_movers
from dragonsteeth_dashboard.store import answer, ask

_SHOWN = 8
_SIZE = """SELECT count(*) AS games, count(*) FILTER (rated) AS rated, count(*) FILTER (ending = 'running') AS running,
               min(year(ended_on)) AS first, max(year(ended_on)) AS last, (SELECT count(*) FROM people) AS people
           FROM games"""


def show() -> None:
    title("The record book of the Diplomacy hobby", "Every score can be followed down to the line it was read from.")
    if words := search_box("Search", "q", "A player, a game or a zine"):
        _search(words)
        return
    size = ask(_SIZE)[0]
    if not size["games"]:
        notice("There are no games yet. Put a ledger, summaries or zines under raw, and run `dragonsteeth build`.")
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
    listing = answer(queries.choose_listing)
    left, right = st.columns(2, gap="large")
    with left:
        _top_board(listing)
    with right:
        _win_rates(listing)
    show_movers(listing, _SHOWN)
    table("Latest finishes", answer(games.games, games.Wanted(state="finished"), _SHOWN), game_lists.BRIEF)


def _top_board(listing: queries.Listing) -> None:
    entries = [row for row in answer(queries.ratings, listing, 2 * queries.BOARD) if row["rank"] <= queries.BOARD]
    table("Top board", entries, lists.ENTRY, empty="Nobody has enough rated games to be listed yet.")
    note(joined([lists.described(listing), link("The whole list", "ratings")]))


def _win_rates(listing: queries.Listing) -> None:
    if powers := answer(queries.countries, listing):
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
    table(
        "Players", people[:_SHOWN], [PLAYER, number("Rated games", "rated_games"), WINS, number("As GM", "games_run")]
    )
    if len(people) > _SHOWN:
        note(link("All matching players", "players", name=words))
    table("Games", played[:_SHOWN], game_lists.BRIEF)
    if len(played) > _SHOWN:
        note(link("All matching games", "games", game=words))
    table("Zines", titles, [Column("Zine", lambda row: markup.zine(row["zine"])), GAMES, number("Issues", "issues")])
    if not (people or played or titles):
        close = [markup.player(row["player"], row["person_id"]) for row in answer(players.resembling, words)]
        perhaps = Markup(" Did you mean {}?").format(joined(close, " or ")) if close else " Try part of a name."
        notice(Markup("No player, game or zine matches “{}”.{}").format(words, perhaps))


if __name__ == "__main__":
    show()
