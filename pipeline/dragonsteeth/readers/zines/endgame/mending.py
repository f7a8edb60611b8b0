"""Lines put into the forms that the other parts know: wrapped words rejoined, initials and stacked cells undone."""

import re
from collections.abc import Sequence

from dragonsteeth.hobby.powers import POWER, POWER_SPELLINGS, POWERS

Line = tuple[int, str]

_INITIALS = (
    re.compile(r"\(([AEFGIRT])\)"),
    re.compile(r"^ *([AEFGIRT])(?: [=–-])?(?= +[A-Z][a-z]+ [A-Z])"),
    re.compile(r"(?<!\S)([AEFGIRT])(?:-|:(?= )) ?(?=[A-Z][a-z]+\b(?! [SCH]\b))"),
)
_ANY_INITIAL = re.compile(r"[AEFGIRT](?<!\w.)[- ):]")
_LINES_OF_A_LIST = 12
_POWER_AND_PLAYER = re.compile(rf"({POWER})[ :]+\(?([A-Z][^\d()]*)\)?")
_HYPHENATED = re.compile(r"[a-z]{2}- *$")
_REST_OF_WORD = re.compile(r" *([a-z]{2,}.*)")
_LISTING = re.compile(r"\), .*\w *$")
_WRAPPED_BRACKET = re.compile(r" *(\([^()]{1,60}\)[,.;])(.*)")


def mended(lines: Sequence[Line]) -> list[Line]:
    return _with_powers_named([part for line in _rejoined(lines) for part in _unstacked(line)])


def _rejoined(lines: Sequence[Line]) -> list[Line]:
    whole: list[Line] = []
    for number, text in lines:
        above, before = whole[-1] if whole else (0, "")
        if above != number - 1:
            whole.append((number, text))
        elif before.rstrip().endswith("-") and _HYPHENATED.search(before) and (rest := _REST_OF_WORD.match(text)):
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
    places = [place for place, (_, text) in enumerate(lines) if _ANY_INITIAL.search(text)]
    for form in _INITIALS:
        found = [(place, initial[1]) for place in places for initial in form.finditer(lines[place][1])]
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
