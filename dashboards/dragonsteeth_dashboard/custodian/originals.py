"""A passage as its source has it: a ledger's rows as a table, a scanned page as a picture, and all else as lines."""

from collections.abc import Callable

import streamlit as st
from markupsafe import Markup

from dragonsteeth.errors import UserError
from dragonsteeth.queries import citations
from dragonsteeth.warehouse.connection import Connection, Row
from dragonsteeth.warehouse.originals import ledger_rows, original, pictures
from dragonsteeth.workspace import Workspace
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.layout import note, notice
from dragonsteeth_dashboard.sections.excerpt import around, show_lines
from dragonsteeth_dashboard.store import answer, connected, remembered

_TABLE = Markup(
    '<div class="scroll ledger" tabindex="0"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>'
)


def show_original(source: str, first: int, last: int, cited: int | None) -> None:
    """`cited` is the line to pick out."""
    span = (source, *around(first, last, cited))

    def fetched[Read](fetch: Callable[[Workspace, Connection, str, int, int], Read]) -> Read:
        return remembered(repr((fetch.__name__, span)), lambda: fetch(workspace(), connected(), *span))

    document, page = answer(citations.document, source), answer(citations.page_of, source, first)
    zine = markup.zine(document.get("zine"), document.get("issue"))
    note(markup.joined([markup.bold(source), page and f"page {page}", zine, document.get("issued")]))
    try:
        if document.get("kind") == "ledger" and (rows := fetched(ledger_rows)):
            _show_table(rows, cited)
            return
        for number, picture in fetched(pictures) if page else ():
            st.image(picture, width=700, alt=f"Page {number}, with the passage marked")
        show_lines(fetched(original), source, cited)
    except UserError as error:
        notice(error)


def _show_table(rows: list[Row], cited: int | None) -> None:
    """What is the same on every row stands above them, to leave room for the chart."""
    alike = {heading: cell for heading, cell in rows[0].items() if rows[1:] and all(r[heading] == cell for r in rows)}
    headings = [heading for heading in rows[0] if heading not in alike or heading.isdigit()]
    note(markup.joined(f"{heading}: {cell}" for heading, cell in alike.items() if heading not in headings))
    body = Markup().join(
        Markup('<tr class="{}">{}</tr>').format(
            "cited" if row["line"] == cited else "",
            Markup().join(Markup("<td>{}</td>").format(row[heading] or "") for heading in headings),
        )
        for row in rows
    )
    st.html(_TABLE.format(Markup().join(Markup("<th>{}</th>").format(heading) for heading in headings), body))
