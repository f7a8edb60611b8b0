"""`game --format report` reads back to the same game. The games and their people are fictional."""

from random import Random

import pytest
from typer.testing import CliRunner

import dragonsteeth
from dragonsteeth.cli import app
from dragonsteeth.demo.games import play_game
from dragonsteeth.demo.reports import write_report
from tests.endgame.test_layouts import CHART, PLAYERS, TITLE, UNDECIDED

SOURCES = {
    **{
        f"1990{letter}": write_report(play_game(Random(letter), f"1990{letter}", f"Game {letter}"))
        for letter in "ABCDEF"
    },
    "1985AB": TITLE
    + CHART
    + PLAYERS.replace("Hugo Reed (surv)", "civil disorder")
    + "Orphaned in 1904. Ended May 1987",
    "1985C": "1985C\n" + CHART + UNDECIDED + "The game is conceded to Russia.",
    "1985D": "1985D\n" + CHART + UNDECIDED + "The game was called on time.",
    "1985E": "1985E\n" + CHART + UNDECIDED + "The game was abandoned.",
    "1985F": "1985F\n" + CHART + UNDECIDED.replace(" (surv)", ""),
    "1985G": "1985G\n" + CHART + PLAYERS + "Ann Ode went quiet in 1902.",
    "Egret": '"Egret" Gunboat Diplomacy\n' + CHART + PLAYERS + "Medium: online\nPress rules: none\nIrregular: AC",
    "1985H": "1985H, Variant: viking\n        951 952 953\nDenmark 4 5 7 Ann Ode (won)\nNorway 4 4 4 Bo Lind (surv)\n"
    "Britain 4 3 0 Cleo Marsh (drop F952), Hugo Reed (out)",
}
FACTS = [
    "game_id, number, name, variant, medium, press, gm, ending, final_year, ended, orphaned, codes, rated FROM games",
    "game_id, power, result, final_centers, eliminated_year FROM positions",
    "game_id, power, seq, player, role, joined_season, left_season, exit_reason FROM tenures",
    "game_id, power, year, centers FROM center_counts",
    "game_id, power, player, points FROM game_points",
]


def built(data, texts):
    (data / "raw").mkdir(parents=True)
    for place, text in enumerate(texts):
        (data / "raw" / f"report-{'abcdefghijklmnop'[place]}.txt").write_text(text)
    dragonsteeth.build(data)
    with dragonsteeth.connect(data) as warehouse:
        return [warehouse.sql(f"SELECT {facts} ORDER BY ALL").fetchall() for facts in FACTS]


@pytest.fixture(scope="module")
def twice(tmp_path_factory):
    data = tmp_path_factory.mktemp("reports")
    first = built(data / "first", SOURCES.values())
    printed = [
        CliRunner().invoke(app, ["game", game, "--format", "report", "--data", str(data / "first")]) for game in SOURCES
    ]
    return first, built(data / "second", [run.stdout for run in printed])


@pytest.mark.parametrize("place", range(len(FACTS)), ids=[facts.split()[-1] for facts in FACTS])
def test_a_report_reads_back_to_the_same_game(twice, place):
    first, second = twice
    assert {game for game, *_ in first[0]} == set(SOURCES)
    assert second[place] == first[place]
