"""Who has moved since the last edition."""

import re

from markupsafe import Markup

from dragonsteeth.decisions.register import register_file
from dragonsteeth.errors import UserError
from dragonsteeth.queries import games
from dragonsteeth.queries.lists import Listing
from dragonsteeth.warehouse.reading import Connection, Row
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import PLAYER, RANK, Column, number, score, text
from dragonsteeth_dashboard.parts.layout import note, notice
from dragonsteeth_dashboard.parts.table import PAGE_LENGTH, table
from dragonsteeth_dashboard.store import answer, stamp

_ABOUT_A_GAME = re.compile(r"(?P<game>.+?) (scores|(none|-?[\d.]+) to) ")
_NOT_THEIR_DOING = ("overtaken", "others fell")


def show_movers(listing: Listing, most: int | None = None) -> bool:
    """Whether anything has been published. `most` keeps only so many of those whose own games moved them."""
    files = [*sorted(workspace().editions.glob("*/edition.toml")), register_file(workspace()).path]
    try:
        found = answer(_moves, listing, most, [stamp(file) for file in files]) if len(files) > 1 else None
    except UserError as error:
        notice(error)
        return True
    if found:
        span, moves = found
        was = number("Was", "score_before", ".2f")
        columns = [RANK, Column("Move", _move), PLAYER, score(), was, text("Cause", "cause")]
        table(f"Movers {span}", moves, [*columns, _happened(moves)], empty="Nobody has moved.", most=2 * PAGE_LENGTH)
        if most and moves:
            note(markup.link("Every move", "ratings", view="moves"))
    return bool(found)


def _moves(connection: Connection, listing: Listing, most: int | None, files: object) -> tuple[str, list[Row]] | None:
    """Just after publishing nothing has moved, and the news is what that edition reported. `files` keys the cache."""
    from dragonsteeth.editions.changes import changes_since  # polars is loaded only where there are editions

    if not (changes := changes_since(workspace(), connection)):
        return None
    span, moves = f"since {changes.since.name}", changes.moves.filter(medium=listing.medium, list=listing.list)
    if moves.is_empty() and changes.since.previous:
        from dragonsteeth.decisions.register import read_register
        from dragonsteeth.editions.people import as_shown_now
        from dragonsteeth.editions.shelf import read_edition

        reported = as_shown_now(read_edition(workspace(), changes.since).tables["moves"], read_register(workspace()))
        span = f"from {changes.since.previous} to {changes.since.name}"
        moves = reported.filter(medium=listing.medium, list=listing.list)
    if most:
        moves = moves.filter(~moves["cause"].is_in(_NOT_THEIR_DOING)).head(most)
    return span, moves.to_dicts()


def _happened(moves: list[Row]) -> Column:
    """Each clause about a game opens with its id, which becomes a link."""
    clauses = {clause for move in moves for clause in (move["detail"] or "").split("; ")}
    named = {clause: match["game"] for clause in clauses if (match := _ABOUT_A_GAME.match(clause))}
    known = answer(games.known, sorted(named.values())) if named else set()

    def linked(clause: str) -> object:
        game_id = named.get(clause)
        return markup.game(game_id) + clause.removeprefix(game_id) if game_id and game_id in known else clause

    return Column(
        "What happened", lambda row: markup.joined(map(linked, (row["detail"] or "").split("; ")), "; "), "words"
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
