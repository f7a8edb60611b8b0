"""Dates as people write them."""

import calendar
import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from dateutil import parser

from dragonsteeth.hobby.precision import WholeMonth, WholeYear

_LONGEST = 60
_YEARS = range(1900, 2100)
_FIRST_SHORT_YEAR = 1959  # the game came out then, so `59` is 1959 and `58` is 2058
_SPREADSHEET_EPOCH = date(1899, 12, 30)

_TIME = re.compile(
    r"(?:,? +(?:at )?|T)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?[a-z]{0,4}(?:[+-][\d:]+)?", re.I
)
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?[.\d]*\s?(?:([ap])\.?m\b)?", re.I)
_YEAR_LAST = re.compile(r"([0-2]?\d|3[01])[-/. ]+(\d\d?)[-/., ]+'?(\d{4}|\d\d)\.?")
_YEAR_FIRST = re.compile(r"(\d{4})(?:\.0|[-/. ]+(\d\d?)(?:[-/. ]+(\d\d?))?)?\.?|(\d{4})(\d\d)(\d\d)?")
_MONTH_THEN_YEAR = re.compile(r"(\d\d?)[-/. ]+(\d{4}|[3-9]\d)")
_EXCEL_MONTH = re.compile(r"^([^\W\d]{3,9})-(\d\d)$")  # Nov-03 is a month; it would show a day as 03-Nov
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")


class _HobbyYears(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return _full_year(year)


_PARSER = parser.parser(_HobbyYears())


def parse_date(text: str, day_first: bool | None = None) -> date:
    """A bare month or year means its last day. Raises ValueError, naming the cause, if unreadable or ambiguous."""
    spelled = _without_time(text)
    if (match := _YEAR_LAST.fullmatch(spelled)) and day_first is None and _is_ambiguous(int(match[1]), int(match[2])):
        raise ValueError(f"'{text}' is ambiguous: either the day or the month may come first; write it as YYYY-MM-DD")
    try:
        year, month, day = _in_digits(spelled, bool(day_first)) or _in_words(spelled)
        if year not in _YEARS:
            raise ValueError(year)
        if month is None:
            return WholeYear(year, 12, 31)
        return WholeMonth(year, month, calendar.monthrange(year, month)[1]) if day is None else date(year, month, day)
    except ValueError, OverflowError:
        raise ValueError(f"'{text}' is not a date with a year; write it as YYYY-MM-DD, YYYY-MM or YYYY") from None


def parse_moment(text: str, day_first: bool | None = None) -> datetime:
    """A date with its time of day, as web forms stamp them; the start of the day where there is none."""
    day = datetime.combine(parse_date(text, day_first), time())
    if not (clock := _CLOCK.search(text)):
        return day
    hours = int(clock[1]) % 12 + 12 * (clock[4].lower() == "p") if clock[4] else int(clock[1])
    return day + timedelta(hours=hours, minutes=int(clock[2]), seconds=int(clock[3] or 0))


def day_comes_first(column: Iterable[str]) -> bool | None:
    """What the dates that can be read only one way say of their column; None if nothing, or both things."""
    matches = [match for text in column if (match := _YEAR_LAST.fullmatch(_without_time(text)))]
    orders = {int(match[1]) > 12 for match in matches if (int(match[1]) > 12) != (int(match[2]) > 12)}
    return orders.pop() if len(orders) == 1 else None


def _without_time(text: str) -> str:
    return _TIME.sub("", " ".join(text.split())[:_LONGEST]).replace("–", "-").replace("’", "'")


def _is_ambiguous(first: int, second: int) -> bool:
    return first != second and 1 <= first <= 12 and 1 <= second <= 12


def _full_year(year: int) -> int:
    return year if year >= 100 else _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100


def _in_digits(text: str, day_first: bool) -> tuple[int, int | None, int | None] | None:
    if match := _SERIAL.fullmatch(text):
        return (_SPREADSHEET_EPOCH + timedelta(int(match[1]))).timetuple()[:3]
    if match := _YEAR_FIRST.fullmatch(text):
        year, *rest = (int(part) for part in match.groups() if part)
        return year, rest[0] if rest else None, rest[1] if rest[1:] else None
    if match := _MONTH_THEN_YEAR.fullmatch(text):
        return _full_year(int(match[2])), int(match[1]), None
    if match := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, match.groups())
        month, day = (second, first) if first > 12 or (day_first and second <= 12) else (first, second)
        return _full_year(year), month, day
    return None


def _in_words(text: str) -> tuple[int, int | None, int | None]:
    """Parsed over two different defaults, a date agrees with itself only in the parts that were written."""
    text = re.sub(r"'(\d\d)\b", lambda short: f" {_full_year(int(short[1]))}", _EXCEL_MONTH.sub(r"\1'\2", text))
    one = _PARSER.parse(text, datetime(1904, 1, 1), ignoretz=True)
    is_whole = one.year != 1904 and one.month != 1 and one.day > 7  # a weekday alone moves the day
    other = one if is_whole else _PARSER.parse(text, datetime(1908, 3, 3), ignoretz=True)
    if one.year != other.year or one.month != other.month:
        raise ValueError(text)
    return one.year, one.month, one.day if one.day == other.day else None
