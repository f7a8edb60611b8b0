"""A source as numbered lines."""

import io
import logging
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Literal, NamedTuple

import ftfy.bad_codecs  # noqa: F401  # registers the sloppy codec, in which every byte has a character
lazy from bs4.dammit import UnicodeDammit

from dragonsteeth.findings import Finding

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it takes an empty file for a damaged one

WINDOWS = "sloppy-windows-1252"

Form = Literal["text", "html", "pdf", "scan", "sheet"]  # a word processor's file is read as `html`


class RawFile(NamedTuple):
    source: str  # the path under raw; `99sum.zip/x.sum` inside a zip, and likewise in mail
    content: bytes
    mailed: bool = False
    file_lines: Sequence[int] = ()  # for the text of a mail, where each of its lines stands in the mail's file


@dataclass(frozen=True)
class Document:
    """Line n is the n-th line of `text`, which ends lines with \\n alone and parts table cells with tabs."""

    source: str
    text: str
    form: Form = "text"
    sheet: str | None = None  # its name in its workbook
    mailed: bool = False  # the text of a mail, without its headers, or an attachment
    file_lines: Sequence[int] = ()  # where each line begins in the file, if that is another number
    page_starts: Sequence[int] = ()  # the first line of each page of a PDF or scan
    findings: Sequence[Finding] = ()  # on what was left out or mended

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def passage(self, first: int, last: int) -> list[tuple[int, str]]:
        """The lines that are cited as `first` to `last`, each with that number."""
        numbered = zip(self.file_lines or count(1), self.text.removesuffix("\n").split("\n"), strict=False)
        return [(number, line) for number, line in numbered if first <= number <= last]

    @property
    def is_spreadsheet(self) -> bool:
        return self.form == "sheet" or self.source.lower().endswith((".csv", ".tsv"))


def decode(content: bytes, declared: str | None = None) -> str:
    """With one kind of line end, and each accent as part of its letter. No decoder is always right: see `garbled`."""
    text = UnicodeDammit(content, user_encodings=[declared or "utf-8", "utf-8", WINDOWS]).unicode_markup
    return io.IncrementalNewlineDecoder(None, translate=True).decode(unicodedata.normalize("NFC", text or ""), True)
