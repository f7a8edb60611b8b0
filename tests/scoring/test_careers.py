"""Calhamer points, JDPR, Ghost Rating and their comparison. The players are fictional."""

import math
import random

import numpy as np
import polars as pl
import pytest
from typer.testing import CliRunner

from dragonsteeth.cli import app
from dragonsteeth.ratings.careers.exchange import jdpr_expectation, jdpr_stake
from tests.boards import board
from tests.ledgers import PLAYERS, Built, game, leaves


def scores(built, system):
    return dict(built.tuples("SELECT player, score FROM career_ratings WHERE system = $system", system=system))


def test_masseys_example_of_a_draw():
    facts = {"game": 0, "powers": 7, "weight": 1.0, "part": 1.0, "jdpr_weight": 0.8}
    seats = pl.DataFrame({"earlier_games": [11, 4, 0, 12, 3, 9, 26]} | facts)
    expected = jdpr_expectation(np.array([800, 900, 1000, 1000, 1100, 1200, 1500]), np.zeros(7, int), 1)
    changes = seats.select(jdpr_stake(seats)).to_series().to_numpy() * (np.array([1, 1, 0, 0, 0, 0, 1]) / 3 - expected)
    assert list(changes) == pytest.approx([49, 61, -37, -21, -37, -34, 4], abs=1)


def test_masseys_example_of_a_shared_power():
    shared = (14 * math.exp(890 / 500) + 31 * math.exp(1140 / 500)) / 45
    others, time = 500 * math.log((51.22 - shared) / 6), np.array([14 / 45, 31 / 45, *[1] * 6])
    expected = 7 * time * jdpr_expectation(np.array([890, 1140, *[others] * 6]), np.zeros(8, int), time)
    assert list(expected[:2]) == pytest.approx([0.25, 0.92], abs=0.005)


def strangers(tag):
    return [f"{name}{tag}" for name in PLAYERS.values()]


SOLO, WON = [18, 6, 5, 5, 1905, 1905, 1905], ["won", *["survived"] * 3, *["out"] * 3]
# The facts of a game among newcomers, and its winner's Calhamer points, JDPR and Ghost Rating.
KINDS = {
    "plain": ({}, (1, 1225, 134.286)),
    "club": ({"medium": "face-to-face"}, (1, 1225, 134.286)),
    "own": ({"gm": "Ann Ardenown"}, (1, 1225, 134.286)),
    "gunboat": ({"variant": "gunboat"}, (1, 1112.5, 108.571)),
    "bare": ({"centers": "", "eliminated": "", "final_year": ""}, (1, 1225, 134.286)),
    "milan": ({"variant": "milan"}, (None, 1225, None)),
    "held": ({"ending": "draw"}, (None, None, None)),
}


@pytest.fixture(scope="module")
def kinds(tmp_path_factory):
    ledger = [
        row | facts
        for kind, (facts, _) in KINDS.items()
        for row in board(kind, SOLO, results=WON, players=strangers(kind))
    ]
    timed = ["survived"] * 4 + ["out"] * 3
    ledger += board("timed", [12, 11, 6, 5, *SOLO[4:]], results=timed, players=strangers("t"), ending="time limit")
    for number, seated in ((9, strangers("r")), (10, strangers("r")[::-1])):
        ledger += board(f"R{number}", SOLO, results=WON, players=seated, tournament="Puddle", round=number, board=1)
    return Built(tmp_path_factory.mktemp("kinds"), {"g.csv": ledger})


@pytest.mark.parametrize("kind", KINDS)
def test_each_system_has_its_own_rule_for_what_counts(kinds, kind):
    found = [scores(kinds, system).get(f"Ann Arden{kind}") for system in ("calhamer", "jdpr", "ghost")]
    assert found == pytest.approx(KINDS[kind][1], abs=0.001)


def test_the_survivors_share_a_time_limit_that_states_no_result(kinds):
    assert [scores(kinds, "calhamer")[name] for name in strangers("t")] == [0.25] * 4 + [0] * 3


