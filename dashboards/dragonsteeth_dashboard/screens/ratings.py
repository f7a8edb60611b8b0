"""The lists: now or at any past quarter, by any system, by country, and as zines printed them."""

import streamlit as st

from dragonsteeth.queries import lists, printed
from dragonsteeth.queries.lists import BOARD, DRAGONSTEETH, SYSTEMS, Listing
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.charts.bars import ranking
from dragonsteeth_dashboard.parts.columns import DRAWS, GAMES, WINS, Column, number, score, spare, text
from dragonsteeth_dashboard.parts.controls import choose, filters, here, tabs
from dragonsteeth_dashboard.parts.layout import chart, heading, note, notice, title
from dragonsteeth_dashboard.parts.markup import anchor, joined, link
from dragonsteeth_dashboard.parts.table import long_table, table
from dragonsteeth_dashboard.sections import list_parts
from dragonsteeth_dashboard.sections.movers import show_movers
from dragonsteeth_dashboard.store import answer

_PLACES_BY_POWER = 5
_EXPLAINED = {
    "calhamer": "A win is worth one point, and a draw shares it.",
    "jdpr": "Everyone starts at 1000, and gains more for a result against a stronger board.",
    "ghost": "Everyone starts at 100. A share of each player's rating is staked, and the victors take it.",
}
_LAST_FINISH = text("Last finish", "last_ended")
_TOO_FEW = "Nobody has enough rated games for this list at this date."


def show() -> None:
    title("Ratings")
    views = {"list": "The list", "best": "Best by country", "moves": "Movers", "systems": "Systems compared"}
    match tabs(views | {"printed": "Printed lists"}):
        case "list":
            _list()
        case "best":
            with filters():
                listing = _listing(default="all-time")
            _best(listing)
        case "moves":
            _moves()
        case "systems":
            _comparison()
        case "printed":
            _printed()


def _medium() -> str:
    """Every system offers the same media, so that the choice survives a change of system."""
    media = [medium for system in (DRAGONSTEETH, "calhamer") for medium in answer(lists.media, system)]
    return choose("Medium", "medium", media or ["postal"])


def _listing(system: str = DRAGONSTEETH, default: str | None = None, dated: bool = True) -> Listing:
    """The default list is that of the latest quarter, so that it does not change as the quarter does."""
    medium = _medium()
    day = list_parts.choose_day(medium) if dated else None
    which = answer(lists.listing_of, medium, default, None, system).list
    which = choose("List", "list", lists.LISTS, which, depends=True) if system == DRAGONSTEETH else which
    return answer(lists.listing_of, medium, which, day, system)


def _list() -> None:
    with filters():
        listing = _listing(choose("System", "system", SYSTEMS, answer(lists.first_system)))
    left, right = st.columns([7, 4], gap="large")
    with left:
        leaders = _dragonsteeth(listing) if listing.system == DRAGONSTEETH else _career(listing)
    if leaders:
        with right:
            heading("The leaders")
            bars = ranking(leaders[: 2 * BOARD], "player", "printed", SYSTEMS[listing.system])
            chart(bars, "Scores of the leading players")


def _dragonsteeth(listing: Listing) -> list[Row]:
    sums = spare(DRAWS, number("Points", "points", ".2f"), number("Factor", "factor", ".2f"), _LAST_FINISH)
    columns = [*list_parts.entry_columns(listing), WINS, *sums]
    others = joined([_TOO_FEW, anchor("Other systems count more games.", here(system="calhamer"))], " ")
    entries = long_table(list_parts.described(listing), lists.ratings, [listing], columns, others, lists.board_of)
    note(joined(["Score = points ÷ games × factor. A name leads to the games behind it", link("Method", "method")]))
    return entries


def _career(listing: Listing) -> list[Row]:
    columns = [*list_parts.entry_columns(listing), *spare(number("Per game", "average", ".3f"), _LAST_FINISH)]
    name = f"{SYSTEMS[listing.system]}: {list_parts.described(listing).lower()}"
    entries = long_table(name, lists.ratings, [listing], columns, _TOO_FEW)
    note(joined([_EXPLAINED[listing.system], link("Method", "method", view="systems")]))
    return entries


def _moves() -> None:
    with filters():
        listing = _listing(dated=False)
    if not show_movers(listing):
        notice("No edition has been published yet. Once there is one, every move since is explained here.")


def _comparison() -> None:
    found = answer(lists.comparison, _medium())
    interval = Column("95% interval", lambda row: f"± {row['margin']:.1%}", "number")
    name = Column(
        "System", lambda row: link(SYSTEMS[row["system"]], "ratings", system=row["system"], medium=row["medium"])
    )
    columns = [name, score("Ranked rightly", "accuracy", ".1%"), interval, *spare(GAMES, number("Pairs", "pairs"))]
    table("Which system foretells a game?", found, columns, "Too few players have met with a rating behind them.")
    note(
        "Take two starters of a game, one whose power won or drew and one whose power did not. How often did each "
        "system rate the first higher, the day before the finish? A guess gets 50%. All are tried on the same pairs."
    )


def _best(listing: Listing) -> None:
    entries = answer(lists.best_by_power, listing, _PLACES_BY_POWER)
    empty = joined(
        ["Nobody has enough rated games with one power.", link("See the printed lists.", "ratings", view="printed")],
        " ",
    )
    columns = [*list_parts.entry_columns(listing), WINS, *spare(number("Points", "points", ".2f"))]
    name = f"Best by country: {list_parts.described(listing)}"
    table(name, entries, columns, empty, group=lambda row: row["power"], most=BOARD)  # a tie can be a long one
    note("The same formula as the list, over a player's games with one power.")


def _printed() -> None:
    catalog = sorted(answer(printed.printed_catalog), key=lambda row: row["kind"] != "ratings")
    if tables := {list_parts.printed_address(row): row for row in catalog}:
        list_parts.printed_table(tables[choose("Table", "table", list(tables), width=520)])
    else:
        notice("No printed list is in the archive. They are read from zines, or can be entered as CSV.")


if __name__ == "__main__":
    show()
