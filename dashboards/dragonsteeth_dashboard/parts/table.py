"""Tables whose cells are links, each with a download."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import groupby, islice
from typing import Any

import streamlit as st
from markupsafe import Markup

from dragonsteeth.warehouse.connection import Row, connect
from dragonsteeth.warehouse.spreadsheets import as_csv
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts.columns import Column
from dragonsteeth_dashboard.parts.controls import PAGE, asked, here, whole_number
from dragonsteeth_dashboard.parts.layout import heading, notice
from dragonsteeth_dashboard.store import answer

PAGE_LENGTH = 50
_UNFOLDED = "all"
_FOR_OUR_USE = ("slips", "above")

Grouping = Callable[[Row], str]


def similar(row: Row) -> str:
    """The band of a search's result."""
    return "Similar" if row["slips"] else ""


def table(
    title: str,
    rows: Sequence[Row],
    columns: Sequence[Column],
    empty: object = None,
    group: Grouping | None = None,
    most: int | None = None,
) -> None:
    """Without rows, it says `empty`, or else is left out. `group` names the band that a row stands under.

    Rows beyond `most` in a band wait behind a link, and are always in the download.
    """
    if rows:
        group = group if group and any(map(group, rows)) else None
        shown = rows if asked(_UNFOLDED) == _slug(title) else _leading(rows, most, group)
        whole = len(shown) == len(rows)
        with st.container(width=_width(columns)):
            _headed(title, lambda: rows, columns)
            st.html(_html(shown, columns, group, sortable=whole and not group) + ("" if whole else _more(title, rows)))
    elif empty:
        heading(title)
        notice(empty)


def long_table(
    title: str,
    question: Callable[..., list[Row]],
    arguments: Sequence[Any],
    columns: Sequence[Column],
    empty: object,
    group: Grouping | None = None,
) -> list[Row]:
    """One page of the rows of `question(connection, *arguments, limit=...)`, and a download of them all.

    Returns the rows up to that page.
    """
    data = workspace().root

    def everything() -> list[Row]:
        with connect(data) as connection:
            return question(connection, *arguments, limit=None)

    so_far = answer(question, *arguments, limit=whole_number(PAGE, 1) * PAGE_LENGTH + 1)
    paged_table(title, so_far, columns, empty, group, everything)
    return so_far


def paged_table(
    title: str,
    rows: Sequence[Row],
    columns: Sequence[Column],
    empty: object,
    group: Grouping | None = None,
    everything: Callable[[], Sequence[Row]] | None = None,
) -> None:
    """The page of the rows that the address asks for."""
    page = whole_number(PAGE, 1)
    start, end = (page - 1) * PAGE_LENGTH, page * PAGE_LENGTH
    if len(rows) <= PAGE_LENGTH and page == 1:
        table(title, rows, columns, empty, group)
    elif len(rows) <= start:
        notice(Markup('There is no page {}. <a href="{}">Go to the first.</a>').format(page, here()))
    else:
        with st.container(width=_width(columns)):
            _headed(title, everything or (lambda: rows), columns)
            st.html(_html(rows[start:end], columns, group, sortable=False) + _pager(page, more=len(rows) > end))


def csv_bytes(rows: Sequence[Row], columns: Sequence[Column] = ()) -> bytes:
    """With each figure as the columns show it, and the mark that makes Excel read it as UTF-8."""
    flat = [{key: _plain(value) for key, value in row.items()} | _figures(row, columns) for row in rows]
    headings = dict.fromkeys(key for row in rows for key in row if key not in _FOR_OUR_USE)
    return as_csv(list(headings), flat).encode("utf-8-sig")


def _plain(value: object) -> object:
    if isinstance(value, Markup):
        return value.striptags()
    return "; ".join(map(str, value)) if isinstance(value, list) else value


def _figures(row: Row, columns: Sequence[Column]) -> Row:
    shown = {c.figure: str(_plain(c.cell(row))) for c in columns if c.figure and isinstance(row[c.figure], float)}
    return {key: Decimal(text.replace(",", "")) for key, text in shown.items() if not text.endswith("%")}


def _width(columns: Sequence[Column]) -> int:
    """At most: across a whole screen, the eye would lose the rows of a few columns."""
    return sum(600 if "words" in column.style else 170 for column in columns) + 100


def _leading(rows: Sequence[Row], most: int | None, group: Grouping | None) -> Sequence[Row]:
    return [row for _, band in groupby(rows, group) for row in islice(band, most)] if group else rows[:most]


def _slug(title: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", title.lower()).strip("-") or "table"


def _more(title: str, rows: Sequence[Row]) -> Markup:
    address = here(**{_UNFOLDED: _slug(title)})
    return Markup('<nav class="pager more"><a href="{}">Show all {:,}</a></nav>').format(address, len(rows))


def _headed(title: str, rows: Callable[[], Sequence[Row]], columns: Sequence[Column]) -> None:
    name = _slug(title)
    st.session_state["tables"] += 1
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        heading(title)
        st.download_button(
            "CSV",
            lambda: csv_bytes(rows(), columns),
            f"{name}.csv",
            "text/csv",
            key=f"download-{st.session_state['tables']}-{name}",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )


def _html(rows: Sequence[Row], columns: Sequence[Column], group: Grouping | None, sortable: bool) -> Markup:
    """A column that is blank throughout is left out."""
    cells = [[column.cell(row) for row in rows] for column in columns]
    filled = [(column, shown) for column, shown in zip(columns, cells, strict=True) if any(map(_is_filled, shown))]
    head = Markup().join(Markup('<th scope="col" class="{}">{}</th>').format(c.style, c.heading) for c, _ in filled)
    frame = Markup('<div class="scroll" tabindex="0"><table class="{}"><thead><tr>{}</tr></thead><tbody>{}</tbody>')
    body = Markup().join(_lines(rows, filled, group))
    return frame.format("sortable" if sortable else "", head, body) + Markup("</table></div>")


def _lines(
    rows: Sequence[Row], filled: Sequence[tuple[Column, list[object]]], group: Grouping | None
) -> Iterator[Markup]:
    band = ""
    for place, row in enumerate(rows):
        if group and band != (band := group(row)):
            yield Markup('<tr class="group"><th colspan="{}">{}</th></tr>').format(len(filled), band)
        yield Markup("<tr>{}</tr>").format(Markup().join(_cell(column, row, shown[place]) for column, shown in filled))


def _cell(column: Column, row: Row, shown: object) -> Markup:
    order = column.order(row) if column.order else None
    attribute = "" if order is None else Markup(' data-sort="{}"').format(order)
    return Markup('<td class="{}"{}>{}</td>').format(column.style, attribute, shown if _is_filled(shown) else "")


def _is_filled(shown: object) -> bool:
    return shown is not None and shown != ""


def _pager(page: int, more: bool) -> Markup:
    anchor = Markup('<a href="{}">{}</a>')
    before = anchor.format(here(page=page - 1), "← Previous") if page > 1 else ""
    after = anchor.format(here(page=page + 1), "Next →") if more else ""
    return Markup('<nav class="pager">{}<span>Page {}</span>{}</nav>').format(before, page, after)
