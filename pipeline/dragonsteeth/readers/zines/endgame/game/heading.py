"""Which game a passage tells of: its number, name, variant, GM, date and place."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from itertools import chain
from typing import Any

from dragonsteeth.hobby.dates import parse_date
from dragonsteeth.hobby.media import MEDIA
from dragonsteeth.hobby.numbers import HOBBY_YEAR
from dragonsteeth.hobby.powers import POWER, STANDARD
from dragonsteeth.hobby.variants import names_other_game, variant_named
from dragonsteeth.hobby.vocabulary import any_of
from dragonsteeth.readers.report import Report
from dragonsteeth.readers.zines.clauses import Cast
from dragonsteeth.readers.zines.endgame.layout.passages import Passage
from dragonsteeth.readers.zines.endgame.layout.pieces import ORDER, Text
from dragonsteeth.readers.zines.issue import Issue
from dragonsteeth.readers.zines.lines import ADDRESS, LETTERS
from dragonsteeth.readers.zines.names import surname_of
from dragonsteeth.readers.zines.terms import CALENDAR_DATE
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
_FULL_LINE = 60  # characters
_LONGEST_REMARK = 3000  # characters: a paragraph of a web page is one line
_DATE = rf"{CALENDAR_DATE}|{HOBBY_YEAR}(?:-\d\d){{0,2}}\b|\d\d?/\d\d?/\d{{2,4}}"
_FIELDS = {  # of the report, and how a line that gives one is captioned and worded
    "medium": re.compile(rf"(?m)^Medium: ({any_of(MEDIA)})$"),
    "press": re.compile(r"(?m)^Press rules: (full|broadcast|none|real time)$"),
    "codes": re.compile(r"(?m)^Irregular: ([A-Z]+)$"),
    **{field: re.compile(rf"(?m)^{field.title()}: (.{{1,60}})$") for field in ("tournament", "round", "board")},
}
_ORPHANED = re.compile(r"(?i)\borphaned\b[^.\n]{0,30}?(?:19|')([0-4]\d)\b")
_ENDED = re.compile(rf"(?i)\b(?:ended|finished|completed|concluded|end date|finish)\b[^.\n]{{0,22}}?({_DATE})")
_DAY_OF_PLAY = re.compile(r"(?i)^\W*(?:mon|tues|wednes|thurs|fri|satur|sun)day,? (.{3,24}?):?\s*$")
_AT_A_TABLE = re.compile(r"(?i)\b(?:face[- ]to[- ]face|ftf|house ?(?:game|con)|weekend's games)\b")
_TOURNAMENT = re.compile(
    r"\b([A-Z]\w+(?:(?: [A-Z]\w+)?(?:Con|CON)| (?:Massacre|Open|Championship)))\b( (?:\d{4}|[IVX]+)\b)?"
)
_RUNS_ON = re.compile(r"^[a-z]|\b[a-z]+ [a-z]+ [a-z]+\b| [a-z]+$")  # a line of a wrapped paragraph
_LETTERS = re.compile(rf"(?i)\W*{LETTERS}\W*")
_SCORE = re.compile(r"\(\s*\d+\.\d+\)")


@dataclass(frozen=True)
class Heading:
    line: int
    texts: list[Text]  # from the title down to the first block
    number: str | None = None
    name: str | None = None
    variant: str | None = None
    other_game: bool = False
    illegible: bool = False
    is_lost: bool = False  # there is none near, and it may lie further up


def read_heading(passage: Passage, lines: Sequence[str], players: Cast) -> Heading:
    """A title with a number or a board is best, then that of the game's last seasons, then any line like a name."""
    near = [Text(text.text[-400:], text.line) for text in passage.above[-_NEAR:]]
    texts = _from_title(near, passage) or _from_seasons(near, passage, lines, players) or _from_name(near, passage)
    heading = _heading(texts, lines) if texts else Heading(passage.line, near[-3:])
    is_far_down = sum(map(bool, lines[: passage.line])) > _REMARKS
    return replace(heading, is_lost=is_far_down and not (heading.number or heading.name))


def _from_title(near: list[Text], passage: Passage) -> list[Text]:
    """The title may be repeated as a caption, and may have the name on the line above."""
    if not (titles := [place for place, text in enumerate(near) if _is_title(text, passage)]):
        return []
    first, start = (titles * 2)[-2:]
    if start - first < 4 and number_in(near[first].text) == number_in(near[start].text):
        start = first
    unnamed = start and not name_in(near[start].text) and not BOARD.search(near[start].text)
    return near[
        start - bool(unnamed and near[start].line - near[start - 1].line <= 2 and name_in(near[start - 1].text)) :
    ]


def _from_seasons(near: list[Text], passage: Passage, lines: Sequence[str], players: Cast) -> list[Text]:
    has_own = any(variant_named(text.text) and name_in(text.text) for text in near[-3:])
    if has_own or not (title := _title_of_seasons(passage, lines, players)):
        return []
    credits = [Text(line, title.line) for line in lines[title.line : title.line + 4] if gm_named(line)]
    return [title, *credits, *(text for text in near if text.line > title.line)]


def _from_name(near: list[Text], passage: Passage) -> list[Text]:
    named = [
        n
        for n, text in enumerate(near)
        if (name_in(text.text) and not _is_wrapped(near, n)) or is_illegible(text.text) or _DAY_OF_PLAY.match(text.text)
    ]
    if marked := [place for place in named if is_set_off(near[place].text)]:
        return near[marked[-1] :]
    return _under_far_title(passage) or (near[named[-1] :] if named else [])


