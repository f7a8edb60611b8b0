import csv
import io
import sys

import pytest

from dragonsteeth.cli.review_prompt import Sitting
from dragonsteeth.errors import UserError
from dragonsteeth.review.answers import settle
from dragonsteeth.review.queue import review_queue
from dragonsteeth.warehouse.connection import connect
from tests.custodian.desk import Desk, edited, seated
from tests.ledgers import PLAYERS

STRANGERS = ["Al Abbs", "Bo Birch", "Cy Cole", "Di Dunn", "Eve Eyre", "Flo Ford", "Guy Gale"]


def files():
    return {
        "games.csv": [
            *seated("1990A", 0, "1990-01-31"),
            *edited(seated("1990B", 1, "1990-02-28"), "Italy", centers=5),
            *edited(seated("1990C", 2, "1990-03-31"), "Italy", player=""),
            *seated("1990D", 3, "1990-04-30"),
            *edited(seated("1990E", 0, "1990-05-31", STRANGERS), "Italy", centers=5),
            *seated("1990F", 4, "1990-06-30", [*list(PLAYERS.values())[:6], "Thomas Teal"]),
        ],
        "more.csv": [*edited(seated("1990D", 3, "1990-04-30"), "Italy", y1910=5), *seated("Oak", 0, "1990-02-01")],
    }


def queue(desk):
    return {item["subject"]: item for item in desk.json("review")}


@pytest.fixture(scope="module")
def waiting(tmp_path_factory):
    return Desk(tmp_path_factory.mktemp("waiting"), files())


def test_one_queue_with_what_moves_the_list_first(waiting):
    items = queue(waiting)
    assert {subject: item["kind"] for subject, item in items.items()} == {
        "1990A and Oak": "duplicate-game",
        "1990B": "held",
        "1990C": "missing",
        "1990D": "disagreement",
        "1990E": "held",
        "thomas-teal and tom-teal": "duplicate-person",
    }
    stakes = [item["stake"] for item in items.values()]
    assert stakes == sorted(stakes, reverse=True)
    assert items["1990B"]["stake"] > items["1990E"]["stake"] == 0  # one game lists none of its strangers


def test_it_prints_without_a_terminal_and_shows_source_lines(waiting):
    assert "Italy ends on 5 centers, but 6 in the chart." in waiting.run("review")
    assert len(list(csv.DictReader(io.StringIO(waiting.run("review", "--kind", "held", "--format", "csv"))))) == 2
    marked = [line for line in waiting.run("review", "1990D").splitlines() if line.startswith(">")]
    assert [line.split()[2].split(",")[:2] for line in marked] == [["1990D", "Italy"]] * 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["release"], "Say which items"),
        (["release", "1990B", "1990C"], "not with 'release'"),
        (["release", "1990Z"], "not in the queue"),
        (["value", "1990C"], "needs a value"),
        (["correct", "1990B", "--value", "Italy final_centers 6; Italy result lost"], "must be one of"),
        (["correct", "1990B", "--value", "six"], "needs a fact"),
    ],
)
def test_a_refusal_writes_nothing(waiting, words, cause):
    with pytest.raises(UserError, match=cause):
        waiting.run("settle", *words)
    assert not list(waiting.workspace.decisions.glob("*.toml"))


def test_keystrokes_settle_the_queue(tmp_path, monkeypatch):
    desk = Desk(tmp_path, files())
    warehouse = connect(tmp_path)
    items = sorted(review_queue(desk.workspace, warehouse), key=lambda item: item.subject)
    keys = iter("f" + "xR" + "v" + "o" + "m")
    monkeypatch.setattr("typer.getchar", lambda: next(keys))
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\nTom Teal\n"))

    assert Sitting(desk.workspace, warehouse, items, None).work_through() == 6
    assert queue(desk) == {}
    assert desk.tuples("SELECT game_id FROM games WHERE NOT rated OR game_id = 'Oak'") == []
    assert desk.points("1990D")["Ann Arden"] == 5
    assert desk.points("1990C")["Tom Teal"] == 6
    assert "Tom Teal" in desk.points("1990F")


def test_answers_are_remembered_until_the_facts_change(tmp_path):
    ledgers = files()
    desk = Desk(tmp_path, ledgers)
    with connect(tmp_path) as warehouse:
        answers = {"1990B": ["release"], "1990D": ["keep"], "1990E": ["correct", "Italy final_centers 6"]}
        for item in review_queue(desk.workspace, warehouse):
            if item.subject != "1990C":
                settle(desk.workspace, warehouse, item, *answers.get(item.subject, ["apart"]))
    assert list(queue(desk)) == ["1990C"]

    grown = [*seated("1989Z", 5, "1989-01-31"), *ledgers["games.csv"]]
    grown = [row | {"eliminated": 1909} if (row["game"], row["power"]) == ("1990B", "France") else row for row in grown]
    desk.put(
        "games.csv", [row | {"centers": 4} if row["game"] == "1990E" and "centers" in row else row for row in grown]
    )
    items = desk.json("review")
    assert sorted((item["subject"], item["kind"]) for item in items) == [
        ("1990B", "held"),
        ("1990B", "stale"),
        ("1990C", "missing"),
        ("1990E", "held"),
        ("1990E", "stale"),
    ]
    assert desk.game("1990B")["unrated_because"].endswith("France went out in 1909, yet has centers in 1910.")

    desk.run("settle", "renew", "1990E", "--kind", "stale")
    assert desk.tuples('SELECT "old", "new", applied FROM corrections') == [("4", "6", True)]


def test_chartless_judge_summaries_are_one_item(tmp_path, shared):
    desk = Desk(tmp_path, {"95sum.zip": (shared / "corpus" / "judge" / "95sum.zip").read_bytes()})
    stubs = desk.tuples("SELECT count(*) FROM games WHERE failed_rule = 'complete' AND missing LIKE '%no center%'")[0][
        0
    ]
    of_games = [item for item in desk.json("review") if item["kind"] in ("missing", "chartless")]
    assert stubs > 10 > len(of_games)
    assert any(f": {stubs}." in item["problem"] for item in of_games)
