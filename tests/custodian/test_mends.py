"""Anything can be mended, as a decision with an undo. The games and people are fictional."""

from datetime import date, timedelta

import pytest

from dragonsteeth.errors import UserError
from dragonsteeth.review.answers import typed_fixes
from dragonsteeth.review.effects import preview
from dragonsteeth.review.rebuild import refresh
from dragonsteeth.review.records import decide
from dragonsteeth.review.requests import Deletion, Fix, Merge, Place, Reading
from tests.custodian.desk import Desk, edited, seated
from tests.ledgers import PLAYERS

FILES = {
    "printed.csv": "list,year,rank,player,score\nLantern,1993,1,Ed Elwes,18\nLantern,1993,2,Rex Rudd,7\n",
    "a.csv": [
        *seated("1990A", 0, "1990-01-31"),
        *seated("1990B", 1, "1990-02-28"),
        *seated("1990C", 2, "1990-03-31"),
        *seated("Oak", 3, "1990-04-30"),
        *seated("Best", 4, "1990-05-31"),
        *seated("1990E", 0, "1990-12-31"),
        *seated("1990J", 1, "1990-11-30"),
        *seated("1990F", 5, "1990-07-31"),
        *seated("1990G", 6, date.today() + timedelta(days=40)),
        *seated("1995H", 6, "1993-01-31"),
    ],
    "b.csv": [
        *edited(seated("1990A", 0, "1990-01-31"), "Italy", y1910=5),
        *edited(seated("1990B", 1, "1990-02-28"), "Italy", y1910=5),
        *edited(seated("1990C", 2, "1990-03-31"), "Italy", y1910=5),
        *seated("1990D", 3, "1990-04-15"),
    ],
}
STEPS = [
    Reading("authority", (Place("b.csv"),), "1990A"),
    Reading("ignore", (Place("b.csv", 10), Place("printed.csv", 3))),
    Reading("split", (Place("b.csv"),), "1990C"),
    Merge("Oak", "1990D"),
    Deletion("Best"),
    Fix("1990J", "power", "", "Turkey"),
    *typed_fixes("1990F", "Italy tenure Sam Stand from F1903, dropped; Italy 04 centers 4"),
]


@pytest.fixture(scope="module")
def mended(tmp_path_factory):
    """The files are renamed afterwards, which changes their order too."""
    desk = Desk(tmp_path_factory.mktemp("mended"), FILES)
    with refresh(desk.workspace) as warehouse:
        decide(desk.workspace, warehouse, STEPS, "The GM's letter")
    (desk.workspace.raw / "a.csv").rename(desk.workspace.raw / "z.csv")
    (desk.workspace.raw / "b.csv").rename(desk.workspace.raw / "y.csv")
    (desk.workspace.raw / "printed.csv").rename(desk.workspace.raw / "lists.csv")
    refresh(desk.workspace).close()
    return desk


def italy(desk, game_id):
    return desk.tuples("SELECT points FROM game_points WHERE game_id = $game AND power = 'Italy'", game=game_id)


@pytest.mark.parametrize(
    ("game_id", "points"), [("1990A", 5), ("1990B", 6), ("1990C", 5), ("1990C-2", 6), ("1990E", 6), ("1990F", -8)]
)
def test_each_mend_gives_the_points(mended, game_id, points):
    assert italy(mended, game_id) == [(points,)]


def test_merged_and_deleted_records_are_gone_and_every_mend_is_on_record(mended):
    assert mended.tuples("SELECT game_id FROM games WHERE number IS NULL") == []
    assert mended.tuples("FROM published_ratings") == []
    assert mended.tuples("SELECT count(*) FROM game_sources WHERE game_id = '1990D'") == [(2,)]
    assert mended.tuples("SELECT action, game_id FROM mends WHERE applied") == [
        ("authority", "1990A"),
        ("ignore", None),
        ("split", "1990C"),
        ("merge", "1990D"),
        ("delete", None),
    ]
    assert mended.game("1990J")["missing"] == "It records 6 of the seven powers"
    assert mended.tuples("SELECT year, applied FROM corrections WHERE fact = 'centers'") == [(1904, True)]


def test_an_impossible_date_holds_its_game(mended):
    held = mended.tuples("SELECT game_id, code FROM findings JOIN games USING (game_id) WHERE NOT rated ORDER BY 1")
    assert held == [("1990G", "ends-in-future"), ("1995H", "ends-before-start")]


def test_a_preview_gives_the_points_and_stores_nothing(mended):
    stored = mended.json("decisions")
    with refresh(mended.workspace) as warehouse:
        effect = preview(mended.workspace, warehouse, [Fix("1990E", "final_centers", "4", "Italy")])
    assert effect.games[0]["rated"]
    assert [(seat["player"], seat["was"], seat["points"]) for seat in effect.moved if seat["power"] == "Italy"] == [
        (PLAYERS["Italy"], 6, 4)
    ]
    assert mended.json("decisions") == stored


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("ignore y.csv:999", "No report was read at y.csv:999"),
        ("merge 1990A 1990a", "one game already"),
        ("split 1990F z.csv", "nothing would be left"),
        ("authority 1990F y.csv", "No report of 1990F"),
    ],
)
def test_an_unfit_mend_is_refused(mended, words, cause):
    with pytest.raises(UserError, match=cause):
        mended.run("mend", *words.split(), "--reason", "A letter")


def test_an_undo_brings_a_deleted_game_back(mended):
    assert "The game is rated" in mended.run("undo", "m5")
    assert [one["id"] for one in mended.json("decisions")] == ["c1", "c2", "c3", "m1", "m2", "m3", "m4"]
