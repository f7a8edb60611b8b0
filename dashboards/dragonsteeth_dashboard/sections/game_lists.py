"""The columns of a list of games, wherever one is shown."""

from markupsafe import Markup

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.queries.games import Victor
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import ENDED, GAME, Column, number, spare, text

_NAMED_IN_A_DRAW = 3


def ending_of(game: Row) -> str:
    return f"{game['draw_size']}-way draw" if game["ending"] == "draw" and game["draw_size"] else str(game["ending"])


def finish_of(seat: Row) -> Markup:
    """How one player's game ended."""
    if seat.get("exit_reason"):
        return markup.styled(markup.joined([seat["exit_reason"], seat["left_season"]], " "), "quiet")
    if seat.get("ending") in ("running", "abandoned"):
        return markup.styled(seat["ending"], "quiet")
    if seat.get("result") == "out":
        return markup.styled(markup.joined(["out", seat["eliminated_year"]], " "), "quiet")
    result = f"{seat['draw_size']}-way draw" if seat.get("result") == "draw" else seat.get("result")
    centers = seat.get("final_centers") and f"on {seat['final_centers']}"
    return markup.joined([markup.signed(result or "unknown"), centers], " ")


def _victors(game: Row) -> Markup:
    victors: list[Victor] = game["victors"]
    if len(victors) > _NAMED_IN_A_DRAW:
        return markup.joined(map(_briefly, victors), ", ")
    return markup.joined(map(_victor, victors), ", ")


def _victor(victor: Victor) -> Markup:
    if victor.person_id is None:
        return markup.joined([victor.power])
    return Markup("{} <small>{}</small>").format(markup.player(victor.player, victor.person_id), victor.power)


def _briefly(victor: Victor) -> Markup:
    """The power's name leads to its player."""
    name = Markup('<span title="{}">{}</span>').format(
        victor, victor.power[:3] if victor.power in POWERS else victor.power
    )
    return markup.link(name, "player", id=victor.person_id) if victor.person_id else name


def _rated(game: Row) -> Markup:
    if game["rated"]:
        return markup.styled("✓ yes", "good")
    return Markup('<span class="quiet" title="{}">no</span>').format(game["unrated_because"])


ENDING = Column("Ending", ending_of, "broad")
VICTORS = Column("Won or drawn by", _victors, "words below")
YEAR = number("Last year", "final_year", "d")
VARIANT = Column("Variant", lambda game: None if game["variant"] == "standard" else game["variant"])
BRIEF = [GAME, ENDED, ENDING, VICTORS, *spare(VARIANT)]
FULL = [GAME, ENDED, ENDING, *spare(YEAR), VICTORS, *spare(VARIANT, text("Medium", "medium")), Column("Rated", _rated)]
