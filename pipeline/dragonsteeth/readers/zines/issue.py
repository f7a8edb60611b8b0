"""Issues of zines, alone and in a batch."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.readers.zines.lines import Kind, classify


@dataclass(frozen=True)
class Issue:
    document: Document
    zine: str | None = None
    number: str | None = None
    issued_on: date | None = None
    has_masthead: bool = True  # if not, all this is from the name of its file

    @cached_property
    def kinds(self) -> list[Kind]:
        """What each of the document's lines is."""
        return classify(self.document.lines, self.zine)


class Issues(tuple[Issue, ...]):
    """Read together, so that one pass of a regex engine finds the few lines that need a closer look."""

    @cached_property
    def lines(self) -> pl.DataFrame:
        """Each `line` that is not empty, with its `place` from 0 and that of its `issue`."""
        line = pl.col("line")
        texts = pl.DataFrame({"line": [issue.document.text for issue in self]}, {"line": pl.String})
        split = texts.with_row_index("issue").with_columns(line.str.split("\n"))
        return split.with_columns(place=pl.int_ranges(line.list.len())).explode("line", "place").filter(line != "")
