"""Standings from boards. The players are fictional."""

import pytest
from typer import Typer
from typer.testing import CliRunner

from dragonsteeth.cli.scores import COMMANDS
from dragonsteeth.decisions.tournaments import read_tournament_rules
from dragonsteeth.errors import UserError
from dragonsteeth.workspace import Workspace
from tests.boards import board
from tests.ledgers import PLAYERS, Built, game

OTHERS = ["Hal Hurst", "Joy Jude", "Kit Kemp", "Lou Lamb", "Max Moor", "Nan Noon", "Oz Oake"]
ANN_TOPS, ED_TOPS = [12, 10, 6, 3, 2, 1, 1905], [10, 12, 6, 3, 2, 1, 1905]
RULES = """
[[tournament]]
name = "DipCon"
system = "dipcon-1980"

[[tournament]]
name = "weighted"
system = "DipCon 1980"
best = 2
weights = { 3 = 1.5 }

[[tournament]]
name = "Finals"
system = "dipcon-1980"
unscored = [2]
top_board = { round = 2, board = 1 }
second_board = { round = 2, board = 2 }

[[tournament]]
name = "Tied"
system = "dipcon-1980"
tie_breaks = true

[[tournament]]
name = "House Rules"
system = "dipcon-1980"
best = 2
best_of_round = true
sit_out_points = 15
sat_out = { 3 = ["Fay Fenn", "Nobody Known"] }
unranked = ["ann arden"]

[[tournament]]
name = "Checked 1990"
system = "dipcon-1980"
"""


def rounds(name, *boards):
    facts = [{"tournament": name, "round": f"Round {n}", "board": 1} for n in range(1, len(boards) + 1)]
    return [row for n, counts in enumerate(boards) for row in board(f"{name}{n}", counts, **facts[n])]


def scored(ledger, *scores):
    return [row | {"score": score} for row, score in zip(ledger, scores, strict=True)]


def build_with(root, rules, ledger):
    (root / "decisions").mkdir()
    ruling = '[[ruling]]\ngame = "Copied1"\nrule = "complete"\nverdict = "fail"\nreason = "a copy"\ndate = 2025-01-01\n'
    (root / "decisions" / "rulings.toml").write_text(ruling)
    (root / "decisions" / "tournaments.toml").write_text(rules)
    return Built(root, {"boards.csv": ledger})


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    swapped = [OTHERS[0], *list(PLAYERS.values())[1:]]
    ledger = [
        *rounds("DipCon", [11, 11, 5, 4, 3, 1904, 1905], [17, 1903, 17, 1904, 1905, 1906, 1907]),
        *rounds("Weighted", ANN_TOPS, ED_TOPS, ED_TOPS),
        *rounds("Finals", ANN_TOPS, [1, 2, 3, 4, 5, 6, 13]),
        *board("f1", [17, 16, 1, *[1905] * 4], players=OTHERS, tournament="Finals", round=1, board=2),
        *board("f2", ED_TOPS, players=OTHERS, tournament="Finals", round=2, board=2),
        # Ann and Ed total 14 each, but Ann won the board that they shared.
        *rounds("Tied", ANN_TOPS),
        *board("t1", [8, 8, 6, 5, 4, 3, 1904], players=swapped, tournament="Tied", round=2, board=1),
        *rounds("Open", ANN_TOPS),
        *rounds("House Rules", ANN_TOPS, ANN_TOPS),
        *board("twice", ED_TOPS, tournament="House Rules", round="Round 2", board=2),
        *scored(rounds("Typed", ANN_TOPS), 130, 110, 90, 70, 60, 60, 12),
        *board("untyped", ED_TOPS, tournament="Typed", round=2, board=1),
        *scored(rounds("Checked", ANN_TOPS), 19, 6, 2, 1, 1, 1, 0),
        *board("y1", ANN_TOPS, tournament="Yearly", round=1, board=1, ended="1990-12-30"),
        *board("y2", ANN_TOPS, tournament="Yearly", round=2, board=1, ended="1991-01-02"),
        *board("y3", ED_TOPS, tournament="Yearly", round=1, board=1, ended="1992-12-30"),
        *rounds("Copied", ANN_TOPS, ANN_TOPS),
        *game("unfinished", years=2, tournament="Open", round=2, board=1),
    ]
    return build_with(tmp_path_factory.mktemp("tournaments"), RULES, ledger)