def _is_wrapped(near: list[Text], place: int) -> bool:
    """A part of a sentence, or what is left over from a full line that names the GM and the zine."""
    above, own, below = near[place - 1], near[place], near[(place + 1) % len(near)]
    ends_credits = above.line == own.line - 1 and len(above.text) > _FULL_LINE and gm_named(above.text)
    is_long = len(own.text.split()) > 4 and not is_set_off(own.text)
    return bool(ends_credits or (is_long and below.line == own.line + 1 and _RUNS_ON.search(below.text)))


def _under_far_title(passage: Passage) -> list[Text]:
    """A title with the GM's remarks under it, as against one with the orders of another game."""
    far = [Text(text.text[-400:], text.line) for text in passage.above[-_REMARKS:]]
    start = max((place for place, text in enumerate(far) if _is_title(text, passage)), default=len(far))
    remarks = [text.text for text in far[start + 1 :]]
    in_prose = sum(map(_is_remark, remarks)) >= max(len(remarks) - 4, 1)
    return far[start:] if in_prose and not any(map(ORDER.search, remarks)) else []


def _is_remark(text: str) -> bool:
    return bool(re.match(rf"{POWER}\b|[\w. ]{{2,20}}:", text) or _is_prose(text))


def _is_prose(text: str) -> bool:
    return bool(_RUNS_ON.search(text) or (len(text) > 50 and (ADDRESS.search(text) or not name_in(text))))


def _is_title(text: Text, passage: Passage) -> bool:
    if BOARD.search(text.text):
        return True
    is_prose = len(re.findall(r"\b[a-z]{2,}\b", text.text)) > 9
    return bool(number_in(text.text)) and (text.line == passage.line or not is_prose or opens_with_number(text.text))


def _title_of_seasons(passage: Passage, lines: Sequence[str], players: Cast) -> Text | None:
    """A report that follows its game's last seasons stands under their title. The players have to be the same."""
    is_bare = not passage.charts and not any(players.values())
    for number in range(passage.line - 1, max(passage.floor, passage.line - _FAR), -1):
        if is_bare and is_set_off(lines[number - 1]):
            return Text(lines[number - 1], number)
        if opens_report(lines[number - 1]) and number_in(lines[number - 1]):
            between = "\n".join(lines[number : passage.line - 1])
            held = sum(
                any(
                    re.search(rf"(?i){re.escape(power)}\W+[\w .]{{0,20}}{re.escape(surname_of(name))}", between)
                    for name in names
                )
                for power, names in players.items()
            )
            return Text(lines[number - 1], number) if held >= 2 or is_bare else None
        if passage.line - number < _NEAR and is_set_off(lines[number - 1]) and variant_named(lines[number - 1]):
            return None  # it has a title of its own
    return None


def _heading(texts: list[Text], lines: Sequence[str]) -> Heading:
    first = texts[0].text
    titles = "\n".join(text.text for text in texts if len(text.text) < 160 or text is texts[0])
    number = next((_mended_number(text.text, lines) for text in texts if number_in(text.text)), None)
    name = None if BOARD.search(titles) or _DAY_OF_PLAY.match(first) else name_in(first)
    return Heading(
        texts[0].line, texts, number, name, variant_named(titles), names_other_game(first), is_illegible(first)
    )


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
        below.append(Text(text.text[:_LONGEST_REMARK], text.line))
    return below


def described(passage: Passage, heading: Heading, text: str, issue: Issue, variant: str) -> Report:
    """A report that says which game it is, and no more."""
    game = Report("endgame", issue.document.source, heading.line, passage.last_line, heading.number, heading.name)
    orphaned = _ORPHANED.search(text)
    given: dict[str, Any] = {field: match[1] for field, line in _FIELDS.items() if (match := line.search(text))}
    return replace(
        replace(_with_venue(game, passage, heading, issue), **given),
        variant=variant,
        zine=issue.zine,
        issue=issue.number,
        issued_on=issue.issued_on,
        gm=gm_named(text),
        ended_on=_date_ended(text),
        orphaned=1900 + int(orphaned[1]) if orphaned else None,
    )


def on_standard_map(game: Report) -> bool:
    return game.variant in (STANDARD, "gunboat")


def _date_ended(text: str) -> date | None:
    with suppress(ValueError):
        if match := _ENDED.search(text) or _DAY_OF_PLAY.match(text.partition("\n")[0]):
            return parse_date(match[1])
    return None


def _with_venue(game: Report, passage: Passage, heading: Heading, issue: Issue) -> Report:
    title = "\n".join(text.text for text in heading.texts)
    board = BOARD.search(title)
    if heading.number or not (board or sum(bool(_SCORE.search(entry.text)) for entry in passage.entries) > 4):
        at_a_table = _AT_A_TABLE.search(title) or _DAY_OF_PLAY.match(title.partition("\n")[0])
        return replace(game, medium="face-to-face" if at_a_table else None)
    round_, table = board.groups() if board else (None, None)
    return replace(game, name=None, medium="face-to-face", tournament=_event(passage, issue), round=round_, board=table)


def _event(passage: Passage, issue: Issue) -> str:
    above = issue.document.lines[max(passage.line - _VENUE, 0) : passage.line]
    events = Counter(chain.from_iterable(map(_events_on, above)))
    where = f"{issue.zine} {issue.number}" if issue.zine and issue.number else issue.document.source
    return max(events, key=lambda event: (event[-1].isdigit(), events[event]), default=f"Tournament in {where}")


@lru_cache(maxsize=_VENUE)  # every board of a tournament looks at the same lines
def _events_on(line: str) -> list[str]:
    return [match[0] for match in _TOURNAMENT.finditer(line) if len(match[0]) > 5]
