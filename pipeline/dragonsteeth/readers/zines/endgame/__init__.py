"""End-game reports, read from parts that combine in any order: powers, players, counts, years, a result, a title.

`search` finds the stretches worth reading, `layout` cuts them into passages by their `parts`, and `report` takes each
passage through `chart` and `game`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from dragonsteeth.findings import Finding
from dragonsteeth.hobby.powers import SHORT_POWER
from dragonsteeth.readers.report import Report
from dragonsteeth.readers.zines.endgame.layout.passages import find_passages
from dragonsteeth.readers.zines.endgame.report import read_passage, unread_chart
from dragonsteeth.readers.zines.endgame.search import stretches
from dragonsteeth.readers.zines.issue import Issue, Issues

_NEAR = 3  # lines
_CHART_HEADING = re.compile(
    r"01\W{1,8}[FW]?(?:19)?02\W{1,8}[FW]?(?:19)?03\W{1,8}[FW]?(?:19)?04"
    r"|(?i:Rus\w{0,3}\W{1,9}Tur\w{0,3})[ \t|]*\n"
)
_OF_A_CHART = re.compile(rf"(?i)cent(?:er|re) (?:chart|history|count)|\b{SHORT_POWER}\w*\W{{1,9}}\d")


def read_end_games(issues: Issues, season_reports: Sequence[Report]) -> list[Report | Finding]:
    """The season reports of the same issues are evidence for cells that a chart cannot settle by itself."""
    seasons: dict[str, list[Report]] = defaultdict(list)
    for report in season_reports:
        seasons[report.source].append(report)
    spans: dict[int, list[range]] = defaultdict(list)
    for place, span in stretches(issues.lines):
        spans[place].append(span)
    return [
        item
        for place in spans
        for item in _read_issue(issues[place], spans[place], seasons[issues[place].document.source])
    ]


def _read_issue(issue: Issue, spans: list[range], seasons: list[Report]) -> Iterator[Report | Finding]:
    lines = issue.document.lines
    for span in spans:
        stretch = lines[span.start - 1 : span.stop - 1]
        passages = find_passages(list(zip(span, stretch, strict=False)))
        yield from filter(None, (read_passage(each, issue, seasons) for each in passages if each.may_be_diplomacy))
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
