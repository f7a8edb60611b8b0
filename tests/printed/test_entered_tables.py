"""Printed tables entered as spreadsheets, and stored once. The people and events in the fixtures are fictional."""

import io

import pytest
import xlsxwriter

from benchmarks.printed_accuracy import compare, entered_claims, zine_claims
from dragonsteeth.archive.printed import printed_tables
from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.documents.sheet import read_workbook
from dragonsteeth.findings.columns import worded
from dragonsteeth.readers.claims import concat_claims
from dragonsteeth.readers.printed import read_entered_table, read_printed_tables
from dragonsteeth.readers.zines.issue import Issue, Issues
from dragonsteeth.warehouse.schemas import printed as schemas

SHEET = "tournament,year,rank,player,score\nPuddleCon,1991,1,Ann Lee,41.5\n,,2,Bo Dahl,30\n,,3,Di Marsh,12\n"
ZINE = "PuddleCon 1991 Results\n1. Ann Lee 41.5\n2. Bo Dahl 30\n3. Di Marsh 12\n"
PODIUM = [(1, "Ann Lee", 41.5), (2, "Bo Dahl", 30), (3, "Di Marsh", 12)]


def entered(text, source="t.csv"):
    return read_entered_table(Document(source, text))


def printed(text, number):
    return read_printed_tables(Issues([Issue(Document(f"z{number}.txt", text), "Tin Drum", number)]))


def stored(*claims):
    return printed_tables(concat_claims(claims))


def test_a_no_break_space_or_a_decimal_point_does_not_part_a_table():
    text = "tournament,issue,rank,player\nPuddle\xa0Cup,26.0,1,Ann Lee\nPuddle Cup,26,2,Bo Dahl\n"
    assert (
        stored(entered(text))["published_standings"].select("tournament", "issue").rows() == [("Puddle Cup", "26")] * 2
    )


def standings(tables, *more):
    return tables["published_standings"].select("rank", "player", "score", *more).rows()


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        SHEET.replace(",", ";").replace("41.5", "41,5"),
        SHEET + "Total,,,,83.5\n",
        SHEET + ",,,Average,27.8\n",
        SHEET.replace("Ann Lee", "Ann\xa0Lee"),
        "Typed in May\n\n" + SHEET.replace("rank,player", "Place, NAME ").replace(",", "\t") + "\t\t\t\t\n",
        SHEET.replace("player", "First name,Last name")
        .replace("Ann ", "Ann,")
        .replace("Bo ", "Bo,")
        .replace("Di ", "Di,"),
        "PuddleCon 1991 results\nRank,Player,Points\n1st,Ann Lee,41.5\n2nd,Bo Dahl,30\n3rd,Di Marsh,12\n",
    ],
)
def test_a_sheet_gives_the_same_table_however_it_was_saved(text):
    assert standings(stored(entered(text)), "year") == [(*place, 1991) for place in PODIUM]


def test_a_workbook_is_read_like_a_csv():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["Tournament", "Year", "Rank", "Player", "Score"])
        for place in PODIUM:
            sheet.write_row(place[0], 0, ["PuddleCon", 1991, *place])
    [document] = read_workbook(RawFile("t.xlsx", content.getvalue()))
    assert standings(stored(read_entered_table(document))) == PODIUM


def test_a_bad_cell_is_unknown_and_named():
    tables = stored(entered(SHEET.replace("30", "3O")))
    assert standings(tables)[1] == (2, "Bo Dahl", None)
    assert tables["findings"].with_columns(cause=worded(tables["findings"]["cause"])).rows() == [
        ("warning", "t.csv", 3, "PuddleCon: score '3O' is not a number, so it is left unknown.")
    ]


def test_a_sheet_with_no_sound_row_still_says_why():
    tables = stored(entered("list,power,score\nAnvil,Spain,3\n"))
    assert worded(tables["findings"]["cause"]).to_list() == ["Anvil: 'Spain' is not a power, so the row is left out."]


@pytest.mark.parametrize(
    "text",
    [
        "game,power,player,result,tournament,score\n1990B,Austria,Ann Lee,won,PuddleCon,18\n",
        "poll,voter,entry,rank\nTin,Ann Lee,Mud,1\n",
        "name,entry,rank\nAnn Lee,Mud,1\nBo Dahl,Ink,2\n",
        "entry,rank\nMud,1\nInk,2\nTar,3\n",
        "poll,entry,rank\nTin,Mud,1\nTin,Ink,2\nTin,Tar,1\nTin,Oil,2\n",
        "name,zine,rank\nAnn Lee,Mud,1\nAnn Lee,Ink,2\n",
        "poll,entry,rank\nTin,Mud,1\nTin,Ink,2\nTin,Ink,1\nTin,Mud,2\n",
    ],
)
def test_ledgers_and_ballots_are_not_printed_tables(text):
    assert entered(text, "zine poll.csv") is None


