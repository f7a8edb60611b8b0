import csv
from pathlib import Path

import pytest

from tests.ledgers import SOLO, Built, game, leaves

REAL_GAMES = Path(__file__).parents[2] / "data" / "raw" / "postal_games.csv"
THREE_WAY = {"France": "draw", "Italy": "draw", "Russia": "draw"}
RETURNS = [{"player": "Rex Rudd", "left": "S1903", "exit": "dropped"}, {"player": "Sam Stand", "exit": "dropped"}]
GAMES = {
    "solo": {},
    "draw": {"years": 9, "results": THREE_WAY},
    "big win": {"counts": SOLO | {"Russia": [*SOLO["Russia"][:-1], 20], "Turkey": [*SOLO["Turkey"][:-1], 3]}},
    "dropped winner": {"players": leaves("Russia", "F1910", "dropped")},
    "drop in Fall": {"players": leaves("Turkey", "F1903", "dropped")},
    "drop in Winter": {"players": leaves("Turkey", "W1903", "dropped")},
    "tie": {"players": leaves("Turkey", "S1902", "dropped") | leaves("Italy", "S1902", "replaced", "Sue Spare")},
    "valid": {"players": leaves("Italy", "S1903", "resigned")},
    "too small": {"players": leaves("Italy", "F1901", "resigned")},
    "small but Winter": {"players": leaves("Italy", "W1901", "resigned")},
    "shrinking": {"players": leaves("France", "S1908", "resigned")},
    "orphaned": {"players": leaves("France", "S1908", "resigned"), "orphaned": 1908},
    "80 percent": {"players": leaves("Russia", "S1909", "resigned")},
    "75 percent": {"players": leaves("Russia", "F1908", "excused")},
    "excused too late": {"players": leaves("Austria", "S1904", "excused")},
    "never played": {"players": leaves("Russia", "S1901", "dropped")},
    "standby of 1901": {"players": leaves("Russia", "W1901", "dropped")},
    "standby of 1902": {"players": leaves("Russia", "S1902", "dropped")},
    "soon back": {"players": {"Russia": [*RETURNS, {"player": "Rex Rudd", "joined": "S1904"}]}},
    "late back": {"players": {"Russia": [*RETURNS, {"player": "Rex Rudd", "joined": "S1907"}]}},
}
LEDGER = [row for name, how in GAMES.items() for row in game(name, **how)]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return Built(tmp_path_factory.mktemp("points"), {"ledger.csv": LEDGER})


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("solo", {"Rex Rudd": 52, "Ida Inch": 6, "Ann Arden": -8, "Ed Elwes": -6, "Gus Gorse": -4}),
        ("draw", {"Rex Rudd": 34 / 3 + 17, "Fay Fenn": 34 / 3 + 6, "Tom Teal": 5}),
        ("big win", {"Rex Rudd": 52}),
        ("dropped winner", {"Rex Rudd": -2, "Sam Stand": None}),
        ("drop in Fall", {"Tom Teal": -8, "Ann Arden": -6}),
        ("drop in Winter", {"Tom Teal": -6, "Ann Arden": -8}),
        ("tie", {"Tom Teal": -7, "Ida Inch": -7, "Ann Arden": -4, "Ed Elwes": -2, "Gus Gorse": 0}),
        ("valid", {"Ida Inch": None, "Ann Arden": -8}),
        ("too small", {"Ida Inch": -8}),
        ("small but Winter", {"Ida Inch": None}),
        ("shrinking", {"Fay Fenn": -2}),
        ("orphaned", {"Fay Fenn": None, "Rex Rudd": 52}),
        ("80 percent", {"Rex Rudd": 52}),
        ("75 percent", {"Rex Rudd": None, "Ann Arden": -8}),
        ("excused too late", {"Ann Arden": -8}),
        ("never played", {"Rex Rudd": None, "Sam Stand": 52, "Ann Arden": -8}),
        ("standby of 1901", {"Rex Rudd": -8, "Sam Stand": 52}),
        ("standby of 1902", {"Rex Rudd": -8, "Sam Stand": None}),
        ("soon back", {"Rex Rudd": 52, "Ann Arden": -8}),
        ("late back", {"Rex Rudd": 18, "Ann Arden": -8}),
    ],
)
def test_points(built, name, expected):
    points = built.points(name)
    assert {player: points.get(player) for player in expected} == pytest.approx(expected)


def test_powers_take_places_whoever_played_them(built):
    points = dict(built.tuples("SELECT power, points FROM country_points WHERE game_id = 'tie'"))
    assert points == {"Austria": -8, "England": -6, "Germany": -4, "France": 5, "Italy": 6, "Russia": 52, "Turkey": 5}


def test_a_statement_says_why(built):
    why = dict(built.tuples("SELECT game_id, why FROM statements WHERE person_id = 'ida-inch'"))
    assert why["valid"] == "Does not count: resigned S1903 (valid: 5 units, centers 5 to 5)"
    assert why["tie"] == "Tied 1st to 2nd out: replaced S1902"


def test_settings_change_the_disputed_points(tmp_path):
    settings = 'unexplained_exit = "Excused"\ntrust_resignations = false\n'
    built = Built(tmp_path, {"ledger.csv": LEDGER}, settings)
    assert "Ida Inch" not in built.points("tie")
    assert built.points("valid")["Ida Inch"] == -8
    assert dict(built.tuples("FROM settings"))["unexplained_exit"] == "excused"
    built = Built(tmp_path, {}, 'tied_exits = "worst"\norphaning_excuses_resignation = false\n')
    assert built.points("tie")["Tom Teal"] == -8
    assert built.points("orphaned")["Fay Fenn"] == -2


def test_the_real_postal_games_give_the_known_points(tmp_path, shared):
    built = Built(tmp_path, {"postal.csv": REAL_GAMES.read_bytes()})
    with (shared / "answers" / "postal_points.csv").open() as file:
        known = {(row["game"], row["power"], row["player"]): float(row["points"]) for row in csv.DictReader(file)}
    ours = {row[:3]: row[3] for row in built.tuples("SELECT game_id, power, player, points FROM game_points")}
    games = {game for game, *_ in known}
    assert {seat: points for seat, points in ours.items() if seat[0] in games} == pytest.approx(known, abs=1e-4)
