"""Lines put into the forms that the other steps know: no markup, tabs between cells, wrapped words rejoined."""

import re
from collections.abc import Iterable, Sequence

from dragonsteeth.hobby.numbers import GAME_YEAR
from dragonsteeth.hobby.powers import INITIAL, POWER, POWER_SPELLINGS, POWERS, SHORT_POWER
from dragonsteeth.hobby.seasons import PART_OF_YEAR
from dragonsteeth.hobby.vocabulary import OF_A_CHANGE, RESULTS, VACANT, any_of
from dragonsteeth.readers.zines.lines import FOOTNOTE
from dragonsteeth.readers.zines.terms import fate_spelled

_MARKUP = re.compile(r"\*\*(?=\w)(?!\d+\b)|(?<=[A-Za-z:).])\*\*|__| ?</?sup>|</?[bi]>")
_CHANGE = re.compile(rf"(?i){any_of(OF_A_CHANGE, VACANT.anywhere)}")
_BULLET = re.compile(r"\s*(?:[-*•>]|\d[.)])\s+(?=[A-Z*])")
_PICTURES = re.compile("[\U0001f000-\U0001faff\ufe0f]+ ?")
_FIELD = re.compile(
    r"^ *(?:Players?: +(?=[A-Z][a-z]+ [A-Z][a-z])|Cent(?:er|re)(?:s| counts): (?=[2-6],? \d))"
    rf"|^ +Result: +(?=(?i:(?:\w+-way )?{any_of(*(words.anywhere for words in RESULTS.values()))})(?: \w*\d+)?\s*$)"
)
_QUOTED = re.compile(r"^(?:> ?)+")
_ADJUSTMENT = re.compile(r"(?<=\d)\([+-]?\d\d?\)|(?<=\d )\([+-]\d\)")  # `5(+1)`
_DATED_COUNTS = re.compile(r"(?:19|')?01 ?[-:=] ?\d(?:[,; ]+(?:19|')?\d\d ?[-:=] ?\d\d?\b)+\.?")
_IN_YEAR = r"(\d\d?) ?(?:in |\()(?:[FW]|19|['’])*([0-4]\d)\b\)?"
_COUNTS_IN_YEARS = re.compile(rf"\b{_IN_YEAR}(?:[,; ]+(?:and )?{_IN_YEAR})+\.?")  # `5 in '01, 6 in '02`
# `(Out 956) Norway 4 5 3 1`
_RUN_ON_ROW = re.compile(rf"(?<=\d\)) (?!{POWER}|{SHORT_POWER})(?=[A-Z][a-z]+(?: \d\d?){{4}})")
_GUTTER = re.compile(rf"(?:\t| {{2}})(?={POWER}\b|{SHORT_POWER}\b)")
_FIRST_OF_PLAYERS = re.compile(r"\s*[A-Za-z-]+:? +1\. [A-Z]")
_YEAR_OF_COUNTS = re.compile(rf"(?i)\W*{GAME_YEAR}(?:[\s|]+(?:\d\d?|out|-+)){{3,8}}[\s|]*")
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
_OVERHANG = 5  # lines by which one column may be longer than the other
_POWER_AND_PLAYER = re.compile(rf"({POWER})[ :]+\(?([A-Z][^\d()]*)\)?")
_HYPHENATED = re.compile(r"[a-z]{2}- *$")
_REST_OF_WORD = re.compile(r" *([a-z]{2,}.*)")
_CLOSES_NOTE = re.compile(r"[^():]{1,25}\)")
_DATE_OF_NOTE = re.compile(rf" *(?:{PART_OF_YEAR} )?(?:19|['’])[0-4]\d *(?:[,;.]|$)(?!\W*\d)")
_LISTING = re.compile(r"\), .*\w *$")
_WRAPPED_BRACKET = re.compile(r" *(\([^()]{1,60}\)[,.;])(.*)")


def cleared(lines: Iterable[Line]) -> list[Line]:
    rows = ((number, row) for number, text in lines for row in _RUN_ON_ROW.split(text) if row.strip())
    tidy = [(number, _with_cells_apart(_without_markup(row))) for number, row in rows]
    return _with_powers_named([part for line in _rejoined(_one_column(tidy)) for part in _unstacked(line)])


def _without_markup(line: str) -> str:
    line = line.replace("\xa0", " ")
    if (bullet := _BULLET.match(line)) and not (FOOTNOTE.match(line) and _CHANGE.match(line, bullet.end())):
        line = line[bullet.end() :]
    line = _QUOTED.sub("", _FIELD.sub("", _MARKUP.sub("", line)))
    return _PICTURES.sub("", _ADJUSTMENT.sub(_blanked, line))


