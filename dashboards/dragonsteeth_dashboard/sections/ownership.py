"""Who owned each center of one game, year by year."""

from collections import Counter

import streamlit as st
from markupsafe import Markup

from dragonsteeth.hobby.powers import FIRST_YEAR, POWERS
from dragonsteeth.queries.game_record import centers, ownership
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.charts.board import Owners, board, token
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.controls import slide
from dragonsteeth_dashboard.parts.layout import heading, note
from dragonsteeth_dashboard.store import answer

_START = FIRST_YEAR - 1


def show_ownership(game_id: str) -> None:
    if owned := answer(ownership, game_id):
        heading("The map")
        _map(game_id, owned, answer(centers))


@st.fragment  # moving the slider draws the map alone
def _map(game_id: str, owned: list[Row], places: list[Row]) -> None:
    years = {_START: {place["center"]: place["home_of"] for place in places}}
    for row in owned:
        years.setdefault(row["year"], {})[row["center"]] = row["power"]
    left, right = st.columns([3, 2], gap="large")
    with left:
        captions = {str(year): "Start" if year == _START else str(year) for year in years}
        year = int(slide("After the Fall of", "year", captions, game_id))
        owners, before = years[year], years.get(year - 1, {})
        st.html(board(owners, before, {place["center"]: place["name"] for place in places}))
    with right:
        st.html(_holdings(owners, before, is_whole=len(owners) == len(places)))
        cited = next((markup.source(row) for row in owned if row["year"] == year), None)
        key = "A letter is the owner's initial, and a square changed hands that year. The borders are a sketch."
        note(markup.joined([key, cited and Markup("From {}.").format(cited)], " "))


def _holdings(owners: Owners, before: Owners, is_whole: bool) -> Markup:
    """The map in words. Where some owners are unknown, a count is only a floor."""
    counts = Counter(owners.values())

    def line(power: str | None) -> Markup:
        held = sorted(center for center, owner in owners.items() if owner == power)
        named = (markup.bold(center) if before.get(center, power) != power else center for center in held)
        return Markup("<dt>{} {} {}{}</dt><dd>{}</dd>").format(
            token(power), power or "Neutral", counts[power], "" if is_whole else "+", markup.joined(named, " ")
        )

    lines = map(line, sorted(filter(counts.get, [*POWERS, None]), key=lambda power: (not power, -counts[power])))
    unknown = "" if is_whole else Markup("<dt>{} Owner unknown</dt>").format(token(None, known=False))
    return Markup('<dl class="holdings">{}{}</dl>').format(Markup().join(lines), unknown)
