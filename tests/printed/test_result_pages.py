"""Standings on web pages, read by their table structure. The people and events are fictional."""

import pytest

from benchmarks.standings_accuracy import compare
from dragonsteeth.archive.printed import printed_tables
from dragonsteeth.documents.document import RawFile
from dragonsteeth.readers.dispatch import read_files

HEADER = "Rank|Score|Name|Awards|Nationality|Residence"
TOP = [(1, "Ada Ashby", 61), (2, "Ben Birch", 54), (2, "Cleo Crane", 48), (4, "Dov Dunn", 40)]
ROWS = [f"{rank}|{score}|{name}|Welsh|Wales, United Kingdom" for rank, name, score in TOP]


def page(*lines):
    rows = (f"<table><tr><td>{line.replace('|', '<td>')}</table>" if "|" in line else f"<p>{line}" for line in lines)
    return f"<html><body>{''.join(rows)}".encode()


def report(*rows, date="5/3/03"):
    return page("|Tournament Results|Fenland Cup|Comments:", "|Location:|Ely|This is DipCon 9", f"|Date:|{date}", *rows)


@pytest.fixture
def claim(tmp_path):
    return lambda **pages: read_files([RawFile(f"{name}.html", html) for name, html in pages.items()], tmp_path)


def standings(claims, *columns):
    return printed_tables(claims)["published_standings"].select(columns or ("rank", "player", "score")).rows()


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (HEADER, "{0}|{3}|{1} {2}|Welsh|Wales, United Kingdom"),
        ("Rank|First Name|Last Name|Round 1|Score|Circuit Points", "{0}|{1}|{2}|D1a|{3}|190"),
        ("Place|Surname|Forename|Total", "{0}.|{2}|{1}|{3} pts"),
        ("Rank|Name|Round 1|Round 2|Official Score", "{0}|{1}_{2}|UK|D12r|7|{3}"),
        ("Rank|Residence|Name|Score", "{0}|Upper Hatch|{1} {2}|{3}"),
        ("#|Name|Club|R1|R2|Pts", "{0}|{1} {2}|Ely|3|4|{3}"),
        ("Player|Country|Points|Pos", "{1} {2}|Norway|{3}|={0}"),
    ],
)
def test_the_header_places_each_cell_and_a_tie_stands(claim, header, row):
    claims = claim(fen=report(header, *(row.format(rank, *name.split(), score) for rank, name, score in TOP)))
    assert standings(claims) == TOP
    assert set(standings(claims, "tournament", "year", "repair")) == {("Fenland Cup", 2003, None)}


def test_a_wrapped_cell_goes_to_its_own_column_and_no_residence_is_kept(claim):
    first = ["1|61|Ada Ashby|Champion, Best|Welsh|Wales", "|Turkey"]
    rest = ["2|54|Ben|Welsh|Wales", "|Birch-Bark", "3|Cleo Crane|Welsh|Powys,", "|Wales", "4|40|? Dunn|Welsh|Wales"]
    claims = claim(fen=report(HEADER, *first, *rest))
    assert standings(claims) == [TOP[0], (2, "Ben Birch-Bark", 54), (3, "Cleo Crane", None), (4, "? Dunn", 40)]
    assert printed_tables(claims)["published_best_by_country"]["power", "player"].rows() == [("Turkey", "Ada Ashby")]
    assert not any(place in str([frame.rows() for frame in claims.values()]) for place in ("Wales", "Powys"))


def test_a_name_loses_its_country_and_an_awards_last_word(claim):
    rows = ["1|61|Ada Ashby (Nor)|Welsh|Wales", "2|54|Ben, Jr. Birch|Most|Welsh|Wales", "|Devious"]
    assert standings(claim(fen=report(HEADER, *rows)), "player") == [("Ada Ashby",), ("Ben Birch, Jr.",)]


def test_the_pages_set_aside_are_read_right(shared):
    labelled, right, false = compare(shared / "corpus")
    assert right >= 0.97 * labelled
    assert false < 0.01 * labelled


def test_a_blank_rank_is_a_tie_and_a_mark_is_no_rank(claim):
    rows = ["1.|Ada Ashby|61", "2.|Ben Birch|54", "|Cleo Crane|54", "IN|Dov Dunn|70"]
    assert standings(claim(fen=report("Rank|Name|Score", *rows)), "rank") == [(1,), (2,), (2,), (None,)]


def test_a_later_page_joins_the_first_and_events_stay_apart(claim):
    other = [row.replace("Ada", "Ida") for row in ROWS]
    claims = claim(
        fenPage2=page(HEADER, "5|30|Eva Elm|Welsh|Wales", "|Monday, May 7, 2007|Page 2 of 2"),
        fen=report(HEADER, *ROWS),
        fenB=report(HEADER, *other, date="9/9/03"),
        fenC=report(HEADER, *(row.replace("Ada", "Una") for row in ROWS), date="5/1/04"),
    )
    events = standings(claims, "tournament", "year")
    assert events == [("Fenland Cup", 2003)] * 5 + [("Fenland Cup", 2004)] * 4 + [("Fenland Cup (2)", 2003)] * 4


