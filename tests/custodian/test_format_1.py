"""What release 0.1 stored after a review still holds, and is tied to its games at the next edition."""

import shutil
from pathlib import Path

import pytest

from dragonsteeth.editions.shelf import find_edition, read_edition
from dragonsteeth.errors import UserError
from dragonsteeth.workspace import Workspace
from tests.custodian.desk import Desk

STORED = Path(__file__).with_name("fixtures") / "format-1-review"


def test_it_opens_unchanged_and_then_follows_its_games(tmp_path):
    desk = Desk(shutil.copytree(STORED, tmp_path / "data"), {})
    assert desk.json("review") == []
    assert desk.json("changes")["moves"] == []
    assert desk.run("edition") == (STORED / "printed.txt").read_text()
    for stored in STORED.glob("decisions/*"):
        assert (desk.workspace.decisions / stored.name).read_text() == stored.read_text()

    desk.run("publish", "next")
    raw = desk.workspace.raw
    (raw / "club.csv").rename(raw / "old-club.csv")
    assert desk.json("review") == []
    assert desk.json("changes")["moves"] == []
    assert desk.tuples("SELECT count(*), count(*) FILTER (rated) FROM games") == [(8, 7)]


@pytest.mark.parametrize("table", ["ratings", "points", "games", "countries"])
def test_its_edition_is_refused_with_lines_cut_off(tmp_path, table):
    workspace = Workspace(shutil.copytree(STORED, tmp_path / "data"))
    path = workspace.editions / "1990-Q3" / f"{table}.jsonl"
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-2]))
    with pytest.raises(UserError, match=f"{table}.jsonl is damaged"):
        read_edition(workspace, find_edition(workspace))
