import pandera.errors
import polars as pl
import pytest

from dragonsteeth.warehouse.connection import connect
from dragonsteeth.warehouse.schemas import schemas
from dragonsteeth.warehouse.tables import validated
from tests.ledgers import SOLO, Built, game, leaves

DRAW = {"France": "draw", "Russia": "draw"}
TO_DISORDER = {"why": "dropped", "standby": "civil disorder"}
FAILING = {
    "gunboat": ("2", {"variant": "gunboat"}),
    "six starters": ("2", {"players": {"Austria": ["civil disorder"]}}),
    "coded G": ("2", {"codes": "G"}),
    "at a table": ("3", {"medium": "face-to-face"}),
    "one site": ("4", {"codes": "D"}),
    "playing GM": ("5", {"gm": "Ida Inch"}),
    "out of time": ("6", {"years": 9, "results": DRAW, "ending": "time limit"}),
    "two powers": ("7", {"players": leaves("Italy", "S1909", "dropped", "Ann Arden")}),
    "early draw": ("8", {"years": 3, "results": DRAW}),
    "uneven": ("9", {"players": leaves("France", "S1904", **TO_DISORDER) | leaves("England", "S1903", "dropped")}),
    "cheap win": ("10", {"years": 4, "results": {"Russia": "won"}}),
    "anarchy": ("11", {"players": leaves("France", "S1906", **TO_DISORDER) | leaves("Turkey", "S1909", **TO_DISORDER)}),
    "running": ("complete", {"years": 2, "results": dict.fromkeys(SOLO, ""), "ended": ""}),
    "abandoned": ("complete", {"years": 5, "ending": "abandoned"}),
    "no starter": ("complete", {"players": {"Italy": [""]}}),
    "no season": ("complete", {"players": leaves("Italy", "", "dropped")}),
    "forgotten result": ("complete", {"years": 9, "results": DRAW | {"Italy": ""}}),
    "two winners": ("complete", {"results": {"France": "won"}}),
    "out with centers": ("complete", {"results": {"France": "out"}}),
    "35 centers": ("complete", {"counts": SOLO | {"Italy": [*SOLO["Italy"][:-1], 7]}}),
}
PASSING = {
    "1990A": {},
    "one year as a second power": {"players": leaves("Italy", "S1910", "dropped", "Ann Arden")},
    "draw after 1904": {"years": 4, "results": DRAW},
    "win voted to 12": {"years": 5, "results": {"Russia": "won"}},
    "small disorder": {"players": leaves("England", "S1904", **TO_DISORDER) | leaves("Austria", "S1902", "dropped")},
    "GM never played": {"gm": "Ida Inch", "players": leaves("Italy", "S1901", "dropped")},
    "only the draw marked": {"years": 9, "results": dict.fromkeys(SOLO, "") | DRAW},
    "no GM": {"gm": ""},
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    games = {name: how for name, (_, how) in FAILING.items()} | PASSING
    ledger = [row for name, how in games.items() for row in game(name, **how)]
    return Built(tmp_path_factory.mktemp("criteria"), {"ledger.csv": ledger})


@pytest.mark.parametrize("name", FAILING)
def test_a_game_fails_just_its_rule(built, name):
    failed = [rule for rule, verdict in built.verdicts(name).items() if verdict == "fail"]
    assert failed[0] == FAILING[name][0]
    assert set(failed[1:]) <= {"complete"}
    assert not built.game(name)["rated"]
    assert built.points(name) == {}


@pytest.mark.parametrize("name", PASSING)
def test_a_game_on_the_right_side_of_a_rule_is_rated(built, name):
    assert built.game(name)["rated"], built.game(name)["unrated_because"]


def test_every_game_has_all_verdicts_with_reasons(built):
    assert built.tuples("SELECT DISTINCT count(*) FROM criteria WHERE reason <> '' GROUP BY game_id") == [(14,)]


def test_unknown_does_not_exclude(built):
    assert built.verdicts("1990A")["1"] == "pass"
    assert {rule for rule, verdict in built.verdicts("no GM").items() if verdict == "unknown"} == {"1", "4", "5"}


def test_a_boardman_number_can_be_required(tmp_path):
    built = Built(tmp_path, {"a.csv": game("1990A") + game("unnumbered")}, "require_boardman_number = true")
    assert built.tuples("SELECT game_id FROM games WHERE rated") == [("1990A",)]


def table(built, query):
    return connect(built.workspace.root).sql(query).pl()


@pytest.mark.parametrize("name", FAILING)
def test_pandera_refuses_a_failing_game_marked_rated(built, name):
    smuggled = table(built, "FROM games").filter(game_id=name).with_columns(rated=True)
    with pytest.raises(pandera.errors.SchemaError, match=f"rule {FAILING[name][0]}:"):
        validated(smuggled, schemas()["games"])


@pytest.mark.parametrize(
    ("rule", "change"),
    [(12, {"seasons_played": 15}), (13, {"starter": False, "joined_year": 1902})],
)
def test_pandera_refuses_credit_that_was_not_earned(built, rule, change):
    winner = table(built, "FROM game_points WHERE game_id = '1990A' AND credited = 'won'")
    assert validated(winner, schemas()["game_points"]).height == 1
    with pytest.raises(pandera.errors.SchemaError, match=f"rule {rule}:"):
        validated(winner.with_columns(**change), schemas()["game_points"])


def test_pandera_refuses_a_number_that_was_required(built):
    smuggled = table(built, "FROM games WHERE game_id = 'no GM'").with_columns(number_required=pl.lit(True))
    with pytest.raises(pandera.errors.SchemaError, match="rule 1:"):
        validated(smuggled, schemas()["games"])
