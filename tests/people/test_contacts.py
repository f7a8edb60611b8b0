"""Every name, address and number here is fictional."""

import polars as pl
import pytest

from dragonsteeth.hobby.contacts import text_without_contacts
from dragonsteeth.hobby.names import keys_of, surname_key

CONTACTS = [
    *("ann.lee+dip@mail.example.co.uk", "annlee@BITNODE", "annlee of example.com", "ann_lee at example dot com"),
    *("ann(at)example(dot)org", "ann [at] example.net", "ANN AT EXAMPLE.COM", "ann @ example.org", "ann@163.com"),
    *("(401) 555-0199", "401-555-0199", "1-800-555-0199", "401.555.0199", "555-0199", "401 555 0199", "4015550199"),
    *("01632 960123", "020 7946 0958", "(0113) 496 0000", "+44 20 7946 0958", "+44 (0)1632 960123"),
    *("+33 1 99 00 12 34", "+1 401 555 0199", "+46 8 465 004 12", "Tel: 96 01 23"),
    *("7 Elm Street", "664 N. Oak Ave., Apt. 3, Anytown, RI 02908-4327", "P.O. Box 12, Anytown, TX 77598"),
    *("Flat 2, 14 Mill Lane, Oxbridge, Kent, CT9 4ZZ", "14 Mill Lane", "3 Birch Dr., Anytown", "Anytown, Ohio 44101"),
    *("9 King St., Toronto, ON M6S-2M5", "Oxbridge SW1A 1ZZ", "12 rue de la Paix, 75002 Paris", "Lindenstraße 4"),
    *("14 mill road", "1200 W 45th St, Anytown"),
]
HARMLESS = [
    *("AUSTRIA 4 5 6 7 10 12 14 18", "03 04 05 06 07 08 09 10", "1901 1902 1903 1904", "4 @5 6* +7 8 10 12 14", "4@5"),
    *("1978IM 1998Mrb32 1995 W 2001F", "1992-06-14", "14/06/1992", "Mon May 31 06:02:49 1999", "1901-1910"),
    *("-8 -6 -4 -2 +3 +13 +52", "26.52 34.32 148.41", "12 Paul Lane 34.52 (3W)", "lines 998-1003", "2 Ian St John 14"),
    *("A Bud-Ser, F StP(sc)-Bot, A Mar S F Spa", "Fall 1901 Russia St. Petersburg", "a fleet at Spa.sc"),
    *("Ann Lee (Dr S'03), Bo Street (Out '06)", "1903 Ann Lee Dr S'03", "Lee Mason, Jr.", "line 3 of games.csv"),
    *("99sum.zip/alpha.USEF.990408.sum", "Joan of Arc", "from S1908M: Ann Lee", "Box Hill", "Ann Lee, MD"),
]


@pytest.mark.parametrize("contact", CONTACTS)
def test_a_contact_detail_is_removed_and_the_lines_around_it_stay(contact):
    assert text_without_contacts(f"4 5\nAnn Lee; {contact}\nBo Ray") == "4 5\nAnn Lee; [removed]\nBo Ray"


@pytest.mark.parametrize("text", HARMLESS)
def test_the_facts_of_a_game_are_untouched(text):
    assert text_without_contacts(text) == text


def test_a_key_folds_case_accents_punctuation_and_spacing():
    spellings = ["Søren O'Néill, Jr.", "SOREN  ONEILL JR", "Soren O Neill Junior", "O’Neill, Soren Jr."]
    assert set(keys_of(spellings)) == {"sorenoneilljr"}


def test_nobody_has_no_key():
    assert set(keys_of(["", " ", "?", "Somebody", "ANONYMOUS", "(unknown)", "[removed]", "Withheld 3"])) == {None}


def test_a_surname_has_no_suffix():
    names = pl.DataFrame({"name": ["Lee Mason IV", "MASON", "Mason, Lee", "Somebody"]})
    assert names.select(surname_key(pl.col("name")))["name"].to_list() == ["mason", "mason", "mason", None]
