"""The balance of the powers."""

import streamlit as st
from markupsafe import Markup

from dragonsteeth.hobby.powers import STANDARD
from dragonsteeth.queries import lists, printed
from dragonsteeth.queries.powers import Sample, choices
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.charts.bars import ranking
from dragonsteeth_dashboard.intervals import EXPLAINED
from dragonsteeth_dashboard.parts.columns import DRAWS, GAMES, POWER, WINS, rate, score
from dragonsteeth_dashboard.parts.controls import choose, filters, narrow, tabs
from dragonsteeth_dashboard.parts.layout import chart, heading, note, notice, title
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections import balance, list_parts
from dragonsteeth_dashboard.store import answer

_VIEWS = {
    "results": ("Results", balance.results),
    "compare": ("By era, medium and variant", balance.comparisons),
    "growth": ("Growth", balance.growth),
    "draws": ("Draw partners", balance.draw_partners),
    "openings": ("Openings", balance.openings),
    "dropouts": ("Dropouts", balance.dropouts),
}


def show() -> None:
    title("Countries", "How the powers fare. Media and variants are different games, so they are never pooled.")
    view = tabs({name: caption for name, (caption, _) in _VIEWS.items()} | {"scores": "DragonsTeeth scores"})
    if view == "scores":
        _scores()
    elif media := _options(Sample(), "medium", first="postal"):
        _VIEWS[view][1](_sample(media))
    else:
        notice("No game in the archive has finished yet.")


def _sample(media: dict[str, str]) -> Sample:
    with filters():
        sample = Sample(choose("Medium", "medium", media))
        variants = _options(sample, "variant", first=STANDARD)
        sample = sample._replace(variant=choose("Variant", "variant", variants, depends=True))
        if presses := _options(sample, "press"):
            sample = sample._replace(press=narrow("Press", "press", presses, depends=True))
        return sample._replace(era=narrow("Era", "era", dict(sorted(_options(sample, "era").items())), depends=True))


def _options(sample: Sample, fact: str, first: str | None = None) -> dict[str, str]:
    found = sorted(answer(choices, sample, fact), key=lambda row: row["value"] != first)
    return {row["value"]: f"{row['value']} ({row['games']:,})" for row in found}


def _scores() -> None:
    powers = _scored_powers()
    tables = [row for row in answer(printed.printed_catalog) if row["kind"] == "country_ratings"]
    tables.sort(key=lambda row: not _is_dragonsteeth(row))
    computed = [("This archive", powers)] if powers else []
    charted = [*computed, *((list_parts.printed_title(row), answer(printed.printed_rows, row)) for row in tables[:1])]
    charted = [(name, [row for row in rows if row["score"] is not None]) for name, rows in charted]
    alike = [row["score"] for _, rows in charted if tables and _is_dragonsteeth(tables[0]) for row in rows]
    for column, (name, rows) in zip(st.columns(2, gap="large"), charted, strict=False):
        with column:
            heading(name)
            chart(ranking(rows, "power", "score", "Score", scale=alike), f"Scores of the powers: {name}")
    columns = [POWER, score(), GAMES, WINS, rate("Win rate", "wins", "games"), DRAWS, *list_parts.DRAW_SIZES]
    table("Rated games in this archive", powers, columns, empty="No game of this medium is rated.")
    note(Markup("A power's score is its mean DragonsTeeth points per rated game. {}").format(EXPLAINED))
    for catalogued in tables:
        list_parts.printed_table(catalogued)


def _scored_powers() -> list[Row]:
    """The other views offer media without a rated game, and the choice comes along to this one."""
    rated = answer(lists.media)
    if not (media := sorted(_options(Sample(), "medium", first="postal"), key=lambda medium: medium not in rated)):
        return []
    medium = "all" if rated == ["all"] else choose("Medium", "medium", media)
    return answer(lists.countries, answer(lists.choose_listing, medium, "all-time")) if medium in rated else []


def _is_dragonsteeth(catalogued: Row) -> bool:
    return "dragonsteeth" in catalogued["title"].lower()


if __name__ == "__main__":
    show()
