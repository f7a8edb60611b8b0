"""How a DragonsTeeth list and a printed table are shown, on whichever page."""

from datetime import date

from markupsafe import Markup

from dragonsteeth.queries import lists, printed
from dragonsteeth.queries.lists import Listing
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import (
    DRAWS,
    GAMES,
    PLAYER,
    POWER,
    RANK,
    WINS,
    Column,
    number,
    score,
    text,
    words,
)
from dragonsteeth_dashboard.parts.controls import choose
from dragonsteeth_dashboard.parts.layout import note
from dragonsteeth_dashboard.parts.table import Grouping, table
from dragonsteeth_dashboard.store import answer

_LOST = markup.styled("name lost", "quiet")

DRAW_SIZES = [number(f"{size}-way", f"draws_{size}") for size in range(2, 8)]
ENTRY = Column(
    "Entry", lambda row: markup.link(row["entry"], "polls", entry=row["entry"]) if row["entry"] else _LOST, "wraps"
)
LATEST = "latest"

_PRINTED = {
    "rank": RANK,
    "player": PLAYER._replace(cell=lambda row: PLAYER.cell(row) if row["person_id"] else row["player"] or _LOST),
    "entry": ENTRY,
    "category": text("Category", "category"),
    "power": POWER,
    "score": score(),
    "games": GAMES,
    "wins": WINS,
    "draws": DRAWS,
    "votes": number("Votes", "votes"),
} | {f"draws_{size}": column for size, column in enumerate(DRAW_SIZES, 2)}
LINE = Column("Line", lambda row: markup.source(row, row["line"]) if row["line"] else None, "number")


def choose_day(medium: str) -> date | None:
    days = answer(lists.quarters, medium)
    return days.get(choose("Quarter", "quarter", [LATEST, *days], depends=True))


def context(listing: Listing) -> dict[str, object]:
    """What an address needs in order to mean this list."""
    day = None if listing.stored else listing.as_of
    own = {"list": listing.list} if listing.system == lists.DRAGONSTEETH else {}
    return {
        "system": listing.system,
        "medium": listing.medium,
        **own,
        "quarter": day and f"{day.year}-Q{day.month // 3}",
    }


def entry_columns(listing: Listing) -> list[Column]:
    """A name leads to the games that make this very score."""

    def name(row: Row) -> Markup:
        return markup.player(row["player"], row["person_id"], **context(listing), power=row.get("power"))

    return [RANK, PLAYER._replace(cell=name), score(), GAMES]


def described(listing: Listing) -> str:
    medium = "All media" if listing.medium == "all" else listing.medium.capitalize()
    return ", ".join(filter(None, [medium, listing.list, listing.dated and f"as of {listing.dated}"]))


def printed_title(catalogued: Row) -> str:
    kind = {"ratings": "", "standings": "", "polls": "", "country_ratings": "countries"}.get(
        catalogued["kind"], "best by country"
    )
    year = catalogued["year"] if str(catalogued["year"]) not in catalogued["title"] else None
    name = " ".join(str(part) for part in (catalogued["title"], year) if part)
    return f"{name}: {kind}" if kind else name


def printed_address(catalogued: Row) -> str:
    """It names the table, so that a link stays good as others are added."""
    issue = " ".join(filter(None, (catalogued["zine"], catalogued["issue"])))
    return printed_title(catalogued) + (f" ({issue})" if issue else "")


def printed_table(catalogued: Row, group: Grouping | None = None) -> None:
    rows = answer(printed.printed_rows, catalogued)
    shown = [_PRINTED[name] for name in printed.KINDS[catalogued["kind"]][1]]
    table(f"{printed_title(catalogued)}, as printed", rows, [*shown, words("Repair", "repair"), LINE], group=group)
    where = markup.zine(catalogued["zine"], catalogued["issue"]) or rows[0]["source"]
    note(Markup("Printed in {}. These figures are the zine's own, and enter no calculation here.").format(where))
