"""HTML as lines: a paragraph or a table row to a line, with tabs between cells."""

import re
from collections.abc import Sequence

import polars as pl
from selectolax.lexbor import LexborHTMLParser

from dragonsteeth.errors import UnreadableError

MAX_OPEN_TAGS = 20_000  # the parser's time grows with the square of the nesting

_OPENING = re.compile(
    r"\s*<(?:!doctype html|!--|\?xml|(?:html|head|body|meta|title|table|pre|div|center|font|h\d|[pb])[\s>])", re.I
)
_WHOLE_PAGE = re.compile(r"\n[ \t]*<(?i:!doctype html|html|body)[\s>]")
_NESTING_TAGS = ("div", "DIV", "ul", "UL", "blockquote", "BLOCKQUOTE")

# Control characters stand for the layout while the source's own white space is collapsed.
_BREAK, _ROW, _CELL, _SPACE, _TAB, _NEWLINE = map(chr, range(1, 7))
_BLOCKS = "p div br center h1 h2 h3 h4 h5 h6 hr li dt dd blockquote pre section article header footer address"
_MARKS_BEFORE = {
    **{f"<{slash}{block}": _BREAK for block in _BLOCKS.split() for slash in ("", "/")},
    **dict.fromkeys(("<table", "</table", "</caption", "</thead", "</tbody", "</tr"), _ROW),
    "<tr": f"<td>{_ROW}",  # in a cell of its own, as the parser moves text between rows out of its table
}
_SPACES = " \t\n/"
_MARKED_TAGS = {
    **{tag + end: mark + tag + end for tag, mark in _MARKS_BEFORE.items() for end in _SPACES + ">"},
    # A cell's mark has to follow its tag, so the attributes go to an empty element after it.
    **dict.fromkeys(("<td>", "<th>"), f"<td>{_CELL}"),
    **{cell + end: f"<td>{_CELL}<wbr " for cell in ("<td", "<th") for end in _SPACES},
    # Cells stay open, so that the marks before `</tr>` and `</table>` fall within one.
    **dict.fromkeys(("</td>", "</th>"), ""),
    **{cell + end: "<wbr " for cell in ("</td", "</th") for end in _SPACES},
}
_STYLED = r"(?i-u)<(?:s|strike|del|pre|sup)[\s/>]|line-through|colspan"
_STRUCK = 's,strike,del,[style*="line-through"]'
_PREFORMATTED = str.maketrans({" ": _SPACE, "\xa0": _SPACE, "\t": _TAB, "\n": _NEWLINE})
# The first look ahead is the quick one: it rules out a break with no cell near.
_BREAK_IN_CELL = re.compile(f"{_BREAK}(?=[^{_CELL}]{{0,120}}+{_CELL})(?=[^{_ROW}{_CELL}]*{_CELL})")
_RAISED = dict(zip("1234", "¹²³⁴", strict=True))
_FIRST_LETTER = re.compile(r"(?<![\w-])(?=\w)")


def is_html(head: str) -> bool:
    return bool(_OPENING.match(head) or _WHOLE_PAGE.search(head, 0, 2048))


def struck_out(text: str) -> str:
    """Each word signed `-`, which is how reports print a center lost."""
    return _FIRST_LETTER.sub("-", text)


def raised(text: str) -> str:
    """A footnote's number, as a sign that cannot be taken for a figure or a part of a name."""
    return _RAISED.get(text.strip(), text)


def refuse_deep_nesting(html: str) -> None:
    if len(html) < 4 * MAX_OPEN_TAGS:
        return
    if sum(html.count(f"<{tag}") - html.count(f"</{tag}") for tag in _NESTING_TAGS) > MAX_OPEN_TAGS:
        raise UnreadableError(f"Its HTML leaves more than the limit of {MAX_OPEN_TAGS:,} tags open.")


def html_texts(pages: Sequence[str]) -> list[str]:
    """The layout is marked in the source of all pages at once, which is several times faster than in each tree."""
    marked = pl.Series(pages, dtype=pl.String).str.replace_many(_MARKED_TAGS, ascii_case_insensitive=True)
    collapsed = (
        pl.Series(list(map(_text, marked, marked.str.contains(_STYLED))), dtype=pl.String)
        .str.replace_all(rf"[\s{_BREAK}]*{_CELL}[\s{_BREAK}]*", _CELL)
        .str.replace_all(rf"\s*{_BREAK}[\s{_BREAK}]*", _BREAK)
        .str.replace_all(r"\s{2,}|[^\S ]", " ")
    )
    # A short cell stays on its row whatever breaks it holds; a cell that lays out a page keeps its paragraphs.
    rows = pl.Series([f"{_ROW}{_BREAK_IN_CELL.sub(' ', text)}{_ROW}" for text in collapsed], dtype=pl.String)
    lines = rows.str.replace_all(f" ?[{_ROW}{_BREAK}](?:[ {_CELL}]*[{_ROW}{_BREAK}])* ?{_CELL}?", "\n")
    return [
        text.strip("\n").replace(_CELL, "\t").replace(_SPACE, " ").replace(_TAB, "\t").replace(_NEWLINE, "\n")
        for text in lines
    ]


def _text(marked: str, is_styled: bool) -> str:
    page = LexborHTMLParser(marked)
    if not page.body:
        return ""
    page.body.strip_tags(["script", "style", "template"])
    if is_styled:
        _mark_styles(page)
    return page.body.text()


def _mark_styles(page: LexborHTMLParser) -> None:
    for selector, protect in (
        (_STRUCK, struck_out),
        ("pre", lambda text: text.translate(_PREFORMATTED)),
        ("sup", raised),
    ):
        for element in page.css(selector):
            styled = (element.parent or element) if element.tag == "wbr" else element
            for node in [node for node in styled.traverse(include_text=True) if node.is_text_node]:
                node.replace_with(protect(node.text_content or ""))
    for attributes in page.css("wbr[colspan]"):
        span, cell = attributes.attributes["colspan"] or "", attributes.parent
        if re.fullmatch(r"[1-9]\d?", span) and cell and cell.next:
            cell.insert_after(_CELL * (int(span) - 1))
