"""What lies around a build: other programs, the environment, the terminal."""

import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import dragonsteeth
from tests.ledgers import Built, as_ledger, game

COUNT = "SELECT count(*) AS n FROM games"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return Built(tmp_path_factory.mktemp("surroundings"), {"a.csv": game("1990A")})


def test_a_build_from_python_says_what_it_did(built):
    report = dragonsteeth.build(str(built.workspace.root))
    assert (report.written, report.files, report.games, report.rated) == (False, 1, 1, 1)
    assert (report.documents, report.findings) == ({"ledger": 1}, {})


@pytest.mark.filterwarnings("ignore:pandas only supports")
def test_libraries_query_through_cursors(built):
    connection = dragonsteeth.connect(built.workspace.root)
    assert connection.cursor().execute("SELECT count(*) FROM ratings_as_of(NULL)").fetchall() == [(0,)]
    assert pd.read_sql(COUNT, connection)["n"][0] == pl.read_database(COUNT, connection).item() == 1


def test_a_build_succeeds_where_open_files_cannot_be_replaced(tmp_path, monkeypatch):
    workspace, held = Built(tmp_path, {"a.csv": game("1990A")}).workspace, set()

    def as_on_windows(change):
        def refusing(*paths, **options):
            if held & {Path(path) for path in paths}:
                raise PermissionError("The file is being used by another process")
            return change(*paths, **options)

        return refusing

    monkeypatch.setattr(os, "replace", as_on_windows(os.replace))
    monkeypatch.setattr(os, "unlink", as_on_windows(os.unlink))
    for games, name in enumerate(["1990B", "1990C"], start=2):
        held.add(workspace.warehouse)
        (workspace.raw / f"{name}.csv").write_text(as_ledger(game(name)))
        assert dragonsteeth.build(workspace.root).games == games
    held.clear()
    report = dragonsteeth.build(workspace.root)
    assert (report.games, report.written) == (3, False)
    assert [path.name for path in report.warehouse.parent.glob("*.duckdb")] == ["dragonsteeth.duckdb"]


def test_no_environment_variable_switches_the_checks_off():
    program = """
import polars as pl
from dragonsteeth.warehouse.tables import validated
from dragonsteeth.warehouse.schemas import schemas
validated(pl.DataFrame({"medium": ["pigeon"]}), schemas()["games"].select_columns(["medium"]))
"""
    off = {"PANDERA_VALIDATION_ENABLED": "TRUE", "PANDERA_VALIDATION_DEPTH": "SCHEMA_ONLY"}
    done = subprocess.run([sys.executable, "-c", program], env=os.environ | off, capture_output=True, text=True)
    assert "SchemaError" in done.stderr and "pigeon" in done.stderr


def command(built, *words, **streams):
    words = [sys.executable, "-m", "dragonsteeth", *words, "--data", built.workspace.root]
    return subprocess.run(words, stderr=subprocess.PIPE, text=True, **streams)


def test_an_error_repeats_no_escape_code(built):
    complaint = command(built, "game", "\x1b[2Jnone").stderr
    assert "none" in complaint and "\x1b" not in complaint


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_gives_a_plain_error(built):
    with Path("/dev/full").open("w") as full:
        done = command(built, "countries", "--format", "csv", stdout=full)
    assert (done.returncode, done.stderr) == (1, "Error: [Errno 28] No space left on device\n")
