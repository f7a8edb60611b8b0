"""Printed tables read from the five OCR'd zines against their model-labelled copies in data/raw/printed; and speed."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from dragonsteeth.archive.printed import printed_tables
from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.documents.forms import open_documents
from dragonsteeth.readers.claims import Claims, concat_claims
from dragonsteeth.readers.printed import read_entered_table, read_printed_tables
from dragonsteeth.readers.printed.table import COUNTS
from dragonsteeth.readers.zines.issue import Issues
from dragonsteeth.readers.zines.mastheads import identify_issue

ROOT = Path(__file__).parents[1]
CORPUS = ROOT.parent / "shared/corpus"
VALUES = ("player", "entry", "score", *COUNTS)


class Tally(NamedTuple):
    rows: int
    found: int
    extra: int
    values: int
    right: int
    unknown: int
    wrong: int
    silently_wrong: int


def documents(folder: Path) -> Iterator[Document]:
    with tempfile.TemporaryDirectory() as cache:
        for path in sorted(folder.iterdir()):
            yield from open_documents(RawFile(path.name, path.read_bytes()), Path(cache))


def entered_claims() -> Claims:
    return concat_claims(read_entered_table(document) or {} for document in documents(ROOT / "data/raw/printed"))


def zine_claims(folder: Path) -> Claims:
    return read_printed_tables(Issues([identify_issue(document) for document in documents(folder)]))


def compare(truth: dict[str, pl.DataFrame], read: dict[str, pl.DataFrame]) -> dict[str, Tally]:
    warned = set(read["findings"].filter(pl.col("severity") != "note").select("source", "line").rows())
    return {name: _tally(table, read[name], warned) for name, table in truth.items() if name != "findings"}


def _tally(truth: pl.DataFrame, read: pl.DataFrame, warned: set[tuple[Any, ...]]) -> Tally:
    """Rows are matched by their rank and by who leads their table, since titles are spelt freely."""
    expected, found = _by_place(truth), _by_place(read)
    cells = [
        (_folded(row[column]), _folded(found[place][column]), (found[place]["source"], found[place]["line"]))
        for place, row in expected.items()
        if place in found
        for column in VALUES
        if column in row and (row[column], found[place][column]) != (None, None)
    ]
    wrong = [where for true, value, where in cells if value not in (true, None)]
    return Tally(
        rows=len(expected),
        found=len(expected.keys() & found.keys()),
        extra=len(found.keys() - expected.keys()),
        values=len(cells),
        right=sum(true == value for true, value, _ in cells),
        unknown=sum(value is None for _, value, _ in cells),
        wrong=len(wrong),
        silently_wrong=sum(where not in warned for where in wrong),
    )


def _by_place(table: pl.DataFrame) -> dict[tuple[Any, ...], dict[str, Any]]:
    title, name = table.columns[:2]
    place = [column for column in ("category", "power", "rank") if column in table.columns] + ["leader"]
    led = table.with_columns(leader=pl.col(name).first().str.to_lowercase().over(title, *{"category"} & {*place}))
    numbered = led.with_columns(tie=pl.int_range(pl.len()).over(place))
    return {tuple(row[column] for column in (*place, "tie")): row for row in numbered.iter_rows(named=True)}


def _folded(value: object) -> object:
    return value.casefold() if isinstance(value, str) else value


def _speeds() -> Iterator[tuple[str, float]]:
    issues = [identify_issue(document) for document in documents(CORPUS / "zines")]
    with_tables = set(read_printed_tables(Issues(issues))["printed_rows"]["source"])
    without = [issue for issue in issues if issue.document.source not in with_tables]
    for label, batch in (("issues without tables", without * 5), ("all issues", issues * 5)):
        start = time.process_time()
        read_printed_tables(Issues(batch))
        yield label, sum(len(issue.document.text) for issue in batch) / 1e6 / (time.process_time() - start)


def measure() -> None:
    tallies = compare(printed_tables(entered_claims()), printed_tables(zine_claims(CORPUS / "ocr")))
    tallies["all"] = Tally(*map(sum, zip(*tallies.values(), strict=True)))
    print(f"{'':26}", *(f"{field:>7}" for field in Tally._fields))
    for name, tally in tallies.items():
        print(f"{name:26}", *(f"{figure:7}" for figure in tally))
    print("\nTables in the excerpts and the other zines:")
    for folder in ("excerpts", "zines"):
        rows = zine_claims(CORPUS / folder)["printed_rows"]
        for source, kind, title, count in rows.group_by("source", "kind", "title", maintain_order=True).len().rows():
            print(f"  {source}: {title}, {kind}, {count} rows")
    for label, speed in _speeds():
        print(f"{label}: {speed:.0f} MB of text per CPU second")


if __name__ == "__main__":
    measure()
