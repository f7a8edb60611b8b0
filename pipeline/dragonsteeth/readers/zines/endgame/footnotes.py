"""Footnotes, with the powers whose lines carry their marks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dragonsteeth.readers.zines.endgame.draft import Draft

_FOOTNOTE = re.compile(r"\s*(\*{1,3}|[†‡+#¹²³⁴]|[(\[][1-9a-e][)\]])\s*[=:-]?\s*(\w.*)")
_LINES_BELOW = 12


class Note(NamedTuple):
    text: str
    powers: frozenset[str]  # that it may be about


def footnotes(draft: Draft) -> Iterator[Note]:
    """From the lines as printed, since tidying takes stars for markup."""
    entries = [entry for entry in draft.passage.entries if entry.power in draft.seats]
    for line in draft.lines[draft.passage.line : draft.passage.last_line + _LINES_BELOW]:
        if note := _FOOTNOTE.match(line):
            mark = re.compile(rf"(?<!\*){re.escape(note[1])}(?!\*)")
            marked = (entry.power for entry in entries if mark.search(draft.lines[entry.line - 1]))
            yield Note(note[2], frozenset(filter(None, marked)))
