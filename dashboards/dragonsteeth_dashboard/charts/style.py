"""The look that all charts share."""

from html import escape
from typing import Any

import plotly.graph_objects as go

from dragonsteeth_dashboard.palette import INK, PAPER, QUIET, RULE

_AXIS = {
    "fixedrange": True,
    "automargin": True,
    "gridcolor": RULE,
    "zerolinecolor": RULE,
    "ticklabelstandoff": 8,
    "title_font": {"size": 12, "color": QUIET},
    "title_standoff": 10,
}


def label(text: object) -> str:
    """Plotly would render a link or a style in a label."""
    return escape(str(text), quote=False)


def figure(traces: list[Any], height: int, x: dict[str, Any], y: dict[str, Any], **layout: Any) -> go.Figure:
    """The axes are fixed so that a finger on a chart scrolls the page."""
    shared = {
        "template": "none",
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "font": {"family": "Source Sans, sans-serif", "size": 13, "color": INK},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "showlegend": False,
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
        "dragmode": False,
    }
    return go.Figure(traces, shared | {"xaxis": _AXIS | x, "yaxis": _AXIS | y} | layout)
