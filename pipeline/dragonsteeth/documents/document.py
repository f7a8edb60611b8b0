"""A source as numbered lines."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import ftfy

from dragonsteeth.errors import UnreadableError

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
    try:
        text, _ = ftfy.guess_bytes(content)
    except UnicodeError:
        raise UnreadableError("It is marked as UTF-16, but is damaged or cut short. Save it again.") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
