"""End-game reports, read from parts that combine in any order: powers, players, counts, years, a result, a title."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import polars as pl

from dragonsteeth.hobby.contacts import REMOVED, without_contacts
from dragonsteeth.readers.report import Finding, Report
from dragonsteeth.readers.zines.endgame.account import Account
from dragonsteeth.readers.zines.endgame.passages import find_passages
from dragonsteeth.readers.zines.endgame.search import stretches
from dragonsteeth.readers.zines.issue import Issue

_CHART_CAPTION = re.compile(r"(?i)supply cent(?:er|re) (?:chart|history)[^\n]{0,20}\n\W*(?:19)?0[01]\W+(?:19)?0[12]\W")


def read_end_games(issues: Sequence[Issue], season_reports: Sequence[Report]) -> list[Report | Finding]:
    """The season reports of the same issues are evidence for cells that a chart cannot settle by itself."""
    seasons: dict[str, list[Report]] = defaultdict(list)
    for report in season_reports:
        seasons[report.source].append(report)
    spans: dict[int, list[range]] = defaultdict(list)
    for place, span in stretches([issue.document.text for issue in issues]):
        spans[place].append(span)
    read = [
        item for place in spans for item in _read_issue(issues[place], spans[place], seasons[issues[place].document.source])
    ]
    _remove_contacts([item for item in read if isinstance(item, Report)])
    return read


def _read_issue(issue: Issue, spans: list[range], seasons: list[Report]) -> Iterator[Report | Finding]:
    lines = issue.document.text.split("\n")
    for span in spans:
        stretch = lines[span.start - 1 : span.stop - 1]
        passages = find_passages(list(zip(span, stretch, strict=False)))
        yield from filter(None, (Account(passage, issue, lines, seasons).read() for passage in passages))
        text = "\n".join(stretch)
        for caption in _CHART_CAPTION.finditer(text) if not passages else ():
            line = span.start + text.count("\n", 0, caption.start())
            yield Finding("warning", issue.document.source, line, "This looks like a center chart, but it could not be read.")


def _remove_contacts(reports: list[Report]) -> None:
    texts = list({text for report in reports for text in (report.name, report.gm, *(t.player for t in report.tenures)) if text})
    column = without_contacts(pl.col("text")).str.replace_all(REMOVED, "", literal=True).str.strip_chars(" ,")
    cleaned = pl.DataFrame({"text": texts}, {"text": pl.String}).select(column)["text"]
    safe: dict[str | None, str | None] = {text: clean or None for text, clean in zip(texts, cleaned, strict=True)}
    for report in reports:
        report.name, report.gm = safe.get(report.name), safe.get(report.gm)
        report.tenures = [tenure._replace(player=safe.get(tenure.player)) for tenure in report.tenures]
