"""Charts that compare one figure across players, powers or entries."""

from collections.abc import Sequence

import plotly.graph_objects as go

from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.charts.style import figure, label
from dragonsteeth_dashboard.intervals import wilson
from dragonsteeth_dashboard.palette import ACCENT, INK, QUIET, colour_of

_ROW_HEIGHT = 28


def ranking(rows: Sequence[Row], name: str, value: str, axis: str, scale: Sequence[float] = ()) -> go.Figure:
    """Bars are placed by position, since two players may share a name. The axis also takes in `scale`."""
    values = [float(row[value]) for row in rows]
    places = 0 if all(value.is_integer() for value in values) else 2
    bars = go.Bar(
        x=values,
        orientation="h",
        marker_color=[colour_of(row[name]) for row in rows] if name == "power" else ACCENT,
        text=[f"{value:,.{places}f}" for value in values],
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    x = {"title_text": axis, "range": _with_room([*values, *map(float, scale)])}
    return figure([bars], _height(rows), x, _names(rows, name), bargap=0.3)


def _with_room(values: Sequence[float]) -> list[float]:
    """For the figure at the end of each bar."""
    low, high = min([0.0, *values]), max([0.0, *values])
    room = 0.3 * (high - low) or 1
    return [low - room if low else 0, high + room]


def rates(rows: Sequence[Row], part: str, whole: str, axis: str, name: str = "power") -> go.Figure:
    """Each rate as a dot on its 95% interval, against a dotted line at the rate over all."""
    rows = sorted((row for row in rows if row[whole]), key=lambda row: -row[part] / row[whole])
    traces = [_rate(place, row[part], row[whole], row[name], name == "power") for place, row in enumerate(rows)]
    x = {"title_text": f"{axis}<br>Bars: 95% intervals. Dotted: the mean", "tickformat": ".0%", "rangemode": "tozero"}
    overall = sum(row[part] for row in rows) / max(sum(row[whole] for row in rows), 1)
    line = {"type": "line", "x0": overall, "x1": overall, "yref": "paper", "y0": 0, "y1": 1}
    dotted = {"line": {"dash": "dot", "color": QUIET, "width": 1}}
    return figure(traces, _height(rows), x, _names(rows, name), shapes=[line | dotted])


def _rate(place: int, part: int, whole: int, name: str, is_power: bool) -> go.Scatter:
    low, high = wilson(part, whole)
    return go.Scatter(
        x=[low, part / whole, high],
        y=[place] * 3,
        mode="lines+markers",
        cliponaxis=False,
        line={"color": colour_of(name) if is_power else ACCENT, "width": 3},
        marker={"size": [0, 12, 0], "opacity": 1, "line": {"color": INK, "width": [0, 1, 0]}},
        hovertext=f"{label(name)}: {part:,} of {whole:,}, {part / whole:.1%} ({low:.1%} to {high:.1%})",
        hoverinfo="text",
    )


def _names(rows: Sequence[Row], name: str) -> dict[str, object]:
    ticks = {"tickvals": list(range(len(rows))), "ticktext": [label(str(row[name])[:28]) + " " for row in rows]}
    return ticks | {"range": [len(rows) - 0.5, -0.5], "showgrid": False, "zeroline": False}


def _height(rows: Sequence[Row]) -> int:
    return 70 + _ROW_HEIGHT * max(len(rows), 2)
