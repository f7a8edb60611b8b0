"""The zines, and the games, issues and tables of each."""

from markupsafe import Markup

from dragonsteeth.queries import games, polls, printed, zines
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import GAMES, ZINE, Column, number, spare, text
from dragonsteeth_dashboard.parts.controls import asked, search_box, tabs
from dragonsteeth_dashboard.parts.layout import figures, notice, title
from dragonsteeth_dashboard.parts.table import long_table, similar, table
from dragonsteeth_dashboard.sections import game_lists, list_parts
from dragonsteeth_dashboard.sections.poll_history import show_poll_history
from dragonsteeth_dashboard.store import answer


def show() -> None:
    name = asked("zine")
    if zine := name and answer(zines.zine_called, name):
        _one(zine)
        return
    title("Zines", "The zines whose issues are in the archive, or whose games and tables are.")
    if name:
        notice(f"The archive has no zine called “{name}”. These are the ones that it has.")
    span = [text("From", "first_issue"), *spare(text("To", "last_issue"))]
    columns = [ZINE, GAMES, number("Issues held", "issues"), *span]
    words = search_box("Title", "title", "Any part of a title")
    empty = f"No title is like “{words}”." if words else "The archive has no zine yet."
    table("Zines" if words else "All zines", answer(zines.zines, words), columns, empty, similar if words else None)


def _one(zine: Row) -> None:
    name = zine["zine"]
    carrier = zine["subzine_of"] and Markup("A subzine of {}").format(markup.zine(zine["subzine_of"]))
    title(name, markup.joined([carrier, zine["aliases"] and f"Also read as {zine['aliases']}"]))
    figures(
        {"games": zine["games"], "issues held": zine["issues"], "from": zine["first_issue"], "to": zine["last_issue"]}
    )
    if zine["issues"] and tabs({"games": "Games", "issues": "Issues"}) == "issues":
        columns = [text("Issue", "issue"), text("Date", "issued"), Column("Games", _games, "words")]
        long_table("Issues", zines.issues, [name], [*columns, *spare(text("File", "source"))], "No issue is held.")
        return
    long_table("Games", games.games, [games.Wanted(zine=name)], game_lists.FULL, "No game of this zine is known.")
    tables = [row for row in answer(printed.printed_catalog) if (row["zine"] or "").lower() == name.lower()]
    table("Tables that it printed", tables, [Column("Table", _table), text("Issue", "issue"), number("Rows", "rows")])
    show_poll_history(answer(polls.placings, [name]))


def _games(issue: Row) -> Markup:
    return markup.joined(map(markup.game, issue["games"] or []), ", ")


def _table(catalogued: Row) -> Markup:
    return markup.link(
        list_parts.printed_title(catalogued), "ratings", view="printed", table=list_parts.printed_address(catalogued)
    )


if __name__ == "__main__":
    show()
