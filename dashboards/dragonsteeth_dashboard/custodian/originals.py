"""A passage as its source has it: a ledger's rows as a table, and anything else as lines."""

import streamlit as st
from markupsafe import Markup

from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.originals import ledger_rows, original
from dragonsteeth.warehouse.reading import Row
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts.layout import note, notice
from dragonsteeth_dashboard.sections.excerpt import around, show_lines
from dragonsteeth_dashboard.store import remembered


def show_original(source: str, first: int, last: int, cited: int | None) -> None:
    """`cited` is the line to pick out."""
    note(source)
    span = (source, *around(first, last, cited))
    try:
        if rows := remembered(repr(("ledger", span)), lambda: ledger_rows(workspace(), *span)):
            st.html(_table(rows, cited))
        else:
            show_lines(remembered(repr(("lines", span)), lambda: original(workspace(), *span)), source, cited)
    except UserError as error:
        notice(error)


def _table(rows: list[Row], cited: int | None) -> Markup:
    head = Markup().join(Markup("<th>{}</th>").format(heading) for heading in rows[0])
    body = Markup().join(
        Markup('<tr class="{}">{}</tr>').format(
            "cited" if row["line"] == cited else "",
            Markup().join(Markup("<td>{}</td>").format(cell or "") for cell in row.values()),
        )
        for row in rows
    )
    frame = Markup(
        '<div class="scroll ledger" tabindex="0"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>'
    )
    return frame.format(head, body)
