"""What is particular to a poll's result: its category, and entries that run on into comment."""

import re
from collections.abc import Sequence

from dragonsteeth.readers.printed.headings import is_caption
from dragonsteeth.readers.printed.names import leading_capitals, leading_person
from dragonsteeth.readers.printed.table import Row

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


def category_of(above: Sequence[str]) -> str:
    """What the nearest of the lines above the list says was voted on."""
    for text in reversed(above):
        if _OWN_CATEGORY.fullmatch(caption := text.strip(" :")):
            return caption.capitalize()
        if match := _CATEGORY.search(text):
            return str(match.lastgroup)
    return "zines"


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
