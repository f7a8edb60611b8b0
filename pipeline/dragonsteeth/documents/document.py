"""A source as numbered lines."""

import io
import logging
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import ftfy
from bs4.dammit import UnicodeDammit

from dragonsteeth.errors import UnreadableError

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it takes an empty file for a damaged one

Form = Literal["text", "html", "pdf", "scan", "sheet"]


class RawFile(NamedTuple):
    source: str  # the path under raw; `99sum.zip/x.sum` inside a zip
    content: bytes


@dataclass(frozen=True)
class Document:
    """Line n is the n-th line of `text`, which ends lines with \\n alone and parts table cells with tabs."""

    source: str
    text: str
    form: Form = "text"

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def is_spreadsheet(self) -> bool:
        return self.form == "sheet" or self.source.lower().endswith((".csv", ".tsv"))


def decode(content: bytes) -> str:
    try:
        text, _ = ftfy.guess_bytes(content)
    except UnicodeError:
        raise UnreadableError("It is marked as UTF-16, but is damaged or cut short. Save it again.") from None
    return _in_one_form(text.removeprefix("\ufeff"))


def decode_online(content: bytes) -> str:
    """Many times as quick as `decode`, for mail and web pages. It knows all but the old Mac encoding."""
    text = UnicodeDammit(content, user_encodings=("utf-8", "sloppy-windows-1252")).unicode_markup
    return _in_one_form(text or "")


def _in_one_form(text: str) -> str:
    """One kind of line end, and each accent as part of its letter."""
    text = unicodedata.normalize("NFC", text)
    return io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
