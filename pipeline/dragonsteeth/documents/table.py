"""A headed table in a document, however it was saved or typed."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

import polars as pl

from dragonsteeth.documents.document import Document

SUMS = r"(?i)^(?:(?:grand |sub)?totals?|sums?|averages?|mean)\W*$"  # labels a row that adds up the others

_SEPARATORS = "\t,;|"
_LINES_TO_HEADER = 60
_LONGEST_HEADING = 120
_CHARACTERS_TO_HEADER = 50_000
_BETWEEN_CELLS, _BETWEEN_ROWS = "\x1f", "\x1e"
_NOT_A_WORD = re.compile(r"[^\w#]+|_")
_YEARS_ALONE = re.compile(r" +(?:19|')?0[01](?: +(?:19|')?\d\d)+ *")
_EMPTY_OR_RULE = r"^[\s\x1f]*$|^[\s\x1f:+]*[-=_]{3}[\s\x1f:+=_-]*$"
_LONE_CELL_OR_COMMENT = r"^[^\x1f]*[\s\x1f]*$|^# [^\d\x1f]"
_COLUMN_LETTERS = re.compile(r"^\t+A\t+B\t+C(?:\t+[A-Z]{0,2})*$", re.MULTILINE)
_MOST_LINES_IN_A_CELL = 200
# Exports put an apostrophe before text that a spreadsheet would run; `="1974E1"` keeps a cell from becoming a number.
_GUARDED = r"""^'('*[=+\-@](?s:.*))$|^="([^"]*)"$"""


@dataclass(frozen=True)
class Table:
    """`rows` has `line`, each column asked for, then the `others`. Cells are stripped text, null where blank."""

    line: int  # of the header
    rows: pl.DataFrame
    found: frozenset[str]  # the columns asked for that the header has
    first_column: str | None  # which of them stands leftmost, if any does
    others: list[str]  # the remaining headings as written; a repeated one ends in ` (2)`
    titles: list[tuple[int, str]]  # line and text of what stands above the header, or alone in a row's first cell
    ragged: list[int]  # lines of the `rows` with too many cells, which may have shifted: callers must report them
    short: list[int]  # lines of those typed with too few, as is harmless where the last ones are blank


class _Wanted(NamedTuple):
    columns: Mapping[str, tuple[str, ...]]
    required: Collection[str]
    names: dict[str, str]  # by heading key, the better heading of a column first
    is_header: Callable[[Sequence[str]], bool]


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    """`Final year`, `FINAL_YEAR` and `FinalYear` are one heading."""
    return _NOT_A_WORD.sub("", heading.lower())


def find_table(
    document: Document, columns: Mapping[str, tuple[str, ...]], required: Collection[str], may_lack: int = 0
) -> Table | None:
    """The table under the first header near the top that has the `required` columns, but for `may_lack` of them.

    `columns` gives each column's other headings, the likeliest first. A later header may reorder the columns.
    """
    names = _by_heading(tuple(columns.items()))

    def is_header(cells: Sequence[str]) -> bool:
        named = {names.get(heading_key(cell)) for cell in cells if len(cell) <= _LONGEST_HEADING}
        return sum(name not in named for name in required) <= may_lack

    return _first_table(document, _Wanted(columns, required, names, is_header))


def table_under(document: Document, is_header: Callable[[Sequence[str]], bool]) -> Table | None:
    """The table under the first row near the top that passes for a header. All its columns are `others`, in order."""
    return _first_table(document, _Wanted({}, (), {}, is_header))


def _first_table(document: Document, wanted: _Wanted) -> Table | None:
    document = _without_rulers(document)
    for line, separator, cells in _possible_headers(document):
        if wanted.is_header(cells):
            table = _table(_records(document, separator), line, wanted)
            return replace(table, short=[]) if table and document.form != "text" else table
    return None


