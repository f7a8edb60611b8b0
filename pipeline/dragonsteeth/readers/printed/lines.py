"""One line of a list, taken apart into a rank, figures, a name and a remark, in whatever order they stand."""

import html
import re
from functools import lru_cache

from dragonsteeth.readers.printed.figures import FIGURE, is_decimal, is_figure
from dragonsteeth.readers.printed.table import Row

LONGEST_ROW = 200  # of a longer line only the start can be a row; the rest is comment
_MOST_CELLS = 40
CELL_BREAK = re.compile(r"\t\s*| [ \t]\s*")

_MARKUP = re.compile(r"<[^<>]*>|\*\*|__|\\|`|\]\([^()]*\)|\[(?=[^\[\]]*\]\()")
_HASHES = re.compile(r"^\s*#+ ")
_PICTURE = re.compile("[\u2600-\u27bf\ufe0f\U0001f000-\U0001ffff]")
_DIVIDER = re.compile(r"\||\.\.\.+| \. \.(?: \.)+")
_BULLET = re.compile(r"^[-•] (?=\S)")

_RANK = re.compile(r"(?:[=#T]-? ?)?(\d{1,3})(?:st|nd|rd|th)?(?:[.):]|\s?=|[tT])?(?=\s|$)|(\d{1,3})[.)](?=[A-Z])")
_FIRST_PLACE = re.compile(r"(?:champion|winner)(?::|(?=\t|  ))", re.I)
_UNPLACED = re.compile(r"(?:IN|NR|NC|NQ|DQ|DNF|TD|--?)(?=\t|  )|TD(?= \w+ [A-Z])")
_DAMAGED_RANK = re.compile(r"(?:[^\t]?\d\.? \d|[^\w\s(]{1,2})(?=\t)|(?:[^\s\d(+-]\d|\d[^\s\d]|[=*\"lI])[.)]?(?=\s)")
_LAST_TIME = re.compile(r"\s*\((?:=?\d{1,3}=?|-+|new|ne|nr|n/a)\)\s+(?=\S)", re.I)
_NAME_START = re.compile(r"(?<!\S)[\"'‘“]?(?:[^\W\d_][^\s\d]{2}|[A-Z]\.|[A-Z][a-z]\b|[A-Z]{2} [A-Z]|A [A-Z])")
_NAME_END = re.compile(
    rf"\t|  | ?\((?!\")| (?!\d+(?:\t| \([A-Z]+\)| [A-Z][a-z]+(?:\t|$))){FIGURE}(?![^\s,;)])| [-–] "
    r"| (?<=[a-z] )[A-Z]{3}(?= \d)|(?<=[a-z]), (?!III)[A-Z]{3}\b"  # a nationality
)
_BRACKETED = re.compile(rf"\(({FIGURE})(?: ?(?:pts|points))?\.?\)", re.I)
_ASIDE = re.compile(r"^(?:\([^()\d]*\)|[A-Z]{3}) (?=\d)")
_DID_NOT_PLAY = {"DNP", "-", "--", "–", "x", "X", "pts", "points"}

_NEXT_ROW = re.compile(r"\s(?:(?<=\dW\).)\s*(?=\d)|(?<=[\w)].)\s*(?=\d{1,3}\. [A-Z][a-z]+ [A-Z]))")
_COLUMN = r"\d{1,3}[.)]?\s+[A-Z][^\d\t]+\s\(?\d[\d.,]*\)?"
_TWO_COLUMNS = re.compile(rf"({_COLUMN})\s+({_COLUMN})")


@lru_cache(maxsize=256)  # each line is looked at by several parts
def plain(line: str) -> str:
    """The start of the line without markup, its cells parted by tabs or spaces."""
    text = _MARKUP.sub("", _HASHES.sub("", line[: 3 * LONGEST_ROW]))
    text = html.unescape(text if text.isascii() else _PICTURE.sub("", text)).replace("\xa0", " ")
    return _BULLET.sub("", _DIVIDER.sub("\t", text[: LONGEST_ROW + 1]).strip())


def cells_of(line: str) -> list[str]:
    """The cells of a row of a table, empty ones too: between tabs, or Markdown's bars."""
    cells = line.strip().strip("|").split("|") if line.lstrip().startswith("|") else line.split("\t")
    return [" ".join(plain(cell).split()) for cell in cells[:_MOST_CELLS]]


def rows_on(text: str, line: int) -> list[Row]:
    """Every row on a plain line: OCR joins lines, and editors print lists in two columns."""
    if len(text) > LONGEST_ROW:
        return [_row(text, line)]
    columns = _TWO_COLUMNS.fullmatch(text)
    return [_row(part, line) for part in (columns.groups() if columns else _NEXT_ROW.split(text))]


def _row(text: str, line: int) -> Row:
    row = Row(line)
    rest = take_rank(row, text)
    last_time = _LAST_TIME.match(rest)
    rest = rest[last_time.end() :] if last_time else rest.strip()
    start = _name_start(rest, titled=last_time is not None)
    end = match.start() if (match := _NAME_END.search(rest, start)) else len(rest)
    row.name = rest[start:end].strip(" ,:;*-–") or None
    row.figures = _figures_before(rest[:start])
    row.figures_before_name = len(row.figures)
    _take_figures_after(row, rest[end:])
    return row


def take_rank(row: Row, text: str) -> str:
    """Gives the row the rank that opens the text, and returns the rest."""
    if (match := _DAMAGED_RANK.match(text)) and not _RANK.fullmatch(match[0]):
        row.rank = None
    elif match := _RANK.match(text):
        row.rank = int(match[1] or match[2]) or None
    elif match := _FIRST_PLACE.match(text):
        row.rank = 1
    elif match := _UNPLACED.match(text):
        row.unplaced = True
    else:
        return text
    row.printed_rank = match[0]
    return text[match.end() :]


def _name_start(text: str, titled: bool) -> int:
    """After last time's place comes the title, even one that opens with a number."""
    if titled and not is_decimal(text.split()[0]):
        return 0
    return match.start() if (match := _NAME_START.search(text)) else len(text)


def _figures_before(text: str) -> list[str]:
    """A cell with a stray word in it is one illegible figure."""
    cells = [cell.split() for cell in CELL_BREAK.split(text.strip(" \t-–:"))]
    return [figure for words in cells for figure in (words if all(map(is_figure, words)) else [" ".join(words)])]


def _take_figures_after(row: Row, text: str) -> None:
    remarks = []
    for cell in CELL_BREAK.split(_ASIDE.sub("", text.strip())):
        words = [word for word in cell.split() if word not in _DID_NOT_PLAY]
        while words and is_figure(words[0].rstrip(",;")) and not " ".join(words[1:2]).lower().startswith("vote"):
            row.figures.append(words.pop(0).rstrip(",;"))
        remarks.append(" ".join(words))
    row.remark = "\t".join(filter(None, remarks))
    if not row.figures and (match := _BRACKETED.match(row.remark)):
        row.figures = [match[1]]
