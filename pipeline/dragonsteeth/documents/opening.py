"""Recognise a file's form by its content and turn it into documents."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from dragonsteeth.documents.document import Document, RawFile, decode, decode_online
from dragonsteeth.documents.html import html_texts, is_html, refuse_deep_nesting
from dragonsteeth.documents.markdown import is_markdown, markdown_text
from dragonsteeth.documents.sheet import read_workbook
from dragonsteeth.errors import UnreadableError

MAX_LINE_LENGTH = 1_000_000

Refuse = Callable[[str, UnreadableError], None]

_PDF = re.compile(rb"%PDF-\d")
_IMAGE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0{4}|RIFF....WEBP|P[456]\s+\d+\s", re.S)
_OFFICE_FILE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WORD_PROCESSED = (b"word/document.xml", b"opendocument.text", "WordDocument".encode("utf-16-le"))
_CONTROL = bytes([*range(0x09), *range(0x0E, 0x1A), *range(0x1C, 0x20)])
_SAMPLE = 4096
_SAVE_AS = "save it as text, HTML, PDF or a spreadsheet"


def open_files(files: Sequence[RawFile], cache: Path, refuse: Refuse) -> Iterator[Document]:
    """One document for most files, one a sheet for a workbook."""
    opened: list[Document] = []
    for file in files:
        try:
            opened += _open(file, cache)
        except UnreadableError as error:
            refuse(file.source, error)
    pages = [document.text for document in opened if document.form == "html"]
    texts = iter(html_texts(pages) if pages else ())
    for found in opened:
        document = replace(found, text=next(texts)) if found.form == "html" else found
        if document.form != "sheet" and (fault := _fault_in(document)):
            refuse(document.source, fault)
        else:
            yield document


def open_documents(file: RawFile, cache: Path) -> list[Document]:
    """Raises UnreadableError."""

    def refuse(source: str, error: UnreadableError) -> None:
        raise error

    return list(open_files([file], cache, refuse))


def _is_word_processed(content: bytes) -> bool:
    if content.startswith(_OFFICE_FILE):
        return any(part in content for part in _WORD_PROCESSED)
    return content.startswith(b"{\\rtf")


def _open(file: RawFile, cache: Path) -> list[Document]:
    """A web page is still its source."""
    if _is_word_processed(file.content):
        raise UnreadableError(f"It is a word processor's file; {_SAVE_AS}.")
    if file.content.startswith(_OFFICE_FILE):
        return read_workbook(file)
    if _IMAGE.match(file.content):
        from dragonsteeth.documents.scan import read_image

        return [read_image(file, cache)]
    if _PDF.search(file.content, 0, 1024):
        from dragonsteeth.documents.pdf import read_pdf

        return [read_pdf(file, cache)]
    head = file.content[:_SAMPLE]
    is_page = is_html(decode_online(head))
    text = decode_online(file.content) if is_page and b"\n" in head else decode(file.content)  # old Macs wrote no \n
    sample = text[:_SAMPLE].encode("ascii", "replace")
    if len(sample) - len(sample.translate(None, _CONTROL)) > 2 + len(sample) // 50:
        raise UnreadableError(f"It is a binary file of a kind that cannot be read; {_SAVE_AS}.")
    if is_page:
        refuse_deep_nesting(text)
        return [Document(file.source, text, "html")]
    return [Document(file.source, markdown_text(text) if is_markdown(file.source, text) else text)]


def _fault_in(document: Document) -> UnreadableError | None:
    text, start = document.text, 0
    if not text or text.isspace():
        return UnreadableError("It is empty." if document.form == "text" else "No text was found in it.")
    while len(text) - start > MAX_LINE_LENGTH:
        end = text.rfind("\n", start, start + MAX_LINE_LENGTH + 1)
        if end < 0:
            cause = f"A line is longer than the limit of {MAX_LINE_LENGTH:,} characters."
            return UnreadableError(cause, text.count("\n", 0, start) + 1)
        start = end + 1
    return None
