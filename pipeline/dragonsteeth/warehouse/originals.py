"""Sources as they are, contact details and all. They are read from `raw` on demand, for the custodian alone."""

import hashlib

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.documents.fetch import fetch_document
from dragonsteeth.errors import UnreadableError, UserError
from dragonsteeth.readers.ledger.columns import find_ledger
from dragonsteeth.warehouse.connection import Connection, Row, rows
from dragonsteeth.warehouse.real_names import real_text
from dragonsteeth.workspace import Workspace
lazy from dragonsteeth.documents.pictures import page_pictures  # its imaging libraries are slow to import

_AS_BUILT = """
    SELECT kind, file, sha256 FROM documents, inputs
    WHERE source = $source
        AND ($source = file OR starts_with($source, file || '/') OR starts_with($source, file || '#'))
    ORDER BY length(file) DESC LIMIT 1
"""


def original(workspace: Workspace, warehouse: Connection, source: str, first: int, last: int) -> list[tuple[int, str]]:
    """Lines `first` to `last` with their numbers, and a ledger's header above them."""
    kind, document = _document(workspace, warehouse, source)
    ledger = find_ledger(document) if kind == "ledger" else None
    header = (document.file_lines[ledger.line - 1] if document.file_lines else ledger.line) if ledger else first
    return (document.passage(header, header) if header < first else []) + document.passage(first, last)


def ledger_rows(workspace: Workspace, warehouse: Connection, source: str, first: int, last: int) -> list[Row]:
    """The cells of a ledger's rows by their headings, without the columns that are blank. Empty if it is no ledger."""
    kind, document = _document(workspace, warehouse, source)
    if not (ledger := find_ledger(document) if kind == "ledger" else None):
        return []
    line = pl.lit(pl.Series(document.file_lines)).gather(pl.col("line") - 1) if document.file_lines else pl.col("line")
    cited = ledger.rows.with_columns(line=line).filter(pl.col("line").is_between(first, last))
    return cited.select(column for column in cited if column.count()).to_dicts()


def pictures(
    workspace: Workspace, warehouse: Connection, source: str, first: int, last: int
) -> list[tuple[int, bytes]]:
    """The pages of a PDF or a scan that hold the lines, by number. Empty for any other kind of file."""
    _kind_if_unchanged(workspace, warehouse, source)
    try:
        return page_pictures(workspace, real_text(workspace, source), first, last)
    except UnreadableError as error:
        raise UserError(f"{source} cannot be shown: {error}") from error


def _document(workspace: Workspace, warehouse: Connection, source: str) -> tuple[str, Document]:
    """The kind and the text of a source, as the warehouse names it. Raises UserError where it cannot be shown."""
    kind = _kind_if_unchanged(workspace, warehouse, source)
    try:
        return kind, fetch_document(workspace, real_text(workspace, source))
    except UnreadableError as error:
        raise UserError(f"{source} cannot be shown: {error}") from error


def _kind_if_unchanged(workspace: Workspace, warehouse: Connection, source: str) -> str:
    """The line numbers in the warehouse are only good for the file that was read."""
    built = next(iter(rows(warehouse, _AS_BUILT, source=source)), None)
    if built is None:
        raise UserError(f"{source} is not among the documents that the last build read.")
    if built["kind"] == "poll":
        raise UserError(f"{source} belongs to a poll, and ballots are never shown.")
    try:
        content = (workspace.raw / real_text(workspace, built["file"])).read_bytes()
    except OSError as error:
        raise UserError(f"{built['file']} is no longer under raw, so its lines cannot be shown.") from error
    if hashlib.sha256(content).hexdigest() != built["sha256"]:
        raise UserError(f"{built['file']} has changed since the last build. Run `dragonsteeth build` to see its lines.")
    return str(built["kind"])
