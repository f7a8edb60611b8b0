"""Lines put into the forms that the other steps know: no markup, tabs between cells, wrapped words rejoined."""

import re
from collections.abc import Iterable, Sequence

from dragonsteeth.hobby.powers import INITIAL, POWER, POWER_SPELLINGS, POWERS
from dragonsteeth.hobby.vocabulary import EXITS, JOINED, MISSED_MOVE, VACANT, any_of

_MARKUP = re.compile(r"\*\*(?=\w)(?!\d+\b)|(?<=[A-Za-z:).])\*\*|__| ?</?sup>|</?[bi]>")
_CHANGE = any_of(*(words.anywhere for words in (*EXITS.values(), JOINED, VACANT, MISSED_MOVE)))
_NOTE_OF_A_CHANGE = re.compile(rf"\s*(?:\*|\d[.)])\s+(?i:{_CHANGE})")  # its mark is a footnote's, not a bullet
_BULLET = re.compile(r"\s*(?:[-*•>]|\d[.)])\s+(?=[A-Z*])")
_PICTURES = re.compile("[\U0001f000-\U0001faff\ufe0f]+ ?")
_FIELD = re.compile(
    r"^ *(?:Players?: +(?=[A-Z][a-z]+ [A-Z][a-z])|Cent(?:er|re)(?:s| counts): (?=[2-6],? \d))"
    r"|^ +Result: +(?=(?i:won|drew|(?:\w+-way )?draw|survived|eliminated)(?: \w*\d+)?\s*$)"
)
_QUOTED = re.compile(r"^(?:> ?)+")
_ADJUSTMENT = re.compile(r"(?<=\d)\([+-]?\d\d?\)|(?<=\d )\([+-]\d\)")  # `5(+1)`
_DATED_COUNTS = re.compile(r"(?:19|')?01 ?[-:=] ?\d(?:[,; ]+(?:19|')?\d\d ?[-:=] ?\d\d?\b)+\.?")
_FIRST_OF_PLAYERS = re.compile(r"\s*[A-Za-z-]+:? +1\. [A-Z]")
_YEAR_OF_COUNTS = re.compile(r"(?i)\W*19[0-4]\d(?:[\s|]+(?:\d\d?|out|-+)){3,8}[\s|]*")
_GLUED = re.compile(r"^[A-Z][A-Za-z]{2,6}(?=\d{3})")
# Tesseract sees two zeros in one, brackets around it, and brackets in the rules of a table.
_DOUBLED_ZERO = re.compile(r"[OQ@0](?:(?<!0)0|(?<=0)[OQ@]|(?<=Q)@)(?=[1-9]\b)(?<![0-9]..)")
_BRACKETED_ZERO = re.compile(r"(?<=\s)[(I][0Oceo]\)(?!\S)")
_MISREAD_RULES = re.compile(r"\d ?[\]{}] ?[\d|]{1,2}[ \t]?[\]\[{}|/]|\|[\]{}]|[\]{}]\|")
_RULE = re.compile(r"[|{}]|(?<![A-Za-z])[\]\[/;](?![A-Za-z]{2})")
_LEADERS = re.compile(r"\.{3,}|(?<=\w)-{2,}(?=\d)|^-+(?=\d)")
_RULED = re.compile(r"^\s*\||│|\|[^|]{1,9}\|[^|]{1,9}\||^\D+\|\D+\|")
_JOINED_COUNTS = re.compile(
    r"\w(?:[-/]{1,4} ?\d\d?\*?){3,}(?![\d/])|(?<=[A-Za-z:)] )\d\d?(?: +- +\d\d?\*?){3,}"
    r"|(?<=[A-Za-z:)] )[2-6](?:-\d)?-0$"
)
Line = tuple[int, str]

_INITIALS = (
    re.compile(rf"\(({INITIAL})\)"),
    re.compile(rf"^ *({INITIAL})(?: [=–-])?(?= +[A-Z][a-z]+ [A-Z])"),
    re.compile(rf"(?<!\S)({INITIAL})(?:-|:(?= )) ?(?=[A-Z][a-z]+\b(?! [SCH]\b))"),
)
_LINES_OF_A_LIST = 12
_POWER_AND_PLAYER = re.compile(rf"({POWER})[ :]+\(?([A-Z][^\d()]*)\)?")
_HYPHENATED = re.compile(r"[a-z]{2}- *$")
_REST_OF_WORD = re.compile(r" *([a-z]{2,}.*)")
_LISTING = re.compile(r"\), .*\w *$")
_WRAPPED_BRACKET = re.compile(r" *(\([^()]{1,60}\)[,.;])(.*)")


