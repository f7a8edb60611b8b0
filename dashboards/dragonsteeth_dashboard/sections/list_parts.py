"""How a DragonsTeeth list and a printed table are shown, on whichever page."""

from markupsafe import Markup

from dragonsteeth.queries import printed
from dragonsteeth.queries.lists import Listing
from dragonsteeth.warehouse.reading import Row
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
from dragonsteeth_dashboard.parts.layout import note
from dragonsteeth_dashboard.parts.table import Grouping, table
from dragonsteeth_dashboard.store import answer

DRAW_SIZES = [number(f"{size}-way", f"draws_{size}") for size in range(2, 8)]
ENTRY = [RANK, PLAYER, score(), GAMES, WINS, DRAWS]

_PRINTED = {
    "rank": RANK,
    "player": Column("Player", lambda row: _name(row["player"], row["person_id"])),
    "entry": Column("Entry", lambda row: _name(row["entry"], None)),
    "category": text("Category", "category"),
    "power": POWER,
    "score": score(key="score"),
    "games": GAMES,
    "wins": WINS,
    "draws": DRAWS,
    "votes": number("Votes", "votes"),
} | {f"draws_{size}": column for size, column in enumerate(DRAW_SIZES, 2)}
LINE = Column("Line", lambda row: markup.source(row, row["line"]) if row["line"] else None, "number")


def described(listing: Listing) -> str:
    medium = "All media" if listing.medium == "all" else listing.medium.capitalize()
    return f"{medium}, {listing.list}" + (f", as of {listing.dated}" if listing.dated else "")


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


def _name(name: str | None, person_id: str | None) -> object:
    return markup.player(name, person_id) if person_id else name or markup.styled("name lost", "quiet")
