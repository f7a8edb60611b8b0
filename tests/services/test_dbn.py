"""The Diplomacy Broadcast Network's game files."""

import json

import pytest

from tests.ledgers import PLAYERS, Built
from tests.services.samples import DBN_PHASES, dbn_game


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    renamed = PLAYERS | {"Austria": "Annie Arden (arden77)", "Turkey": "Unknown!"}
    games = [
        dbn_game("R1 B1", GameYearsCompleted=8, PlayerIDs={"Austria": 7}),
        dbn_game("R2 B1", LimitType="TimeLimited", CommunicationType="None", PlayerIDs={"Austria": "7"}),
        dbn_game("R3 B1", Note="BEWARE: this game has not finished", Players=renamed, PlayerIDs={"Austria": 7}),
        dbn_game("R4 B1", DrawSize=3),
        dbn_game("R5 B1", Players=[]),
        dbn_game("R6 B1", GamePhases=DBN_PHASES),
    ]
    files = {
        "one.txt": f"Saved today:\n```json\n{json.dumps(games[0], indent=2)}\n```\n",
        "list.json": json.dumps(games[1:]),
    }
    return Built(tmp_path_factory.mktemp("dbn"), files)


def test_a_game_is_read_and_rated(built):
    assert built.points("Fen League R1 B1")["Ann Arden"] == pytest.approx(34 / 6 + 12)
    assert built.points("Fen League R1 B1")["Tom Teal"] == -8


def test_how_a_game_was_played_and_whether_it_ended(built):
    found = built.tuples("SELECT round, variant, press, ending FROM games WHERE round IN ('2', '3') ORDER BY round")
    assert found == [("2", "gunboat", "none", "time limit"), ("3", "standard", None, "running")]


def test_an_id_settles_who_is_who(built):
    query = (
        "SELECT power, player, person_id FROM tenures WHERE game_id LIKE '%R3 B1' AND power IN ('Austria', 'Turkey')"
    )
    assert sorted(built.tuples(query)) == [("Austria", "Annie Arden", "ann-arden"), ("Turkey", None, None)]


def test_a_draw_of_another_size_is_held_and_results_without_players_say_so(built):
    assert "DrawSize is 3, but 6 powers" in built.game("Fen League R4 B1")["doubt"]
    assert built.tuples("SELECT fields['board'] FROM findings WHERE code = 'dbn-without-players'") == [("R5 B1",)]


def test_counts_come_from_winter_then_the_next_spring_then_the_result(built):
    query = "SELECT year, centers FROM center_counts WHERE game_id LIKE '%R6 B1' AND power = 'Austria' ORDER BY year"
    assert built.tuples(query) == [(1901, 4), (1902, 2), (1904, 12)]
    assert built.tuples("SELECT year FROM ownership WHERE center = 'Par' AND power = 'France'") == [(1902,)]
