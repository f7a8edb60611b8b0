"""Workbooks (xlsx, xls, ods) as tab-separated text."""

import polars as pl

from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.errors import UnreadableError


def read_workbook(file: RawFile) -> list[Document]:
    """One document for each sheet with content, row n on line n."""
    import fastexcel

    try:
        workbook = fastexcel.read_excel(file.content)
        sheets = {
            name: workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for name in workbook.sheet_names
        }
    except (fastexcel.FastExcelError, pl.exceptions.PolarsError) as error:
        cause = str(error).partition("\n")[0]
        raise UnreadableError(f"The workbook is damaged or has a password ({cause}). Save it again.") from error
    texts = {name: text for name, cells in sheets.items() if (text := _as_text(cells)).strip()}
    if not texts:
        raise UnreadableError("The workbook is empty.")
    return [
        Document(f"{file.source}#{name}" if len(texts) > 1 else file.source, text, "sheet")
        for name, text in texts.items()
    ]


def _as_text(cells: pl.DataFrame) -> str:
    if cells.is_empty():
        return ""
    on_one_line = pl.all().fill_null("").str.replace_all(r"[\t\r\n]+", " ")
    rows = pl.concat_str(on_one_line, separator="\t").str.replace_all(r"(-\d\d-\d\d) 00:00:00", "${1}")
    return str(cells.select(rows.str.join("\n")).item())
