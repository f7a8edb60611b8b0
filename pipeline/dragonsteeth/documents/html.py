"""HTML as lines: a paragraph or a table row to a line, with tabs between cells."""

import re

from selectolax.lexbor import LexborHTMLParser

from dragonsteeth.errors import UnreadableError

MAX_OPEN_TAGS = 20_000  # the parser's time grows with the square of the nesting

_OPENING = re.compile(
    r"\s*<(?:!doctype html|!--|\?xml|(?:html|head|body|meta|title|table|pre|div|center|font|h\d|[pb])[\s>])", re.I
)
_WHOLE_PAGE = re.compile(r"^[ \t]*<(?:!doctype html|html|body)[\s>]", re.I | re.M)
_NESTING_TAGS = ("div", "DIV", "ul", "UL", "blockquote", "BLOCKQUOTE")

# Unicode's noncharacters stand for the layout while the source's own white space is collapsed.
_BREAK, _ROW, _CELL, _SPACE, _TAB, _NEWLINE = map(chr, range(0xFDD0, 0xFDD6))
_BLOCKS = "center,h1,h2,h3,h4,h5,h6,li,dt,dd,blockquote,pre,caption,section,article,header,footer,address,div,p"
_STRUCK = 's,strike,del,[style*="line-through"]'
_PREFORMATTED = str.maketrans({" ": _SPACE, "\xa0": _SPACE, "\t": _TAB, "\n": _NEWLINE})
_BREAK_IN_CELL = re.compile(f"{_BREAK}(?=[^{_ROW}{_CELL}]{{0,120}}{_CELL})")
_BREAK_OPENING_CELL = re.compile(f"{_CELL}[ {_BREAK}]+")
_FIRST_LETTER = re.compile(r"(?<![\w-])(?=\w)")


def is_html(text: str) -> bool:
    return bool(_OPENING.match(text) or _WHOLE_PAGE.search(text, 0, 2048))


def struck_out(text: str) -> str:
    """Each word signed `-`, which is how reports print a center lost."""
    return _FIRST_LETTER.sub("-", text)


def html_text(html: str) -> str:
    _refuse_deep_nesting(html)
    page = LexborHTMLParser(html)
    page.strip_tags(["script", "style", "template"])
    if not page.body:
        return ""
    _protect_text(page)
    _mark_layout(page)
    return _lines(page.body.text())


def _refuse_deep_nesting(html: str) -> None:
    if len(html) < 4 * MAX_OPEN_TAGS:
        return
    if sum(html.count(f"<{tag}") - html.count(f"</{tag}") for tag in _NESTING_TAGS) > MAX_OPEN_TAGS:
        raise UnreadableError(f"Its HTML leaves more than the limit of {MAX_OPEN_TAGS:,} tags open.")


def _protect_text(page: LexborHTMLParser) -> None:
    for selector, protect in ((_STRUCK, struck_out), ("pre", lambda text: text.translate(_PREFORMATTED))):
        for element in page.css(selector):
            for node in [node for node in element.traverse(include_text=True) if node.is_text_node]:
                node.replace_with(protect(node.text_content or ""))


def _mark_layout(page: LexborHTMLParser) -> None:
    for selector, mark in ((f"{_BLOCKS},br,hr", _BREAK), ("tr", _ROW), ("td,th", _CELL)):
        for element in page.css(selector):
            element.insert_before(mark)
    for selector, mark in ((_BLOCKS, _BREAK), ("table", _ROW)):
        for element in page.css(selector):
            element.insert_after(mark)
    for cell in page.css("td[colspan],th[colspan]"):
        if re.fullmatch(r"[1-9]\d?", span := cell.attributes["colspan"] or ""):
            cell.insert_after(_CELL * (int(span) - 1))


def _lines(marked: str) -> str:
    """A short cell stays on its row whatever breaks it holds; a cell that lays out a page keeps its paragraphs."""
    marked = _BREAK_OPENING_CELL.sub(_CELL, " ".join(marked.split()))
    marked = _BREAK_IN_CELL.sub(" ", marked).replace(_ROW, _BREAK)
    rows = (line.strip(" ").removeprefix(_CELL) for line in marked.split(_BREAK))
    lines = ("\t".join(map(str.strip, row.split(_CELL))) if _CELL in row else row for row in rows if row)
    text = "\n".join(line for line in lines if line.strip())
    return text.replace(_SPACE, " ").replace(_TAB, "\t").replace(_NEWLINE, "\n")
