"""A figure as printed, and what OCR makes of it."""

import re
from functools import lru_cache

from dragonsteeth.hobby.glyphs import AS_DIGITS, DIGIT_LETTERS, DIGIT_LIKE
from dragonsteeth.readers.printed.table import Row

FIGURE = rf"[-−–+*]?(?=[{DIGIT_LETTERS}.,]{{0,4}}\d){DIGIT_LIKE}{{1,6}}(?:[.,]{DIGIT_LIKE}{{1,6}})?%?"
_FIGURE = re.compile(rf"{FIGURE}|(?![oB])[{DIGIT_LETTERS}]")  # a lone o is a bullet, and B an initial
_THOUSANDS = re.compile(r"(?<=^[1-9]),(?=\d{3}$)")


@lru_cache(maxsize=1024)
def is_figure(text: str) -> bool:
    return _FIGURE.fullmatch(text) is not None


def is_decimal(text: str) -> bool:
    return is_figure(text) and not _digits(text).lstrip("-").isdigit()


def value_of(text: str) -> float | None:
    return float(_digits(text)) if is_figure(text) else None


def read_score(row: Row, printed: str) -> None:
    row.score = value_of(printed)
    _record(row, "score", printed, row.score)


def read_count(row: Row, column: str, printed: str) -> None:
    digits = _digits(printed)
    row.counts[column] = int(digits) if is_figure(printed) and digits.isdigit() else None
    _record(row, column, printed, row.counts[column])


def _digits(text: str) -> str:
    return _THOUSANDS.sub("", re.sub("[−–]", "-", text).translate(AS_DIGITS).strip("+*%")).replace(",", ".")


def _record(row: Row, what: str, printed: str, value: float | None) -> None:
    if value is None:
        row.repair(what, printed, None, "illegible")
    elif re.search(r"[A-Za-z*]", printed):
        row.repair(what, printed, value, "a misread character")