def _blanked(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _with_cells_apart(line: str) -> str:
    if _YEAR_OF_COUNTS.fullmatch(line):
        line = re.sub("(?i)out", "  0", line)
    line = _DATED_COUNTS.sub(lambda run: " ".join(re.findall(r"\d\d ?[-:=] ?(\d+)", run[0])), line)
    line = _COUNTS_IN_YEARS.sub(_without_years, line)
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


def _without_years(run: re.Match[str]) -> str:
    counts, years = zip(*re.findall(_IN_YEAR, run[0]), strict=True)
    return " ".join(counts) if list(map(int, years)) == list(range(1, len(years) + 1)) else run[0]


def _one_column(lines: list[Line]) -> list[Line]:
    """The players beside the chart, or the chart beside the players: the left column, and then the right."""
    rows = [place for place, (_, text) in enumerate(lines) if _GUTTER.search(text, 1)]
    for first, last in zip(rows, rows[len(POWERS) - 1 :], strict=False):
        beside = {_power_opening(_parted(lines[place][1], 0)[1]) for place in rows if first <= place <= last}
        opening = _left_column(lines, first, last) if len(beside) == len(POWERS) else {}
        if len(opening) == len(POWERS) and last - first < _LINES_OF_A_LIST:
            start, stop = min(*opening.values(), max(first - 1, 0)), max(*opening.values(), last) + 1
            gutter = len(_parted(lines[first][1], 0)[0])
            halves = [(number, _parted(text, gutter)) for number, text in lines[start:stop]]
            columns = [(number, both[side]) for side in (0, 1) for number, both in halves if both[side].strip()]
            return [*lines[:start], *columns, *_one_column(lines[stop:])]
    return lines


def _left_column(lines: list[Line], first: int, last: int) -> dict[str, int]:
    """The place of each power that opens a line, in these lines or else as near them as can be. Most are in them."""
    around = range(max(first - _OVERHANG, 0), min(last + _OVERHANG + 1, len(lines)))
    nearest_last = sorted(around, key=lambda place: -max(first - place, place - last))
    places = {power: place for place in nearest_last if (power := _power_opening(lines[place][1]))}
    return places if 2 * sum(first <= place <= last for place in places.values()) > len(POWERS) else {}


def _power_opening(text: str) -> str | None:
    label = re.match(rf" ?({POWER}|{SHORT_POWER})\b", text)
    return POWER_SPELLINGS[label[1].lower()] if label else None


def _parted(text: str, gutter: int) -> tuple[str, str]:
    """At the right column's label or, on a line without one, at its years or at the gap in which the gutter lies."""
    gap = _GUTTER.search(text, 1) or re.search(r"\t(?=\W?(?:19)?0[01]\W+(?:19)?0[12]\b)", text)
    cut = gap.end() if gap else gutter if text[max(gutter - 2, 0) : gutter] == "  " else len(text)
    return text[:cut], text[cut:]


def _rejoined(lines: Sequence[Line]) -> list[Line]:
    whole: list[Line] = []
    last = 0
    for number, text in lines:
        above, before = whole[-1] if whole else (0, "")
        is_next, last = bool(whole) and last == number - 1, number
        if not is_next:
            whole.append((number, text))
        elif _HYPHENATED.search(before[-80:]) and (rest := _REST_OF_WORD.match(text)):
            whole[-1] = (above, before.rstrip()[:-1] + rest[1])
        elif _is_rest_of_note(before, text):
            whole[-1] = (above, f"{before.rstrip()} {text.strip()}")
        elif (bracket := _WRAPPED_BRACKET.match(text)) and _LISTING.search(before[-200:]):
            whole[-1:] = [(above, f"{before.rstrip()} {bracket[1]}"), (number, bracket[2])]
        else:
            whole.append((number, text))
    return whole


def _is_rest_of_note(before: str, text: str) -> bool:
    """The `07)` of `(elim F 07)`, or the date of a fate. Alone, it would be taken for a count or a heading."""
    if before.rfind("(", max(len(before) - 40, 0)) > before.rfind(")"):
        return bool(_CLOSES_NOTE.match(text))
    last_word = before[-20:].rstrip().rpartition(" ")[2]
    return bool(_DATE_OF_NOTE.match(text) and (fate_spelled(last_word) or re.fullmatch(PART_OF_YEAR, last_word)))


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
