"""A figure as printed, and what OCR makes of it."""

import re
from functools import lru_cache

from dragonsteeth.readers.printed.table import Row

_LOOK_ALIKES = str.maketrans("OoIlSZB−–", "0011528--")
_DIGIT = r"[\dOoIlSZB]"
FIGURE = rf"[-−–+*]?(?=[OoIlSZB.,]{{0,4}}\d){_DIGIT}{{1,6}}(?:[.,]{_DIGIT}{{1,6}})?%?"
_FIGURE = re.compile(rf"{FIGURE}|[OIlSZ]")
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
    return _THOUSANDS.sub("", text.translate(_LOOK_ALIKES).strip("+*%")).replace(",", ".")


def _record(row: Row, what: str, printed: str, value: float | None) -> None:
    if value is None:
        row.repair(what, printed, None, "illegible")
    elif re.search(r"[A-Za-z*]", printed):
        row.repair(what, printed, value, "a misread character")
