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


def test_the_jdpr_example():
    earlier = np.array([11, 4, 0, 12, 3, 9, 26])
    seats = pl.DataFrame({"game_number": earlier + 1, "weight": 1.0, "turn": 0, "press": "broadcast"})
    expected = jdpr_expectation(np.array([[800.0, 900, 1000, 1000, 1100, 1200, 1500]]))[0]
    changes = seats.select(jdpr_stake()).to_series().to_numpy() * (np.array([1, 1, 0, 0, 0, 0, 1]) / 3 - expected)
    assert list(changes) == pytest.approx([49, 61, -37, -21, -37, -34, 4], abs=1)


def test_a_solo_among_newcomers_and_games_that_do_not_count(tmp_path):
    built = Built(tmp_path, {"g.csv": game("1990A") + game("gb", variant="gunboat") + game("own", gm="Rex Rudd")})
    expected = {"ghost": (134.286, 94.286), "jdpr": (1225, 962.5), "calhamer": (1, 0)}
    for system, figures in expected.items():
        found = scores(built, system)
        assert (found["Rex Rudd"], found["Ann Arden"]) == pytest.approx(figures, abs=0.001)


def test_a_win_is_prorated_and_a_loss_falls_on_the_starter(tmp_path):
    players = leaves("Russia", "S1903", "dropped") | leaves("Italy", "S1903", "dropped", "Una Usher")
    built = Built(tmp_path, {"g.csv": game("1990A", players=players)})
    jdpr = scores(built, "jdpr")
    assert [jdpr[name] for name in ("Rex Rudd", "Sam Stand", "Ida Inch", "Una Usher")] == pytest.approx(
        [1000 + 0.2 * 225, 1000 + 0.8 * 225, 962.5, 1000]
    )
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
