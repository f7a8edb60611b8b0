"""Which issues of which zine a document holds, from its mastheads or else its file name."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import pairwise
from pathlib import PurePosixPath

from dragonsteeth.documents.document import Document
from dragonsteeth.hobby.dates import parse_date
from dragonsteeth.hobby.numbers import BOARDMAN_IN_TEXT, HOBBY_YEAR
from dragonsteeth.hobby.seasons import PART_OF_YEAR
from dragonsteeth.hobby.vocabulary import cue
from dragonsteeth.readers.zines.file_names import ISSUE_NUMBER, filed_as, issue_order, says_nothing
from dragonsteeth.readers.zines.issue import Issue
from dragonsteeth.readers.zines.terms import DAY, MONTH

_MASTHEAD_LINES = 12
_FIRST_PAGES = 12_000  # characters, within which a footer or a masthead at the foot of the page is looked for
_LONGEST_LINE = 100
_SHORTEST_ISSUE = 8  # lines; mastheads that stand closer are a list of back issues

_YEAR = rf"(?<![\d-]){HOBBY_YEAR}(?![\dA-Za-z]| ?-?(?-i:[A-Z]{{1,3}})\b)"
_DATE = re.compile(rf"\b(?:(?:{DAY} )?{MONTH},? ?(?:{DAY},? )?{_YEAR}|{_YEAR}-\d\d(?:-\d\d)?\b)", re.I)
_QUARTER = re.compile(rf"\b(?:({PART_OF_YEAR}),? )?({_YEAR})", re.I)
_LAST_MONTH = {"spring": 5, "summer": 8, "fall": 11, "autumn": 11}
_NOT_ITS_DATE = re.compile(r"deadline|\bdue\b|\bnext\b|\bsince\b|\bfounded\b|started|ended", re.I)
_DATE_FOLLOWS = re.compile(rf"(?:{_NOT_ITS_DATE.pattern})(?: is| by| on)?\W*$", re.I)  # `Spring 1907 Deadline:`
_NUMBER_SIGN = r"\b(?:issue|number|no\.|nr\.?|num\.)[ :]*(?:no\.? ?|number )?#? ?|(?<!^)#\s?|^#"
_NUMBER = re.compile(rf"(?:{_NUMBER_SIGN})({ISSUE_NUMBER})\b", re.I)
_may_give_a_number = cue(["issue", "num", "no.", "nr"])
_VOLUME = re.compile(r"\bvol(?:ume|\.)? ?(\d+|[IVX]+)\b", re.I)
_TITLE = re.compile(r"[^\W\d][\w'’!&.-]*(?: [\w'’!&.-]+){0,5}")
_GREETING = re.compile(r"(?i)^(?:welcome to|this is) ")
_PAGE = re.compile(r"(?i)\bpage \d+")
_SMALL_WORDS = {"a", "an", "and", "for", "in", "of", "on", "the", "to"}


def issues_in(document: Document) -> list[Issue]:
    """Each issue of a bound volume keeps its lines' numbers, since the lines before it are left blank."""
    first = identify_issue(document)
    starts = _later_mastheads(first) if first.zine and first.number else []
    issues = []
    for start, stop in pairwise([0, *starts, len(document.lines)] if starts else []):
        text = "\n".join(document.lines[start:stop])
        issue = identify_issue(Document("" if start else document.source, text, document.form))
        issues.append(replace(issue, zine=first.zine, document=replace(document, text="\n" * start + text)))
    return issues or [first]


def identify_issue(document: Document) -> Issue:
    lines = [_tidied(line) for line in document.text[:_FIRST_PAGES].split("\n") if line.strip()]
    stem = PurePosixPath(document.source).stem
    filed_title, filed_number = filed_as(document.source)
    numbered = list(_numbers(lines, filed_number))
    if not numbered:
        issued_on = _date(lines[:4]) or _date([stem.replace("_", " ")], filed_title)
        title = filed_title if issued_on or document.form != "text" else None
        title = title and _in_full(title, document.text)
        return Issue(document, _spelled(title), filed_number, issued_on, False) if title else Issue(document)
    place, number = numbered[0]
    title = _agreed(_titles(lines, [at for at, other in numbered if other == number]), filed_title)
    masthead = [lines[place], *lines[max(place - 4, 0) : place + 5]]
    if volume := _VOLUME.search(" ".join(masthead)) if number != filed_number else None:
        number = f"{volume[1]}.{number}"
    issued_on = _date(masthead, title) or _date([stem.replace("_", " ")], title) or _year_of_contents(document.text)
    return Issue(document, _spelled(title), number, issued_on)


def _later_mastheads(first: Issue) -> list[int]:
    """Where the zine's title stands again with the next number. Numbers out of order are reprints or misprints."""
    found = [(0, first.number or ""), *_mastheads_of(first)]
    changes = [later for earlier, later in pairwise(found) if later[1] != earlier[1]]
    places, numbers = zip(found[0], *changes, strict=True)
    in_order = sorted(numbers, key=issue_order)
    is_newest_first = numbers == tuple(in_order[::-1]) and filed_as(first.document.source)[1] != first.number
    are_apart = all(later - earlier >= _SHORTEST_ISSUE for earlier, later in pairwise(places))
    return list(places[1:]) if are_apart and (numbers == tuple(in_order) or is_newest_first) else []


