"""Two quarters through the command line."""

import shutil
from types import SimpleNamespace

import pytest

from dragonsteeth.errors import UserError
from tests.custodian.desk import Desk, edited, seated
from tests.ledgers import PLAYERS

NAMES = list(PLAYERS.values())
VETERANS = ["Al Abbs", "Bo Birch", "Cy Cole", "Di Dunn", "Eve Eyre", "Flo Ford", "Guy Gale"]
FIRST = [
    *seated("1986A", 0, "1988-01-31", VETERANS),
    *seated("1986B", 1, "1988-05-31", VETERANS),
    *seated("1988A", 0, "1990-01-31"),
    *seated("1988B", 1, "1990-02-28", [*NAMES[:6], "Thomas Teal"]),
    *edited(seated("1988C", 2, "1990-03-15"), "Italy", centers=5),
    *seated("1988D", 3, "1990-03-20", ["A. Nother", *NAMES[1:]]),
    *seated("1988E", 4, "1990-03-31"),
]


@pytest.fixture(scope="module")
def quarters(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("quarters"), {"first.csv": FIRST})
    assert [item["subject"] for item in desk.json("review")] == ["1988C", "thomas-teal and tom-teal"]
    desk.run("correct", "1988C", "final_centers", "6", "--power", "Italy", "--reason", "The chart is right")
    desk.run("people", "merge", "Thomas Teal", "Tom Teal")
    assert "Nothing is waiting" in desk.run("review")
    desk.run("publish")
    first_list, first_text = desk.json("ratings", "--list", "current"), desk.run("edition")

    desk.put("second.csv", seated("1989A", 5, "1990-06-30"))
    desk.run("correct", "1988A", "centers", "4", "--power", "Turkey", "--year", "1910", "--reason", "A misprint")
    desk.run("rule", "1988E", "4", "fail", "--reason", "All from one college")
    desk.run("people", "merge", "A. Nother", "Ann Arden")
    foreseen = desk.json("changes")
    desk.run("publish")
    return SimpleNamespace(desk=desk, first_list=first_list, first_text=first_text, foreseen=foreseen)


def test_the_changes_explain_every_difference(quarters):
    def places(entries):
        return {one["person_id"]: (one["rank"], pytest.approx(one["score"], abs=0.0051)) for one in entries}

    before, after = places(quarters.first_list), places(quarters.desk.json("ratings", "--list", "current"))
    moves = {move["person_id"]: move for move in quarters.foreseen["moves"]}
    assert set(moves) == set(before | after)
    for person, move in moves.items():
        assert (move["rank_before"], move["score_before"]) == before.get(person, (None, None))
        assert (move["rank"], move["score"]) == after.get(person, (None, None))
    causes = {person: set(move["cause"].split(", ")) for person, move in moves.items()}
    assert causes.pop("tom-teal") == {"new game", "ruling", "correction"}
    assert causes.pop("ann-arden") == {"new game", "ruling", "merge or split"}
    assert all(
        cause == ({"new game", "ruling"} if person in after else {"inactivity"}) for person, cause in causes.items()
    )


def test_the_second_edition_prints_its_errata(quarters):
    errata = [(one["game_id"], one["points_before"], one["points"]) for one in quarters.foreseen["errata"]]
    assert errata[0] == ("1988A", 5, 4)
    assert [game_id for game_id, _, _ in errata[1:]] == ["1988E"] * 7
    text = quarters.desk.run("edition", "1990-q2")
    assert "ERRATA OF 1990-Q1" in text
    assert "correction: A misprint" in text


def test_an_edition_is_never_overwritten_unasked(quarters):
    with pytest.raises(UserError, match="1990-Q2 is published already"):
        quarters.desk.run("publish")
    with pytest.raises(UserError, match="cannot name"):
        quarters.desk.run("publish", "../elsewhere")
    assert [one["name"] for one in quarters.desk.json("editions")] == ["1990-Q1", "1990-Q2"]


def test_the_history_has_each_quarter(quarters):
    desk = quarters.desk
    ends = [str(day) for (day,) in desk.tuples("SELECT DISTINCT quarter_end FROM rating_history ORDER BY 1")]
    assert (ends[0], ends[-1], len(ends)) == ("1988-06-30", "1990-06-30", 9)
    past = desk.rows("SELECT * EXCLUDE (quarter_end) FROM rating_history WHERE quarter_end = '1990-03-31'")
    assert past == desk.rows("FROM ratings_as_of('1990-03-31')")


def test_deleting_the_warehouse_loses_nothing(quarters):
    desk = quarters.desk
    before = desk.json("ratings", "--list", "all-time")
    shutil.rmtree(desk.workspace.warehouse.parent)
    assert desk.run("edition", "1990-Q1") == quarters.first_text
    assert "Nothing has moved since 1990-Q2" in desk.run("changes")
    assert desk.json("ratings", "--list", "all-time") == before
    assert desk.json("changes", "--since", "1990-Q1") == quarters.foreseen
