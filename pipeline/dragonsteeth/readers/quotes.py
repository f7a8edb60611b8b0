"""A finding may quote its source, and the public reads findings. So a quote shows no more than an excerpt would."""

import re
from collections.abc import Sequence, Set
from typing import Any

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.findings.columns import CAUSE
from dragonsteeth.hobby.lexicon import CONNECTIVES, HOBBY_WORDS
from dragonsteeth.hobby.name_shape import GRAMMAR
from dragonsteeth.readers.claims import Claims
from dragonsteeth.readers.excerpt_columns import ELIDED
from dragonsteeth.readers.excerpts import SEASON_OR_PLACE, named_words

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_COUNT_OR_YEAR = re.compile(r"[0-2]?[0-9]|3[0-4]|1[0-9]{3}|20[0-9]{2}")
_FIGURE = re.compile(r"[-+]?[0-9]{1,4}(?:\.[0-9]+)?")  # alone in a field, it is a score or a rank
_ELISIONS = re.compile(rf"{ELIDED}(?:[\W_]*{ELIDED})+")
_LINES_AROUND = 3
_MEANT_TO_BE_READ = ("column", "heading", "headings", "reason")  # the fields that quote a sheet's own labels


def with_quotes_elided(issues: Sequence[Document], sheets: Sequence[Document], claims: Claims) -> Claims:
    """No reader has to say which fields are quotes: a word is one if it stands near the line that is cited."""
    doubts = {table: rows for table, rows in claims.items() if "cause" in rows}
    cited = {source for rows in doubts.values() for source in rows["source"].unique()}
    by_source = {document.source: document for document in (*issues, *sheets) if document.source in cited}
    if not by_source:
        return claims
    named, typed = named_words(claims, pl.Series(list(by_source))), {sheet.source for sheet in sheets}

    def elided(finding: dict[str, Any]) -> dict[str, Any]:
        source, line, fields = finding["source"], finding["line"], finding["cause"]["fields"]
        for name, text in fields.items() if source in by_source else ():
            if not text or _FIGURE.fullmatch(text):
                continue
            if source not in typed:
                fields[name] = _without(text, _near(by_source[source], line), by_source[source], named)
            elif line and name not in _MEANT_TO_BE_READ:
                fields[name] = _without_phrases(text, by_source[source], line, named)
        return dict(finding["cause"])

    return claims | {
        table: rows.with_columns(cause=pl.Series(list(map(elided, rows.iter_rows(named=True))), dtype=CAUSE))
        for table, rows in doubts.items()
    }


def _without_phrases(text: str, sheet: Document, line: int, named: Set[tuple[str, str]]) -> str:
    """A mistyped word in a cell is worth quoting. Several unknown words may be an address in the wrong column."""
    for cell in re.split(r"[,;\t]", "".join(sheet.lines[line - 1 : line])):
        cell = cell.strip(' "')
        unknown = [word for word in _WORD.findall(cell) if (sheet.source, word) not in named and not _is_usual(word)]
        if " " in cell and len(unknown) > 1:
            text = text.replace(cell, ELIDED)
    return text


def _near(document: Document, line: int | None) -> set[str]:
    lines = document.lines[max(line - 1 - _LINES_AROUND, 0) : line + _LINES_AROUND] if line else []
    return set(_WORD.findall(" ".join(lines)))


def _without(text: str, near: Set[str], document: Document, named: Set[tuple[str, str]]) -> str:
    def shown(word: re.Match[str]) -> str:
        is_quoted = word[0] in near or is_all_quoted
        return ELIDED if is_quoted and (document.source, word[0]) not in named and not _is_usual(word[0]) else word[0]

    is_all_quoted = " " in text and text in document.text
    return _ELISIONS.sub(ELIDED, _WORD.sub(shown, text))


def _is_usual(word: str) -> bool:
    is_a_word = any(word.lower() in words for words in (HOBBY_WORDS, CONNECTIVES, GRAMMAR))
    return is_a_word or bool(_COUNT_OR_YEAR.fullmatch(word) or re.match(SEASON_OR_PLACE, word))
