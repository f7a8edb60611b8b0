"""Workbooks (xlsx, xls, ods) as tab-separated text."""

import io
import re
import zipfile
import zlib
from functools import reduce

import polars as pl

from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.errors import UnreadableError

MOST_CELLS = 50_000_000  # in the rectangle round a sheet's content, all of which the reader holds in memory
_EXTENT = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^<>/]*>')


def read_workbook(file: RawFile) -> list[Document]:
    """One document for each sheet with content, row n on line n."""
    import fastexcel

    try:
        _refuse_vast_sheets(file.content)
        workbook = fastexcel.read_excel(file.content)
        sheets = {
            name: workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for name in workbook.sheet_names
        }
    except (fastexcel.FastExcelError, pl.exceptions.PolarsError, zipfile.BadZipFile, zlib.error) as error:
        cause = str(error).partition("\n")[0]
        raise UnreadableError(f"The workbook is damaged or has a password ({cause}). Save it again.") from error
    texts = {name: text for name, cells in sheets.items() if (text := _as_text(cells)).strip()}
    if not texts:
        raise UnreadableError("The workbook is empty.")
    return [
        Document(f"{file.source}#{name}" if len(texts) > 1 else file.source, text, "sheet")
        for name, text in texts.items()
    ]


def _refuse_vast_sheets(content: bytes) -> None:
    """One stray cell in the far corner of an xlsx sheet would exhaust memory. Mere formatting there is harmless."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as parts:
        for name in (name for name in parts.namelist() if name.startswith("xl/worksheets/")):
            with parts.open(name) as sheet:
                vast = _area(_EXTENT.findall(sheet.read(4096))) > MOST_CELLS
            if vast and _area(_FILLED_CELL.findall(parts.read(name))) > MOST_CELLS:
                raise UnreadableError(
                    f"A sheet spans over {MOST_CELLS:,} cells. Delete any stray cell far from the table."
                )


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    columns = {letters for letters, _ in cells}
    width = max((reduce(lambda n, letter: 26 * n + letter - ord("@"), letters, 0) for letters in columns), default=0)
    return width * max((int(row) for _, row in cells), default=0)


def _as_text(cells: pl.DataFrame) -> str:
    if cells.is_empty():
        return ""
    on_one_line = pl.all().fill_null("").str.replace_all(r"[\t\r\n]+", " ")
    rows = pl.concat_str(on_one_line, separator="\t").str.replace_all(r"(-\d\d-\d\d) 00:00:00", "${1}")
    return str(cells.select(rows.str.join("\n")).item())