def cleared(lines: Iterable[Line]) -> list[Line]:
    tidy = [(number, _with_cells_apart(_without_markup(text))) for number, text in lines if text.strip()]
    return _with_powers_named([part for line in _rejoined(tidy) for part in _unstacked(line)])


def _without_markup(line: str) -> str:
    line = line.replace("\xa0", " ")
    if (bullet := _BULLET.match(line)) and not _NOTE_OF_A_CHANGE.match(line):
        line = line[bullet.end() :]
    line = _QUOTED.sub("", _FIELD.sub("", _MARKUP.sub("", line)))
    return _PICTURES.sub("", _ADJUSTMENT.sub(_blanked, line))


def _blanked(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _with_cells_apart(line: str) -> str:
    if _YEAR_OF_COUNTS.fullmatch(line):
        line = re.sub("(?i)out", "  0", line)
    line = _DATED_COUNTS.sub(lambda run: " ".join(re.findall(r"\d\d ?[-:=] ?(\d+)", run[0])), line)
    if _FIRST_OF_PLAYERS.match(line):
        line = re.sub(r" \d\. ", "  ; ", line.replace(" 1. ", " "))
    line = _GLUED.sub(r"\g<0> ", line.replace("=1 st", "=1st"))
    line = _BRACKETED_ZERO.sub("0", _DOUBLED_ZERO.sub("0", line))
    if _MISREAD_RULES.search(line):
        line = _RULE.sub(" ", line).replace("\t", " ")
    line = _JOINED_COUNTS.sub(lambda run: re.sub("[-/]", " ", run[0]), line)
    if (line.count("|") > 2 or "│" in line or line.count(" | ") == 2) and _RULED.search(line):
        line = re.sub("[|│]", "\t", line)
    return _LEADERS.sub(_blanked, line)


def _rejoined(lines: Sequence[Line]) -> list[Line]:
    whole: list[Line] = []
    for number, text in lines:
        above, before = whole[-1] if whole else (0, "")
        if above != number - 1:
            whole.append((number, text))
        elif _HYPHENATED.search(before[-80:]) and (rest := _REST_OF_WORD.match(text)):
            whole[-1] = (above, before.rstrip()[:-1] + rest[1])
        elif (bracket := _WRAPPED_BRACKET.match(text)) and _LISTING.search(before[-200:]):
            whole[-1:] = [(above, f"{before.rstrip()} {bracket[1]}"), (number, bracket[2])]
        else:
            whole.append((number, text))
    return whole


def _unstacked(line: Line) -> list[Line]:
    """A chart's heading whose cells hold a power above its player is two rows."""
    number, text = line
    cells = text.split("\t")
    stacked = [_POWER_AND_PLAYER.fullmatch(cell.strip()) for cell in cells] if len(cells) >= len(POWERS) else []
    if len(stacked) - stacked.count(None) != len(POWERS):
        return [line]
    powers = (both[1] if both else cell for cell, both in zip(cells, stacked, strict=True))
    return [(number, "\t".join(powers)), (number, "\t".join(both[2] for both in stacked if both))]


def _with_powers_named(lines: list[Line]) -> list[Line]:
    """An initial beside a name is a power only where all seven stand together in the same way."""
    for form in _INITIALS:
        found = [(place, initial[1]) for place, (_, text) in enumerate(lines) for initial in form.finditer(text)]
        lists = (found[start : start + len(POWERS)] for start in range(len(found) - len(POWERS) + 1))
        whole = [
            listed
            for listed in lists
            if len({letter for _, letter in listed}) == len(POWERS) and listed[-1][0] - listed[0][0] < _LINES_OF_A_LIST
        ]
        for place in {place for listed in whole for place, _ in listed}:
            lines[place] = (lines[place][0], form.sub(_named, lines[place][1]))
    return lines


def _named(initial: re.Match[str]) -> str:
    """In three letters, so that every row of a chart moves by as much."""
    power = POWER_SPELLINGS[initial[1].lower()][:3].upper()
    return f"({power})" if "(" in initial[0] else f"{power}:"
