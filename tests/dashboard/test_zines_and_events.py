"""A game's timeline, a zine's issues, and the years of a tournament. All are fictional."""

import pytest

from dragonsteeth.errors import UserError
from tests.building.test_commands import run
from tests.dashboard.visits import Visit
from tests.ledgers import SOLO, Built, game

ORDERS = """
GLASS ONION: 1991C, Regular Diplomacy
Spring {year}
AUSTRIA ({austria}): a vie-GAL, a bud-SER, f tri-ALB.
ENGLAND (Colm Dacey): f lon-NTH, f edi-NWG, a lvp-YOR.
FRANCE (Edda Fenn): a par-BUR, a mar-SPA, f bre-MID.
ITALY (Ines Jolley): a ven-TYO, a rom-VEN, f nap-ION.
TURKEY (Mona Nye): a con-BUL, a smy-CON, f ank-BLA.
"""
ISSUES = {
    9: ("June 1993", 1904, "Ada Brill"),
    10: ("July 1993", 1905, "Ada Brill"),
    11: ("May 1994", 1906, "Pete Oakes"),
}

STANDINGS = """QuillCon 1990 final standings

1. Tom Teal    61
2. Rex Rudd    54
3. Ann Arden   40
4. Ed Elwes    33
5. Fay Fenn    21
6. Gus Gorse   12
7. Ida Inch     5
"""


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    files = {
        f"kettle-{number}.txt": f"THE TIN KETTLE #{number}\n{month}\n{ORDERS.format(year=year, austria=austria)}"
        for number, (month, year, austria) in ISSUES.items()
    }
    board = {"medium": "face-to-face", "tournament": "QuillCon", "round": "1", "board": "1"}
    running = {"years": 3, "ended": "", "ending": "running", "results": dict.fromkeys(SOLO, "")}
    files["boards.csv"] = [
        *game("Con-90", **board),
        *game("Con-91", ended="1991-06-01", players={"Russia": ["Uma Vale"]}, **board),
        *game("Con-91b", **board | running | {"tournament": "QuillCon 1991", "round": "2"}),
    ]
    files["standings.txt"] = STANDINGS
    return Built(tmp_path_factory.mktemp("zines"), files).workspace.root


def test_a_timeline_names_a_player_when_first_seen_and_draws_no_unknown_count(data):
    page = Visit(data, "game?id=1991C")
    told = page.table("Timeline")
    assert [(row["Season"], row["Issue"], row["Date"]) for row in told] == [
        ("S1904", "9", "1993-06"),
        ("S1905", "10", "1993-07"),
        ("S1906", "11", "1994-05"),
    ]
    assert [row["Players and news"] for row in told[1:]] == ["", "Austria: Pete Oakes"]
    assert "Aus" not in told[0]
    issues = page.open("zines?zine=tin+kettle&view=issues").table("Issues")
    assert [(row["Issue"], row["Games"]) for row in issues] == [("11", "1991C"), ("10", "1991C"), ("9", "1991C")]


def test_an_event_is_a_name_and_a_year_and_says_when_it_is_provisional(data):
    page = Visit(data, "tournaments?tournament=quillcon")
    assert page.app.selectbox[0].options == ["QuillCon 1991", "QuillCon 1990"]
    assert page.table("Standings, provisional")[0]["Player"] == "Uma Vale"
    assert page.open("tournaments?tournament=QuillCon+1990").table("Standings")[0]["Player"] == "Rex Rudd"
    assert not page.texts(".notice")


def test_the_command_prints_one_year_or_all(data):
    assert "Uma Vale" not in run(data, "tournament", "quillcon 1990").stdout
    assert all(f"QuillCon {year}:" in run(data, "tournament", "quill").stdout for year in (1990, 1991))
    with pytest.raises(UserError, match="Did you mean QuillCon 1991 or QuillCon 1990"):
        run(data, "tournament", "QuilCon")


def test_an_archive_that_dragonsteeth_cannot_rate_opens_on_a_system_that_can(data):
    page = Visit(data)
    assert {row["Player"] for row in page.table("Top board")[:2]} == {"Rex Rudd", "Uma Vale"}
    assert page.open("ratings").table("Calhamer points: face-to-face")[0]["Score"] == "1.00"


def test_a_printed_place_stands_over_a_computed_one(data):
    places = Visit(data, "player?id=rex-rudd&view=tournaments").table("Tournament places")
    assert [(row["Place"], row["Standings"]) for row in places if row["Event"] == "QuillCon 1990"] == [
        ("2", "as printed")
    ]
