"""A passage of a source, with its repairs marked."""

from collections.abc import Sequence

import streamlit as st
from markupsafe import Markup, escape

from dragonsteeth.decisions.register import register_file
from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.reading import Row
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts.layout import note, notice
from dragonsteeth_dashboard.parts.markup import joined
from dragonsteeth_dashboard.store import ask, remembered, stamp

_MOST_LINES = 300


def show_excerpt(source: str, first: int, last: int, cited: int | None = None) -> None:
    """`cited` is the line to pick out."""
    start = max(first, (cited or first) - _MOST_LINES // 2) if last - first >= _MOST_LINES else first
    end = min(last, start + _MOST_LINES - 1)
    try:
        lines = _lines(source, start, end)
    except UserError as error:
        notice(error)
        return
    repairs = ask("FROM repairs WHERE source = $source AND line BETWEEN $a AND $b", source=source, a=start, b=end)
    shown = (_line(n, text, [row for row in repairs if row["line"] == n], n == cited) for n, text in lines)
    st.html(Markup('<div class="excerpt" tabindex="0">{}</div>').format(Markup().join(shown)))
    if (start, end) != (first, last):
        note(f"These are lines {start:,} to {end:,} of a passage that runs from {first:,} to {last:,}.")


def _lines(source: str, first: int, last: int) -> list[tuple[int, str]]:
    """A ledger's rows come under its first line, which names the columns."""
    from dragonsteeth.warehouse.excerpts import excerpt  # polars is loaded only for the pages that need it

    is_ledger = ask("SELECT 1 FROM documents WHERE source = $source AND kind = 'ledger'", source=source)
    spans = [(1, 1), (first, last)] if is_ledger and first > 1 else [(first, last)]
    key = repr(("excerpt", source, spans, stamp(register_file(workspace()).path)))
    return remembered(key, lambda: [line for span in spans for line in excerpt(workspace(), source, *span)])


def _line(number: int, text: str, repairs: Sequence[Row], cited: bool) -> Markup:
    shown = escape(text)
    for printed in {repair["printed"] for repair in repairs}:
        if printed and text.count(printed) == 1 and "&" not in shown and "<" not in shown:
            shown = shown.replace(printed, Markup("<mark>{}</mark>").format(printed))
    line = Markup('<div class="{}"><i>{}</i><span>{}</span></div>').format("cited" if cited else "", number, shown)
    remarks = (Markup('<div class="repair"><i>↳</i>{}</div>').format(_explained(repair)) for repair in repairs)
    return line + Markup().join(remarks)


def _explained(repair: Row) -> Markup:
    printed = f"“{repair['printed']}”" if repair["printed"] else "a lost cell"
    about = joined([repair["power"], repair["year"]], " ")
    return joined([about, f"{printed} is read as {repair['read_as']}", repair["reason"]], ": ")