def test_games_of_one_day_go_in_order_of_round(kinds):
    assert scores(kinds, "ghost")["Tom Tealr"] == pytest.approx(128.90, abs=0.005)


def test_a_win_is_prorated_and_a_loss_falls_on_the_starter(tmp_path):
    players = leaves("Russia", "S1903", "dropped") | leaves("Italy", "S1903", "dropped", "Una Usher")
    players |= leaves("Austria", "S1902", "dropped", "Sam Stand") | leaves("France", "S1905", "dropped", "Fay Fenn")
    built = Built(tmp_path, {"g.csv": game("1990A", players=players)})
    assert built.tuples("SELECT DISTINCT games FROM career_ratings") == [(1,)]  # Sam held two powers, Fay came back
    jdpr = scores(built, "jdpr")
    assert [jdpr[name] for name in ("Rex Rudd", "Sam Stand", "Ida Inch")] == pytest.approx(
        [1000 + 0.2 * 225, 1000 + 0.8 * 225, 962.5]
    )
    assert "Una Usher" not in jdpr  # a loss is no game for a standby
    assert [name for name, points in scores(built, "calhamer").items() if points] == ["Sam Stand"]


def test_waves_give_what_one_game_at_a_time_gives(tmp_path):
    names = [f"{a.split()[0]} {b.split()[1]}" for a in list(PLAYERS.values())[:5] for b in PLAYERS.values()]
    jdpr, ghost, played = dict.fromkeys(names, 1000.0), dict.fromkeys(names, 100.0), dict.fromkeys(names, 0)
    chance, ledger = random.Random(1), []
    for number in range(50):
        seated = chance.sample(names, 7)
        ledger[:0] = board(f"g{number}", [17, 17, *[1905] * 5], players=seated, ended=f"{1970 + number}-01-01")
        odds, pot = sum(math.exp(jdpr[n] / 500) for n in seated), sum(ghost[n] for n in seated)
        value = 7.5 * (1 + sum(played[n] >= 7 for n in seated) / 7)
        for name, share in zip(seated, [0.5, 0.5, 0, 0, 0, 0, 0], strict=True):
            jdpr[name] += (1 + 40 / (10 + played[name])) * value * 7 * (share - math.exp(jdpr[name] / 500) / odds)
            ghost[name] += pot / 17.5 * (share - ghost[name] / pot)
            played[name] += 1
    built = Built(tmp_path, {"g.csv": ledger})
    assert scores(built, "jdpr") == pytest.approx(jdpr)
    assert scores(built, "ghost") == pytest.approx(ghost)


@pytest.fixture(scope="module")
def three_wins(tmp_path_factory):
    ledger = game("1990A") + game("1990B") + game("1990C", ended="1991-06-30")
    return Built(tmp_path_factory.mktemp("careers"), {"g.csv": ledger})


def test_a_forecast_uses_only_earlier_days(three_wins):
    found = three_wins.tuples("SELECT system, game_id, pairs, ordered_rightly FROM rating_forecasts ORDER BY system")
    assert found == [(system, "1990C", 6, 6) for system in ("calhamer", "dragonsteeth", "ghost", "jdpr")]


def test_the_history_runs_from_game_to_game(three_wins):
    query = """SELECT rating_before, rating_after FROM career_history JOIN people USING (person_id)
               WHERE system = 'calhamer' AND player = 'Rex Rudd' ORDER BY game_number"""
    assert three_wins.tuples(query) == [(0, 1), (1, 2), (2, 3)]


def test_the_command_prints_a_past_list(three_wins):
    command = ["ratings", "--system", "Calhamer", "--as-of", "1990", "--data", str(three_wins.workspace.root)]
    assert CliRunner().invoke(app, command).output.splitlines()[3].split() == ["1", "2.00", "2", "1.00", "Rex", "Rudd"]
