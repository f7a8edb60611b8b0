from datetime import date

import pytest

from dragonsteeth.builder import build
from dragonsteeth.decisions.corrections import Correction
from dragonsteeth.decisions.log import add_decisions
from dragonsteeth.errors import UserError
from tests.custodian.desk import Desk, edited
from tests.ledgers import SOLO, game, leaves

UNFINISHED = dict.fromkeys(SOLO, "")
STEPS = {
    "running to a draw": [
        ("result", "France", None, None, "", "draw"),
        ("ending", None, None, None, "draw", "time limit"),
        ("ending", None, None, None, "time limit", "draw"),
        ("result", "Russia", None, None, "", "draw"),
        ("result", "Italy", None, None, "", "survived"),
        ("result", "Turkey", None, None, "", "survived"),
    ],
    "all read from one warehouse": [
        ("result", "France", None, None, "", "draw"),
        ("result", "Russia", None, None, "", "draw"),
        ("ending", None, None, None, "running", "draw"),
    ],
    "final count": [("final_centers", "Italy", None, None, "6", "5")],
    "last cell": [("centers", "Italy", 1910, None, "6", "5")],
    "there and back": [("centers", "Italy", 1910, None, *step) for step in (("6", "5"), ("5", "6"), ("6", "4"))],
    "standby": [
        ("tenure", "Italy", None, 2, "", "Sam Stand"),
        ("joined", "Italy", None, 2, "", "S1902"),
        ("exit_reason", "Italy", None, 1, "replaced", "dropped"),
    ],
    "no standby": [
        ("tenure", "Italy", None, 2, "Sam Stand", ""),
        ("left", "Italy", None, 1, "S1902", ""),
        ("exit_reason", "Italy", None, 1, "dropped", ""),
    ],
    "name": [("player", "Russia", None, 1, "REX  RUDD", "Roy Reed")],
    "gm": [("gm", None, None, None, "Gil Marsh", "Rex Rudd"), ("name", None, None, None, "gm", "ask gil@example.com")],
    "stale": [("centers", "Italy", 1910, None, "7", "5"), ("final_centers", "Italy", None, None, "", "5")],
    "absurd": [
        ("final_year", None, None, None, "1910", "9999"),
        ("centers", "Italy", 9999, None, "", "999"),
        ("left", "Italy", None, 1, "", "S0001"),
        ("result", "Atlantis", None, None, "", "won"),
        ("centers", "Lemuria", 1901, None, "", "3"),
        ("joined", "Italy", None, 9, "", "S1902"),
    ],
}


@pytest.fixture(scope="module")
def corrected(tmp_path_factory):
    forms = {
        "running to a draw": {"years": 9, "results": UNFINISHED},
        "all read from one warehouse": {"years": 9, "results": UNFINISHED},
        "no standby": {"players": leaves("Italy", "S1902", "dropped")},
    }
    ledger = [row for name in STEPS for row in game(name, **forms.get(name, {}))]
    desk = Desk(tmp_path_factory.mktemp("corrected"), {"games.csv": ledger})
    steps = [(name, *step) for name, some in STEPS.items() for step in some]
    steps.append(("no such game", "gm", None, None, None, "", "Gil Marsh"))
    add_decisions(desk.workspace, [Correction(*step, "The GM's letter", date(1990, 7, 1)) for step in steps])
    build(desk.workspace)
    return desk


@pytest.mark.parametrize(
    ("name", "player", "points"),
    [
        ("running to a draw", "Rex Rudd", 17 + 17),
        ("all read from one warehouse", "Fay Fenn", 17 + 6),
        ("final count", "Ida Inch", 5),
        ("last cell", "Ida Inch", 5),
        ("there and back", "Ida Inch", 4),
        ("standby", "Ida Inch", -8),
        ("no standby", "Ida Inch", 6),
        ("name", "Roy Reed", 52),
        ("stale", "Ida Inch", 6),
    ],
)
def test_corrections_give_the_points(corrected, name, player, points):
    assert corrected.points(name).get(player) == points, corrected.game(name)["unrated_because"]


def test_only_those_that_no_longer_match_are_left_out_and_reported(corrected):
    left_out = corrected.tuples("SELECT game_id, count(*) FROM corrections WHERE NOT applied GROUP BY 1 ORDER BY 1")
    assert left_out == [("absurd", 2), ("no such game", 1), ("stale", 2)]
    assert "its centers is no longer '7'" in corrected.messages("stale")


def test_a_corrected_gm_counts_for_rule_5_and_no_address_gets_in(corrected):
    assert (corrected.game("gm")["failed_rule"], corrected.game("gm")["name"]) == ("5", "ask [removed]")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("correct name result drawn --power Italy", "must be one of won"),
        ("correct name reslt draw --power Italy", "Try: result"),
        ("correct name result draw", "needs a power"),
        ("correct name result draw --power Itly", "has no power 'Itly'"),
        ("correct name centers 5 --power Italy", "needs a year"),
        ("correct name ending draw --power Italy", "takes no power"),
        ("correct name ended_on 03/04/1990", "ambiguous"),
        ("correct name left F1903 --power Italy --seq 3", "its chain has 1"),
        ("correct name gm gil@example.com", "cannot hold an address"),
        ("correct nme gm Gil", "Did you mean name"),
        ("rule name 14 pass", "no rule '14'"),
        ("rule name 5 maybe", "no verdict"),
        ("rule name resignation valid --power Italy", "did not leave"),
        ("rule absurd 5 pass --power Italy", "Only a ruling on a resignation"),
    ],
)
def test_a_bad_value_never_reaches_the_file(corrected, words, cause):
    def decided():
        return {path: path.read_bytes() for path in corrected.workspace.decisions.glob("*.toml")}

    before = decided()
    with pytest.raises(UserError, match=cause):
        corrected.run(*words.split(), "--reason", "A letter")
    assert decided() == before


def test_deciding_shows_the_points_keeps_the_as_of_date_and_can_be_undone(tmp_path):
    ledger = game("1990A", players=leaves("Italy", "S1903", "dropped"))
    desk = Desk(tmp_path, {"games.csv": ledger}, as_of=date(1995, 1, 1))
    desk.decide("rulings.toml", "# Ask Gil about this one.\n")

    said = desk.run("rule", "1990a", "resignation", "valid", "--power", "i", "--reason", "She gave notice")
    assert "Ida Inch   -8.00" in said
    assert "Ida Inch" not in desk.points("1990A")
    assert desk.rows("SELECT as_of FROM build") == [{"as_of": date(1995, 1, 1)}]

    assert [one["id"] for one in desk.json("decisions")] == ["r1"]
    desk.run("undo", "r1")
    assert desk.points("1990A")["Ida Inch"] == -8
    assert (desk.workspace.decisions / "rulings.toml").read_text() == "last_number = 1\n# Ask Gil about this one.\n"


def test_a_missing_fact_takes_a_correction_and_so_can_a_hidden_name(tmp_path):
    desk = Desk(tmp_path, {"games.csv": edited(game("1990A"), "Italy", player="")})
    with pytest.raises(UserError, match="takes a correction"):
        desk.run("rule", "1990A", "complete", "pass", "--reason", "Near enough")

    desk.run("people", "withhold", "Rex Rudd")
    desk.run("correct", "1990A", "player", "Roy Reed", "--power", "Russia", "--reason", "Wrong row")
    desk.run("correct", "1990A", "player", "Ida Inch", "--power", "Italy", "--reason", "Issue 12")
    assert desk.points("1990A").items() >= {"Roy Reed": 52, "Ida Inch": 6}.items()
