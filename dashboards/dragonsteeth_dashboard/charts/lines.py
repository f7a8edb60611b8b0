"""Charts over time."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import plotly.graph_objects as go

from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.charts.style import figure, label
from dragonsteeth_dashboard.palette import ACCENT, COLOURS, INK, OTHER_COLOURS, PAPER, SYMBOLS

_DAY = 86_400_000  # milliseconds

Series = Mapping[int, float]  # a value for each year that has one


def centers_by_year(counts: Mapping[str, Series], changes: Sequence[Row] = (), means: bool = False) -> go.Figure:
    """A line for each power, broken where a count is unknown. `changes` have power, year and what."""
    colours = _colours(list(counts))
    traces = [_line(power, counts[power], colours[power], place) for place, power in enumerate(counts)]
    if marked := [change for change in changes if change["year"] in counts.get(change["power"], {})]:
        traces.append(_changes(marked, counts))
    # Means lie close together, and would be a tangle on an axis from 0.
    y = {"title_text": "Mean centers"} if means else {"title_text": "Centers", "rangemode": "tozero"}
    return figure(traces, 400, _years(counts), y, showlegend=True)


def ranks_by_year(ranks: Mapping[str, Series]) -> go.Figure:
    colours = _colours(list(ranks))
    traces = [_line(entry, ranks[entry], colours[entry], place) for place, entry in enumerate(ranks)]
    lowest = max(rank for series in ranks.values() for rank in series.values())
    y = {"title_text": "Place", "range": [lowest + 0.5, 0.5], "tick0": 1, "dtick": 1 + lowest // 15, "zeroline": False}
    return figure(traces, 420, _years(ranks), y, showlegend=True)


def rating_over_time(history: Sequence[Row], axis: str, as_of: date | None) -> go.Figure:
    """`history` has ended_on, ended, score and game_id. A dotted line parts it from games after the list's day."""
    line = go.Scatter(
        x=[row["ended_on"] for row in history],
        y=[row["score"] for row in history],
        mode="lines+markers",
        cliponaxis=False,
        line={"color": ACCENT, "width": 2},
        hovertext=[f"{row['score']:.2f} after {label(row['game_id'])}, {row['ended']}" for row in history],
        hoverinfo="text",
    )
    is_brief = (history[-1]["ended_on"] - history[0]["ended_on"]).days < 7  # or the axis would show hours
    drawn = figure(
        [line], 260, {"type": "date", "showgrid": False, "dtick": _DAY if is_brief else None}, {"title_text": axis}
    )
    if as_of and history[-1]["ended_on"] > as_of:
        drawn.add_vline(as_of.isoformat(), line={"dash": "dot", "color": INK, "width": 1})
    return drawn


def _colours(names: Sequence[str]) -> dict[str, str]:
    """The traditional colours first, and for other names those that are left."""
    spare = [colour for colour in OTHER_COLOURS if colour not in map(COLOURS.get, names)]
    others = [name for name in names if name not in COLOURS]
    return COLOURS | {name: spare[place % len(spare)] for place, name in enumerate(others)}


def _line(name: str, series: Series, colour: str, place: int) -> go.Scatter:
    years = list(range(min(series), max(series) + 1)) if series else []
    return go.Scatter(
        name=label(name),
        x=years,
        y=[series.get(year) for year in years],
        mode="lines+markers",
        cliponaxis=False,
        line={"color": colour, "width": 2},
        marker={"symbol": SYMBOLS[place % len(SYMBOLS)], "size": 8, "line": {"color": PAPER, "width": 0.5}},
        hovertext=[f"{label(name)}, {year}: {series[year]:.3g}" if year in series else "" for year in years],
        hoverinfo="text",
    )


def _changes(changes: Sequence[Row], counts: Mapping[str, Series]) -> go.Scatter:
    return go.Scatter(
        name="Change of player",
        x=[change["year"] for change in changes],
        y=[counts[change["power"]][change["year"]] for change in changes],
        mode="markers",
        cliponaxis=False,
        marker={"symbol": "circle-open", "size": 18, "color": INK, "line_width": 1.5},
        hovertext=[label(change["what"]) for change in changes],
        hoverinfo="text",
    )


def _years(lines: Mapping[str, Series]) -> dict[str, Any]:
    years = [year for series in lines.values() for year in series]
    return {"tickformat": "d", "dtick": 1 + (max(years) - min(years)) // 12, "showgrid": False}
