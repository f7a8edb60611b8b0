"""The lists: now or at any past quarter, by any system, by country, and as zines printed them."""

from datetime import date

import streamlit as st

from dragonsteeth.warehouse import printed, queries
from dragonsteeth.warehouse.queries import BOARD, Listing
from dragonsteeth_dashboard.charts.bars import ranking
from dragonsteeth_dashboard.parts.columns import GAMES, PLAYER, RANK, WINS, number, score, text
from dragonsteeth_dashboard.parts.controls import choose, filters, tabs
from dragonsteeth_dashboard.parts.layout import chart, heading, note, notice, title
from dragonsteeth_dashboard.parts.markup import joined, link
from dragonsteeth_dashboard.parts.table import long_table, table
from dragonsteeth_dashboard.sections import lists
from dragonsteeth_dashboard.sections.movers import show_movers
from dragonsteeth_dashboard.store import answer, ask

_LATEST = "latest"
_PLACES_BY_POWER = 5
_QUARTERS = """
    SELECT strftime(start, '%Y-Q') || quarter(start) AS quarter, last_day(start + INTERVAL 2 MONTH) AS day
    FROM (SELECT date_trunc('quarter', min(ended_on)) AS first FROM games
          WHERE rated AND list_medium(medium) = $medium),
        generate_series(first::TIMESTAMP, (SELECT as_of FROM build)::TIMESTAMP, INTERVAL 3 MONTH) AS quarters(start)
    WHERE day <= (SELECT as_of FROM build) ORDER BY day DESC
"""
_TOO_FEW = "Nobody has enough rated games for this list at this date."


def show() -> None:
    title("Ratings")
    views = {"list": "DragonsTeeth", "best": "Best by country", "moves": "Movers", "printed": "Printed lists"}
    match tabs(views):
        case "list":
            _list(_listing())
        case "best":
            _best(_listing(default="all-time"))
        case "moves":
            if not show_movers(_listing(dated=False)):
                notice("No edition has been published yet. Once there is one, every move since is explained here.")
        case "printed":
            _printed()


def _listing(default: str | None = None, dated: bool = True) -> Listing:
    with filters():
        media = answer(queries.media)
        medium = choose("Medium", "medium", media, resets="quarter") if media else None
        day = _day(medium) if dated else None
        usual = answer(queries.choose_listing, medium, default, day)
        return usual._replace(list=choose("List", "list", ("current", "all-time"), usual.list))


def _day(medium: str | None) -> date | None:
    days = {row["quarter"]: row["day"] for row in ask(_QUARTERS, medium=medium)}
    return days.get(choose("Quarter", "quarter", [_LATEST, *days]))


def _list(listing: Listing) -> None:
    left, right = st.columns([7, 4], gap="large")
    with left:
        columns = [*lists.ENTRY, number("Points", "points", ".1f"), number("Factor", "factor", ".2f")]
        columns.append(text("Last finish", "last_finish"))
        long_table(lists.described(listing), queries.ratings, [listing], columns, _TOO_FEW, lists.board_of)
        note(joined(["Score = points ÷ games × factor. A name leads to the games behind it", link("Method", "method")]))
    if leaders := answer(queries.ratings, listing, 2 * BOARD):
        with right:
            heading("The leaders")
            chart(ranking(leaders, "player", "printed", "Score"), "Scores of the leading players")


def _best(listing: Listing) -> None:
    entries = answer(queries.best_by_power, listing, _PLACES_BY_POWER)
    empty = joined(
        ["Nobody has enough rated games with one power.", link("See the printed lists.", "ratings", view="printed")],
        " ",
    )
    columns = [RANK, PLAYER, score(), GAMES, WINS, number("Points", "points", ".1f")]
    table(f"Best by country: {lists.described(listing)}", entries, columns, empty, group=lambda row: row["power"])
    note("The same formula as the list, over a player's games with one power.")


def _printed() -> None:
    catalog = sorted(answer(printed.printed_catalog), key=lambda row: row["kind"] != "ratings")
    if tables := {lists.printed_address(row): row for row in catalog}:
        lists.printed_table(tables[choose("Table", "table", list(tables), width=520)])
    else:
        notice("No printed list is in the archive. They are read from zines, or can be entered as CSV.")


if __name__ == "__main__":
    show()
