"""Charts and lines with tabs, laid out with spaces so that each cell stands under its heading."""

import re
from itertools import zip_longest

import polars as pl

ELIDED = "…"

_YEARS = r"(?:^|\s)'?(?:19)?0[01]\s+'?(?:19)?0[12]\b"
_FIGURE = r"[^\s\w]?\d+[^\s\d]?"
_FIGURES = re.compile(rf"(?<!\S){_FIGURE}(?:\s+(?:{_FIGURE}|[^\s{ELIDED}]{{1,2}}|{ELIDED}(?=\s+\d))(?!\S))+")
_CELL = re.compile(r"\S+")
_AFTER_ELISION = rf"{ELIDED} +"
_MOST_LINES_BETWEEN_ROWS = 4
_GAP = 2


def in_columns(lines: pl.DataFrame) -> pl.DataFrame:
    """`lines` has source, line and text, in order, and `charted` for the rows of center charts."""
    text, source = pl.col("text"), pl.col("source")
    lines = lines.with_columns(text.str.strip_chars_end(), heads=text.str.contains(_YEARS)).with_row_index("place")
    in_chart = pl.col("charted").fill_null(False) | pl.col("heads")
    rest = lines.filter(~in_chart)
    has_tabs = text.str.contains("\t", literal=True)
    in_a_table = text.str.contains(rf"{ELIDED}.*  [-+]?[0-9][0-9.]*(?:  |$)")
    closed_up = pl.when(in_a_table).then(text).otherwise(text.str.replace_all(rf"( ?) *({ELIDED} ?) *", "$1$2"))
    parts = [rest.filter(~has_tabs).with_columns(closed_up)]
    for rows, most_apart, lay_out in (
        (lines.filter(in_chart), _MOST_LINES_BETWEEN_ROWS, _chart),
        (rest.filter(has_tabs), 1, _table),
    ):
        opens = pl.col("heads") | source.ne_missing(source.shift()) | (pl.col("place").diff() > most_apart)
        blocks = rows.group_by(opens.cum_sum().alias("block"), maintain_order=True).agg(text)["text"].to_list()
        parts.append(
            rows.with_columns(text=pl.Series([row for block in blocks for row in lay_out(block)], dtype=pl.String))
        )
    return pl.concat(parts).sort("place")


def _table(lines: list[str]) -> list[str]:
    return _padded([line.split("\t") for line in lines])


def _chart(lines: list[str]) -> list[str]:
    """Editors part the figures with tabs and spaces as they please. A chart that is in line already stays as it is."""
    found = [max(_FIGURES.finditer(line), key=lambda row: len(row[0].split()), default=None) for line in lines]
    if "\t" not in "".join(lines) and _is_in_line([row for row in found if row]):
        return lines
    cells = [
        [line[: row.start()], *row[0].split(), line[row.end() :]] if row else [line]
        for line, row in zip(lines, found, strict=True)
    ]
    return _padded([[" ".join(cell.split()) for cell in row] for row in cells])


def _is_in_line(rows: list[re.Match[str]]) -> bool:
    """Whether every figure stands under one of the first row's."""
    spans = [[cell.span() for cell in _CELL.finditer(row.string, *row.span())] for row in rows]
    under = (any(start < right and left < end for left, right in spans[0]) for row in spans for start, end in row)
    return len({row[0][1] for row in spans}) <= 2 and all(under)


def _padded(rows: list[list[str]]) -> list[str]:
    """A row's last cell has nothing after it to push aside."""
    rows = [[re.sub(_AFTER_ELISION, f"{ELIDED} ", cell).strip() for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*(row[:-1] for row in rows), fillvalue="")]
    padded = (
        [cell.ljust(width and width + _GAP) for cell, width in zip(row[:-1], widths, strict=False)] for row in rows
    )
    return [("".join(cells) + row[-1]).rstrip() for cells, row in zip(padded, rows, strict=True)]
