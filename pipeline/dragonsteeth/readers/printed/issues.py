"""The printed tables of one issue or page, and why a list with the shape of one may be only a lead."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath

from dragonsteeth.hobby.powers import FIRST_YEAR
from dragonsteeth.readers.printed.grid import read_grid
from dragonsteeth.readers.printed.headings import Subject, is_caption, subject_at, title_in, year_in
from dragonsteeth.readers.printed.lines import plain
from dragonsteeth.readers.printed.section import REACH, Section
from dragonsteeth.readers.printed.table import PrintedTable, mostly
from dragonsteeth.readers.zines.issue import Issue
from dragonsteeth.readers.zines.lines import Kind

_DIPLOMACY = re.compile(r"diplomacy|austria|tournament", re.I)
_LINES_OF_CONTEXT = 30
_SHORTEST_ISSUE = 3000  # characters
_LINES_TO_A_TABLE = 12
_YEARS = range(FIRST_YEAR, 2100)


def tables_in(issue: Issue, candidates: list[int]) -> list[PrintedTable]:
    """`candidates` are the indexes of the lines that might be headings, or head a column of ranks."""
    issue = Issue(issue.document) if _is_named_by_its_file_alone(issue) else issue
    tables = _without_extracts(list(_tables(issue, candidates)) or _bare_page(issue, candidates))
    seen: Counter[object] = Counter()
    for table in tables:
        table.source, table.zine, table.issue = issue.document.source, issue.zine, issue.number
        table.year, table.lead = _year(table, issue), table.lead or _why_doubtful(table, issue)
        table.title = table.title or _title_after(issue, table)
        seen[key := (table.kind, table.title, table.category, table.year, table.lead)] += 1
        table.title += f" ({seen[key]})" if seen[key] > 1 else ""
    return tables


def _is_named_by_its_file_alone(issue: Issue) -> bool:
    """`dixie7.html` and `votes3.txt` are no issues of zines."""
    zine, text = (issue.zine or "").lower(), issue.document.text
    if not zine or zine not in issue.document.source.lower():
        return False
    return len(text) <= _SHORTEST_ISSUE or not re.search(rf"(?i)\b{re.escape(zine)}\b", text)


def _tables(issue: Issue, candidates: list[int]) -> Iterator[PrintedTable]:
    lines = issue.document.lines
    headings = _headings(lines, candidates)
    stops = [place for place, _ in headings[1:]] + [len(lines)]
    earlier: Section | None = None
    for (place, own), stop in zip(headings, stops, strict=False):
        if earlier and place < earlier.place:
            continue  # a cell of the table above
        earlier = earlier if earlier and place <= earlier.place else None
        subject = _carried_on(own, earlier.subject) if earlier else own
        if subject.topic != "tournament" or subject.title or _is_about_diplomacy(lines, place):
            earlier = Section(issue, subject, place, stop, earlier.said[-REACH:] if earlier else [])
            yield from earlier.read()


def _headings(lines: list[str], candidates: list[int]) -> list[tuple[int, Subject]]:
    """Where a heading stands in a table of the event's particulars, the cells below it are remarks."""
    headings: list[tuple[int, Subject]] = []
    for place in candidates:
        block = lines[headings[-1][0] : place + 1] if headings and place - headings[-1][0] < _LINES_TO_A_TABLE else [""]
        if not all("\t" in line for line in block) and (subject := subject_at(lines, place)):
            headings.append((place, subject))
    return headings


def _bare_page(issue: Issue, candidates: list[int]) -> list[PrintedTable]:
    """Standings that open a page under no heading that we know, as the later pages of a report do."""
    lines = issue.document.lines
    top = (place for place in candidates if place < (_LINES_TO_A_TABLE if issue.zine else _LINES_OF_CONTEXT))
    if (start := next((place for place in top if read_grid(lines, place)[0]), None)) is None:
        return []
    captions = [text for line in lines[:start] if (text := plain(line)) and is_caption(text)]
    subject = Subject("tournament", next(filter(None, map(title_in, captions)), None), year_in(" ".join(captions)))
    tables = Section(issue, subject, start - 1, len(lines), []).read()
    for table in tables:
        table.continues = (tables[0].rows[0].rank or 0) > 1
        if not table.continues and not _DIPLOMACY.search(issue.document.text):
            table.lead = "nothing says that it is of a Diplomacy tournament"
    return tables


def _carried_on(own: Subject, earlier: Subject) -> Subject:
    """A heading within a section takes from it what it does not say itself."""
    if own.topic != earlier.topic:
        return earlier if (earlier.topic, own.topic, own.title) == ("tournament", "rating", None) else own
    same_event = own.topic == "poll" or not own.title or own.title in (earlier.title or "")
    return Subject(own.topic, own.title or earlier.title, own.year or (earlier.year if same_event else None))


def _without_extracts(tables: list[PrintedTable]) -> list[PrintedTable]:
    """A report may give its top board, and then the whole field."""
    places = [(table, {(table.title, row.rank, row.name) for row in table.rows}) for table in tables]
    wholes = [rows for table, rows in places if table.kind == "standings"]
    return [table for table, rows in places if table.kind != "standings" or not any(rows < whole for whole in wholes)]


def _is_about_diplomacy(lines: list[str], place: int) -> bool:
    """Any game may print `Final results`."""
    return any(map(_DIPLOMACY.search, lines[place : place + _LINES_OF_CONTEXT]))


def _year(table: PrintedTable, issue: Issue) -> int | None:
    """A zine's date is near its news. A page of results may have been made long after, and its file says more."""
    issued = issue.issued_on.year if issue.issued_on and (issue.zine or issue.number) else None
    if table.year and (not issued or table.year <= issued or str(table.year) in table.title):
        return table.year
    return issued or year_in(re.sub(r"\D", " / ", PurePosixPath(issue.document.source).stem))


def _title_after(issue: Issue, table: PrintedTable) -> str:
    """A table that no heading names is called after where it was printed."""
    where = issue.zine or PurePosixPath(issue.document.source).stem
    if table.topic == "tournament":
        return " ".join(filter(None, ("Tournament in", where, issue.zine and issue.number)))
    return f"{where} {'ratings' if table.topic == 'rating' else 'poll'}"


def _why_doubtful(table: PrintedTable, issue: Issue) -> str | None:
    rows = table.rows
    if mostly(issue.kinds[row.line - 1] is Kind.PRESS for row in rows):
        return "it stands in a game's press"
    if not (table.title or issue.zine or table.continues or table.is_scored):
        return "no heading names it"
    if table.kind == "country_ratings":
        return None if mostly(row.score is not None or row.counts for row in rows) else "its columns are not understood"
    return None if table.kind == "best_by_country" else _flaw_in_list(table)


def _flaw_in_list(table: PrintedTable) -> str | None:
    rows, ranks = table.rows, [row.rank for row in table.rows if row.rank]
    names = [row.name for row in rows if row.name]
    if len(set(names)) * 4 <= len(names) * 3:
        return "its names repeat"
    if table.kind == "ratings" or table.continues:
        return None
    if mostly(row.score in _YEARS for row in rows if row.score is not None):
        return "its figures are years"
    if len(set(ranks)) < 2:
        return "it ranks nobody above another"
    return "it lacks its first place" if min(ranks) > 1 else None
