"""A source as numbered lines."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import ftfy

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


def decode(content: bytes) -> str:
    text, _ = ftfy.guess_bytes(content)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
