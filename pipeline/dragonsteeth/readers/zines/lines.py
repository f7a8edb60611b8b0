"""What each line of an issue is. Every reader of zines works from this one classification.

A line's own shape comes first: orders are orders wherever they stand. Prose takes its kind from its section,
so that the GM's words (`NOTE`) are told from the players' (`PRESS`) and the readers' (`LETTER`).
"""

import re
from collections.abc import Sequence
from enum import StrEnum, auto

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.hobby.vocabulary import FOOTNOTE_SIGNS
from dragonsteeth.readers.zines.entries import SENTENCE, Entry, entries_on
from dragonsteeth.readers.zines.headings import game_headings, season_heading
from dragonsteeth.readers.zines.names import FULL_NAME


class Kind(StrEnum):
    BLANK = auto()
    MASTHEAD = auto()  # the zine's title, at its top or as a running head
    HEADING = auto()  # of a game, a season, a chart or a section
    ORDERS = auto()  # a power's moves or units
    CHART_ROW = auto()  # a power's centers, counted or listed, or a row of figures
    PLAYER = auto()  # a power and who holds it, often with an address
    NOTE = auto()  # other text under a game's heading: the GM's
    FOOTNOTE = auto()
    PRESS = auto()
    LETTER = auto()
    ADDRESS = auto()
    TEXT = auto()  # anything outside a game


OF_A_POWER = (Kind.ORDERS, Kind.CHART_ROW, Kind.PLAYER)
LETTERS = r"(?:the )?(?:letters?(?: ?col(?:umn)?)?|mail ?bag|correspondence)"
# `* Dropped in 1903`, `(1) Resigned`, `Note 2: ...`
FOOTNOTE = re.compile(
    rf"\s*(\*{{1,3}}|#(?= )|[+{FOOTNOTE_SIGNS}]|[(\[][1-9a-e][)\]]|(?:Note )?[1-9][.:)](?= ))\s*[=:-]?\s*(\w.*)"
)
# `Supply Center Chart`, `Winter 1912 Adjustments`
CHART_TITLE = re.compile(
    r"(?i)(?=.{,50}$)(?!(?-i:[a-z]+ [a-z])|.*\t(?:moves|orders)\b)"
    r"\W*(?:\w++\W+){0,4}(?:supply|cent(?:er|re)s?|adjustments|ownership)(?:\W+\w+){0,4}\W*"
)

_LONGEST_HEADING = 130
_WORDS_OF_A_CAPTION = 9
REACH = 60  # lines of prose after which a game's heading no longer speaks for what follows
_CAPITALS = "vienna|london|paris|berlin|rome|moscow|ankara|constantinople"
# `(ENGLAND to WORLD):`, `Italy-All:`, `London (Reuters):`, `Press: ...`
_DATELINE = re.compile(
    rf"\W*(?:[\w ]{{2,25}}(?: (?i:to) | ?-+>? ?(?!(?i:way|game)\b))[A-Z][\w /&]{{1,25}}\)?"
    rf"|(?i:(?:{_CAPITALS})\b[\w ()-]{{0,24}}|press)):"
)
_SECTIONS = {
    Kind.PRESS: re.compile(r"(?i)\W*(?:(?-i:[A-Z])[\w'’?]* ){0,4}press\W*"),
    Kind.LETTER: re.compile(rf"(?i)\W*{LETTERS}\W*"),
    Kind.NOTE: re.compile(r"(?i)\W*(?:game|gm(?:['’]s)?) (?:notes?|comments?)\W*"),
}
_SECTION_ENDS = re.compile(r"\s*[-=_*~]{12,}\s*$|#+ ")
_FIGURES = re.compile(r"[0-9](?<![0-9].)\d?(?:[*@'!]?[ \t|,/-]+\d\d?){3}(?!\d)")
_OF_CENTERS = re.compile(r"(?i)(?:owns )?\W*(?:\d|\w{3}\b(?:,|\t|\W*$)|none|home|$)")  # `7`, `out`, `sve, mad`
_HOLDER = re.compile(rf"[-– ]*{FULL_NAME}(?: *[,;(*\t]| *$| \S+@)")
# Enough to know a line of an address list by. What is kept private does not rest on it.
ADDRESS = re.compile(r"[,0-9] (?:(?<=, )[A-Za-z ,]{2,30} \d{5}\b|(?<=\d )\w+ (?:St|Rd|Road|Ave))")


