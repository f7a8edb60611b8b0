"""A passage of a source, with its repairs marked."""

import re
from collections.abc import Iterable, Sequence

import streamlit as st
from markupsafe import Markup, escape

from dragonsteeth.queries import citations
from dragonsteeth.warehouse.connection import Row
from dragonsteeth.warehouse.excerpts import excerpt
from dragonsteeth_dashboard.parts.layout import note
from dragonsteeth_dashboard.parts.markup import joined
from dragonsteeth_dashboard.store import answer

_MOST_LINES = 300
_LONG_LINE = 90


def show_excerpt(source: str, first: int, last: int, cited: int | None = None) -> None:
    """`cited` is the line to pick out."""
    start, end = around(first, last, cited)
    if not (lines := answer(excerpt, source, start, end)):
        note("Nothing in these lines was understood, so none of them is shown.")
        return
    show_lines(lines, source, cited)
    note("Only what was understood is shown, and “…” stands for the rest. A ledger or a summary is retold.")
    if (start, end) != (first, last):
        note(f"These are lines {start:,} to {end:,} of a passage that runs from {first:,} to {last:,}.")


def around(first: int, last: int, cited: int | None) -> tuple[int, int]:
    """As much of a passage as is shown."""
    start = max(first, (cited or first) - _MOST_LINES // 2) if last - first >= _MOST_LINES else first
    return start, min(last, start + _MOST_LINES - 1)


def show_lines(lines: Sequence[tuple[int | None, str]], source: str, cited: int | None) -> None:
    numbers = [number for number, _ in lines if number]
    repairs = answer(citations.repairs_in, source, min(numbers, default=0), max(numbers, default=0))
    shown = (_line(n, text, [row for row in repairs if row["line"] == n], bool(n) and n == cited) for n, text in lines)
    st.html(Markup('<div class="excerpt" tabindex="0">{}</div>').format(Markup().join(shown)))


def _line(number: int | None, text: str, repairs: Sequence[Row], cited: bool) -> Markup:
    style = joined([cited and "cited", may_wrap(text) and "wraps"], " ")
    shown = marked(text, {repair["printed"] for repair in repairs if repair["printed"]})
    line = Markup('<div class="{}"><i>{}</i><span>{}</span></div>').format(style, number or "", shown)
    remarks = (Markup('<div class="repair"><i>↳</i>{}</div>').format(_explained(repair)) for repair in repairs)
    return line + Markup().join(remarks)


def may_wrap(text: str) -> bool:
    """Long prose may. A line in columns may not, or its chart would fall out of line."""
    return len(text) > _LONG_LINE and not re.search(r"\S(\t| {3})", text)


def marked(text: str, misprints: Iterable[str]) -> Markup:
    """A misprint that could be either of two places in the line is left unmarked."""
    patterns = [rf"(?<!\w){re.escape(printed)}(?!\w)" for printed in sorted(misprints, key=len, reverse=True)]
    if not (certain := [pattern for pattern in patterns if len(re.findall(pattern, text)) == 1]):
        return escape(text)
    pieces = enumerate(re.split(f"({'|'.join(certain)})", text))
    return Markup().join(Markup("<mark>{}</mark>").format(piece) if place % 2 else piece for place, piece in pieces)


def _explained(repair: Row) -> Markup:
    printed = f"“{repair['printed']}”" if repair["printed"] else "a lost cell"
    about = joined([repair["power"], repair["year"]], " ")
    return joined([about, f"{printed} is read as {repair['read_as']}", repair["reason"]], ": ")
