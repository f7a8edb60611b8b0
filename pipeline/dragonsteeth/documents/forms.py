"""Recognise a file's form by its content and turn it into documents."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from dragonsteeth.documents import layout
from dragonsteeth.documents.document import Document, Form, RawFile, decode
from dragonsteeth.documents.garbled import with_names_mended
from dragonsteeth.documents.html import Page, html_pages, is_html, refuse_deep_nesting
from dragonsteeth.documents.markdown import is_markdown, markdown_text
from dragonsteeth.documents.refusal import Refuse, refusal
from dragonsteeth.documents.sheet import read_workbook
from dragonsteeth.documents.word_processors import read_word_processed
from dragonsteeth.errors import UnreadableError
lazy from dragonsteeth.documents.pdf import pdf_pages
lazy from dragonsteeth.documents.scan import image_pages

MAX_LINE_LENGTH = 1_000_000

_PDF = re.compile(rb"%PDF-\d")
_IMAGE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0{4}|RIFF....WEBP|P[456]\s+\d+\s", re.S)
_OFFICE_FILE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CONTROL = bytes([*range(0x09), *range(0x0E, 0x1A), *range(0x1C, 0x20)])
_SAMPLE = 4096


def open_files(files: Sequence[RawFile], cache: Path, refuse: Refuse) -> Iterator[Document]:
    """One document for most files, one a sheet for a workbook."""
    opened: list[Document] = []
    pages: list[Document] = []
    for file in files:
        try:
            found = _open_binary(file, cache) or [_open_text(file, pages)]
            opened += [replace(document, mailed=True) for document in found] if file.mailed else found
        except UnreadableError as error:
            refuse(file.source, error)
    laid_out = dict(zip((page.source for page in pages), html_pages([page.text for page in pages]), strict=True))
    for document in opened:
        document = _with_page(document, laid_out[document.source]) if document.source in laid_out else document
        if document.form != "sheet" and (fault := _fault_in(document)):
            refuse(document.source, fault)
        elif document.form in ("text", "html"):
            text, findings = with_names_mended(document.text, document.source)
            yield replace(document, text=text, findings=tuple(findings))
        else:
            yield document


def open_documents(file: RawFile, cache: Path) -> list[Document]:
    """Raises UnreadableError."""

    def refuse(source: str, error: UnreadableError) -> None:
        raise error

    return list(open_files([file], cache, refuse))


def is_image(content: bytes) -> bool:
    return bool(_IMAGE.match(content))


def is_pdf(content: bytes) -> bool:
    return bool(_PDF.search(content, 0, 1024))


def _open_binary(file: RawFile, cache: Path) -> list[Document]:
    if document := read_word_processed(file):
        return [document]
    if file.content.startswith(_OFFICE_FILE):
        return read_workbook(file)
    if is_image(file.content):
        return [_paged(file.source, image_pages(file, cache))]
    if is_pdf(file.content):
        return [_paged(file.source, pdf_pages(file, cache))]
    return []


def _paged(source: str, pages: list[layout.Page]) -> Document:
    starts = accumulate((len(page.lines) or 1 for page in pages[:-1]), initial=1)
    form: Form = "scan" if any(page.recognised and page.lines for page in pages) else "pdf"
    return Document(source, "\n".join(page.text for page in pages), form, page_starts=list(starts))


def _open_text(file: RawFile, pages: list[Document]) -> Document:
    """A web page is still its source, and joins the `pages` that are laid out together."""
    text = decode(file.content)
    sample = text[:_SAMPLE].encode("ascii", "replace")
    if len(sample) - len(sample.translate(None, _CONTROL)) > 2 + len(sample) // 50:
        raise refusal("binary-file")
    if is_html(text[:_SAMPLE]):
        refuse_deep_nesting(text)
        pages.append(Document(file.source, text, "html", file_lines=file.file_lines))
        return pages[-1]
    plain = markdown_text(text) if is_markdown(file.source, text) else text
    return Document(file.source, plain, file_lines=file.file_lines)


def _with_page(document: Document, page: Page) -> Document:
    in_mail = document.file_lines
    file_lines = [in_mail[min(line, len(in_mail)) - 1] for line in page.file_lines] if in_mail else page.file_lines
    return replace(document, text=page.text, file_lines=file_lines)


def _fault_in(document: Document) -> UnreadableError | None:
    text, start = document.text, 0
    if not text or text.isspace():
        return refusal("empty-file" if document.form == "text" else "no-text")
    while len(text) - start > MAX_LINE_LENGTH:
        end = text.rfind("\n", start, start + MAX_LINE_LENGTH + 1)
        if end < 0:
            return refusal("long-line", text.count("\n", 0, start) + 1, limit=f"{MAX_LINE_LENGTH:,}")
        start = end + 1
    return None