def test_the_entered_table_prevails_and_a_difference_is_reported():
    claims = [printed(ZINE.replace("30", "38"), "7"), entered(SHEET)]
    for tables in (stored(*claims), stored(*reversed(claims))):
        assert standings(tables, "source") == [(*place, "t.csv") for place in PODIUM]
        assert "Bo Dahl has score 38 here but 30 in t.csv, line 3" in worded(tables["findings"]["cause"])[-1]


def test_places_that_were_not_entered_come_from_the_zine():
    tables = stored(entered(SHEET), printed(ZINE + "4. Ed Quill 2\n", "7"))
    assert sorted(standings(tables, "tournament", "source"))[2:] == [
        (3, "Di Marsh", 12, "PuddleCon", "t.csv"),
        (4, "Ed Quill", 2, "PuddleCon", "z7.txt"),
    ]


def test_a_reprint_is_stored_once_but_a_later_list_is_kept():
    assert len(standings(stored(printed(ZINE, "7"), printed(ZINE, "8")))) == 3
    assert len(standings(stored(printed(ZINE, "7"), printed(ZINE.replace("12", "14"), "8")))) == 6


def test_the_shipped_tables_fit_their_schemas_and_their_wrong_totals_are_reported():
    tables = printed_tables(entered_claims())
    for model in (
        schemas.PublishedRatings,
        schemas.PublishedCountryRatings,
        schemas.PublishedBestByCountry,
        schemas.PublishedPolls,
        schemas.PublishedStandings,
    ):
        [table] = [frame for name, frame in tables.items() if name.replace("_", "") == model.__name__.lower()]
        assert set(model.validate(table).columns) == set(model.to_schema().columns)
    messages = "\n".join(worded(tables["findings"]["cause"]))
    assert all(fault in messages for fault in ("Austria's draws add up to 101", "Italy's draws add up to 103", "6-way"))


def test_the_five_zines_give_the_shipped_tables(shared):
    tallies = compare(printed_tables(entered_claims()), printed_tables(zine_claims(shared / "corpus/ocr")))
    assert sum(tally.rows for tally in tallies.values()) == 225
    assert all(tally.found == tally.rows and not tally.extra and not tally.silently_wrong for tally in tallies.values())


def test_the_zines_beside_the_shipped_tables_add_no_row(shared):
    alone, both = stored(entered_claims()), stored(entered_claims(), zine_claims(shared / "corpus/ocr"))
    assert all(both[name].equals(table) for name, table in alone.items() if name != "findings")


def test_the_excerpts_give_their_polls_and_standings(shared):
    tables = printed_tables(zine_claims(shared / "corpus/excerpts"))
    assert sorted(tables["published_polls"]["poll"].value_counts()["count"]) == [5, 20, 30]
    assert sorted(tables["published_standings"]["tournament"].value_counts()["count"]) == [9, 14, 31, 31]
    assert {(28, "John Quarto-von-Tivadar", 0), (None, "David Hood", 104)} < set(standings(tables))


def test_a_zine_with_a_table_near_its_top_is_not_a_sheet():
    assert entered("Tin Drum\nIssue 7\nMay 1991\nNews\n" + SHEET.replace(",", "\t"), "tin7.txt") is None


@pytest.mark.parametrize(
    ("typed", "scores", "doubted"),
    [
        (("9,333", "7,5"), [9.333, 7.5], False),
        (("28,034", "1,000.5"), [28034, 1000.5], False),
        (("1.200,5", "3"), [1200.5, 3], False),
        (("28,034", "9,005"), [28034, 9005], True),
    ],
)
def test_commas_are_read_one_way_down_a_column(typed, scores, doubted):
    tables = stored(entered("tournament;rank;player;score\nCon;1;Ann Lee;{}\n;2;Bo Dahl;{}\n".format(*typed)))
    assert [score for _, _, score in standings(tables)] == scores
    assert ("thousands" in "".join(worded(tables["findings"]["cause"]))) == doubted
