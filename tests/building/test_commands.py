import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
import typer.main
from typer.testing import CliRunner

from dragonsteeth.cli import app
from dragonsteeth.errors import UserError
from tests.ledgers import Built, as_ledger, game

PROJECT = Path(__file__).parents[2]


def run(data, *arguments):
    return CliRunner().invoke(app, [*arguments, "--data", str(data)], catch_exceptions=False)


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    data = tmp_path_factory.mktemp("shipped")
    for folder in ("raw", "decisions"):
        shutil.copytree(PROJECT / "data" / folder, data / folder)
    return data, run(data, "build").stdout


def test_a_build_says_what_it_read_rated_and_left_out(shipped):
    _, said = shipped
    assert re.search(r"Rated 17 of \d+ games", said)
    assert "3  orphaned, with unknown starters" in said
    assert re.search(r"postal_games.csv:67: warning: 1999D: The chart adds up to 33", said)
    assert re.search(r"1  23.10 +3  Drew James \(2W\)", said)


def test_strict_fails_on_findings(shipped):
    assert run(shipped[0], "build", "--strict").exit_code == 1


def test_the_list_as_csv_and_json(shipped):
    first = next(csv.DictReader(io.StringIO(run(shipped[0], "ratings", "--format", "csv").stdout)))
    assert (first["player"], float(first["score"])) == ("Drew James", pytest.approx(23.1))
    earlier = json.loads(run(shipped[0], "ratings", "--as-of", "2002", "--list", "all-time", "--format", "json").stdout)
    assert next(row["games"] for row in earlier if row["player"] == "Drew James") == 2


def test_a_game_shows_its_chart_players_and_verdicts(shipped):
    said = run(shipped[0], "game", "1978-im").stdout
    assert re.search(r"Germany +4 +5 +3 +3 +1 +0 +out", said)
    assert re.search(r"Bob Fabry +F1904 +dropped +-6.00 +2nd out", said)
    assert re.search(r"8 +pass +No draw before", said)
    assert json.loads(run(shipped[0], "game", "1978IM", "--format", "json").stdout)["game"]["rated"]
    assert len(run(shipped[0], "game", "1978IM", "--format", "csv").stdout.splitlines()) == 11


def test_a_statement_traces_the_score_to_its_lines(shipped):
    said = run(shipped[0], "player", "drew JAMES").stdout
    assert re.search(r"52.00 +Won: 34 \+ 18 centers +postal_games.csv:23", said)
    assert "105.00 points / 3 games x factor 0.66 = 23.10" in said


@pytest.mark.parametrize(
    ("command", "typed", "meant"), [("player", "Drue James", "Drew James"), ("game", "1978IN", "1978IM")]
)
def test_a_mistyped_name_gets_suggestions(shipped, command, typed, meant):
    with pytest.raises(UserError, match=f"Did you mean {meant}"):
        run(shipped[0], command, typed)


def test_names_stay_text(tmp_path):
    name = "=SUM(A1) [red]O'Hara[/red]\x1b[2J"
    Built(tmp_path, {"a.csv": game("1990A", name=name), "=SUM(A1).csv": game("1990B")})
    assert "'=SUM(A1)" in run(tmp_path, "game", "1990B", "--format", "csv").stdout
    table = run(tmp_path, "game", "1990A").stdout
    assert "[red]O'Hara[/red]" in table
    assert "\x1b" not in table


def test_init_starts_a_workspace_and_overwrites_nothing(tmp_path):
    run(tmp_path, "init")
    assert run(tmp_path, "build", "--strict").exit_code == 0
    (tmp_path / "raw" / "ledger.csv").write_text(as_ledger(game("1990A")))
    assert "Wrote" not in run(tmp_path, "init").stdout
    assert "Rated 1 of 1 game." in run(tmp_path, "build").stdout


def test_a_missing_warehouse_is_a_message_and_a_query_imports_little(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "dragonsteeth", "ratings", "--data", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.endswith("Run `dragonsteeth build` first.\n")
    assert not re.search(r"\| +(polars|pandera|streamlit|numpy)$", done.stderr, re.M)


def test_any_name_prints_in_any_locale(tmp_path):
    decomposed = unicodedata.normalize("NFD", "Éva Kőváry")
    Built(tmp_path, {"a.csv": [row for n in "AB" for row in game(f"1990{n}", players={"Russia": [decomposed]})]})
    command = [sys.executable, "-m", "dragonsteeth", "ratings", "--data", tmp_path]
    assert "Éva Kőváry" in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"}).decode()


def test_every_command_is_in_the_readme():
    readme = (PROJECT / "README.md").read_text()
    assert [name for name in typer.main.get_command(app).commands if f"`{name}" not in readme] == []


def test_a_query_says_when_the_settings_have_changed_since_the_build(tmp_path):
    workspace = Built(tmp_path, {"a.csv": game("1990A")}).workspace
    workspace.settings.write_text("# as they were\n")
    assert run(tmp_path, "ratings").stderr == ""
    workspace.settings.write_text("minimum_games = 1\n")
    assert "minimum_games changed since the last build" in run(tmp_path, "ratings").stderr
    run(tmp_path, "build")
    assert run(tmp_path, "ratings").stderr == ""
