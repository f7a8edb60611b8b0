"""Which game a passage tells of: its number, name, variant, GM, date and place."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from itertools import chain

from dragonsteeth.hobby.dates import parse_date
from dragonsteeth.hobby.powers import POWER
from dragonsteeth.hobby.variants import names_other_game, variant_named
from dragonsteeth.readers.zines.endgame.passages import Passage
from dragonsteeth.readers.zines.endgame.pieces import ADDRESS, ORDER, Text
from dragonsteeth.readers.zines.issue import LETTERS
from dragonsteeth.readers.zines.titles import (
    BOARD,
    NUMBER,
    gm_named,
    is_illegible,
    is_set_off,
    name_in,
    number_in,
    opens_report,
    opens_with_number,
)

_NEAR, _REMARKS, _FAR, _VENUE = 8, 26, 160, 400  # lines above a passage
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    rf"(?:\d\d?(?:st|nd|rd|th)? )?{_MONTH} (?:\d\d?(?:st|nd|rd|th)?,? )?(?:19[6-9]|20\d)\d|(?:19[6-9]|20\d)\d"
    rf"(?:-\d\d){{0,2}}\b|\d\d?/\d\d?/\d{{2,4}}"
)
_ENDED = re.compile(rf"(?i)\b(?:ended|finished|completed|concluded|end date|finish)\b[^.\n]{{0,22}}?({_DATE})")
_DAY_OF_PLAY = re.compile(r"(?i)^\W*(?:mon|tues|wednes|thurs|fri|satur|sun)day,? (.{3,24}?):?\s*$")
_AT_A_TABLE = re.compile(r"(?i)\b(?:face[- ]to[- ]face|ftf|house ?(?:game|con)|weekend's games)\b")
_TOURNAMENT = re.compile(
    r"([A-Z](?<!\w.)\w+(?:(?: [A-Z]\w+)?(?:Con|CON)| (?:Massacre|Open|Championship)))\b( (?:\d{4}|[IVX]+)\b)?"
)
_LETTERS = re.compile(rf"(?i)\W*{LETTERS}\W*")
_SCORE = re.compile(r"\(\s*\d+\.\d+\)")


@dataclass
class Heading:
    line: int
    texts: list[Text] = field(default_factory=list)  # from the title down to the first block
    number: str | None = None
    name: str | None = None
    variant: str | None = None
    other_game: bool = False
    illegible: bool = False


@dataclass
class Venue:
    tournament: str | None = None
    round: str | None = None
    board: str | None = None
    face_to_face: bool = False


def read_heading(passage: Passage, lines: Sequence[str], surnames: dict[str, list[str]]) -> Heading:
    near = [Text(text.text[-400:], text.line) for text in passage.above[-_NEAR:]]
    titles = [place for place, text in enumerate(near) if _is_title(text, passage)]
    if titles:
        start = titles[-1] - (len(titles) > 1 and titles[-1] - titles[-2] < 4 and _same_number(near, titles)) * (
            titles[-1] - titles[len(titles) - 2]
        )
        unnamed = start and not name_in(near[start].text) and not BOARD.search(near[start].text)
        start -= bool(unnamed and near[start].line - near[start - 1].line <= 2 and name_in(near[start - 1].text))
        return _heading(near[start:], lines)
    if title := _title_of_seasons(passage, lines, surnames):
        credits = [Text(line, title.line) for line in lines[title.line : title.line + 4] if gm_named(line)]
        return _heading([title, *credits, *(text for text in near if text.line > title.line)], lines)
    named = [
        n
        for n, text in enumerate(near)
        if name_in(text.text) or is_illegible(text.text) or _DAY_OF_PLAY.match(text.text)
    ]
    if not any(is_set_off(near[place].text) for place in named) and (texts := _under_far_title(passage)):
        return _heading(texts, lines)
    marked = [place for place in named if is_set_off(near[place].text)]
    if named:
        return _heading(near[(marked or named)[-1] :], lines)
    return Heading(passage.line, near[-3:])


def _under_far_title(passage: Passage) -> list[Text]:
    """A title with the GM's remarks under it, as against one with the orders of another game."""
    far = [Text(text.text[-400:], text.line) for text in passage.above[-_REMARKS:]]
    start = max((place for place, text in enumerate(far) if _is_title(text, passage)), default=len(far))
    remarks = [text.text for text in far[start + 1 :]]
    in_prose = sum(map(_is_remark, remarks)) >= max(len(remarks) - 4, 1)
    return far[start:] if in_prose and not any(map(ORDER.search, remarks)) else []


