"""Exports, on fictional games."""

import csv

import polars as pl
import pytest
from typer.testing import CliRunner

from benchmarks.round_trip import differences
from dragonsteeth.cli import app
from dragonsteeth.errors import UserError
from dragonsteeth.workspace import Workspace
from tests.ledgers import PLAYERS, Built, game, leaves
from tests.services.samples import diptv_board, diptv_tournament

FORMULA = "=SUM(A1) Rudd"
PLACES = [{"player_name": "Ed Elwes", "ranking": 1, "score": 7.5}, {"player_name": "Ann Arden", "score": 9}]
ANCIENT = """game,variant,power,player,result,left,chart
Punic,ancient,Rome,Rex Rudd,won,,0217 BC=5; 0216 BC=9
Punic,ancient,Carthage,Ann Arden,out,F0217 BC,0217 BC=3; 0216 BC=0
"""


def run(data, *arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--data", str(data)], catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    ledger = [
        *game("1990A", players=leaves("Italy", "S1903", "dropped"), name=FORMULA),
        *game("1990B", players={"France": ["anonymous"]}),
        *game("blind", players={"France": ["anonymous"]}, variant="gunboat"),
        *game("1990C", gm="Rex Rudd"),
        *game("1990D", held="The GM doubts the chart"),
        *game("1990E", years=3, ended=""),
        *game("moved-ONE", name="moved", judge="ONE", ended="1990-01-01"),
        *game("moved-TWO", name="moved", judge="TWO", ended="1990-02-01"),
    ]
    event = diptv_tournament({"R1B1": diptv_board(list(PLAYERS.values()))}, results=PLACES)
    files = {"a.csv": ledger, "b.csv": ANCIENT, "c.json": event}
    built = Built(tmp_path_factory.mktemp("club"), files, "exact_factor = true")
    run(built.workspace.root, "rule", "1990C", "5", "pass", "--reason", "A namesake")
    return built


def test_the_columns_that_an_export_needs_are_read(club):
    assert not club.game("1990D")["rated"] and "The GM doubts the chart" in club.messages("1990D")
    rome = "SELECT year, centers FROM center_counts WHERE power = 'Rome' ORDER BY year"
    assert club.tuples(rome) == [(-217, 5), (-216, 9)]
    assert club.tuples("SELECT count(*) FROM games WHERE name = 'moved'") == [(2,)]


def test_a_ledger_builds_back_to_the_same_games_ratings_and_places(club, tmp_path):
    run(club.workspace.root, "export", tmp_path, "--format", "ledger")
    run(tmp_path, "build")
    assert club.game("1990C")["rated"]
    assert differences(club.workspace, Workspace(tmp_path)) == {}
    copy, careers = (
        Built(tmp_path, {}),
        "SELECT system, medium, person_id, round(score, 9) FROM career_ratings ORDER BY ALL",
    )
    assert copy.tuples(careers) == club.tuples(careers)
    places = "SELECT rank, player, score FROM tournament_standings WHERE origin <> 'computed' ORDER BY rank"
    assert copy.tuples(places) == [(1, "Ed Elwes", 7.5), (None, "Ann Arden", 9)]


def test_parquet_holds_every_table_as_it_is(club, tmp_path):
    run(club.workspace.root, "export", tmp_path)
    assert {"games", "game_scores", "player_ratings"} <= {path.stem for path in tmp_path.iterdir()}
    points = pl.read_parquet(tmp_path / "game_points.parquet").filter(player="Rex Rudd", game_id="1990A")["points"]
    assert points.to_list() == [52]


def test_csv_keeps_names_from_running_as_formulas(club, tmp_path):
    run(club.workspace.root, "export", tmp_path, "--format", "csv", "--table", "Games")
    (only,) = tmp_path.iterdir()
    assert f"'{FORMULA}" in [row["name"] for row in csv.DictReader(only.read_text().splitlines())]


def test_nothing_is_written_over_unasked(club, tmp_path):
    (tmp_path / "games.csv").write_text("mine")
    command = (club.workspace.root, "export", tmp_path, "--format", "csv", "--table", "games")
    with pytest.raises(UserError, match="is not empty"):
        run(*command)
    assert (tmp_path / "games.csv").read_text() == "mine"
    run(*command, "--replace")
    assert (tmp_path / "games.csv").read_text().startswith("game_id,")
    (tmp_path / "raw").mkdir()
    for records in (club.workspace.raw, tmp_path):
        with pytest.raises(UserError, match="holds the records"):
            run(club.workspace.root, "export", records, "--format", "ledger", "--replace")


def test_an_unknown_table_is_named(club, tmp_path):
    with pytest.raises(UserError, match=r"no table 'gmaes'.* games,"):
        run(club.workspace.root, "export", tmp_path, "--table", "gmaes")
