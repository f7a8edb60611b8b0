"""How much of a date is known. A bare month or year is kept as its last day, and shown as it was written."""

from datetime import date

lazy import polars as pl

_CHARACTERS = {"year": 4, "month": 7}


class WholeMonth(date):
    """The last day of a month that was named without a day."""


class WholeYear(date):
    """The last day of a year that was named alone."""


def precision_of(day: object) -> str | None:
    """`year`, `month` or `day`. A date loses it on entering a frame, which needs a column for it."""
    if not isinstance(day, date):
        return None
    return {WholeYear: "year", WholeMonth: "month"}.get(type(day), "day")


def as_known(day: pl.Expr, precision: pl.Expr) -> pl.Expr:
    """`1980`, `1993-01` or `1995-03-02`. A date without a precision is known to the day."""
    return day.cast(str).str.head(precision.replace_strict(_CHARACTERS, default=10))
