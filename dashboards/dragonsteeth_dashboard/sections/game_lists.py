"""The columns of a list of games, wherever one is shown."""

from markupsafe import Markup

from dragonsteeth.warehouse.reading import Row
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import ENDED, GAME, Column, number, text
from dragonsteeth_dashboard.questions.games import Victor

_NAMED_IN_A_DRAW = 4


def ending_of(game: Row) -> str:
    return f"{game['draw_size']}-way draw" if game["ending"] == "draw" and game["draw_size"] else str(game["ending"])


def _victors(game: Row) -> Markup:
    victors: list[Victor] = game["victors"]
    if len(victors) > _NAMED_IN_A_DRAW:
        return markup.joined((victor.power for victor in victors), ", ")
    return markup.joined(map(_victor, victors), ", ")


def _victor(victor: Victor) -> Markup:
    if victor.person_id is None:
        return markup.joined([victor.power])
    return Markup("{} <small>{}</small>").format(markup.player(victor.player, victor.person_id), victor.power)


def _rated(game: Row) -> Markup:
    if game["rated"]:
        return markup.styled("✓ yes", "good")
    return Markup('<span class="quiet" title="{}">no</span>').format(game["unrated_because"])


ENDING = Column("Ending", ending_of)
VICTORS = Column("Won or drawn by", _victors, "words")
YEAR = number("Last year", "final_year", "d")
VARIANT = Column("Variant", lambda game: None if game["variant"] == "standard" else game["variant"])
GM = Column("GM", lambda game: markup.player(game["gm"], game["gm_id"]) if game["gm"] else None)
BRIEF = [GAME, ENDED, ENDING, VICTORS, VARIANT]
FULL = [GAME, ENDED, ENDING, YEAR, VICTORS, VARIANT, text("Medium", "medium"), GM, Column("Rated", _rated)]