def classify(lines: Sequence[str], zine: str | None = None) -> list[Kind]:
    kinds, section, last_of_game, title = [], Kind.TEXT, 0, (zine or "\0").lower()
    for place, line in enumerate(lines):
        kind = _by_shape(line, title, in_press=section is Kind.PRESS)
        if kind is Kind.HEADING:
            section, last_of_game = _section_under(line, section), place
        elif kind in OF_A_POWER:
            section, last_of_game = section if kind is Kind.ORDERS and section is Kind.PRESS else Kind.NOTE, place
        elif section is Kind.NOTE:
            section = kind if kind is Kind.PRESS else Kind.TEXT if place - last_of_game > REACH else section
        elif kind in (Kind.FOOTNOTE, Kind.PRESS):
            kind = None
        kinds.append(kind or section)
    return kinds


def _by_shape(line: str, title: str, in_press: bool) -> Kind | None:
    if not line.strip():
        return Kind.BLANK
    is_short = len(line) <= _LONGEST_HEADING
    of_power = next(map(_in_press if in_press else _of_entry, entries_on(line, 0)), None)
    if of_power is Kind.ORDERS:
        return of_power
    if is_short and _is_heading(line):
        return Kind.HEADING
    if is_short and title in line.lower() and len(line.split()) <= len(title.split()) + 6 and "#" in line:
        return Kind.MASTHEAD
    return of_power or _of_other_matter(line[:_LONGEST_HEADING])


def _of_entry(entry: Entry) -> Kind | None:
    if entry.has_units:
        return Kind.ORDERS
    if entry.label or _HOLDER.match(entry.text):
        return Kind.CHART_ROW if entry.lists_centers else Kind.PLAYER
    return Kind.CHART_ROW if entry.lists_centers or _OF_CENTERS.match(entry.text) else None


def _in_press(entry: Entry) -> Kind | None:
    """Speakers go by the names of powers, and anybody in capitals may look like one."""
    if entry.power not in POWERS or len(entry.printed) == 1:
        return None
    if entry.has_units or entry.lists_centers:
        return _of_entry(entry) if entry.label or entry.lists_centers else None
    return Kind.PLAYER if (not entry.text if entry.label else _HOLDER.match(entry.text)) else None


def _is_heading(line: str) -> bool:
    is_section = _SECTION_ENDS.match(line) or (len(line.split()) <= _WORDS_OF_A_CAPTION and _is_caption(line))
    return bool(is_section or season_heading(line) is not None or game_headings(line))


def _is_caption(line: str) -> bool:
    return any(title.fullmatch(line) for title in (*_SECTIONS.values(), CHART_TITLE))


def _of_other_matter(opening: str) -> Kind | None:
    if _FIGURES.search(opening):
        return Kind.CHART_ROW
    if ":" in opening and _DATELINE.match(opening):
        return Kind.PRESS
    if FOOTNOTE.match(opening):
        return Kind.FOOTNOTE
    return Kind.ADDRESS if ("@" in opening or ADDRESS.search(opening)) and not SENTENCE.search(opening) else None


def _section_under(heading: str, section: Kind) -> Kind:
    if named := next((kind for kind, title in _SECTIONS.items() if title.fullmatch(heading)), None):
        return named
    if games := game_headings(heading):
        return Kind.NOTE if any(game.is_diplomacy for game in games) else Kind.TEXT
    if _SECTION_ENDS.match(heading) and season_heading(heading) is None:
        return section if section is Kind.NOTE else Kind.TEXT
    return Kind.NOTE
