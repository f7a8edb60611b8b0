"""Which issue of which zine a document is, from its masthead or else its file name."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from pathlib import PurePosixPath

from dragonsteeth.documents.document import Document
from dragonsteeth.hobby.dates import parse_date
from dragonsteeth.readers.zines.issue import Issue

_MASTHEAD_LINES = 12
_FIRST_PAGES = 12_000  # characters, within which a footer or a masthead at the foot of the page is looked for
_LONGEST_LINE = 100

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,6}(?:ry|ch|il|e|y|st|t|ber))?\b\.?"
_YEAR = r"(?:19[6-9]\d|20\d\d)(?![\d]|[A-Za-z]| ?-?(?-i:[A-Z]{1,3})\b)"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(rf"\b(?:(?:{_DAY} )?{_MONTH},? (?:{_DAY},? )?{_YEAR}|{_YEAR}-\d\d(?:-\d\d)?\b)", re.I)
_QUARTER = re.compile(rf"\b(?:(spring|summer|fall|autumn|winter),? )?({_YEAR})", re.I)
_LAST_MONTH = {"spring": 5, "summer": 8, "fall": 11, "autumn": 11}
_NOT_ITS_DATE = re.compile(r"deadline|\bdue\b|\bnext\b|\bsince\b|\bfounded\b|started|ended", re.I)
_NUMBER = re.compile(
    r"(?:\b(?:issue|number|no\.|nr\.?|num\.)[ :]*(?:no\.? ?|number )?#? ?|(?<!^)#\s?|^#)(\d{1,4}[a-z]?)\b", re.I
)
_GAME_NUMBER = re.compile(r"(19[6-9]\d|20\d\d)-?[A-Z]{1,2}\b")
_VOLUME = re.compile(r"\bvol(?:ume|\.)? ?(\d+|[IVX]+)\b", re.I)
_TITLE = re.compile(r"[^\W\d][\w'’!&.-]*(?: [\w'’!&.-]+){0,5}")
_FILE_NAME = re.compile(r"([^\W\d_][^\d]*?)[-_ #.]*(?:issue|no)?[-_ #.]*0*(\d{1,4}[a-z]?)(?:[-_ (].*)?", re.I)
_SMALL_WORDS = {"a", "an", "and", "for", "in", "of", "on", "the", "to"}


def identify_issue(document: Document) -> Issue:
    lines = list(filter(str.strip, document.lines[: document.text.count("\n", 0, _FIRST_PAGES) + 1]))
    stem = PurePosixPath(document.source).stem
    filed_title, filed_number = _from_file_name(stem)
    place, number = next(_numbers(map(_tidied, lines), filed_number), (None, filed_number))
    short = list(map(_tidied, lines[: (place or 0) + 5]))
    if place is None:
        issued_on = _date(short[:4]) or _date([stem.replace("_", " ")])
        title = filed_title if issued_on or document.form != "text" else None
        return Issue(document, _spelled(title), number if title else None, issued_on if title else None)
    title = _agreed(_titles(short, place), filed_title)
    masthead = [short[place], *short[max(place - 4, 0) : place + 5]]
    if volume := _VOLUME.search(" ".join(masthead)) if number != filed_number else None:
        number = f"{volume[1]}.{number}"
    issued_on = _date(masthead) or _date([stem.replace("_", " ")]) or _year_of_contents(document.text)
    return Issue(document, _spelled(title), number, issued_on)


def _tidied(line: str) -> str:
    if len(line) > _LONGEST_LINE:
        return ""
    return " ".join(word for word in line.split() if word.strip("#")) if line[0] == "#" else " ".join(line.split())


def _from_file_name(stem: str) -> tuple[str | None, str | None]:
    match = _FILE_NAME.fullmatch(stem)
    if not match or re.fullmatch(_YEAR + ".?", match[2]):
        return None, None
    return re.sub(r"[-_.]+", " ", match[1]).strip(), match[2]


def _numbers(lines: Iterable[str], filed: str | None) -> Iterator[tuple[int, str]]:
    """Below the top of the page, a number counts only if it is the file's or stands beside a date."""
    for place, line in enumerate(lines):
        if (match := _NUMBER.search(line)) and not _NOT_ITS_DATE.search(line[: match.start()]):
            number = match[1].lstrip("0") or "0"
            if number == filed or _DATE.search(line) or (place < _MASTHEAD_LINES and len(line.split()) <= 9):
                yield place, number


def _titles(lines: list[str], place: int) -> list[str]:
    """What stands before the number, on its line and then above it."""
    candidates = [_NUMBER.split(lines[place])[0], *(lines[:place] if place < 5 else lines[place - 1 : place])]
    bare = (_QUARTER.sub("", _VOLUME.sub("", _DATE.sub("", line))).strip(' -–—,:|•·(*="“”') for line in candidates)
    return [re.sub(r"^(.{4,}?) ?\1$", r"\1", title) for title in bare if _TITLE.fullmatch(title)]


def _agreed(titles: list[str], filed: str | None) -> str | None:
    """The masthead's title, unless the file's name shows it to be misread, or to be the editor's name."""
    if not filed or not titles:
        return filed or next(iter(titles), None)
    for title in titles:
        if filed.lower().replace(" ", "") in title.lower().replace(" ", ""):
            return title
    initials = {"".join(word[0] for word in title.lower().split()): title for title in titles}
    abbreviated = " " not in filed and len(filed) <= 5
    anonymous = filed.lower() in ("issue", "scan", "zine", "page", "img", "image", "file", "document")
    return initials.get(filed.lower()) or (titles[0] if abbreviated or anonymous else filed)


def _spelled(title: str | None) -> str | None:
    """One capitalisation, whatever the masthead's."""
    if not title:
        return None
    first, *rest = title.lower().split()
    return " ".join([first.capitalize(), *(word if word in _SMALL_WORDS else word.capitalize() for word in rest)])


def _year_of_contents(text: str) -> date | None:
    """For an undated issue: the year in which its newest game began, if it also prints a date in that year."""
    newest = max(_GAME_NUMBER.findall(text), default=None)
    days = (text[max(year.start() - 20, 0) : year.end() + 5] for year in re.finditer(newest, text)) if newest else ()
    return parse_date(newest) if newest and any(map(_DATE.search, days)) else None


def _date(lines: list[str]) -> date | None:
    for spelling in _dates_spelled([line for line in lines if "19" in line or "20" in line]):
        with suppress(ValueError):
            return parse_date(spelling)
    return None


def _dates_spelled(lines: list[str]) -> Iterator[str]:
    lines = [_NOT_ITS_DATE.split(line)[0] for line in lines]
    yield from (match[0] for line in lines for match in _DATE.finditer(line))
    for match in (match for line in lines for match in _QUARTER.finditer(line)):
        yield f"{match[2]}-{_LAST_MONTH.get((match[1] or '').lower(), 12)}"
