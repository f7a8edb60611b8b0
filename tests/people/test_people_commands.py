"""The people here are fictional."""

import pytest
from typer.testing import CliRunner

from dragonsteeth.cli.builds import rebuild
from dragonsteeth.cli.people import app
from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.warehouse.connection import connect

OTHERS = ["Ann Lee", "Bo Ray", "Cy Moss", "Di Hart", "Ed Vale", "Flo Reed"]
CENTERS = [18, 6, 4, 3, 1, 1, 1]


@pytest.fixture
def people(workspace):
    rows = [
        f"{game},{power},{player},{'won' if centers == 18 else 'survived'},{centers},1908,1992"
        for game, winner in {"1990A": "Tom Fox", "1990B": "Thomas Fox", "1990C": "Tom Fox"}.items()
        for power, player, centers in zip(POWERS, [winner, *OTHERS], CENTERS, strict=True)
    ]
    workspace.raw.mkdir()
    (workspace.raw / "games.csv").write_text("\n".join(["game,power,player,result,centers,final_year,ended", *rows]))
    rebuild(workspace)
    return lambda *words: CliRunner().invoke(app, [*words, "--data", str(workspace.root)])


def winners(workspace):
    query = "SELECT person_id, player FROM tenures WHERE power = 'Austria' ORDER BY game_id"
    return connect(workspace.root).execute(query).fetchall()


def test_a_suggestion_is_merged_listed_and_undone(people, workspace):
    assert "thomas-fox,Thomas Fox,tom-fox,Tom Fox,nickname" in people("suggest", "--format", "csv").output
    people("merge", "tom fox", "Thomas Fox", "--reason", "he says so")
    assert {person for person, _ in winners(workspace)} == {"thomas-fox"}
    assert "merge tom-fox into thomas-fox" in people("decisions").output
    people("undo")
    assert winners(workspace)[0] == ("tom-fox", "Tom Fox")
    people("apart", "tom-fox", "thomas-fox")
    assert "No two people" in people("suggest").output


def test_namesakes_are_split_renamed_and_withheld(people, workspace):
    assert "not a seat" in str(people("split", "Tom Fox", "--seat", "1990C:Italy").exception)
    people("split", "Tom Fox", "--seat", "1990C:austria")
    assert "Did you mean tom-fox or tom-fox-2?" in str(people("withhold", "Tom Fox").exception)
    people("rename", "tom-fox-2", "Tom Fox of Ohio")
    people("withhold", "Thomas Fox")
    assert winners(workspace) == [
        ("tom-fox", "Tom Fox"),
        ("withheld-1", "Withheld 1"),
        ("tom-fox-2", "Tom Fox of Ohio"),
    ]
    assert b"thomas" not in workspace.warehouse.read_bytes().lower()