def standings(built, name):
    query = "SELECT rank, player, score FROM tournament_standings WHERE tournament = $name ORDER BY rank, player"
    return built.tuples(query, name=name)


def test_two_ties_make_the_28_that_won_dipcon_xiii(built):
    assert standings(built, "DipCon")[0] == (1, "Ann Arden", 28)


def test_the_best_games_are_chosen_after_weighting(built):
    assert standings(built, "Weighted")[:2] == [(1, "Ed Elwes", 14 + 21), (2, "Ann Arden", 14 + 9)]


def test_final_boards_award_places_whatever_the_scores(built):
    places = standings(built, "Finals")
    assert places[:2] == [(1, "Tom Teal", 0), (2, "Ann Arden", 14)]
    assert places[7:9] == [(8, "Joy Jude", 7), (9, "Hal Hurst", 19)]


def test_shared_games_break_a_tie(built):
    assert standings(built, "Tied")[:2] == [(1, "Ann Arden", 14), (2, "Ed Elwes", 14)]


def test_best_countries_come_from_scored_rounds(built):
    awards = dict(built.tuples("SELECT power, player FROM best_countries WHERE tournament = 'Finals'"))
    assert (awards["Austria"], awards["England"]) == ("Hal Hurst", "Joy Jude")


def test_the_default_and_an_unscored_board_are_stated(built):
    app = Typer()
    for command in COMMANDS:
        app.command()(command)
    said = CliRunner().invoke(app, ["tournament", "open", "--data", str(built.workspace.root)]).output
    assert "sum-of-squares, sum of all games, ties share a place (the default" in said
    assert "Provisional: no score for unfinished" in said


def test_best_game_of_a_round_sitting_out_and_an_unranked_player(built):
    places = standings(built, "House Rules")
    assert places[:2] == [(1, "Ed Elwes", 6 + 14), (2, "Fay Fenn", 15 + 2)]
    assert places[-1] == (None, "Ann Arden", 28)
    assert built.tuples("SELECT fields['player'] FROM findings WHERE code = 'entrant-unknown'") == [("Nobody Known",)]


def test_typed_scores_stand_and_are_not_mixed_with_the_default_system(built):
    assert standings(built, "Typed")[:2] == [(1, "Ann Arden", 130), (2, "Ed Elwes", 110)]
    assert "no score for untyped" in built.rows("FROM provisional_tournaments WHERE tournament = 'Typed'")[0]["caveat"]


def test_a_score_that_the_system_does_not_give_stands_with_a_finding(built):
    assert standings(built, "Checked")[0] == (1, "Ann Arden", 19)
    assert built.tuples("SELECT game_id, message FROM findings WHERE code = 'score-differs'") == [
        ("Checked0", "The director gives Austria 19.0, but dipcon-1980 gives 14.0. The director's scores stand.")
    ]


def test_an_event_is_its_name_and_year_but_may_run_over_new_year(built):
    found = built.tuples("SELECT tournament, game_id FROM tournament_boards WHERE game_id LIKE 'y%' ORDER BY game_id")
    assert found == [("Yearly 1990", "y1"), ("Yearly 1990", "y2"), ("Yearly 1992", "y3")]


def test_a_game_that_is_ruled_out_is_in_no_standings_or_career(built):
    assert built.tuples("SELECT DISTINCT games FROM tournament_standings WHERE tournament = 'Copied'") == [(1,)]
    assert built.rows("FROM career_seats WHERE game_id = 'Copied1'") == []


def test_a_board_is_not_postal_by_default(built):
    assert built.tuples("SELECT DISTINCT medium FROM games") == [("face-to-face",)]


@pytest.mark.parametrize(
    "rule",
    ['system = "elo"', 'sat_out = { 1 = "Ann" }', 'system = "grace"\nweights = [1]', 'system = "grace"\nbest = 0'],
)
def test_a_bad_rule_is_refused_with_its_line(tmp_path, rule):
    (tmp_path / "decisions").mkdir()
    (tmp_path / "decisions" / "tournaments.toml").write_text(f'[[tournament]]\nname = "Open"\n{rule}\n')
    with pytest.raises(UserError, match=r"tournaments\.toml, line 1"):
        read_tournament_rules(Workspace(tmp_path))
