"""Scan whole columns of text as arrays of bytes, which is several times faster than a regex for each cell."""

import string

import numpy as np
import polars as pl
from numpy.typing import NDArray

Integers = NDArray[np.int64]

OWNERS = string.ascii_uppercase + string.digits
_UNOWNED = len(OWNERS)
_END_OF_ROW = _UNOWNED + 1
_OWNER_CODES = bytes(
    _END_OF_ROW if byte == ord("\n") else OWNERS.index(chr(byte)) if chr(byte) in OWNERS else _UNOWNED
    for byte in range(256)
)


def numbers_in(rows: pl.Series) -> tuple[pl.Series, pl.Series]:
    """All the numbers, of one or two digits, in reading order, and how many each row has."""
    text = np.frombuffer(b" " + joined(rows), np.uint8)
    digits = text - np.uint8(ord("0"))
    is_digit = digits < 10
    last_digits = np.flatnonzero(is_digit[:-1] > is_digit[1:])
    tens = digits.take(last_digits - 1)
    numbers = digits.take(last_digits) + 10 * tens * (tens < 10)
    row_ends = (rows.str.len_bytes().cast(pl.Int64) + 1).cum_sum().to_numpy()
    per_row = np.diff(np.searchsorted(last_digits, row_ends), prepend=0)
    return pl.Series(numbers).cast(pl.Int16), pl.Series(per_row).cast(pl.Int32)


def owners_in(rows: pl.Series, groups: Integers, group_count: int) -> Integers:
    """How often each of `OWNERS` stands in each group of rows: a row for each group, a column for each letter."""
    codes = np.frombuffer(joined(rows).translate(_OWNER_CODES, b" ."), np.uint8)
    lengths = np.diff(np.flatnonzero(codes == _END_OF_ROW), prepend=-1)
    width = _END_OF_ROW + 1
    cells = np.repeat(groups * width, lengths)
    cells += codes
    return np.bincount(cells, minlength=group_count * width).reshape(-1, width)[:, :_UNOWNED]


def joined(rows: pl.Series) -> bytes:
    return b"" if rows.is_empty() else bytes(rows.str.join("\n").cast(pl.Binary).item()) + b"\n"
