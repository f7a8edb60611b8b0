"""Plain questions that once met a trap. The players are fictional."""

import math
import statistics

import pytest

from tests.ledgers import PLAYERS, Built, game, leaves


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    chartless = [
        {"game": "bare", "power": power, "player": player, "result": "won" * (power == "Italy"), "medium": "online"}
        for power, player in PLAYERS.items()
    ]
    changes = leaves("France", "F1904", "dropped") | leaves("Italy", "S1905", "dropped", "Ida Inch")
    ledger = [
        *game("1990A", players=changes),
        *game("1990B", players=leaves("Turkey", "S1902", "dropped"), ended="2014-01-31"),
        *game("j1", medium="judge", ended="1999-01-01"),
        *game("j2", medium="judge", ended="1999-05-01"),
        *game("running", years=2),
        *chartless,
    ]
    return Built(tmp_path_factory.mktemp("traps"), {"games.csv": ledger})


def test_a_win_rate_counts_the_losers_of_chartless_games(built):
    assert built.tuples("SELECT avg(won::INTEGER), count(*) FROM seats WHERE power = 'Italy'") == [(0.2, 5)]


def test_a_starter_who_came_back_did_not_leave(built):
    assert built.tuples("SELECT player FROM seats WHERE game_id = '1990A' AND starter_left") == [("Fay Fenn",)]


def test_each_medium_stands_at_its_own_last_finish(built):
    days = built.tuples("SELECT medium, as_of::VARCHAR FROM media WHERE rated_games > 0 ORDER BY medium")
    assert days == [("judge", "1999-05-01"), ("postal", "2014-01-31")]
    assert len(built.rows("FROM player_ratings WHERE medium = 'judge' AND list = 'current'")) == 7
    assert built.rows("FROM ratings_as_of('2014-01-31') WHERE medium = 'judge' AND list = 'current'") == []
    quarters = built.tuples("SELECT DISTINCT quarter_end::VARCHAR FROM rating_history WHERE medium = 'judge'")
    assert quarters == [("1999-06-30",)]


def test_seasons_have_an_order(built):
    found = built.tuples("SELECT left_season FROM tenures WHERE left_season IS NOT NULL ORDER BY left_order")
    assert found == [("S1902",), ("F1904",), ("S1905",)]


def test_two_wins_are_not_certain(built):
    spread = statistics.pstdev([*built.points("j1").values(), *built.points("j2").values()])
    [leader] = built.rows("FROM player_ratings WHERE medium = 'judge' AND list = 'all-time' AND rank = 1")
    assert leader["score"] == pytest.approx(26.52)
    assert leader["standard_error"] == pytest.approx(0.51 * math.sqrt(spread**2 / 2) / math.sqrt(2))


def test_no_macro_holds_what_duckdb_1_4_0_cannot_read(built):
    macros = built.rows("FROM duckdb_functions() WHERE database_name = 'dragonsteeth'")
    assert macros and [each["function_name"] for each in macros if "WITH " in each["macro_definition"]] == []
