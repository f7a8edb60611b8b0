"""Printed tables in many layouts. Every person, zine and event here is fictional."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dragonsteeth.archive.printed import printed_tables
from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.findings.columns import worded
from dragonsteeth.readers.dispatch import read_files
from dragonsteeth.readers.printed import read_printed_tables
from dragonsteeth.readers.zines.issue import Issue, Issues

NAMES = ["Ann Lee", "Bo van Dijk", "Cy O'Hara Jr.", "Di Marsh", "Ed Quill", "Flo Reyes"]
PODIUM = [(1, "Ann Lee", 41.5), (2, "Bo van Dijk", 30.25), (3, "Cy O'Hara Jr.", 12.0), (4, "Di Marsh", 3.5)]
COUNTRIES = """Country ratings
Power    Score  Wins  2D  3D
Russia   9.50   5     2   3   (5 draws)
France   8.25   4     1   2   (3 draws)
England  7.00   3     1   1   (2 draws)
Turkey   6.75   2     1   1   (2 draws)
Germany  5.50   1     1   1   (2 draws)
Austria  4.25   1     0   1   (1 draw)
Italy    3.00   0     0   0   (0 draws)
Total           16    3   3
"""


def read(text):
    return printed_tables(
        read_printed_tables(Issues([Issue(Document("a.txt", text), "Tin Drum", "7", date(1991, 5, 1))]))
    )


def rows(tables, kind, *columns):
    return tables[f"published_{kind}"].select(columns).rows()


def warnings(tables):
    return (
        tables["findings"]
        .with_columns(worded(tables["findings"]["cause"]))
        .filter(severity="warning")["line", "message"]
        .rows()
    )


def rating_list(ranks="1 2 3 4 5 6", scores="30.50 28.25 26.47 26.40 20.10 19.00"):
    places = zip(ranks.split(), scores.split(), NAMES, strict=False)
    return read("The Anvil Ratings\n" + "".join(f"{rank}\t{score}\t4\t{name} (1W)\n" for rank, score, name in places))


@pytest.mark.parametrize(
    "layout",
    [
        "{0}. {1} ({2})",
        "{0} {1} {2}",
        "{0})   {1} ........ {2}",
        "{0}\t{2}\t{1}",
        "| {0} | **{1}** | {2} |",
        "- {0}. {1} - {2} points",
        "  {0}th  {1}, {2}",
        "{0}. {1}: {2}\n",
        "{0} {1} (Norway) {2}",
        "{0}\t{1}\tNorway\t{2}",
        "{0}\n{1}\n{2}",
        "{1}    {2}",
    ],
)
def test_standings_are_read_in_any_order_and_spacing(layout):
    tables = read(
        "PuddleCon IV Results\n\n" + "\n".join(layout.format(*place) for place in PODIUM) + "\n\nThanks, all."
    )
    assert rows(tables, "standings", "rank", "player", "score") == PODIUM
    assert set(rows(tables, "standings", "tournament", "year", "zine", "issue")) == {
        ("PuddleCon IV", 1991, "Tin Drum", "7")
    }


def test_a_list_in_two_columns_is_read_down_each():
    tables = read(
        "PuddleCon Results\n1. Ann Lee 41.5    3. Cy O'Hara Jr. 12\n2. Bo van Dijk 30.25    4. Di Marsh 3.5\n"
    )
    assert rows(tables, "standings", "rank", "player", "score") == PODIUM


def test_tied_names_share_the_rank_and_score_printed_once():
    tables = read("PuddleCon\n1. Ann Lee (9)\nBo Dahl\n3. Di Marsh (4) Ed Quill Flo Reyes\n6. Gus Poe (1)\nHal Ng\n")
    assert rows(tables, "standings", "rank", "score") == [(1, 9), (1, 9), (3, 4), (3, 4), (3, 4), (6, 1), (6, 1)]


def test_the_header_says_which_figure_is_which():
    tables = read(
        "Anvil Ratings\nPos Name Games Wins Rating\n1 Ann Lee 12 3 1612\n2 Bo Dahl 9 1 1540\n3 Di Marsh 4 0 998\n"
    )
    assert rows(tables, "ratings", "list", "games", "wins", "score")[0] == ("Anvil Ratings", 12, 3, 1612)


@pytest.mark.parametrize("ranks", ["1 2 8 4 5 6", "1 2 * 4 5 6", "1 2 34 4 5 6", "1 2 £3 4 5 6", "1 2 2 4 5 6"])
def test_a_misread_rank_is_repaired_beside_what_was_printed(ranks):
    tables = rating_list(ranks=ranks)
    assert rows(tables, "ratings", "rank") == [(n,) for n in range(1, 7)]
    assert f'printed "{ranks.split()[2]}", read as 3' in rows(tables, "ratings", "repair")[2][0]


def test_a_lost_row_is_reported_and_the_others_keep_their_ranks():
    tables = rating_list(ranks="1 2 3 5 6 7")
    assert [rank for (rank,) in rows(tables, "ratings", "rank")] == [1, 2, 3, 5, 6, 7]
    assert warnings(tables) == [(5, "Anvil Ratings: rows are missing before place 5.")]


def test_ranks_that_do_not_skip_after_a_tie_stand():
    tables = rating_list(ranks="1 2 2 3 4 5", scores="30.50 28.25 28.25 26.40 20.10 19.00")
    assert [rank for (rank,) in rows(tables, "ratings", "rank")] == [1, 2, 2, 3, 4, 5]
    assert not warnings(tables)


@pytest.mark.parametrize(("printed", "score"), [("25.47", 26.47), ("2647", 26.47), ("12.00", None)])
def test_a_score_out_of_order_is_repaired_only_where_one_reading_fits(printed, score):
    tables = rating_list(scores=f"30.50 26.50 {printed} 26.40 26.10 26.00")
    assert rows(tables, "ratings", "score")[2] == (score,)
    assert [line for line, _ in warnings(tables)] == [4]


def test_two_scores_of_which_either_may_be_wrong_are_kept_and_doubted():
    tables = rating_list(scores="30.50 28.25 26.40 26.47 20.10 19.00")
    assert rows(tables, "ratings", "score")[2:4] == [(26.40,), (26.47,)]
    assert [line for line, _ in warnings(tables)] == [4, 5]


def test_loose_names_are_paired_only_where_there_are_as_many_as_figures():
    top = "Anvil Ratings\n1 30.50 4 Ann Lee (2W)\n2 29.00 4 Bo Dahl (1W)\n"
    bottom = "\n5 10.00 3 Gus Poe\n6 9.00 3 Hal Ng\n"
    paired = read(top + "20.00 3\n19.00 2\nDi Marsh (IW)\nEd Quill" + bottom)
    assert rows(paired, "ratings", "rank", "player", "score", "wins")[2:4] == [
        (3, "Di Marsh", 20, 1),
        (4, "Ed Quill", 19, 0),
    ]
    unpaired = read(top + "20.00 3\n19.00 2\nEd Quill" + bottom)
    assert rows(unpaired, "ratings", "rank", "player", "score")[2:4] == [(3, None, 20), (4, None, 19)]
    assert [line for line, _ in warnings(unpaired)] == [4, 5]


def test_rounds_that_miss_their_total_are_reported():
    tables = read(
        "PuddleCon\n1 Ann Lee 20 21 41\n2 Bo Dahl 10 20 38\n3 Di Marsh 5 7 12\n4 Ed Quill DNP 3 3\n5 Hal Ng 1 1 2\n"
    )
    assert warnings(tables) == [(3, "PuddleCon: the rounds of Bo Dahl do not add up to the printed total.")]


def test_a_country_table_that_adds_up_has_no_warning():
    tables = read(COUNTRIES)
    assert rows(tables, "country_ratings", "rank", "power", "score", "wins", "draws_3", "draws")[0] == (
        1,
        "Russia",
        9.5,
        5,
        3,
        5,
    )
    assert not warnings(tables)


def test_a_wrong_count_fails_its_row_and_its_column():
    assert [line for line, _ in warnings(read(COUNTRIES.replace("4     1   2", "4     1   8")))] == [4, 10]


def test_an_illegible_count_is_filled_in_from_the_total():
    tables = read(COUNTRIES.replace("4     1   2", "4     1   ?"))
    assert rows(tables, "country_ratings", "draws_3")[1] == (2,)
    assert not warnings(tables)


def test_a_country_table_may_have_ranks_and_no_decimals():
    places = ["Russia 40 9", "France 33 7", "England 31 6", "Turkey 25 5", "Germany 20 4", "Austria 11 2", "Italy 9 1"]
    tables = read(
        "Country Ratings\nRank Country Points Wins\n" + "\n".join(f"{n}. {row}" for n, row in enumerate(places, 1))
    )
    assert rows(tables, "country_ratings", "rank", "power", "score", "wins")[1] == (2, "France", 33, 7)


def test_best_players_are_listed_under_their_power():
    tables = read("Anvil Ratings\nGE RMANY\n1 20.50 3 Ann Lee (1W) 2 9,25 2 Bo Dahl\nITALY\n1 8.00 2 Di Marsh (1W)\n")
    assert rows(tables, "best_by_country", "power", "rank", "player", "score", "games", "wins") == [
        ("Germany", 1, "Ann Lee", 20.5, 3, 1),
        ("Germany", 2, "Bo Dahl", 9.25, 2, 0),
        ("Italy", 1, "Di Marsh", 8, 2, 1),
    ]


def test_a_poll_has_categories_scores_and_votes():
    tables = read(
        "The 1988 Tin Zine Poll\nRank\tZine\tEditor\tAverage\tVotes\n"
        "1\tCatch 22\tAnn Lee\t8.125\t31\n2\tMud\tBo Dahl\t7.500\t12\n3\tThe Last Stab\tDi Marsh\t6.250\t20\n\n"
        "GMs\n1. Ed Quill 9.1 (7 votes)\n2. Flo Reyes 8.4 (9 votes)\n3. Hal Ng 8.0 (5 votes)\n"
    )
    polls = rows(tables, "polls", "poll", "year", "category", "rank", "entry", "score", "votes")
    assert polls[0] == ("1988 Tin Zine Poll", 1988, "GMs", 1, "Ed Quill", 9.1, 7)
    assert polls[3] == ("1988 Tin Zine Poll", 1988, "zines", 1, "Catch 22", 8.125, 31)
    assert len(polls) == 6


def test_contact_details_stay_out(tmp_path):
    poll = b"Tin Zine Poll Results\n1. Mud ann@example.org\n2. Ink (12 Example Street, Leeds)\n3. Tar 201-555-0142\n"
    tables = printed_tables(read_files([RawFile("a.txt", poll)], tmp_path))
    assert len(tables["published_polls"]) == 3
    assert not any(detail in str([f.rows() for f in tables.values()]) for detail in ("@", "Example", "0142"))


@pytest.mark.parametrize(
    "text",
    [
        "Sopwith Tournament\n1. Ann Lee 30\n2. Bo Dahl 20\n3. Di Marsh 10\n",
        "Railway Rivals\nFinal Results\n1. Ann Lee 30\n2. Bo Dahl 20\n3. Di Marsh 10\nAustria map next.",
        "Current Standings\nAnn Lee 3 4 7\nBo Dahl 2 2 4\nDi Marsh 1 0 1\n",
        "Best Albums Poll\n1. Blue Mud\n2. Ink\n3. Tar\n",
        "Zine Poll\n1. Anyone may vote for up to ten zines.\n2. You may not vote for your own.\n3. Sign the ballot.\n",
        "Zine Poll Results\nPlease vote for one of these:\n1. Mud\n2. Ink\n3. Tar\n",
        "Zine Poll\n1. Mud\n2. Ink\n3. Tar\n",
        "My votes in the Zine Poll:\n1. Mud 9\n2. Ink 7.5\n3. Tar 4\n",
        "PuddleCon\nThose coming so far:\n1. Ann Lee\n2. Bo Dahl\n3. Di Marsh\n",
        "Ratings\nAustria 4 5 6\nEngland 4 4 3\nFrance 5 6 7\nGermany 5 5 4\nItaly 4 4 4\nRussia 6 6 6\nTurkey 4 4 4\n",
        "PuddleCon\nAustria (Ann Lee): 4 5 (15.09)\nEngland (Bo Dahl): 4 3 (7.55)\nFrance (Di Marsh): 3 1 (1.50)\n",
        "PuddleCon\nSpring 1901\n1. Ann Lee 3\n2. Bo Dahl 3\n3. Di Marsh 3\n",
        "Intimate Diplomacy Tournament\nEngland\t5\t8\nGermany\t2\t7\nItaly\t3\t1\nRussia\t3\t4\nTurkey\t2\t0\n",
        "Ratings\nA Bud-Ser 1\nF Tri-Alb 2\nA Vie-Gal 3\n",
        "",
    ],
)
def test_other_lists_are_not_tables(text):
    assert read(text) == {}


PIECES = [
    "1",
    "2.",
    "3",
    "0",
    "=",
    "*",
    "\t",
    " ",
    "  ",
    "\n",
    "\n",
    "\n1 ",
    "Ann Lee",
    "Mud",
    "9.50",
    "(2W)",
    "(4)",
    "Z",
]


@given(
    st.sampled_from(["Anvil Ratings", "Zine Poll", "PuddleCon Results", COUNTRIES]),
    st.lists(
        st.sampled_from(
            [*PIECES, "Italy", "Best ", "Rank Name Score", "\nRank\tScore\tName\n", "(-)", "IN", "\n2 Bo Dahl 5"]
        ),
        max_size=60,
    ),
)
def test_any_jumble_gives_sound_rows_or_none(heading, pieces):
    text = f"{heading}\n{''.join(pieces)}"
    for name, table in read(text).items():
        assert table["line"].is_between(1, text.count("\n") + 1).all()
        assert name == "findings" or (table["rank"] >= 1).all()


def test_people_named_on_one_line_share_its_place():
    tables = read("PuddleCon\n1. Ann Lee, Bo Dahl and Ed Quill 30\n4. Marsh, Di 20\n5. Hal Ng, Jr. 9\n")
    assert rows(tables, "standings", "rank", "player", "score")[2:] == [
        (1, "Ed Quill", 30),
        (4, "Marsh, Di", 20),
        (5, "Hal Ng, Jr.", 9),
    ]


def test_a_number_in_a_title_is_not_a_figure():
    tables = read("Zine Poll\n1. Mud 7.8\n2. 20 Years Hence 7.6\n3. Area 51 7.0\n4. Ink 6.5\n5. Tar 6.1\n")
    assert rows(tables, "polls", "entry", "score")[1:3] == [("20 Years Hence", 7.6), ("Area 51", 7.0)]


def test_unknown_headings_keep_the_other_columns_in_place():
    header = "Tin Zine Poll\nRank  Zine  Score  Mod Mean  Pref Matrix  Votes\n"
    tables = read(header + "1.  Mud  8.9  8.5  9.7  77\n2.  Ink  8.7  8.4  9.3  91\n3.  Tar  8.1  8.0  8.3  40\n")
    assert rows(tables, "polls", "score", "votes") == [(8.9, 77), (8.7, 91), (8.1, 40)]


def test_a_list_that_is_not_sorted_by_score_keeps_its_scores():
    scores = [20.5, 28.25, 26.4, 29.0, 20.1, 21.0]
    tables = rating_list(scores=" ".join(map(str, scores)))
    assert tables["published_ratings"]["score"].to_list() == scores
