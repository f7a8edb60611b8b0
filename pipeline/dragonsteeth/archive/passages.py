"""The reports and printed tables that decisions name, before reports are joined into games."""

import zlib
from collections.abc import Collection, Iterable, Sequence

import polars as pl

from dragonsteeth.archive.marks import Marked, chart_sums, marks_of
from dragonsteeth.decisions.marks import Marks, Passage
from dragonsteeth.readers.claims import Claims
from dragonsteeth.readers.printed.table import TABLE_KEY

_PRINTED = "printed table"


class Passages:
    def __init__(self, claims: Claims) -> None:
        reports = claims["reports"].join(chart_sums(claims["counts"]), on="report", how="left", maintain_order="left")
        self.tables = _printed_tables(claims, first=reports.select(pl.col("report").max() + 1).item() or 0)
        described = self.tables.select(
            "report", "source", "line", "last_line", "chart", kind=pl.lit(_PRINTED), name="title"
        )
        self._reports = pl.concat([reports, described], how="diagonal_relaxed").with_columns(account="report")
        self._tenures = claims["tenures"].with_columns(account="report")

    def at(self, source: str, line: int | None, among: Sequence[tuple[str, int | None]] = ()) -> list[int]:
        """The reports of a source, or the shortest of those that take in a line. `among` says where they may begin."""
        reports = self._reports.filter(source=source)
        if among:
            reports = reports.filter(
                pl.col("line").is_in([first for its_source, first in among if its_source == source])
            )
        if line is not None:
            around = reports.filter(pl.col("line") <= line, pl.col("last_line") >= line)
            reports = around.sort(pl.col("line") != line, pl.col("last_line") - pl.col("line"), "kind").head(1)
        return reports["report"].to_list()

    def references(self, reports: Collection[int]) -> list[Passage]:
        own = marks_of(self._reports.filter(pl.col("report").is_in(list(reports))), self._tenures)
        marked = Marked(self._reports, self._tenures, own.values())
        places = self._places([*own, *marked.marks])

        def with_marks(passage: Passage, marks: Marks) -> Passage:
            copies = [other for other in marked.equal(marks) if _same_sort(passage, places[other])]
            return passage._replace(marks=marks._replace(twin=len(copies) > 1))

        return [with_marks(places[report], marks) for report, marks in own.items()]

    def locate(self, passages: Collection[Passage]) -> dict[Passage, int | None]:
        """One that reads the same is followed to any file. One that reads otherwise must be in the same file."""
        marked = Marked(self._reports, self._tenures, [one.marks for one in passages if one.marks is not None])
        places = self._places(marked.marks)

        def find(passage: Passage) -> int | None:
            if passage.marks is None:
                return _the_one(self.at(passage.source, passage.line))
            equal = [report for report in marked.equal(passage.marks) if _same_sort(passage, places[report])]
            alike = equal or [one for one in set(marked.alike(passage.marks)) if _same_sort(passage, places[one])]
            in_file = [report for report in alike if places[report].source == passage.source]
            on_line = [report for report in in_file if places[report].line == passage.line]
            return _the_one(on_line or in_file or ([] if passage.marks.twin else equal))

        return {passage: find(passage) for passage in passages}

    def _places(self, reports: Iterable[int]) -> dict[int, Passage]:
        wanted = self._reports.filter(pl.col("report").is_in(list(reports)))
        return {row[0]: Passage(*row[1:]) for row in wanted.select("report", *Passage._fields[:4]).iter_rows()}


def _printed_tables(claims: Claims, first: int) -> pl.DataFrame:
    """Each is numbered as if it were one more `report`, and its `chart` is a checksum of its rows."""
    if "printed_rows" not in claims:
        return pl.DataFrame(schema=dict.fromkeys(("report", "source", "line", "last_line", "chart", "title"), pl.Null))
    row = pl.concat_str("name", "power", "score", ignore_nulls=True)
    tables = claims["printed_rows"].group_by(*TABLE_KEY, maintain_order=True)
    summed = tables.agg(pl.col("line").min(), last_line=pl.col("line").max(), rows=row.str.join(";"))
    checksums = pl.Series([zlib.crc32(rows.encode()) for rows in summed["rows"]], dtype=pl.Int64)
    return summed.with_columns(chart=checksums).with_row_index("report", first)


def _same_sort(one: Passage, other: Passage) -> bool:
    return (one.kind, one.season) == (other.kind, other.season)


def _the_one(reports: list[int]) -> int | None:
    return reports[0] if len(reports) == 1 else None
