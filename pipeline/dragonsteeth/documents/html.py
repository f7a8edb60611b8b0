"""HTML as lines: a paragraph or a table row to a line, with tabs between cells."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import polars as pl
from selectolax.lexbor import LexborHTMLParser

from dragonsteeth.documents.refusal import refusal

MAX_OPEN_TAGS = 20_000  # the parser's time grows with the square of the nesting
MAX_OPEN_STRIKES = 200  # the parser copies each into every later paragraph

_OPENING = re.compile(
    r"\s*<(?:!doctype html|!--|\?xml|(?:html|head|body|meta|title|table|pre|div|center|font|h\d|[pb])[\s>])", re.I
)
_WHOLE_PAGE = re.compile(r"\n[ \t]*<(?i:!doctype html|html|body)[\s>]")
_LAYOUT_TAG = re.compile(r"</?(?i:p|div|span|font)[\s>]")
_FEWEST_LINES = 40
_NEVER_NESTED = {"br", "hr", "img", "wbr", "input", "meta", "link", "area", "col", "p", "li", "dt", "dd", "option"}
_NEVER_NESTED |= {"tr", "td", "th"}

# Control characters stand for the layout while the source's own white space is collapsed.
_BREAK, _ROW, _CELL, _SPACE, _TAB, _NEWLINE = map(chr, range(1, 7))
# Others spell the number of the file's line, before each piece of text.
_DIGITS = "".join(map(chr, range(0x0E, 0x18)))
_SPELLED = str.maketrans("0123456789", _DIGITS)
_PIECE_OF_TEXT = r"(?m)((?:^|>)(?:[^\S\n]|&#?[0-9A-Za-z]+;)*)([^<>&\s])"  # up to its first plain character
_NUMBER = f"[{_DIGITS}]+"
_BLOCKS = "p div br center h1 h2 h3 h4 h5 h6 hr li dt dd blockquote pre section article header footer address"
_MARKS_BEFORE = {
    **{f"<{slash}{block}": _BREAK for block in _BLOCKS.split() for slash in ("", "/")},
    **dict.fromkeys(("<table", "</table", "</caption", "</thead", "</tbody", "</tr"), _ROW),
    "<tr": f"<td>{_ROW}",  # in a cell of its own, as the parser moves text between rows out of its table
}
# The parser would copy these, if left open, into every later paragraph. They mean nothing here, so they are renamed.
_FORMATS = ("a", "b", "big", "code", "em", "font", "i", "nobr", "small", "strong", "tt", "u")
_SPACES = " \t\n/"
_MARKED_TAGS = {
    **{tag + end: mark + tag + end for tag, mark in _MARKS_BEFORE.items() for end in _SPACES + ">"},
    **{f"<{slash}{tag}{end}": f"<{slash}x-{tag}{end}" for tag in _FORMATS for slash in ("", "/") for end in " \t\n>"},
    # A cell's mark has to follow its tag, so the attributes go to an empty element after it.
    **dict.fromkeys(("<td>", "<th>"), f"<td>{_CELL}"),
    **{cell + end: f"<td>{_CELL}<wbr " for cell in ("<td", "<th") for end in _SPACES},
    # Cells stay open, so that the marks before `</tr>` and `</table>` fall within one.
    **dict.fromkeys(("</td>", "</th>"), ""),
    **{cell + end: "<wbr " for cell in ("</td", "</th") for end in _SPACES},
}
_STYLED = r"(?i-u)<(?:s|strike|del|pre|sup)[\s/>]|line-through|colspan"
_STRIKE = re.compile(r"<(?i:s|strike)[\s/>]")
_STRUCK = 's,strike,del,[style*="line-through"]'
_PREFORMATTED = str.maketrans({" ": _SPACE, "\xa0": _SPACE, "\t": _TAB, "\n": _NEWLINE})
# The first look ahead is the quick one: it rules out a break with no cell near.
_BREAK_IN_CELL = re.compile(
    f"{_BREAK}(?=[^{_CELL}]{{0,240}}+{_CELL})(?=(?:[^{_CELL}][{_DIGITS}]*+){{0,120}}+{_CELL})(?=[^{_ROW}{_CELL}]*{_CELL})"
)
_RAISED = dict(zip("1234", "¹²³⁴", strict=True))
_FIRST_LETTER = re.compile(r"(?<![\w-])(?=\w)")


class Page(NamedTuple):
    text: str
    file_lines: list[int]  # where each of its lines begins in the source


def is_html(head: str) -> bool:
    """A page may have lost its head, or have lines of text pasted above it."""
    is_mostly_tags = 4 * len(_LAYOUT_TAG.findall(head)) > max(head.count("\n"), _FEWEST_LINES)
    return bool(_OPENING.match(head) or _WHOLE_PAGE.search(head, 0, 2048) or is_mostly_tags)


def struck_out(text: str) -> str:
    """Each word signed `-`, which is how reports print a center lost."""
    return _FIRST_LETTER.sub("-", text)


def raised(text: str) -> str:
    """A footnote's number, as a sign that cannot be taken for a figure or a part of a name."""
    return _RAISED.get(text.strip().lstrip(_DIGITS), text)


