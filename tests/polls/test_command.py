"""From files under raw to the printed result. The poll and its voters are fictional."""

import json
import zipfile

import pytest
import typer
from typer.testing import CliRunner

from dragonsteeth import connect
from dragonsteeth.builder import build
from dragonsteeth.cli.polls import polls
from dragonsteeth.workspace import Workspace

BALLOTS = "voter,Inkblot,Quill,Stamp\nAnn Secretvoter,8,7,9\nBo,9,7,\nCy,6,8,\nDi Secretvoter,11,,\n"


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("data"))
    workspace.raw.mkdir()
    with zipfile.ZipFile(workspace.raw / "poll.zip", "w") as bundle:
        bundle.writestr("votes.csv", BALLOTS)
        bundle.writestr("poll.toml", 'poll = "Zine Poll"\nyear = 2025\nmethod = "graded"\n')
    (workspace.raw / "old.csv").write_text("poll,year,category,rank,entry,score\nOld Poll,1980,Zines,1,Ode,8.25\n")
    (workspace.raw / "zine-poll-2024.csv").write_text("name,entry,rank\nEd Secretvoter,Ode,1\nBo,Secretvote,1\n")
    (workspace.raw / "mail.txt").write_text("Zine Poll 2025\n\n1. Secretvote 9\n2. Ode 7\n3. Nib 4\n")
    (workspace.raw / "older.csv").write_text("poll,year,rank,entry\nTin Poll,1978,1,QUILL\nTin Poll,1979,1,The Quill\n")
    build(workspace)
    return workspace


def run(workspace, *arguments):
    app = typer.Typer()
    app.command()(polls)
    return CliRunner().invoke(app, ["--data", str(workspace.root), *arguments], catch_exceptions=False).output


def test_results_print_with_their_method(workspace):
    printed = " ".join(run(workspace).split())
    assert "Old Poll 1980: Zines As printed" in printed
    assert "Zine Poll 2025: Overall Graded, 3 ballots" in printed
    assert "1 Inkblot 7.667 3 1.00 2 The Quill 7.333 3 0.00 Too few votes Stamp 1" in printed


def test_the_matrix_and_json(workspace):
    assert "1 Inkblot - 2-1 2 The Quill 1-2 -" in " ".join(run(workspace, "--matrix").split())
    [row] = json.loads(run(workspace, "old", "--format", "json"))
    assert (row["entry"], row["score"], row["printed"]) == ("Ode", 8.25, True)


def test_no_voter_reaches_the_warehouse_or_its_cache(workspace):
    stored = [path.read_bytes() for path in workspace.warehouse.parent.rglob("*") if path.is_file()]
    assert stored
    assert not any(b"secretvote" in content.lower() for content in stored)


def test_a_title_is_one_entry_through_the_years(workspace):
    with connect(workspace.root) as warehouse:
        years = warehouse.sql("SELECT year FROM poll_results WHERE entry = 'The Quill' ORDER BY year").fetchall()
        repairs = warehouse.sql("SELECT repair FROM published_polls WHERE year = 1978").fetchall()
    assert (years, repairs) == ([(1978,), (1979,), (2025,)], [('entry printed "QUILL"',)])