def test_a_date_cut_short_leaves_the_year_to_the_file(claim):
    assert set(standings(claim(fen2001=report(HEADER, *ROWS, date="10/20/0")), "year")) == {(2001,)}


def test_each_list_of_a_round_up_has_its_own_event(claim):
    first, second = (["1|Ada Ashby", f"2|{name}", "3|Cleo Crane"] for name in ("Ben Birch", "Dov Dunn"))
    claims = claim(news=page("PuddleCon Results", *first, "Fenland Open", "(complete results)", *second))
    assert standings(claims, "tournament") == [("Fenland Open",)] * 3 + [("PuddleCon",)] * 3


def test_a_conventions_other_games_are_passed_over(claim):
    table = ["Rank|Name|Score", *("{}|{}|{}".format(*place) for place in TOP)]
    others = ["Other Events", "Kingmaker", "Eva Elm", "Best Austria: Ada Ashby", "Individual Results"]
    assert standings(claim(fen=page("PuddleCon Results", *others, *table, "Kingmaker", *table))) == TOP


def test_a_top_twenty_in_two_columns_has_no_scores(claim):
    rows = ["1|Ada Ashby|4|Dov Dunn", "2|Ben Birch|5|Eva Elm", "3|Cleo Crane|6|Finn Frost"]
    assert standings(claim(fen=page("PuddleCon Results", *rows)), "rank", "score") == [(n, None) for n in range(1, 7)]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["Spelling Bee", "Rank|Name|Score", "1|Ada Ashby|9", "2|Ben Birch|8"], "of a Diplomacy tournament"),
        (["PuddleCon Results", "1. Ada Ashby 1998", "2. Ben Birch 1997", "3. Cleo Crane 1996"], "years"),
        (["PuddleCon Results", "2. Ada Ashby 9", "3. Ben Birch 8", "4. Cleo Crane 7"], "first place"),
        (["Zine Poll", "The nominees", "1. Mud", "2. Ink", "3. Tar"], "nominees"),
    ],
)
def test_a_doubtful_table_is_only_a_lead(claim, lines, reason):
    claims = claim(fen=page(*lines))
    assert "printed_rows" not in claims
    assert reason in claims["leads"]["reason"].item()


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Rank|Name|Round 1|Best Two|Circuit Points", "{0}|{1}|7|{2}|190"),
        ("Final Rank|Participant|Country|Supply Centers", "{0} (tie)|{1}|Italy|{2} sc's"),
        ("Rank*|Name|Score**", "{0}*|{1}*|{2} (2 games)"),
    ],
)
def test_an_unknown_heading_or_a_footnote_loses_nothing(claim, header, row):
    assert standings(claim(fen=report(header, *(row.format(*place) for place in TOP)))) == TOP


def test_two_tables_abreast_are_one(claim):
    rows = ["{}|{}|{}|{}|{}|{}".format(*left, *right) for left, right in zip(TOP[:2], TOP[2:], strict=True)]
    assert standings(claim(fen=report("Rank|Name|Score|Rank|Name|Score", *rows))) == TOP


def test_the_director_takes_no_place(claim):
    rows = ["1 Ada Ashby 61", "TD Gil Marsh 58", "2 Ben Birch 54", "3 Cleo Crane 48"]
    assert (None, "Gil Marsh", 58) in standings(claim(fen=page("PuddleCon Results", *rows)))


def test_a_sheet_is_called_after_the_event_above_its_header(tmp_path):
    sheet = "Hazel Open 2025\nFinal standings\nRank,Name,Score\n1,Ada\xa0Ashby,61\n2,Ben Birch,54\n"
    claims = read_files([RawFile("standings.csv", sheet.encode())], tmp_path)
    assert standings(claims, "tournament", "year", "player")[0] == ("Hazel Open 2025", 2025, "Ada Ashby")


def test_a_name_ends_at_its_nationality_and_the_editors_comment(claim):
    rows = [f"{rank} {name}, SWE: Well done, and very crafty too!" for rank, name, _ in TOP]
    assert standings(claim(fen=page("PuddleCon Results", *rows)), "player") == [(name,) for _, name, _ in TOP]


def test_an_excerpt_does_not_show_where_a_player_lives(claim):
    rows = [f"{rank}|{name}|{score}|English|London, England" for rank, name, score in TOP]
    shown = " ".join(claim(fen=report("Rank|Name|Score|Nationality|Residence", *rows))["excerpts"]["text"])
    assert "Ada Ashby" in shown and "Engl" not in shown and "London" not in shown