def _mastheads_of(first: Issue) -> Iterator[tuple[int, str]]:
    lines, title = first.document.lines, (first.zine or "").lower().removeprefix("the ")
    for place, line in enumerate(map(str.lower, lines)):
        if title in line and _bare(_tidied(line)).removeprefix("the ") == title:
            masthead = " ".join(map(_tidied, lines[place : place + 3]))
            if (number := _NUMBER.search(masthead)) and not _PAGE.search(masthead):
                volume = _VOLUME.search(masthead) if "." in (first.number or "") else None
                yield place, (f"{volume[1]}." if volume else "") + number[1].lstrip("0")


def _tidied(line: str) -> str:
    if len(line.strip()) > _LONGEST_LINE:
        return ""
    line = re.sub(r"[^\S\t]+", " ", line.strip()) if "\t" in line else " ".join(line.split())
    return re.sub(r"^#+ (?=\D)| #+$", "", line) if "#" in line else line


def _numbers(lines: list[str], filed: str | None) -> Iterator[tuple[int, str]]:
    """Below the top of the page, a number counts only if it is the file's or stands beside a date."""
    for place, line in enumerate(lines):
        if (
            ("#" in line or _may_give_a_number(line))
            and (match := _NUMBER.search(line))
            and not _NOT_ITS_DATE.search(line[: match.start()])
        ):
            number = re.sub(r"^0+(?=\d)", "", match[1])
            if number == filed or _DATE.search(line) or (place < _MASTHEAD_LINES and len(line.split()) <= 9):
                yield place, number


def _titles(lines: list[str], places: list[int]) -> list[str]:
    """What stands before the number, on its line and then above it; and what running heads repeat beside it."""
    first = places[0]
    heads = Counter(_bare(cell) for place in places[1:] for cell in lines[place].split("\t"))
    candidates = [_NUMBER.split(lines[first])[0], *(lines[:first] if first < 5 else lines[first - 1 : first])]
    running = [head for head, times in heads.most_common() if times > 1]
    titles = [*running, *map(_bare, candidates), *heads]
    return [re.sub(r"^(.{4,}?) ?\1$", r"\1", title) for title in titles if _TITLE.fullmatch(title)]


def _bare(line: str) -> str:
    for part in (_NUMBER, _DATE, _VOLUME, _QUARTER, _GREETING, _PAGE):
        line = part.sub("", line)
    return " ".join(line.split()).strip(' -–—,:|•·()*="“”«°')


def _agreed(titles: list[str], filed: str | None) -> str | None:
    """The masthead's title, unless the file's name shows it to be misread, or to be the editor's name."""
    if not filed or not titles:
        return filed or next(iter(titles), None)
    shortened = re.compile(r"\b" + ".*?".join(map(re.escape, filed.replace(" ", ""))), re.I)
    initials = {"".join(word[0] for word in title.lower().split()): title for title in reversed(titles)}
    whole = (title for title in titles if filed.lower().replace(" ", "") in title.lower().replace(" ", ""))
    fitting = next(whole, None) or initials.get(filed.lower()) or next(filter(shortened.match, titles), None)
    is_abbreviated = " " not in filed and len(filed) <= 5
    return fitting or (titles[0] if is_abbreviated or says_nothing(filed) else filed)


def _in_full(short: str, text: str) -> str:
    """`Tin` is `Tinamou`, if that is the only word of the kind that the issue repeats."""
    words = Counter(re.findall(rf"\b{re.escape(short.capitalize())}[a-z]*\b", text)) if len(short) <= 5 else Counter()
    repeated = [word for word, times in words.items() if times > 1]
    return repeated[0] if len(repeated) == 1 else short


def _spelled(title: str | None) -> str | None:
    """One capitalisation, whatever the masthead's."""
    if not title:
        return None
    first, *rest = title.lower().split()
    return " ".join([first.capitalize(), *(word if word in _SMALL_WORDS else word.capitalize() for word in rest)])


def _year_of_contents(text: str) -> date | None:
    """For an undated issue: the year in which its newest game began, if it also prints a date in that year."""
    newest = max(re.findall(BOARDMAN_IN_TEXT, text), default=None)
    days = (text[max(year.start() - 20, 0) : year.end() + 5] for year in re.finditer(newest, text)) if newest else ()
    return parse_date(newest) if newest and any(map(_DATE.search, days)) else None


def _date(lines: list[str], title: str | None = None) -> date | None:
    for spelling in _dates_spelled(lines, title):
        with suppress(ValueError):
            return parse_date(spelling)
    return None


def _dates_spelled(lines: list[str], title: str | None) -> Iterator[str]:
    """An issue's number is no day. Four digits are a year only beside a season, the title or the number."""
    captioned = {line for above, line in pairwise(lines) if _DATE_FOLLOWS.search(above)}
    lines = [_NOT_ITS_DATE.split(line)[0] for line in lines if line not in captioned]
    for line in lines:
        yield from (re.sub(r"(?<=[a-z])(?=\d{4})", " ", day[0]) for day in _DATE.finditer(_NUMBER.sub(";", line)))
    for line in lines:
        rest = re.sub(rf"(?i){re.escape(title or '')}|copyright|\(c\)|\W", "", _bare(line))
        for quarter in _QUARTER.finditer(_NUMBER.sub(";", line)):
            if month := _LAST_MONTH.get((quarter[1] or "").lower()):
                yield f"{quarter[2]}-{month}"
            elif quarter[1] or not rest:
                yield quarter[2]
