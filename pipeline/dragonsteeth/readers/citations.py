"""Readers count a document's lines. Here those become places that a person can open: a file's line, a PDF's page."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

import polars as pl

from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.findings.columns import FIELDS
from dragonsteeth.readers.claims import Claims

PAGES = {"source": pl.String, "page": pl.Int32, "first_line": pl.Int32, "last_line": pl.Int32}


def with_file_lines(claims: Claims, texts: Sequence[Document | RawFile]) -> Claims:
    """Every column named `line` or `..._line` is renumbered, and every such field of a finding."""
    claims = claims | {"reports": claims["reports"].with_columns(read_at="line")}
    moved = {text.source: text.file_lines for text in texts if text.file_lines}
    if not moved:
        return claims
    # The lines of all sources stand in one column, each source in a span of its own.
    file_lines = pl.Series(list(chain.from_iterable(moved.values())), dtype=pl.Int32)
    starts, stops = zip(*pairwise(accumulate(map(len, moved.values()), initial=0)), strict=True)
    spans = pl.DataFrame({"source": list(moved), "_start": starts, "_stop": stops})
    of_reports = claims["reports"].join(spans, "source").select("report", "_start", "_stop")

    def renumbered(rows: pl.DataFrame) -> pl.DataFrame:
        key, known = ("source", spans) if "source" in rows else ("report", of_reports)
        columns = [name for name in rows.columns if _is_a_line(name)]
        if not columns or not (is_moved := rows[key].is_in(known[key].implode())).any():
            return rows
        moving = rows.filter(is_moved).join(known, key, "left", maintain_order="left")
        lines = moving.select(_in_file(name, file_lines) for name in columns)
        rows = rows.with_columns(rows[line.name].scatter(is_moved.arg_true(), line) for line in lines)
        return _with_fields_renumbered(rows, spans, file_lines) if "cause" in rows else rows

    return {table: renumbered(rows) for table, rows in claims.items()}


def pages_of(documents: Sequence[Document]) -> pl.DataFrame:
    rows = [
        (document.source, page, first, following - 1)
        for document in documents
        if document.page_starts
        for page, (first, following) in enumerate(pairwise([*document.page_starts, len(document.lines) + 1]), start=1)
    ]
    return pl.DataFrame(rows, PAGES, orient="row")


def _is_a_line(name: str) -> bool:
    return name == "line" or name.endswith("_line")


def _in_file(column: str, file_lines: pl.Series) -> pl.Expr:
    place = (pl.col("_start") + pl.col(column) - 1).clip("_start", pl.col("_stop") - 1)
    return pl.lit(file_lines).gather(place).alias(column)


def _with_fields_renumbered(findings: pl.DataFrame, spans: pl.DataFrame, file_lines: pl.Series) -> pl.DataFrame:
    spanned = findings.select("source").join(spans, "source", "left", maintain_order="left")
    fields = findings["cause"].struct.field("fields").to_list()
    for named, start, stop in zip(fields, spanned["_start"], spanned["_stop"], strict=True):
        for name, value in named.items() if start is not None else ():
            if _is_a_line(name) and value and value.isdecimal():
                named[name] = str(file_lines[min(start + int(value), stop) - 1])
    return findings.with_columns(pl.col("cause").struct.with_fields(fields=pl.Series(fields, dtype=FIELDS)))
