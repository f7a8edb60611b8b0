"""How the values of a row are shown in a table."""

from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import NamedTuple

from markupsafe import Markup

from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.intervals import wilson
from dragonsteeth_dashboard.parts import markup


class Column(NamedTuple):
    heading: object
    cell: Callable[[Row], object]
    style: str = ""  # a class of style.css
    order: Callable[[Row], object] | None = None  # what to sort by, where not the text
    figure: str | None = None  # the key of a number, which a download gives as it is shown


def text(heading: str, key: str) -> Column:
    return Column(heading, lambda row: row[key])


def words(heading: str, key: str) -> Column:
    """Text that may wrap."""
    return Column(heading, lambda row: row[key], "words")


def number(heading: object, key: str, form: str = ",") -> Column:
    return Column(heading, lambda row: _formatted(row[key], form), "number", lambda row: row[key], key)


def _formatted(value: float | Decimal | None, form: str) -> str | None:
    """Halves go up, as in the lists and the commands."""
    with localcontext(rounding=ROUND_HALF_UP):
        exact = Decimal(f"{value:.9f}") if isinstance(value, float) and form[-1] in "f%" else value
        return None if exact is None else format(exact, form)


def score(heading: str = "Score", key: str = "score", form: str = ".2f") -> Column:
    plain = number(heading, key, form)
    return plain._replace(cell=lambda row: None if row[key] is None else markup.bold(plain.cell(row)))


def spare(*columns: Column) -> list[Column]:
    """A phone leaves these out, so that the others stay in view."""
    return [column._replace(style=f"{column.style} spare") for column in columns]


def signed(heading: str, key: str) -> Column:
    return Column(heading, lambda row: markup.signed(row[key]), order=lambda row: row[key])


def rate(heading: object, part: str, whole: str) -> Column:
    """A share with its 95% interval."""
    return Column(
        heading,
        lambda row: shown_rate(row[part], row[whole]),
        "number",
        lambda row: row[part] / row[whole] if row[whole] else None,
    )


def shown_rate(part: int, whole: int) -> Markup:
    if not whole:
        return Markup()
    low, high = wilson(part, whole)
    form = Markup('<span title="{:,} of {:,}">{:.1%} <small>{:.0f}–{:.0f}</small></span>')
    return form.format(part, whole, part / whole, 100 * low, 100 * high)


RANK = number("Rank", "rank")._replace(style="rank")
GAMES = number("Games", "games")
WINS = number("Wins", "wins")
DRAWS = number("Draws", "draws")
ENDED = text("Ended", "ended")._replace(style="broad")
PLAYER = Column(
    "Player", lambda row: markup.player(row["player"], row.get("person_id"), medium=row.get("medium")), "wraps"
)
GAME = Column("Game", lambda row: markup.game(row["game_id"], row.get("name")), "clipped")
POWER = Column("Power", lambda row: markup.power(row["power"]) if row["power"] else None)
ZINE = Column("Zine", lambda row: markup.zine(row["zine"]))
SOURCE = Column("Source", markup.source)
RESULT = signed("Result", "result")
