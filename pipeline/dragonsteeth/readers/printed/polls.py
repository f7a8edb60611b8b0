"""What is particular to a poll's result: its category, and entries that run on into comment."""

import re
from collections.abc import Sequence
from math import inf

from dragonsteeth.readers.printed.headings import is_caption
from dragonsteeth.readers.printed.names import leading_capitals, leading_person
from dragonsteeth.readers.printed.table import PrintedTable, Row, mostly
from dragonsteeth.readers.zines.issue import Issue

_CATEGORIES = {
    "subzines": r"sub-?s?zines?",
    "GMs": r"gms?|game ?s?-?masters?",
    "websites": r"web ?sites?",
    "zines": r"s?zines?",
    "players": r"players?",
    "variants": r"variants?",
}
_CATEGORY = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in _CATEGORIES.items()), re.I)
_OWN_CATEGORY = re.compile(r"(?:best|favou?rite|most) \w+ \w[\w ]{0,30}", re.I)
_MOST_WORDS = 9
_RESULT = re.compile(r"\b(?:results?|standings|placings|winners?|outcome)\b", re.I)
_NO_RESULT = re.compile(r"\b(?:my|ballot|nomin\w+|candidates|eligible|shortlist|vote for)\b", re.I)
_AVERAGE = re.compile(r"\d[.,](?!00|25|50|75)\d\d")  # finer than anyone grades
_HIGHEST_GRADE = 100


def category_of(above: Sequence[str]) -> str:
    """What the nearest of the lines above the list says was voted on."""
    for text in reversed(above):
        if _OWN_CATEGORY.fullmatch(caption := text.strip(" :")):
            return caption.capitalize()
        if match := _CATEGORY.search(text):
            return str(match.lastgroup)
    return "zines"


def calls_it_result(captions: Sequence[str], in_a_zine: bool = False) -> bool | None:
    """Whether the nearest line to say what the list is calls it a result, or a ballot or nominees.

    None if no line does. Outside a zine only a heading counts: a voter may well look forward to the results.
    A sentence that leads straight into the list has the last word.
    """
    if captions and captions[-1].endswith(":") and not is_caption(captions[-1]):
        lead_in = captions[-1].rpartition(". ")[2]
        return bool(_RESULT.search(lead_in)) and not _NO_RESULT.search(lead_in)
    for text in reversed(captions):
        if _NO_RESULT.search(text) and len(text.split()) <= 2 * _MOST_WORDS:
            return False
        if _RESULT.search(text) and (
            in_a_zine or is_caption(text) or re.search(r"(?i)^(?:and )?here (?:are|is)|:$", text)
        ):
            return True
    return None


def is_result(table: PrintedTable, captions: Sequence[str], issue: Issue) -> bool:
    """A ballot and a list of nominees have the shape of a poll or a rating list, which must show that it is neither."""
    in_a_zine = bool(issue.number) and "poll" not in (issue.zine or "poll").lower()
    if _is_beyond_one_voter(table) or (table.kind == "ratings" and in_a_zine):
        return True
    said = calls_it_result(captions, in_a_zine)
    averaged = mostly(any(map(_AVERAGE.search, row.figures)) for row in table.rows)
    if in_a_zine:
        return averaged or (table.is_scored if said is None else said)
    if issue.document.mailed:  # as ballots are
        return bool(said) and averaged
    return averaged if said is None else said


def _is_beyond_one_voter(table: PrintedTable) -> bool:
    """It counts votes received or games played, or has ratings above any grade."""
    highest = _HIGHEST_GRADE if table.kind == "ratings" else inf
    return mostly(any(row.counts.values()) or abs(row.score or 0) > highest for row in table.rows)


def trim_entries(rows: list[Row], category: str) -> bool:
    """Cuts each entry down to its title or name. False if the rows are sentences, such as the poll's rules."""
    named = [(row, row.name) for row in rows if row.name]
    titles = [leading_capitals(name) for _, name in named]
    in_capitals = 4 * sum(map(bool, titles)) > 3 * len(named)
    run_on = 2 * sum(len(name.split()) > 2 for _, name in named) > len(named)
    for (row, name), title in zip(named, titles, strict=True):
        if category in ("GMs", "players") and run_on:
            row.name = leading_person(name)
        elif in_capitals:
            row.name = title or name
    for row, _ in named:
        if not _is_title(row.name or ""):
            row.name = None
    return 4 * sum(row.name is not None for row in rows) >= 3 * len(rows)


def _is_title(text: str) -> bool:
    words = text.split()
    sentence = text.endswith((".", "?")) and not is_caption(text)
    return len(words) <= _MOST_WORDS and not sentence and (len(words) <= 5 or is_caption(text))
