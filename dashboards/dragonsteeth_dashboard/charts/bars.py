"""Charts that compare one figure across players, powers or entries."""

from collections.abc import Sequence

import plotly.graph_objects as go

from dragonsteeth.warehouse.reading import Row
from dragonsteeth_dashboard.charts.style import figure, label
from dragonsteeth_dashboard.intervals import wilson
from dragonsteeth_dashboard.palette import ACCENT, INK, QUIET, colour_of

_ROW_HEIGHT = 28


def ranking(rows: Sequence[Row], name: str, value: str, axis: str) -> go.Figure:
    """Bars are placed by position, since two players may share a name."""
    values = [float(row[value]) for row in rows]
    bars = go.Bar(
        x=values,
        orientation="h",
        marker_color=[colour_of(row[name]) for row in rows] if name == "power" else ACCENT,
        text=[f"{value:,.2f}".removesuffix(".00") for value in values],
        textposition="auto",
        textangle=0,
        hoverinfo="skip",
    )
    return figure([bars], _height(rows), {"title_text": axis}, _names(rows, name), bargap=0.3)


def rates(rows: Sequence[Row], part: str, whole: str, axis: str, name: str = "power") -> go.Figure:
    """Each rate as a dot on its 95% interval, against a dotted line at the rate over all."""
    rows = sorted((row for row in rows if row[whole]), key=lambda row: -row[part] / row[whole])
    traces = [_rate(place, row[part], row[whole], row[name], name == "power") for place, row in enumerate(rows)]
    x = {"title_text": f"{axis}, with 95% intervals", "tickformat": ".0%", "rangemode": "tozero"}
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
    return 60 + _ROW_HEIGHT * max(len(rows), 2)
