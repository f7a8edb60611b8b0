"""Only what has the shape of a name becomes a person. All names and details are fictional."""

import polars as pl
import pytest

from dragonsteeth.hobby.name_shape import misshapen, name_in
from tests.ledgers import Built, game

NAMES = [
    *("Ann Arden", "ann arden", "ARDEN Ann", "Arden, Ann", "Garcia Lopez, Maria", "van der Berg, Jan", "Arden"),
    *("Edward (Ned) Fenn", 'Ed "Big Ned" Fenn', "J.R. O'Dea-Smith", "Don St.Germain", "Lee Mason, Jr.", "Bo Lane"),
    *(
        "Zoë de la Croix",
        "李小龍",
        "अमित शर्मा",
        "rommel1",
        "Ann Arden 2",
        "Ann Arden (Leeds)",
        "Ann Arden and Ed Elwes",
    ),
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_kept_whole(name):
    assert misshapen(pl.Series([name])) == {}


@pytest.mark.parametrize(
    "more",
    [
        *(" 06 12 34 56 78", ", Rose Cottage, Mill Lane", "; see below", "? see below", " – ann “of” example.com"),
        *(" ann ett qwost punkt se", " (ann.arden.example)", " <ann@example.org>", " 12 Qwarry", ", Ottawa"),
    ],
)
def test_what_follows_a_name_is_cut(more):
    assert misshapen(pl.Series([f"Ann Arden{more}"])) == {f"Ann Arden{more}": "Ann Arden"}


@pytest.mark.parametrize("text", ["see below", "bul rum", "STP", "Italy", "12 Qwarry", "Elm Road", "Mill Lane, Upton"])
def test_some_texts_name_nobody(text):
    assert misshapen(pl.Series([text])) == {text: None}


def test_lower_case_in_a_zine_is_prose():
    assert name_in("warning", in_any_case=False) is None


def test_a_ledger_is_told_what_was_cut_without_it_being_repeated(tmp_path):
    players = {"France": ["Fay Fenn 06 12 34 56 78"], "Italy": ["06 12 34 56 79"]}
    built = Built(tmp_path, {"a.csv": game("1990A", players=players)})
    assert built.tuples("SELECT line, code FROM findings ORDER BY line") == [(4, "more-than-a-name"), (6, "no-name")]
    assert "56" not in built.messages("1990A")
    assert not built.game("1990A")["rated"]


def test_a_finding_quotes_a_slip_but_not_an_address_in_the_wrong_column(tmp_path):
    players = {
        "France": [{"player": "Fay Fenn", "exit": "Upper Qwarry"}],
        "Italy": [{"player": "Ida Inch", "exit": "drped"}],
    }
    said = Built(tmp_path, {"a.csv": game("1990A", players=players)}).messages("1990A")
    assert "drped" in said and "Qwarry" not in said
