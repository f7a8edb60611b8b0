"""How one zine or GM has fared in the polls."""

from markupsafe import Markup

from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.charts.lines import ranks_by_year
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import Column, number, score, spare, text
from dragonsteeth_dashboard.parts.layout import chart, heading
from dragonsteeth_dashboard.parts.table import table


def show_poll_history(placings: list[Row]) -> None:
    ranks: dict[str, dict[int, float]] = {}
    for row in placings:
        if row["rank"] and row["year"]:
            ranks.setdefault(f"{row['poll']}: {row['category']}", {}).setdefault(row["year"], row["rank"])
    if lines := {name: series for name, series in ranks.items() if len(series) > 1}:
        heading("Places over the years")
        chart(ranks_by_year(lines), "Its place in each poll by year")
    place = Column("Place", lambda row: row["rank"] or row["eligibility"], "number")
    figures = [place, number("Of", "entries"), score(), *spare(number("Votes", "votes"))]
    origin = spare(text("Tally", "origin"))
    table("In the polls", placings, [text("Year", "year"), Column("Poll", _poll, "wraps"), *figures, *origin])


def _poll(row: Row) -> Markup:
    address = {"poll": row["poll"], "year": row["year"] or "undated", "category": row["category"]}
    return markup.link(f"{row['poll']}: {row['category']}", "polls", **address)
