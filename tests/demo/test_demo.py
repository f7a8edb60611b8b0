import shutil

import pytest
from typer.testing import CliRunner

from dragonsteeth.cli import app
from dragonsteeth.demo.files import fictional_files
from dragonsteeth.documents.fiction import NOTICE
from dragonsteeth.editions.shelf import list_editions
from dragonsteeth.errors import UserError
from tests.ledgers import Built, game


def run(data, *arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--data", str(data)], catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    data = tmp_path_factory.mktemp("demo")
    run(data, "demo", "--no-serve")
    return Built(data, {})


def test_it_has_fifteen_years_of_games_with_polls_and_editions(demo):
    ((games, years),) = demo.tuples("SELECT count(*), count(DISTINCT year(ended_on)) FROM games")
    assert 750 < games < 850 and years == 15
    assert demo.tuples("SELECT DISTINCT kind FROM game_sources ORDER BY 1") == [("endgame",), ("ledger",), ("season",)]
    assert demo.tuples("FROM counted_polls") and len(list_editions(demo.workspace)) == 3


def test_every_file_says_that_it_is_fictional():
    assert [name for name, text in fictional_files().items() if NOTICE not in text[:500]] == []


def test_the_other_systems_print(demo):
    data = demo.workspace.root
    assert {"dragonsteeth", "calhamer", "jdpr", "ghost"} <= set(run(data, "compare").split())
    assert "Best countries" in run(data, "tournament", "pretendcon 2025")
    assert "sum-of-squares" in run(data, "scores", "2009XAA")


def test_it_is_never_made_among_real_records(tmp_path):
    Built(tmp_path, {"a.csv": game("1990A")})
    with pytest.raises(UserError, match="never put among them"):
        run(tmp_path, "demo", "--no-serve")


def test_its_files_and_exports_are_refused_among_real_records(demo, tmp_path):
    run(demo.workspace.root, "export", tmp_path / "exported", "--format", "ledger")
    shutil.copytree(demo.workspace.raw, tmp_path / "real" / "raw")
    shutil.copy(tmp_path / "exported" / "raw" / "ledger.csv", tmp_path / "real" / "raw")
    real = Built(tmp_path / "real", {"a.csv": game("1990A")})
    assert real.tuples("SELECT game_id FROM games") == [("1990A",)]
    assert real.tuples("FROM poll_results") == []
    assert all("fictional file" in message for (message,) in real.tuples("SELECT message FROM findings"))
