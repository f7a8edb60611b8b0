"""From the marked files to the tables: read the descriptions, sort the papers into categories, tally each."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.errors import UnreadableError
from dragonsteeth.findings import Cause, Finding, cause
from dragonsteeth.findings.columns import in_fields
from dragonsteeth.hobby.contacts import without_contacts
from dragonsteeth.polls.description import Description, read_description
from dragonsteeth.polls.files import file_and_sheet, matching, pair_up
from dragonsteeth.polls.tally import rank, tally_category
from dragonsteeth.polls.titles import title_key, usual_spellings
from dragonsteeth.readers.ballots.layout import find_ballots
from dragonsteeth.readers.ballots.papers import Paper, read_papers
from dragonsteeth.readers.ballots.questions import mark_of
from dragonsteeth.readers.claims import claims_from_reports

_ONLY_CATEGORY = "Overall"
_CATEGORY = {"poll": pl.String, "year": pl.Int32, "category": pl.String, "entry": pl.String, "source": pl.String}
_RESULTS = {
    **_CATEGORY,
    **dict.fromkeys(("score", "mean", "matrix_points"), pl.Float64),
    **dict.fromkeys(("votes", "ballots"), pl.Int32),
    **dict.fromkeys(("eligibility", "method", "settings"), pl.String),
}
_PREFERENCES = {
    **_CATEGORY,
    "opponent": pl.String,
    **dict.fromkeys(("preferred", "opposed", "level"), pl.Int32),
    "points": pl.Float64,
}


@dataclass
class _Count:
    fetch: Callable[[str], Document]
    results: list[dict[str, Any]] = field(default_factory=list)
    preferences: list[dict[str, Any]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    described_in: dict[tuple[str, int, str], str] = field(default_factory=dict)  # by poll, year and category
    papers: dict[tuple[str, int], bool] = field(default_factory=dict)  # by source and line: whether a poll took it

    def fail(self, source: str, why: Cause, line: int | None = None) -> None:
        self.findings.append(Finding("error", source, line, why))


def count_polls(
    descriptions: list[str], ballots: list[str], fetch: Callable[[str], Document]
) -> dict[str, pl.DataFrame]:
    count = _Count(fetch)
    polls = list(_descriptions(descriptions, count))
    paired = pair_up(polls, ballots)
    for poll in polls:
        absent = [name for name in poll.ballots if not matching(name, poll.source, ballots)]
        if absent or not paired[poll.source]:
            count.fail(
                poll.source, cause("ballots-absent", files=", ".join(absent)) if absent else cause("ballots-unpaired")
            )
        else:
            _count_poll(poll, paired[poll.source], count)
    for source in set(ballots).difference(*paired.values()):
        count.findings.append(_undescribed(source, count))
    left_over = {source: line for (source, line), taken in sorted(count.papers.items(), reverse=True) if not taken}
    for source, line in left_over.items():
        count.fail(source, cause("ballots-of-another-poll"), line)
    return _tables(count)


def _descriptions(sources: list[str], count: _Count) -> Iterator[Description]:
    for source in sources:
        try:
            yield read_description(count.fetch(source))
        except UnreadableError as error:
            count.fail(source, error.cause, error.line)


def _undescribed(source: str, count: _Count) -> Finding:
    file = posixpath.basename(file_and_sheet(source)[0])
    names = {"file": file, "stem": posixpath.splitext(file)[0]}
    with suppress(UnreadableError):
        if (sheet := find_ballots(count.fetch(source))) and not sheet.is_plain():
            return Finding("warning", source, None, cause("sheet-of-figures", **names))
    return Finding("error", source, None, cause("ballots-undescribed", **names))


def _count_poll(poll: Description, sources: list[str], count: _Count) -> None:
    try:
        papers = [paper for source in sources for paper in _papers(poll, source, len(sources) > 1, count)]
    except UnreadableError as error:
        count.fail(poll.source, error.cause)
        return
    names = usual_spellings(paper.category or _ONLY_CATEGORY for paper in papers)
    names |= {title_key(name): name for name in (*poll.categories, *poll.spellings.values())}
    categories: dict[tuple[int, str], list[Paper]] = defaultdict(list)
    for paper in papers:
        if year := _year(paper, poll, count):
            categories[year, names[poll.key(paper.category or _ONLY_CATEGORY)]].append(paper)
    for unused in poll.categories.keys() - {category for _, category in categories}:
        found = ", ".join(sorted({category for _, category in categories}))
        count.fail(poll.source, cause("category-unused", category=unused, found=found))
    for (year, category), own in sorted(categories.items()):
        _count_category(own, poll, year, category, count)


def _papers(poll: Description, source: str, one_of_several: bool, count: _Count) -> list[Paper]:
    if (sheet := find_ballots(count.fetch(source), poll.ignore)) is None:
        raise UnreadableError(cause("ballots-none", file=source))
    if sheet.seems_turned():
        raise UnreadableError(cause("ballots-turned", file=source))
    if unread := sheet.unread_columns():
        why = cause("columns-not-votes", headings=", ".join(unread))
        count.findings.append(Finding("warning", source, sheet.table.line, why))
    papers = read_papers(sheet, source, poll.key)
    sheet_name = file_and_sheet(source)[1] if one_of_several else None
    for paper in papers:
        paper.category = paper.category or poll.category or sheet_name
    return papers


def _year(paper: Paper, poll: Description, count: _Count) -> int | None:
    """None for a paper of another poll or year, which another description may take."""
    stated = mark_of(paper.year) if paper.year else poll.year
    if stated is None or stated not in range(1900, 2100):
        count.fail(poll.source, cause("ballots-without-year"))
        return None
    ours = poll.year in (None, stated) and poll.key(paper.poll or poll.poll) == poll.key(poll.poll)
    count.papers[paper.source, paper.line] = ours or count.papers.get((paper.source, paper.line), False)
    return int(stated) if ours else None


def _count_category(papers: list[Paper], poll: Description, year: int, category: str, count: _Count) -> None:
    first = count.described_in.setdefault((title_key(poll.poll), year, title_key(category)), poll.source)
    if first != poll.source:
        count.fail(poll.source, cause("category-described-twice", category=category, year=year, first=first))
    elif (rules := poll.rules_of(category)) is None:
        count.fail(poll.source, cause("category-without-method", category=category))
    else:
        findings: list[Finding] = []
        tally = tally_category(papers, poll, rules, findings)
        heading = {"poll": poll.poll, "year": year, "category": category, "source": poll.source}
        count.results += [heading | row for row in tally.results]
        count.preferences += [heading | row for row in tally.preferences]
        count.findings += [found._replace(cause=_within(found.cause, category, year)) for found in findings]


def _within(why: Cause, category: str, year: int) -> Cause:
    return cause(why.code, **why.fields, category=category, year=year)


def _tables(count: _Count) -> dict[str, pl.DataFrame]:
    results = pl.DataFrame(count.results, _RESULTS).with_columns(rank=rank().cast(pl.Int32))
    in_order = results.sort("poll", "year", "category", "rank", -pl.col("score"), "entry", nulls_last=True)
    preferences = pl.DataFrame(count.preferences, _PREFERENCES).sort("poll", "year", "category", "entry", "opponent")
    findings = claims_from_reports(count.findings)["findings"].drop("report").unique(maintain_order=True)
    return {
        "counted_polls": in_order.with_columns(without_contacts(pl.col("category", "entry"))),
        "poll_preferences": preferences.with_columns(without_contacts(pl.col("category", "entry", "opponent"))),
        "findings": findings.sort("source", "line", maintain_order=True).with_columns(in_fields(without_contacts)),
    }
