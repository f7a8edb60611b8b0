"""End-game reports, read from parts that combine in any order: powers, players, counts, years, a result, a title."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import polars as pl

from dragonsteeth.findings import Finding
from dragonsteeth.hobby.contacts import REMOVED, without_contacts
from dragonsteeth.readers.report import Report
from dragonsteeth.readers.zines.endgame.account import read_passage, unread_chart
from dragonsteeth.readers.zines.endgame.draft import Draft
from dragonsteeth.readers.zines.endgame.passages import find_passages
from dragonsteeth.readers.zines.endgame.search import stretches
from dragonsteeth.readers.zines.issue import Issue, Issues

_NEAR = 3  # lines
_CHART_HEADING = re.compile(
    r"01\W{1,8}[FW]?(?:19)?02\W{1,8}[FW]?(?:19)?03\W{1,8}[FW]?(?:19)?04"
    r"|(?i:Rus\w{0,3}\W{1,9}Tur\w{0,3})[ \t|]*\n"
)
_OF_A_CHART = re.compile(r"(?i)cent(?:er|re) (?:chart|history|count)|\b(?:aus|eng|fra|ger|ita|rus|tur)\w*\W{1,9}\d")


def read_end_games(issues: Issues, season_reports: Sequence[Report]) -> list[Report | Finding]:
    """The season reports of the same issues are evidence for cells that a chart cannot settle by itself."""
    seasons: dict[str, list[Report]] = defaultdict(list)
    for report in season_reports:
        seasons[report.source].append(report)
    spans: dict[int, list[range]] = defaultdict(list)
    for place, span in stretches(issues.lines):
        spans[place].append(span)
    read = [
        item
        for place in spans
        for item in _read_issue(issues[place], spans[place], seasons[issues[place].document.source])
    ]
    _remove_contacts([item for item in read if isinstance(item, Report)])
    return read


def _read_issue(issue: Issue, spans: list[range], seasons: list[Report]) -> Iterator[Report | Finding]:
    lines = issue.document.lines
    for span in spans:
        stretch = lines[span.start - 1 : span.stop - 1]
        passages = find_passages(list(zip(span, stretch, strict=False)))
        drafts = (Draft(passage, issue, lines, seasons) for passage in passages if passage.may_be_diplomacy)
        yield from filter(None, map(read_passage, drafts))
        for line in _chart_like("\n".join(stretch), span.start):
            if not any(passage.line - _NEAR <= line <= passage.last_line + _NEAR for passage in passages):
                yield unread_chart(issue.document.source, line)
                break


def _chart_like(text: str, line: int) -> Iterator[int]:
    """The lines that head a chart with years or powers, near its caption or a power's figures."""
    seen = 0
    for heading in _CHART_HEADING.finditer(text):
        line, seen = line + text.count("\n", seen, heading.start()), heading.start()
        if _OF_A_CHART.search(text, max(seen - 80, 0), seen + 200):
            yield line


def _remove_contacts(reports: list[Report]) -> None:
    texts = list(
        {text for report in reports for text in (report.name, report.gm, *(t.player for t in report.tenures)) if text}
    )
    column = without_contacts(pl.col("text")).str.replace_all(REMOVED, "", literal=True).str.strip_chars(" ,")
    cleaned = pl.DataFrame({"text": texts}, {"text": pl.String}).select(column)["text"]
    safe: dict[str | None, str | None] = {text: clean or None for text, clean in zip(texts, cleaned, strict=True)}
    for report in reports:
        report.name, report.gm = safe.get(report.name), safe.get(report.gm)
        report.tenures = [tenure._replace(player=safe.get(tenure.player)) for tenure in report.tenures]
