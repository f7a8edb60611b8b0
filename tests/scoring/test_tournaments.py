"""Standings from boards. The players are fictional."""

import pytest
from typer import Typer
from typer.testing import CliRunner

from dragonsteeth.cli.scores import COMMANDS
from dragonsteeth.errors import UserError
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
"""


def rounds(name, *boards):
    facts = [{"tournament": name, "round": f"Round {n}", "board": 1} for n in range(1, len(boards) + 1)]
    return [row for n, counts in enumerate(boards) for row in board(f"{name}{n}", counts, **facts[n])]


def build_with(root, rules, ledger):
    (root / "decisions").mkdir()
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


@pytest.mark.parametrize("rule", ['system = "elo"', 'system = "grace"\nweights = [1]', 'system = "grace"\nbest = 0'])
def test_a_bad_rule_is_refused_with_its_line(tmp_path, rule):
    with pytest.raises(UserError, match=r"tournaments\.toml, line 1"):
        build_with(tmp_path, f'[[tournament]]\nname = "Open"\n{rule}\n', rounds("Open", ANN_TOPS))
