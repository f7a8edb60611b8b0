"""One issue of a zine."""

from dataclasses import dataclass
from datetime import date

from dragonsteeth.documents.document import Document


@dataclass(frozen=True)
class Issue:
    document: Document
    zine: str | None = None
    number: str | None = None
    issued_on: date | None = None
