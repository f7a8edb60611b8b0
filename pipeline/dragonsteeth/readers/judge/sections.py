"""Find the summaries in a text, and cut each into its sections."""

import codecs
import re
from typing import NamedTuple

import polars as pl

from dragonsteeth.documents.document import decode

_TITLE_WORDS = "Summary of game"
_TITLE = re.compile(
    _TITLE_WORDS + r" +(?:'([^\n]{1,60}?)'(?!\w)|(\S{1,60})(?= +through +\w+\d))(?: +through +([\w-]+))?"
)
_MARGIN = re.compile(r"[>| ]{0,40}")
_END_OF_SEATS = re.compile(r"\n *(?:(?:Game|The) parameters|Variant:|Game [Ss]tarted|Histor)")
_GRID, _CHART = "\nHistorical Supply Center Summary", "\nHistory of Supply Center Counts"
_FOOT_OF_CHART, _FOOTNOTE = "\nIndex:", "\nIndex is "
_END_OF_STUB = re.compile(r"\n(?:The game was|Game|[Dd]raw|Irregular)\b.*(?:\n.+)*")
_LONGEST_SEATS, _LONGEST_PARAMETERS = 20_000, 2_000  # what follows the parameters is the GM's own notes

_MAIL_HEADERS = re.compile(r"^(?:[A-Z][\w-]*:|From ).*(?:\n[ \t].*)*", re.M)
_MARKUP = re.compile(r"<(?:!doctype|html|body|pre|p|div)\b|^%PDF|^\{\\rtf", re.I)
_LONGEST_COVER, _MOST_COVER_LINES, _MOST_CLOSING_LINES = 8_000, 8, 40


class Sections(NamedTuple):
    """One summary. A section that it lacks is empty."""

    source: str
    line: int
    last_line: int
    name: str
    phase: str
    seats: str  # begins with the end of the title's line
    parameters: str  # with the dates and the result
    grid: str
    grid_line: int
    chart: str
    chart_line: int


def is_summary(content: bytes) -> bool:
    """Whether the file is judge summaries with at most a mail's cover around them, as a zine that quotes one is not."""
    if content.startswith(b"Summary of game '"):
        return True
    if b"Summary of game" not in content[:_LONGEST_COVER] and not content.startswith(
        (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    ):
        return False
    text = decode(content)
    summaries = cut_summaries("", text)
    return bool(summaries and summaries[0].parameters) and _is_only_a_cover(text.split("\n"), summaries)


def _is_only_a_cover(lines: list[str], summaries: list[Sections]) -> bool:
    above = "\n".join(
        line.lstrip(">").removeprefix(" ") if line[:1] == ">" else line for line in lines[: summaries[0].line - 1]
    )
    prose = [line for line in _MAIL_HEADERS.sub("", above).split("\n") if line.strip()]
    below = len(lines) - summaries[-1].last_line
    return not _MARKUP.search(above) and len(prose) <= _MOST_COVER_LINES and (not prose or below <= _MOST_CLOSING_LINES)


def cut_summaries(source: str, text: str) -> list[Sections]:
    text = text.replace("\t", " ").replace("\xa0", " ")
    titles = _titles(text)
    summaries = []
    line, counted = 1, 0
    for index, (title, margin) in enumerate(titles, start=1):
        start = title.end()
        line += text.count("\n", counted, start)
        counted = start
        body = text[start : titles[index][0].start() if index < len(titles) else None]
        summaries.append(_cut(source, line, title, _without_margin(body, margin) if margin else body))
    return summaries


def _titles(text: str) -> list[tuple[re.Match[str], str]]:
    """Each title that begins a line, with the quotation marks or indent before it."""
    titles = []
    start = text.find(_TITLE_WORDS)
    while start >= 0:
        margin = text[max(start - 41, 0) : start].rpartition("\n")[2]
        if (not margin or _MARGIN.fullmatch(margin)) and (title := _TITLE.match(text, start)):
            titles.append((title, margin))
        start = text.find(_TITLE_WORDS, start + 1)
    return titles


def _without_margin(body: str, margin: str) -> str:
    return re.sub("\n" + "".join(f"[{mark}]?" for mark in margin), "\n", body)


def _cut(source: str, line: int, title: re.Match[str], body: str) -> Sections:
    end_of_seats = _END_OF_SEATS.search(body, 0, _LONGEST_SEATS)
    parameters = end_of_seats.start() if end_of_seats else min(len(body), _LONGEST_SEATS)
    grid = body.find(_GRID, parameters)
    chart = body.find(_CHART, max(grid, parameters))
    if chart < 0:
        chart = end = len(body) if grid >= 0 else _end_of_stub(body, parameters)
    else:
        end = _end_of_chart(body, chart)
    if grid < 0:
        grid = chart
    grid_line = line + body.count("\n", 0, grid)
    chart_line = grid_line + body.count("\n", grid, chart)
    return Sections(
        source,
        line,
        chart_line + body.count("\n", chart, end - 1),
        title[1] or title[2],
        title[3] or "",
        body[:parameters],
        body[parameters : min(grid, parameters + _LONGEST_PARAMETERS)] if end_of_seats else "",
        body[grid:chart],
        grid_line,
        body[chart:end],
        chart_line,
    )


def _end_of_stub(body: str, parameters: int) -> int:
    """A summary without a chart ends with its dates or its result."""
    limit = parameters + _LONGEST_PARAMETERS
    ends = [paragraph.end() for paragraph in _END_OF_STUB.finditer(body, parameters, limit)]
    return ends[-1] if ends else len(body[:limit].rstrip())


def _end_of_chart(body: str, chart: int) -> int:
    """The end of the last `Index:` row; of the text, if the chart is cut short."""
    footnote = body.find(_FOOTNOTE, chart)
    limit = footnote if footnote >= 0 else len(body)
    foot = body.rfind(_FOOT_OF_CHART, chart, limit)
    if foot < 0 or body.find("\nPower ", foot, limit) >= 0:
        return limit
    end = body.find("\n", foot + 1)
    return end if end >= 0 else limit


def numbered_lines(sections: pl.DataFrame, section: str, first_line: str) -> pl.DataFrame:
    """One row per line of a section: `report`, `line`, `text`."""
    lines = sections.select("report", text=pl.col(section).str.split("\n"), line=pl.col(first_line).cast(pl.Int32))
    length = pl.col("text").list.len().cast(pl.Int32)
    lines = lines.with_columns(pl.col("line") - (length.cum_sum() - length)).explode("text")
    return lines.with_columns(pl.col("line") + pl.int_range(pl.len(), dtype=pl.Int32))