def _is_remark(text: str) -> bool:
    return bool(re.match(rf"{POWER}\b", text) or (len(text) > 50 and (ADDRESS.search(text) or not name_in(text))))


def _is_title(text: Text, passage: Passage) -> bool:
    if BOARD.search(text.text):
        return True
    is_prose = len(re.findall(r"\b[a-z]{2,}\b", text.text)) > 9
    return bool(number_in(text.text)) and (text.line == passage.line or not is_prose or opens_with_number(text.text))


def _same_number(near: list[Text], titles: list[int]) -> bool:
    return number_in(near[titles[-1]].text) == number_in(near[titles[-2]].text)


def _title_of_seasons(passage: Passage, lines: Sequence[str], surnames: dict[str, list[str]]) -> Text | None:
    """A report that follows its game's last seasons stands under their title. The players have to be the same."""
    for number in range(passage.line - 1, max(passage.floor, passage.line - _FAR), -1):
        if not any(surnames.values()) and not passage.charts and is_set_off(lines[number - 1]):
            return Text(lines[number - 1], number)
        if opens_report(lines[number - 1]) and number_in(lines[number - 1]):
            between = "\n".join(lines[number : passage.line - 1])
            held = sum(
                any(re.search(rf"(?i){power}\W+[\w .]{{0,20}}{re.escape(name)}", between) for name in names)
                for power, names in surnames.items()
            )
            return (
                Text(lines[number - 1], number) if held >= 2 or not (passage.charts or any(surnames.values())) else None
            )
    return None


def _heading(texts: list[Text], lines: Sequence[str]) -> Heading:
    titles = "\n".join(text.text for text in texts if len(text.text) < 160 or text is texts[0])
    heading = Heading(texts[0].line, texts, variant=variant_named(titles), other_game=names_other_game(texts[0].text))
    heading.illegible = is_illegible(texts[0].text)
    numbered = next((text.text for text in texts if number_in(text.text)), None)
    heading.number = _mended_number(numbered, lines) if numbered else None
    if not BOARD.search(titles) and not _DAY_OF_PLAY.match(texts[0].text):
        heading.name = name_in(texts[0].text)
    return heading


def _mended_number(title: str, lines: Sequence[str]) -> str | None:
    """OCR drops the I of `1978IM` and leaves a gap. The rest of the issue tells."""
    number, match = number_in(title), NUMBER.search(title)
    if not number or not match or match[3] != " " or len(lines) > 5000:
        return number
    fuller = f"{number[:4]}I{number[4:]}"
    mentions = Counter(number_in(line[line.find(number[:4]) :][:12]) for line in lines if number[:4] in line)
    return fuller if mentions[fuller] > max(mentions[number], 1) else number


def own_text_below(passage: Passage) -> list[Text]:
    """The lines after the last block, up to the next title."""
    below = []
    for text in passage.below:
        if text.text.startswith("#") or _DAY_OF_PLAY.match(text.text) or _LETTERS.fullmatch(text.text):
            break
        if number_in(text.text) or BOARD.search(text.text):
            title = NUMBER.search(text.text)
            below += [Text(text.text[: title.start()], text.line)] if title and text.line == passage.last_line else []
            break
        below.append(text)
    return below


def date_ended(text: str) -> date | None:
    with suppress(ValueError):
        if match := _ENDED.search(text) or _DAY_OF_PLAY.match(text.partition("\n")[0]):
            return parse_date(match[1])
    return None


def read_venue(passage: Passage, heading: Heading, lines: Sequence[str]) -> Venue:
    title = "\n".join(text.text for text in heading.texts)
    board = BOARD.search(title)
    scored = sum(bool(_SCORE.search(entry.text)) for entry in passage.entries) > 4
    if heading.number or not (board or scored):
        return Venue(face_to_face=bool(_AT_A_TABLE.search(title) or _DAY_OF_PLAY.match(title.partition("\n")[0])))
    events = Counter(chain.from_iterable(map(_events_on, lines[max(passage.line - _VENUE, 0) : passage.line])))
    tournament = max(events, key=lambda event: (event[-1].isdigit(), events[event]), default="")
    return Venue(tournament, board[1] if board else None, board[2] if board else None, face_to_face=True)


@lru_cache(maxsize=_VENUE)  # every board of a tournament looks at the same lines
def _events_on(line: str) -> list[str]:
    return [match[0] for match in _TOURNAMENT.finditer(line) if len(match[0]) > 5]
