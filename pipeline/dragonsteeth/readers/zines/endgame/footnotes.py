"""Footnotes, with the powers whose lines carry their marks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dragonsteeth.readers.zines.endgame.draft import Draft

_FOOTNOTE = re.compile(r"\s*(\*{1,3}|[†‡+#¹²³⁴]|[(\[][1-9a-e][)\]]|(?:Note )?[1-9][.:)](?= ))\s*[=:-]?\s*(\w.*)")
_MARKED_NAME = re.compile(r"^[^*]*[a-z](?:\*{1,3}(?!\d)|[†‡¹²³⁴]| ?[(\[][1-4][)\]]|(?<=[A-Za-z]{4})[1-4](?:\t|$))")
_LINES_BELOW = 12


class Note(NamedTuple):
    text: str
    powers: frozenset[str]  # that it may be about


def lost_footnotes(draft: Draft) -> list[str]:
    """The powers whose player bears a mark that nothing explains. What most of them bear is a count, not a mark."""
    marked = [
        power
        for power, seat in draft.seats.items()
        if seat.chain.named and len(line := draft.lines[seat.line - 1]) < 200 and _is_marked(line, power, draft)
    ]
    explained = {power for note in footnotes(draft) for power in note.powers} if marked else set()
    return [power for power in marked if power not in explained] if 2 * len(marked) < len(draft.seats) else []


def _is_marked(line: str, power: str, draft: Draft) -> bool:
    last = draft.chart.as_printed(power)[-1] if draft.chart and power in draft.chart.rows else None
    return bool(_MARKED_NAME.match(line.replace(f"{power} ({last})", power)))


def footnotes(draft: Draft) -> Iterator[Note]:
    """From the lines as printed, since tidying takes stars for markup."""
    entries = [entry for entry in draft.passage.entries if entry.power in draft.seats]
    for line in draft.lines[draft.passage.line : draft.passage.last_line + _LINES_BELOW]:
        if note := _FOOTNOTE.match(line):
            number = re.search("[1-9]", note[1])
            mark = re.compile(rf"[(\[]{number[0]}[)\]]" if number else rf"(?<!\*){re.escape(note[1])}(?!\*)")
            marked = (entry.power for entry in entries if mark.search(draft.lines[entry.line - 1]))
            yield Note(note[2], frozenset(filter(None, marked)))
