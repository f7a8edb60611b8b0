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

# Control characters stand for the layout while the source's own white space is collapsed.
_BREAK, _ROW, _CELL, _SPACE, _TAB, _NEWLINE = map(chr, range(1, 7))
_BLOCKS = "p|div|br|center|h[1-6r]|li|d[td]|blockquote|pre|caption|section|article|header|footer|address"
_BLOCK_TAG = re.compile(rf"<(?=/?(?i:{_BLOCKS})[\s/>])(?!(?i:caption))")
_CELL_TAG = re.compile(r"(<[tT][dDhH](?:\s[^<>]*)?>)")
_STRUCK = 's,strike,del,[style*="line-through"]'
_PREFORMATTED = str.maketrans({" ": _SPACE, "\xa0": _SPACE, "\t": _TAB, "\n": _NEWLINE})
_BREAK_IN_CELL = re.compile(f"{_BREAK}(?=[^{_ROW}{_CELL}]{{0,120}}{_CELL})")
_BREAK_OPENING_CELL = re.compile(f"{_CELL}[ {_BREAK}]+")
_BREAKS = re.compile(f"{_BREAK}[ {_BREAK}]*")
_FIRST_LETTER = re.compile(r"(?<![\w-])(?=\w)")


def is_html(text: str) -> bool:
    return bool(_OPENING.match(text) or _WHOLE_PAGE.search(text, 0, 2048))


def struck_out(text: str) -> str:
    """Each word signed `-`, which is how reports print a center lost."""
    return _FIRST_LETTER.sub("-", text)


def html_text(html: str) -> str:
    _refuse_deep_nesting(html)
    page = LexborHTMLParser(_with_breaks_and_cells(html))
    page.strip_tags(["script", "style", "template"])
    if not page.body:
        return ""
    _protect_text(page)
    _mark_rows(page)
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


def _with_breaks_and_cells(html: str) -> str:
    """Marking the source is several times faster than marking the tree."""
    parts = _CELL_TAG.split(_BLOCK_TAG.sub(f"{_BREAK}<", html))
    parts[1::2] = [tag + _CELL for tag in parts[1::2]]
    return "".join(parts)


def _mark_rows(page: LexborHTMLParser) -> None:
    """In the tree, as the parser would move a mark that stood between rows out of its table."""
    for row in page.css("tr"):
        row.insert_before(_ROW)
    for table in page.css("table"):
        table.insert_after(_ROW)
    for cell in page.css("td[colspan],th[colspan]"):
        if re.fullmatch(r"[1-9]\d?", span := cell.attributes["colspan"] or ""):
            cell.insert_after(_CELL * (int(span) - 1))


def _lines(marked: str) -> str:
    """A short cell stays on its row whatever breaks it holds; a cell that lays out a page keeps its paragraphs."""
    marked = _BREAK_OPENING_CELL.sub(_CELL, " ".join(marked.split()))
    marked = _BREAK_IN_CELL.sub(" ", marked).replace(_ROW, _BREAK)
    marked = _CELL.join([cell.strip(" ") for cell in marked.split(_CELL)])
    marked = _BREAKS.sub("\n", _BREAK + marked).replace(" \n", "\n").replace(f"\n{_CELL}", "\n").replace(_CELL, "\t")
    text = "\n".join(filter(str.strip, marked.rstrip(" ").split("\n")))
    return text.replace(_SPACE, " ").replace(_TAB, "\t").replace(_NEWLINE, "\n")