def _without_rulers(document: Document) -> Document:
    """A sheet saved as a web page, or copied from one, shows its column letters and row numbers."""
    if not _COLUMN_LETTERS.search(document.text, 0, _CHARACTERS_TO_HEADER // 10):
        return document
    return replace(document, text=re.sub(r"(?m)^\d+(?:\t|$)", "", _COLUMN_LETTERS.sub("", document.text)), form="sheet")


@lru_cache(maxsize=16)
def _by_heading(columns: tuple[tuple[str, tuple[str, ...]], ...]) -> dict[str, str]:
    return {heading_key(heading): name for name, aliases in columns for heading in (name, *aliases)}


def _possible_headers(document: Document) -> Iterator[tuple[int, str, list[str]]]:
    lines = document.text[:_CHARACTERS_TO_HEADER].split("\n", _LINES_TO_HEADER)[:_LINES_TO_HEADER]
    declared = re.match(r'"?sep=(.)', lines[0], re.IGNORECASE)
    separators = "\t" if document.form != "text" else declared[1] if declared else _SEPARATORS
    for index, line in enumerate(lines):
        for separator in separators:
            if '"' in line and document.form == "text":
                yield index + 1, separator, _quoted_record(lines, index, separator)[0]
            elif separator in line:
                yield index + 1, separator, line.split(separator)


def _quoted_record(lines: Sequence[str], start: int, separator: str) -> tuple[list[str], int]:
    """The cells of the record at `start`, and how many lines it spans."""
    quoted = _quoted_lines(lines, start, separator)
    if not quoted or sum(map(len, quoted)) + len(quoted) > csv.field_size_limit():
        return lines[start].split(separator), 1
    reader = csv.reader((line + "\n" for line in quoted), delimiter=separator, skipinitialspace=True)
    return next(reader), reader.line_num


def _quoted_lines(lines: Sequence[str], start: int, separator: str) -> Sequence[str]:
    """The lines over which a record's quotes pair off. None if they are ditto marks, or would swallow the next row."""
    first, quotes = lines[start], lines[start].count('"')
    if quotes % 2 == 0:
        return [] if first.split(separator).count('"') == quotes else [first]
    onward = lines[start : start + _MOST_LINES_IN_A_CELL]
    end = next((n for n, line in enumerate(onward) if n and '"' in line.replace('""', "")), 0)
    after = onward[end].replace('""', "").partition('"')[2]
    is_ditto = '"' in first.split(separator) and '"' in onward[end].split(separator)
    return onward if end and after[:1] in ("", separator) and not is_ditto else []


def _records(document: Document, separator: str) -> pl.DataFrame:
    """`line` and `record`, for rows that are not empty. Only lines with a quote need the slower `csv`."""
    text = document.text.replace(_BETWEEN_CELLS, " ").replace(_BETWEEN_ROWS, " ")
    records = pl.Series(text.replace(separator, _BETWEEN_CELLS).split("\n"))
    if document.form == "text" and '"' in text:
        quoted = dict(_quoted_records(text.split("\n"), separator))
        records.scatter(list(quoted), list(quoted.values()))
    numbered = records.to_frame("record").with_row_index("line", 1).cast({"line": pl.Int32})
    return numbered.filter(~pl.col("record").str.contains(_EMPTY_OR_RULE))


def _quoted_records(lines: Sequence[str], separator: str) -> Iterator[tuple[int, str]]:
    """By index, the record of each line with a quote, and nothing for the lines that continue one."""
    resume = 0
    for index, line in enumerate(lines):
        if index < resume:
            yield index, ""
        elif '"' in line:
            cells, span = _quoted_record(lines, index, separator)
            resume = index + span
            yield index, _BETWEEN_CELLS.join(cells)


def _table(records: pl.DataFrame, line: int, wanted: _Wanted) -> Table | None:
    is_title = (pl.col("line") < line) | pl.col("record").str.contains(_LONE_CELL_OR_COMMENT)
    titles, body = records.filter(is_title), records.filter(~is_title)
    if body.is_empty() or body["line"][0] != line:
        return None
    body = _with_years_in_header(body)
    starts = [0, *_later_headers(body, wanted)]
    sections = [_section(body[start:end], wanted) for start, end in zip(starts, [*starts[1:], len(body)], strict=True)]
    rows = pl.concat(sections, how="diagonal")
    found = frozenset(wanted.columns).intersection(rows.columns)
    others = [name for name in rows.columns if name not in {*found, "line", _BETWEEN_CELLS}]
    asked = [pl.col(name) if name in found else pl.lit(None, pl.String).alias(name) for name in wanted.columns]
    return Table(
        line=line,
        rows=rows.select("line", *asked).hstack([rows[heading] for heading in others]),
        found=found,
        first_column=wanted.names.get(heading_key(body["record"][0].partition(_BETWEEN_CELLS)[0])),
        others=others,
        titles=[(number, text.replace(_BETWEEN_CELLS, " ").strip()) for number, text in titles.iter_rows()],
        ragged=rows["line"].filter(rows[_BETWEEN_CELLS] > 0).to_list(),
        short=rows["line"].filter(rows[_BETWEEN_CELLS] < 0).to_list(),
    )


def _with_years_in_header(body: pl.DataFrame) -> pl.DataFrame:
    """A heading merged across a chart's columns has their years on the row below."""
    upper, lower = (record.split(_BETWEEN_CELLS) for record in (*body["record"][:2], "")[:2])
    if not _YEARS_ALONE.fullmatch(" ".join(lower)):
        return body
    header = _BETWEEN_CELLS.join(year.strip() or heading for heading, year in zip_longest(upper, lower, fillvalue=""))
    return pl.concat([body[:1].with_columns(record=pl.lit(header)), body[2:]])


def _later_headers(body: pl.DataFrame, wanted: _Wanted) -> list[int]:
    """Indexes of the rows that head the table again. A search for the headings spares most rows a closer look."""
    candidates = body.with_row_index()[1:]
    if not wanted.required:
        return candidates.filter(record=body["record"][0])["index"].to_list()
    first = {wanted.names.get(heading_key(cell)) for cell in body["record"][0].split(_BETWEEN_CELLS)}
    for name in first.intersection(wanted.required):
        spellings = "|".join("[ _.-]*".join(key) for key, column in wanted.names.items() if column == name)
        candidates = candidates.filter(pl.col("record").str.contains(f"(?i){spellings}"))
    return [index for index, _, record in candidates.iter_rows() if wanted.is_header(record.split(_BETWEEN_CELLS))]


def _section(records: pl.DataFrame, wanted: _Wanted) -> pl.DataFrame:
    """The rows under one header, with a column (named so that no heading can clash) of 1 if ragged, -1 if short."""
    names = _column_names(records["record"][0].split(_BETWEEN_CELLS), wanted)
    rows = _stripped(records["record"])
    width = rows.str.count_matches(_BETWEEN_CELLS, literal=True) + 1
    usual_width = max(len(names), min(width[1:].mode(), default=0))  # some programs end every row with a separator
    ragged = width > usual_width
    if usual_width > len(names):
        ragged |= rows.str.strip_chars_end(_BETWEEN_CELLS).str.count_matches(_BETWEEN_CELLS) >= len(names)
    fit = ragged.cast(pl.Int8) - (width < len(names)).cast(pl.Int8)
    named = [cells.alias(name) for cells, name in zip(_split(rows), names, strict=True) if name]
    if rows.str.contains_any(["'=", "'+", "'-", "'@", '="']).any():
        named = [cells.str.replace(_GUARDED, "${1}${2}").replace("", None) for cells in named]
    return pl.DataFrame([records["line"], fit.alias(_BETWEEN_CELLS), *named])[1:]


def _stripped(records: pl.Series) -> pl.Series:
    if records.str.contains(r"\s\x1f|\x1f\s").any():
        records = records.str.replace_all(r"\s*\x1f\s*", _BETWEEN_CELLS)
    return records.str.strip_chars()


def _split(records: pl.Series) -> list[pl.Series]:
    """As many columns as the first record has cells, and a row for every record."""
    content = io.BytesIO()
    records.to_frame().write_csv(content, include_header=False, quote_style="never", line_terminator=_BETWEEN_ROWS)
    return pl.read_csv(
        content.getvalue(),
        has_header=False,
        separator=_BETWEEN_CELLS,
        eol_char=_BETWEEN_ROWS,
        quote_char=None,
        schema={str(place): pl.String for place in range(records[0].count(_BETWEEN_CELLS) + 1)},
        truncate_ragged_lines=True,
    ).get_columns()


def _column_names(headings: list[str], wanted: _Wanted) -> list[str]:
    """Each column asked for goes to its likeliest heading; the rest keep theirs, made distinct."""
    keys = [heading_key(heading) for heading in headings]
    places = {name: keys.index(key) for key, name in reversed(wanted.names.items()) if key in keys}
    names_by_place = {place: name for name, place in places.items()}
    taken = {*wanted.columns, "line"}
    names = []
    for place, heading in enumerate(headings):
        name = written = " ".join(heading.split())
        copy = 1
        while name and name in taken:
            copy += 1
            name = f"{written} ({copy})"
        taken.add(name)
        names.append(names_by_place.get(place, name))
    return names
