"""One player: ratings and the games behind them, opponents, and what they did besides."""

from collections.abc import Callable

from dragonsteeth.queries import careers, games, players, polls, search, tournaments
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import Column, number, score, spare, text
from dragonsteeth_dashboard.parts.controls import named, tabs
from dragonsteeth_dashboard.parts.layout import notice, title
from dragonsteeth_dashboard.parts.table import long_table, table
from dragonsteeth_dashboard.sections import game_lists
from dragonsteeth_dashboard.sections.career import show_career
from dragonsteeth_dashboard.sections.head_to_head import head_to_head
from dragonsteeth_dashboard.sections.poll_history import show_poll_history
from dragonsteeth_dashboard.store import answer

_ORIGINS = {"computed": "from the boards", "director": "the director's", "printed": "as printed"}


def show() -> None:
    person_id = named(search.find_person, "player")
    person = answer(players.person, person_id)
    others = [spelling for spelling in person["spellings"] if spelling != person["player"]]
    title(person["player"], f"Also printed as {'; '.join(others)}" if others else "")
    lines, run = answer(careers.statement, person_id), games.Wanted(gm_id=person_id)
    places = answer(tournaments.places_of, person_id)
    placings = answer(polls.placings, [person["player"], *others])
    views: dict[str, tuple[str, object, Callable[[], None]]] = {
        "record": ("Record", lines, lambda: show_career(person_id, lines)),
        "opponents": ("Head to head", lines, lambda: head_to_head(person)),
        "tournaments": ("Tournaments", places, lambda: _tournaments(places)),
        "gm": ("Games as GM", answer(games.count, run), lambda: _games_run(run)),
        "polls": ("Polls", placings, lambda: show_poll_history(placings)),
    }
    if offered := {view: caption for view, (caption, content, _) in views.items() if content}:
        views[tabs(offered)][2]()
    else:
        notice("They left their only game before it began.")


def _games_run(run: games.Wanted) -> None:
    long_table("Games as GM", games.games, [run], game_lists.FULL, None)


def _tournaments(places: list[Row]) -> None:
    event = Column("Event", lambda row: markup.event(row["tournament"], row["year"]), "wraps")
    basis = Column("Standings", lambda row: _ORIGINS[row["origin"]] + ", provisional" * bool(row["caveat"]), "wraps")
    columns = [event, score("Place", "rank", "d"), number("Of", "players"), number("Score", "score", ".2f")]
    table("Tournament places", places, [*columns, basis, *spare(text("Name printed", "printed_as"))])


if __name__ == "__main__":
    show()
