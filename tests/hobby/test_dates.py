from datetime import date, datetime

import pytest

from dragonsteeth.hobby.dates import day_comes_first, parse_date, parse_moment


@pytest.mark.parametrize(
    "text",
    [
        *("1992-06-14", "1992/6/14", "19920614", "1992-06-14T23:30:00-05:00", "1992-06-14 00:00:00", "33769"),
        *("14/06/1992", "6/14/92", "14.6.1992", "14. 6. 1992", "6/14/1992 9:05:01 PM"),
        *("14 June 1992", "June 14th, 1992", "14-Jun-92", "Sunday, June 14, 1992", "14th of June '92"),
    ],
)
def test_spellings_of_one_day(text):
    assert parse_date(text) == date(1992, 6, 14)


@pytest.mark.parametrize(
    ("text", "last_day"),
    [
        ("1980", date(1980, 12, 31)),
        ("1980.0", date(1980, 12, 31)),
        ("2012-02", date(2012, 2, 29)),
        ("4/2011", date(2011, 4, 30)),
        ("Sept. 1967", date(1967, 9, 30)),
        ("Jun-67", date(1967, 6, 30)),
        ("Jun '02", date(2002, 6, 30)),
    ],
)
def test_a_bare_month_or_year_is_its_last_day(text, last_day):
    assert parse_date(text) == last_day


def test_day_and_month_are_never_guessed():
    with pytest.raises(ValueError, match="day or the month"):
        parse_date("01/02/1992")
    assert parse_date("02/02/1992") == date(1992, 2, 2)
    assert parse_date("01/02/1992", day_first=True) == date(1992, 2, 1)
    assert parse_date("01/02/1992", day_first=False) == date(1992, 1, 2)


def test_a_column_settles_the_order_only_if_it_agrees_with_itself():
    assert day_comes_first(["01/02/1992", "14/06/1992", "1993"]) is True
    assert day_comes_first(["01/02/1992", "6/14/92"]) is False
    assert day_comes_first(["14/06/1992", "6/14/92"]) is None
    assert day_comes_first(["01/02/1992"]) is None


@pytest.mark.parametrize(
    "text", ["", "soon", "June 14", "02-Jun", "Jun 02", "1992-13-01", "31/02/1992", "92", "9" * 500, "1992-00"]
)
def test_what_is_no_date_is_refused(text):
    with pytest.raises(ValueError, match="not a date"):
        parse_date(text)


def test_the_time_of_a_web_form():
    assert parse_moment("2025/03/14 1:05:09 PM GMT+1") == datetime(2025, 3, 14, 13, 5, 9)
    assert parse_moment("3/14/2025 12:30 am") == datetime(2025, 3, 14, 0, 30)


def test_a_weekday_is_no_day_of_the_month():
    assert parse_date("Saturday March 1985") == date(1985, 3, 31)


def test_a_month_as_excel_shows_it():
    assert [parse_date(month) for month in ("Nov-03", "Jun-92")] == [date(2003, 11, 30), date(1992, 6, 30)]
