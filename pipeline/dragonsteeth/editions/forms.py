"""The forms in which an edition is printed. In each, names stay text."""

import html
import io
import re
import textwrap
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from string import Template

lazy import xlsxwriter

from dragonsteeth.editions.layout import Cell, Layout, Section
from dragonsteeth.warehouse.spreadsheets import as_csv

_ZINE_WIDTH = 72
_PAGE = Path(__file__).with_name("page.html")
_PROSE = ("Cause", "Detail")


def as_text(layout: Layout) -> str:
    """Fixed-width, as the list of 1980 was set."""
    parts = [f"{layout.title.upper()}\n{layout.subtitle}", *map(section_as_text, layout.sections)]
    return "\n\n".join([*parts, textwrap.fill(layout.colophon, _ZINE_WIDTH)]) + "\n"


def section_as_text(section: Section) -> str:
    """A cause stands under its row, where there is room for it."""
    kept = sum(column not in _PROSE for column in section.columns)
    columns = zip(section.columns[:kept], _numeric(section), zip(*section.rows, strict=True), strict=False)
    padded = [_padded([heading, *map(_text, cells)], numeric) for heading, numeric, cells in columns]
    heading, *lines = ("  ".join(cells).rstrip() for cells in zip(*padded, strict=True))
    told = [": ".join(filter(None, map(_text, row[kept:]))) for row in section.rows]
    wrapped = (
        textwrap.wrap(words, _ZINE_WIDTH, initial_indent=" " * 6, subsequent_indent=" " * 8, break_on_hyphens=False)
        for words in told
    )
    body = [line for row, under in zip(lines, wrapped, strict=True) for line in (row, *under)]
    return "\n".join([section.title.upper(), "", heading, *body])


def as_markdown(layout: Layout) -> str:
    parts = [f"# {_inert(layout.title)}", _inert(layout.subtitle)]
    for section in layout.sections:
        rule = ["--:" if numeric else "---" for numeric in _numeric(section)]
        rows = [section.columns, rule, *([_inert(_text(cell)) for cell in row] for row in section.rows)]
        parts += [f"## {_inert(section.title)}", "\n".join(f"| {' | '.join(row)} |" for row in rows)]
    return "\n\n".join([*parts, _inert(layout.colophon)]) + "\n"


def as_html(layout: Layout) -> str:
    """One page that loads nothing else."""
    texts = {part: html.escape(getattr(layout, part)) for part in ("title", "subtitle", "colophon")}
    sections = "\n".join(line for section in layout.sections for line in _html_lines(section))
    return Template(_PAGE.read_text(encoding="utf-8")).substitute(texts, sections=sections)


def as_xlsx(layout: Layout) -> bytes:
    """The whole list on the first sheet, and a sheet for each other table."""
    places = Section("List", layout.places.columns, [list(row) for row in layout.places.rows()])
    content = io.BytesIO()
    with xlsxwriter.Workbook(
        content, {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    ) as book:
        bold, hundredths = book.add_format({"bold": True}), book.add_format({"num_format": "0.00"})
        about = Section("About", [layout.title], [[layout.subtitle], [layout.colophon]])
        for section in (places, *(one for one in layout.sections if one.columns[:3] != ["Rank", "Score", "N"]), about):
            sheet = book.add_worksheet(section.title[:31].strip())
            sheet.write_row(0, 0, section.columns, bold)
            for row, cells in enumerate(section.rows, 1):
                for column, cell in enumerate(cells):
                    write = sheet.write_string if isinstance(cell, str) else sheet.write
                    write(row, column, cell, hundredths if isinstance(cell, float | Decimal) else None)
            sheet.freeze_panes(1, 0)
            sheet.autofit(500)
    return content.getvalue()


FORMS: dict[str, Callable[[Layout], str | bytes]] = {
    "text": as_text,
    "markdown": as_markdown,
    "csv": lambda layout: as_csv(layout.places.columns, layout.places.to_dicts()),
    "xlsx": as_xlsx,
    "html": as_html,
}


def _numeric(section: Section) -> list[bool]:
    return [any(isinstance(cell, int | Decimal) for cell in cells) for cells in zip(*section.rows, strict=True)]


def _text(cell: Cell) -> str:
    return "" if cell is None else re.sub(r"[\x00-\x1f\x7f-\x9f]", "\ufffd", str(cell))


def _padded(cells: list[str], numeric: bool) -> list[str]:
    width = max(3, *map(len, cells))  # so that the boards line up with the rest
    return [cell.rjust(width) if numeric else cell.ljust(width) for cell in cells]


def _inert(text: str) -> str:
    """Markdown's marks, and the colon and dot from which it would make a link."""
    return re.sub(r"[\\`*_\[\]<>|&~$#!@]|:(?=\S)|(?<=www)\.", r"\\\g<0>", text)


def _html_lines(section: Section) -> Iterator[str]:
    kinds = [' class="number"' if numeric else "" for numeric in _numeric(section)]

    def row(tag: str, cells: list[Cell]) -> str:
        tagged = (f"<{tag}{kind}>{html.escape(_text(cell))}</{tag}>" for kind, cell in zip(kinds, cells, strict=True))
        return f"<tr>{''.join(tagged)}</tr>"

    yield f"<h2>{html.escape(section.title)}</h2>"
    yield f'<div class="table"><table><thead>{row("th", list(section.columns))}</thead><tbody>'
    yield from (row("td", cells) for cells in section.rows)
    yield "</tbody></table></div>"
