"""Workbooks (xlsx, xls, ods) as tab-separated text."""

import io
import re
import zipfile
import zlib
from dataclasses import replace
from functools import reduce

import polars as pl
lazy import fastexcel
lazy from fastexcel import ExcelSheet

from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.documents.refusal import refusal
from dragonsteeth.findings import Finding, cause

# The reader holds the whole rectangle round a sheet's content in memory, however little of it is filled.
MOST_EMPTY_CELLS = 2_000_000

_EXTENT = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'c r="([A-Z]+)(\d+)"[^<>/]*>')
_ODS_REPEAT = re.compile(rb'number-(rows|columns)-repeated="(\d+)"')
_ERRORS = {"Ref": "#REF!", "Div0": "#DIV/0!", "Name": "#NAME?", "Num": "#NUM!", "Value": "#VALUE!", "NA": "#N/A"}


def read_workbook(file: RawFile) -> list[Document]:
    """One document for each visible sheet with content, row n on line n."""
    try:
        _refuse_vast_sheets(file.content)
        workbook = fastexcel.read_excel(file.content)
        sheets = (
            workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string") for name in workbook.sheet_names
        )
        filled = [(sheet.name, text, sheet.visible) for sheet in sheets if (text := _as_text(sheet)).strip()]
    except (fastexcel.FastExcelError, pl.exceptions.PolarsError, zipfile.BadZipFile, zlib.error) as error:
        raise refusal("damaged-workbook", why=str(error).partition("\n")[0]) from error
    shown = [(name, text) for name, text, visible in filled if visible == "visible"]
    hidden = [name for name, _, visible in filled if visible != "visible"]
    if not shown:
        raise refusal("only-hidden-sheets" if hidden else "empty-workbook")
    first, *rest = (
        Document(f"{file.source}#{name}" if filled[1:] else file.source, text, "sheet", name) for name, text in shown
    )
    skipped = tuple(Finding("note", first.source, None, cause("hidden-sheet", sheet=name)) for name in hidden)
    return [replace(first, findings=skipped), *rest]


def _refuse_vast_sheets(content: bytes) -> None:
    """One stray cell in a far corner would exhaust memory. Mere formatting there is harmless."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as parts:
        for part in parts.infolist():
            if part.filename.startswith("xl/worksheets/"):
                with parts.open(part) as sheet:
                    extent = _EXTENT.findall(sheet.read(4096))
                if not extent or _area(extent) > MOST_EMPTY_CELLS + part.file_size // 20:
                    _refuse_stray_cell(_FILLED_CELL.findall(parts.read(part)))
            elif part.filename == "content.xml" and _ods_area(parts.read(part)) > MOST_EMPTY_CELLS + part.file_size:
                raise refusal("vast-sheet", limit=f"{MOST_EMPTY_CELLS:,}")


def _refuse_stray_cell(cells: list[tuple[bytes, bytes]]) -> None:
    if _area(cells) - len(cells) > MOST_EMPTY_CELLS:
        farthest = max(cells, key=lambda cell: _area([cell]))
        raise refusal("stray-cell", cell=b"".join(farthest).decode(), limit=f"{MOST_EMPTY_CELLS:,}")


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    columns = {letters for letters, _ in cells}
    width = max((reduce(lambda n, letter: 26 * n + letter - ord("@"), letters, 0) for letters in columns), default=0)
    return width * max((int(row) for _, row in cells), default=0)


def _ods_area(xml: bytes) -> int:
    """Of the largest sheet, up to its last content. A row or cell may stand for many alike."""
    largest = 0
    for sheet in xml.split(b"</table:table>"):
        rows = sheet.rpartition(b"<text:p")[0].split(b"<table:table-row")[1:]
        filled = [row.rpartition(b"<text:p")[0] for row in rows[:-1]] + rows[-1:]
        width = max((row.count(b"<table:table-cell") + _repeats(row, b"columns") for row in filled), default=0)
        largest = max(largest, width * sum(1 + _repeats(row, b"rows") for row in rows))
    return largest


def _repeats(xml: bytes, of: bytes) -> int:
    return sum(int(count) - 1 for what, count in _ODS_REPEAT.findall(xml) if what == of)


def _as_text(sheet: ExcelSheet) -> str:
    batch, failed = sheet.to_arrow_with_errors()
    cells = pl.DataFrame(batch)
    if cells.is_empty():
        return ""
    on_one_line = pl.all().fill_null("").str.replace_all(r"[\t\r\n]+", " ")
    joined = pl.concat_str(on_one_line, separator="\t").str.replace_all(r"(-\d\d-\d\d) 00:00:00", "${1}")
    rows: list[str] = cells.select(joined).to_series().to_list()
    for error in failed.errors if failed else ():
        if kind := re.search(r"Error\((\w+)\)", error.detail):
            row, column = error.offset_position
            mended = rows[row].split("\t")
            mended[column] = _ERRORS.get(kind[1], "#NULL!")
            rows[row] = "\t".join(mended)
    return "\n".join(rows)
