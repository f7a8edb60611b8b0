"""Who has moved since the last edition."""

import re
from typing import NamedTuple

from markupsafe import Markup
lazy import polars as pl

from dragonsteeth.decisions.register import read_register, register_file
from dragonsteeth.errors import UserError
from dragonsteeth.queries import games
from dragonsteeth.queries.lists import Listing
from dragonsteeth.warehouse.connection import Connection, Row
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import GAME, PLAYER, POWER, Column, number, score, spare, text
from dragonsteeth_dashboard.parts.layout import note, notice
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections.list_parts import entry_columns
from dragonsteeth_dashboard.store import answer, stamp
lazy from dragonsteeth.editions.changes import changes_since  # polars is loaded only where there are editions
lazy from dragonsteeth.editions.people import as_shown_now
lazy from dragonsteeth.editions.shelf import read_edition

_MANY, _FEW = 100, 10
_ABOUT_A_GAME = re.compile(r"(?P<game>.+?) (scores|(none|-?[\d.]+) to) ")
_NOT_THEIR_DOING = ("overtaken", "others fell")


class News(NamedTuple):
    span: str
    moves: list[Row]
    errata: list[Row]


def show_movers(listing: Listing, most: int | None = None) -> bool:
    """Whether anything has been published. `most` keeps only so many of those whose own games moved them."""
    files = [*sorted(workspace().editions.glob("*/edition.toml")), register_file(workspace()).path]
    try:
        found = answer(_news, listing, [stamp(file) for file in files]) if len(files) > 1 else []
    except UserError as error:
        notice(error)
        return True
    if not most:
        for news in found:
            _errata(news)
            _movers(news, listing, f"Nobody on this list has moved {news.span}.")
    elif found:
        own = [move for move in found[-1].moves if move["cause"] not in _NOT_THEIR_DOING]
        _movers(found[-1]._replace(moves=own[:most]), listing, None)
        if own:
            note(markup.link("Every move, and the errata", "ratings", view="moves"))
    return bool(found)


def _movers(news: News, listing: Listing, empty: str | None) -> None:
    rank, player, *_ = entry_columns(listing)
    told = [*spare(number("Was", "score_before", ".2f"), text("Cause", "cause")), _happened(news.moves)]
    table(f"Movers {news.span}", news.moves, [rank, Column("Move", _move), player, score(), *told], empty, most=_MANY)


def _errata(news: News) -> None:
    points = [number("Was", "points_before", ".2f"), score("Is", "points")]
    why = Column("Why", lambda row: markup.joined([row["cause"], row["detail"]], ": "), "words below")
    table(f"Errata {news.span}", news.errata, [GAME, PLAYER, *spare(POWER), *points, why], most=_FEW)


def _news(connection: Connection, listing: Listing, files: object) -> list[News]:
    """Since the last edition, and if nobody has moved since, what that edition reported. `files` keys the cache."""

    def of_the_list(span: str, moves: pl.DataFrame, errata: pl.DataFrame) -> News:
        moves, errata = moves.filter(medium=listing.medium, list=listing.list), errata.filter(medium=listing.medium)
        return News(span, moves.to_dicts(), errata.to_dicts())

    if not (changes := changes_since(workspace(), connection)):
        return []
    last, news = changes.since, of_the_list(f"since {changes.since.name}", changes.moves, changes.errata)
    if news.moves or not last.previous:
        return [news]
    tables, register = read_edition(workspace(), last).tables, read_register(workspace())
    reported = (as_shown_now(tables[name], register) for name in ("moves", "errata"))
    return [news, of_the_list(f"from {last.previous} to {last.name}", *reported)]


def _happened(moves: list[Row]) -> Column:
    """Each clause about a game opens with its id, which becomes a link."""
    clauses = {clause for move in moves for clause in (move["detail"] or "").split("; ")}
    named = {clause: match["game"] for clause in clauses if (match := _ABOUT_A_GAME.match(clause))}
    known = answer(games.known, sorted(named.values())) if named else set()

    def linked(clause: str) -> object:
        game_id = named.get(clause)
        return markup.game(game_id) + clause.removeprefix(game_id) if game_id and game_id in known else clause

    return Column(
        "What happened", lambda row: markup.joined(map(linked, (row["detail"] or "").split("; ")), "; "), "words below"
    )


def _move(row: Row) -> Markup:
    if row["rank"] is None:
        return markup.styled(f"off, was {row['rank_before']}", "quiet")
    if row["rank_before"] is None:
        return markup.styled("new", "good")
    places = row["rank_before"] - row["rank"]
    if not places:
        return markup.styled("=", "quiet")
    return markup.styled(f"▲ {places}", "good") if places > 0 else markup.styled(f"▼ {-places}", "bad")
