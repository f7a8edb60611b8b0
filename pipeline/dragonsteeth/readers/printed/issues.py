"""The printed tables of one issue."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath

from dragonsteeth.readers.printed.headings import Subject, subject_at
from dragonsteeth.readers.printed.lines import plain
from dragonsteeth.readers.printed.section import REACH, Section
from dragonsteeth.readers.printed.table import PrintedTable
from dragonsteeth.readers.zines.issue import Issue

_DIPLOMACY = re.compile(r"diplomacy|austria|tournament", re.I)
_LINES_OF_CONTEXT = 30
_HEADINGS_OF_CONTEXT = 8


def tables_in(issue: Issue, candidates: list[int]) -> list[PrintedTable]:
    """`candidates` are the indexes of the lines that might be headings."""
    lines = issue.document.lines
    tables = list(_tables(issue, lines, candidates))
    seen: Counter[object] = Counter()
    for table in tables:
        table.source, table.zine, table.issue = issue.document.source, issue.zine, issue.number
        table.year = table.year or (issue.issued_on.year if issue.issued_on else None)
        seen[key := (table.kind, table.title, table.category, table.year)] += 1
        table.title += f" ({seen[key]})" if seen[key] > 1 else ""
    return tables


def _tables(issue: Issue, lines: list[str], candidates: list[int]) -> Iterator[PrintedTable]:
    headings = [(place, subject) for place in candidates if (subject := subject_at(lines, place))]
    stops = [place for place, _ in headings[1:]] + [len(lines)]
    earlier, reached = None, 0
    context: list[str] = []
    in_a_zine = bool(issue.number) and "poll" not in (issue.zine or "poll").lower()
    for (place, own), stop in zip(headings, stops, strict=False):
        subject = _carried_on(own, earlier) if earlier and place <= reached else own
        context = context[-_HEADINGS_OF_CONTEXT:] if place <= reached else []
        if subject.topic == "tournament" and not subject.title and not _is_about_diplomacy(lines, place):
            continue
        section = Section(
            lines, subject.topic, subject.title or _title_after(issue, subject), place, stop, list(context), in_a_zine
        )
        context.append(plain(lines[place]))
        for table in section.read():
            table.year = subject.year
            yield table
        earlier, reached = subject, min(section.place, place + REACH) if not section.tables else section.place


def _carried_on(own: Subject, earlier: Subject) -> Subject:
    """A heading within a section takes from it what it does not say itself."""
    if own.topic != earlier.topic:
        return own
    same_event = own.topic == "poll" or not own.title or own.title in (earlier.title or "")
    return Subject(own.topic, own.title or earlier.title, own.year or (earlier.year if same_event else None))


def _is_about_diplomacy(lines: list[str], place: int) -> bool:
    """Any game may print `Final results`."""
    return any(map(_DIPLOMACY.search, lines[place : place + _LINES_OF_CONTEXT]))


def _title_after(issue: Issue, subject: Subject) -> str:
    """A table that no heading names is called after where it was printed."""
    where = issue.zine or PurePosixPath(issue.document.source).stem
    if subject.topic == "tournament":
        return " ".join(filter(None, ("Tournament in", where, issue.zine and issue.number)))
    return f"{where} {'ratings' if subject.topic == 'rating' else 'poll'}"
