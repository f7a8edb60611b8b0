"""The parts of a page. All are HTML, because Streamlit's own headings and messages would render Markdown in data."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import plotly.graph_objects as go
import streamlit as st
from markupsafe import Markup, escape

ASSETS = Path(__file__).parents[1] / "assets"


def script(name: str) -> None:
    st.html(f"<script>{(ASSETS / name).read_text(encoding='utf-8')}</script>", unsafe_allow_javascript=True)


def title(text: str, subtitle: object = "") -> None:
    st.set_page_config(page_title=f"{text} · DragonsTeeth")
    st.html(Markup('<h1>{}</h1><div class="quiet">{}</div>').format(text, subtitle))


def heading(text: object) -> None:
    st.html(Markup("<h2>{}</h2>").format(text))


def note(text: object) -> None:
    st.html(Markup('<p class="note">{}</p>').format(text))


@contextmanager
def beside(meaning: object) -> Iterator[None]:
    """A button or two, and then what they do."""
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        yield
        note(meaning)


def notice(text: object) -> None:
    """The library's messages put commands in backticks."""
    message = Markup(re.sub(r"`([^`<>]+)`", r"<code>\1</code>", escape(text)))
    st.html(Markup('<div class="notice" role="status">{}</div>').format(message))


def figures(values: Mapping[str, object]) -> None:
    """A strip of headline figures, each over its label."""
    shown = {label: f"{value:,}" if isinstance(value, int) else value for label, value in values.items()}
    items = (Markup("<div><dt>{}</dt><dd>{}</dd></div>").format(*item) for item in shown.items() if item[1] is not None)
    st.html(Markup('<dl class="figures">{}</dl>').format(Markup().join(items)))


def chart(figure: go.Figure, description: str) -> None:
    st.plotly_chart(figure, theme=None, config={"displayModeBar": False}, key=description, alt=description)
