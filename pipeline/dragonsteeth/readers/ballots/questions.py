"""The columns of a sheet with a row for each voter."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import polars as pl

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_PLACE_WORD = "(?:choice|place|preference|pick|rank|vote)"
_MARK = re.compile(rf"[=#]?(-?\d{{1,6}}(?:[.,]\d+)?)(?:st|nd|rd|th|\.)?=?(?: {_PLACE_WORD}| ?/ ?100?| [-(].*)?")
_NO_OPINION = re.compile(r"[-–—?x]+|n/?a|none|abstain|no (?:vote|opinion)|not (?:seen|read|rated)|don.?t (?:know|read)")
_PLACE_IN_HEADING = re.compile(
    rf"(?:{_PLACE_WORD}[ _]?)?#?(?<!\d)(\d\d?(?!\d)|\b(?:{'|'.join(_ORDINALS)})\b)"
    rf"(?:st|nd|rd|th)?(?:[ _]{_PLACE_WORD})?",
    re.IGNORECASE,
)
_POINTS_IN_HEADING = re.compile(r"\(\d+ ?(?:points?|pts?)\)", re.IGNORECASE)
_GRID = re.compile(r"([^\[]*)\[(.+)\]")
_PREFIXED = re.compile(r"(.+?)(?:: | [-–] )(.+)")
_GRADE_HEADING = re.compile(r".*\b(?:grade|score|rating|mark)[ _]?\d*\W*", re.IGNORECASE)
_ASKS_FOR_WORDS = re.compile(r"\b(?:why|how|comments?|reasons?|explain|anything|tell us|suggestions?)\b", re.IGNORECASE)
_SMALL_WORDS = re.compile(r"\b(?:an?|the|of|and|in|on|for|to|at|with|von|van|de|der|la|le|du)\b|\S*[\d&]\S*")
_MOST_WORDS_IN_A_TITLE = 9
_ABOUT_THE_VOTER = re.compile(
    r"(?:any |other |your |postal |home )*(?:comments?|notes?|remarks?|feedback|address|(?:tele)?phone|age|country"
    r"|zip|postcode|start time|last modified time|ip address|no|nr|num|number|row|total|sum|average|mean"
    r"|years? (?:in|of|as) .*)(?: number| code| line)?[ \d\W]*|#",
    re.IGNORECASE,
)


class Question(NamedTuple):
    """A column whose cells hold marks for an `entry`, the entries put in a `place`, or a `list` in order of merit."""

    column: str
    asks: Literal["entry", "place", "list"]
    category: str | None
    subject: str | None = None  # the entry or the place
    grades: str | None = None  # the column that grades what this one names


@lru_cache(maxsize=1024)
def mark_of(cell: str) -> float | None:
    """The number in `7`, `7,5`, `2nd`, `=2`, `8/10` or `First choice`."""
    spelled = cell.lower()
    if (word := spelled.partition(" ")[0]) in _ORDINALS and re.fullmatch(rf"\w+(?: {_PLACE_WORD})?", spelled):
        return _ORDINALS.index(word) + 1
    match = _MARK.fullmatch(spelled)
    return float(match[1].replace(",", ".")) if match else None


@lru_cache(maxsize=1024)
def is_blank(cell: str | None) -> bool:
    return cell is None or bool(_NO_OPINION.fullmatch(cell.lower()))


def is_title(text: str) -> bool:
    """Whether the words are set as a title or a name. Any more than two that are not may be a remark."""
    words = _SMALL_WORDS.sub("", text).split()
    capitalised = all(not word[0].islower() for word in words) and not re.search(r"[a-z]{3}[.!?] ", text)
    return len(text.split()) <= _MOST_WORDS_IN_A_TITLE and (len(words) <= 2 or capitalised)


def entries_in(cell: str) -> list[str]:
    return [entry.strip() for entry in re.split(r"[=;\n]", cell) if entry.strip()]


def about_the_voter(heading: str) -> bool:
    return bool(_ABOUT_THE_VOTER.fullmatch(heading))


def find_questions(answers: pl.DataFrame) -> list[Question]:
    """Headings such as `Zines [Ode]`, `Ode`, `Best zine 1`, `1st choice`. The cells say which kind each is."""
    headings = [heading for heading in answers.columns if not about_the_voter(heading)]
    cells = {heading: [cell for cell in answers[heading].drop_nulls() if not is_blank(cell)] for heading in headings}
    marked = [heading for heading in headings if _mostly([mark_of(cell) is not None for cell in cells[heading]])]
    questions = _naming_questions(cells, marked)
    paired = {question.grades for question in questions}
    return questions + _marking([heading for heading in marked if heading not in paired], alone=not questions)


def _naming_questions(cells: dict[str, list[str]], marked: list[str]) -> list[Question]:
    questions = []
    for heading, following in pairwise([*cells, ""]):
        if heading not in marked and cells[heading]:
            grades = following if following in marked and _GRADE_HEADING.fullmatch(following) else None
            questions += _naming(heading, cells[heading], grades)
    places = Counter(question.category for question in questions if question.asks == "place")
    return [q for q in questions if _holds_entries(q, cells[q.column], places[q.category] > 1)]


def _mostly(answers: list[bool]) -> bool:
    return any(answers) and 2 * sum(answers) >= len(answers)


def _holds_entries(question: Question, cells: list[str], among_places: bool) -> bool:
    """Free text is never counted. Entries are titles, and unless the headings number them, voters share most."""
    ballots = [{entry.casefold().removeprefix("the ") for entry in entries_in(cell)} for cell in cells]
    voters = Counter(entry for ballot in ballots for entry in ballot)
    titles = [is_title(entry) or voters[entry.casefold()] > 1 for cell in cells for entry in entries_in(cell)]
    numbered = question.asks == "place" and (among_places or re.search(_PLACE_WORD, question.column, re.IGNORECASE))
    shared = 2 * sum(count for count in voters.values() if count > 1) > voters.total()
    return _mostly(titles) and bool(numbered or shared) and not _ASKS_FOR_WORDS.search(question.column)


def _naming(heading: str, cells: list[str], grades: str | None) -> list[Question]:
    words = _POINTS_IN_HEADING.sub("", heading)
    if places := list(_PLACE_IN_HEADING.finditer(words)):
        place = places[-1]
        category = _tidied(words[: place.start()] + words[place.end() :])
        return [Question(heading, "place", category, place[1], grades)]
    return [Question(heading, "list", _tidied(heading))] if _mostly([";" in cell for cell in cells]) else []


def _marking(headings: list[str], alone: bool) -> list[Question]:
    """A bare heading names an entry only where no column is plainly a question: it may as well be a voter's age."""
    prefixed = [match for heading in headings if (match := _PREFIXED.fullmatch(heading))]
    uses = Counter(match[1] for match in prefixed)
    split = {match[0]: match for match in prefixed if uses[match[1]] > 1}
    split |= {match[0]: match for heading in headings if (match := _GRID.fullmatch(heading))}
    if split or not alone:
        return [Question(heading, "entry", _tidied(match[1]), match[2]) for heading, match in split.items()]
    return [Question(heading, "entry", None, heading) for heading in headings if not _ASKS_FOR_WORDS.match(heading)]


def _tidied(category: str) -> str | None:
    return " ".join(re.sub(r"\[\s*\]|\(\s*\)|_", " ", category).split()).strip(" -–:,.") or None