def refuse_deep_nesting(html: str) -> None:
    if html.count("<") <= MAX_OPEN_TAGS and len(_STRIKE.findall(html)) <= MAX_OPEN_STRIKES:
        return
    tags = pl.Series([html]).str.extract_all(r"</?[A-Za-z][\w:-]*[\s/>]").explode().str.head(-1).str.to_lowercase()
    counts = Counter(dict(tags.drop_nulls().value_counts().rows()))
    left_open = {tag[1:]: max(count - counts[f"</{tag[1:]}"], 0) for tag, count in counts.items() if tag[1] != "/"}
    if sum(count for tag, count in left_open.items() if tag not in _NEVER_NESTED) > MAX_OPEN_TAGS:
        raise refusal("open-tags", limit=f"{MAX_OPEN_TAGS:,}")
    if left_open.get("s", 0) + left_open.get("strike", 0) > MAX_OPEN_STRIKES:
        raise refusal("open-tags", limit=f"{MAX_OPEN_STRIKES} strike-through")


def html_pages(sources: Sequence[str]) -> list[Page]:
    """The layout is marked in the source of all pages at once, which is several times faster than in each tree."""
    if not sources:
        return []
    marked = _numbered(sources).str.replace_many(_MARKED_TAGS, ascii_case_insensitive=True)
    collapsed = (
        pl.Series(list(map(_text, marked, marked.str.contains(_STYLED), strict=True)), dtype=pl.String)
        .str.replace_all(rf"[\s{_BREAK}]*{_CELL}[\s{_BREAK}]*", _CELL)
        .str.replace_all(rf"\s*{_BREAK}[\s{_BREAK}]*", _BREAK)
        .str.replace_all(r"\s{2,}|[^\S ]", " ")
    )
    # A short cell stays on its row whatever breaks it holds; a cell that lays out a page keeps its paragraphs.
    rows = pl.Series([f"{_ROW}{_BREAK_IN_CELL.sub(' ', text)}{_ROW}" for text in collapsed], dtype=pl.String)
    lines = rows.str.replace_all(f" ?[{_ROW}{_BREAK}](?:[ {_CELL}]*[{_ROW}{_BREAK}])* ?{_CELL}?", "\n")
    layout = {_CELL: "\t", _SPACE: " ", _TAB: "\t", _NEWLINE: "\n"}
    return _unnumbered(lines.str.strip_chars("\n").str.replace_many(layout))


def _numbered(sources: Sequence[str]) -> pl.Series:
    pieces = pl.Series(sources, dtype=pl.String).str.replace_all(f"[\x00-\x07{_DIGITS}]", "")
    pages = [page.split("\n") for page in pieces.str.replace_all(_PIECE_OF_TEXT, "${1}\x07${2}")]
    numbers = [str(number).translate(_SPELLED) for number in range(1, max(map(len, pages)) + 1)]
    return pl.Series(["\n".join(map(str.replace, lines, repeat("\x07"), numbers)) for lines in pages])


def _unnumbered(texts: pl.Series) -> list[Page]:
    """A line that begins within a piece of text is on the file's line of that piece."""
    line = pl.element()
    opening, last = line.str.extract(f"^\\W*?({_NUMBER})"), line.str.extract(f"({_NUMBER})[^{_DIGITS}]*$")
    number = pl.coalesce(opening, last.forward_fill().shift()).str.replace_many(list(_DIGITS), list("0123456789"))
    numbers = texts.str.split("\n").list.eval(number.cast(pl.Int32, strict=False).fill_null(1).cum_max())
    return list(map(Page, texts.str.replace_all(_NUMBER, ""), numbers.to_list(), strict=True))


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
