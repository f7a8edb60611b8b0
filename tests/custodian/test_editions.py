import io
import re
import shutil
import zipfile
from datetime import date
from pathlib import Path

import pytest

from dragonsteeth.editions.shelf import find_edition, read_edition
from dragonsteeth.errors import UserError
from dragonsteeth.workspace import Workspace
from tests.custodian.desk import Desk, edited, seated
from tests.ledgers import PLAYERS

FORMAT_1 = Path(__file__).with_name("fixtures") / "format-1"
HOSTILE = "=1+1 <b>x</b> | [a](b)"
NAMES = list(PLAYERS.values())
RENAMED = f'[[decision]]\naction = "rename"\nperson = "tom-teal"\nname = "{HOSTILE}"\n'
GAMES = {
    f"{name}.csv": seated(name, turn, f"1990-0{turn + 1}-15", NAMES) for turn, name in enumerate(("A1", "B1", "C1"))
}


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("published"), GAMES)
    desk.decide("people.toml", RENAMED)
    desk.run("publish")
    desk.run("build")  # so that no copy has to build again for the pinned ids
    return desk


@pytest.fixture
def desk(published, tmp_path):
    return Desk(shutil.copytree(published.workspace.root, tmp_path / "data"), {})


def causes(desk, *options):
    return {move["player"]: move["cause"] for move in desk.json("changes", *options)["moves"]}


def test_the_zine_text_is_in_the_form_of_1980(published):
    text = published.run("edition")
    assert re.search(r"TOP BOARD\n\nRank  Score    N  Player\n   1  1\d.\d\d    3  .* \(1W\)\n", text)
    assert re.search(r"52.00  Russia +3 +3", text)
    assert max(map(len, text.splitlines())) <= 72


def test_names_stay_text_in_every_form(published, tmp_path):
    assert "=1+1 &lt;b&gt;x&lt;/b&gt;" in published.run("edition", "--format", "html")
    assert r"=1+1 \<b\>x\</b\> \| \[a\](b)" in published.run("edition", "--format", "markdown")
    assert f",'{HOSTILE}," in published.run("edition", "--format", "csv")
    published.run("edition", "--output", tmp_path / "list.xlsx")
    with zipfile.ZipFile(tmp_path / "list.xlsx") as book:
        assert b"=1+1" in book.read("xl/sharedStrings.xml")
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")
    with pytest.raises(UserError, match="exists"):
        published.run("edition", "--output", tmp_path / "list.xlsx")


def test_somebody_withheld_later_is_named_nowhere(desk):
    desk.run("correct", "A1", "centers", "5", "--power", "Italy", "--year", "1910", "--reason", "Inch wrote in")
    desk.run("publish", "second")
    desk.run("people", "withhold", "Ida Inch")
    desk.run("edition", "--output", desk.workspace.root / "list.xlsx")
    with zipfile.ZipFile(io.BytesIO((desk.workspace.root / "list.xlsx").read_bytes())) as book:
        printed = [book.read("xl/sharedStrings.xml").decode()]
    printed += [desk.run("edition", "--format", form) for form in ("text", "markdown", "csv", "html")]
    printed += [desk.run("edition", "1990-Q1"), desk.run("changes", "--since", "1990-Q1", "--format", "json")]
    assert all("Withheld 1" in text and "inch" not in text.lower() for text in printed)
    assert causes(desk) == {}


def test_a_changed_source_and_those_it_overtakes(desk):
    ledger = edited(edited(GAMES["A1.csv"], "Italy", y1910=1), "France", y1910=10)
    desk.put("A1.csv", ledger)
    found = causes(desk)
    assert {found.pop("Ida Inch"), found.pop("Fay Fenn")} == {"changed source"}
    assert set(found.values()) <= {"overtaken", "others fell"}
    assert found

    (desk.workspace.raw / "A1.csv").unlink()
    assert set(causes(desk).values()) == {"removed source"}


@pytest.mark.parametrize("setting", ["exact_factor = true", "minimum_games = 4", "require_boardman_number = true"])
def test_a_setting_is_named_as_the_cause(desk, setting):
    desk.workspace.settings.write_text(setting)
    moves = desk.json("changes")["moves"]
    assert moves
    assert all(move["cause"] == "setting" and setting.split()[0] in move["detail"] for move in moves)


def test_a_split_and_a_date_are_causes(desk):
    assert set(causes(desk, "--as-of", "1990-02").values()) == {"as-of date"}
    assert set(causes(desk, "--as-of", "1999", "--list", "current").values()) == {"inactivity"}
    desk.run("people", "split", "Rex Rudd", "--seat", "A1")
    assert causes(desk)["Rex Rudd"] == "merge or split"


def test_publishing_builds_pins_and_keeps_what_it_replaces(desk):
    desk.put("D1.csv", seated("D1", 3, "1990-03-20", NAMES))
    assert "4 games" in desk.run("publish", "--replace")
    assert (desk.workspace.editions / "replaced" / "1990-Q1-1" / "edition.toml").is_file()
    assert 'id = "rex-rudd"' in (desk.workspace.decisions / "people.toml").read_text()
    assert "D1.csv" in (desk.workspace.editions / "1990-Q1" / "inputs.jsonl").read_text()


def test_a_damaged_or_newer_edition_is_named(desk):
    folder = desk.workspace.editions / "1990-Q1"
    (folder / "points.jsonl").write_text('{"medium": "pos')
    with pytest.raises(UserError, match=r"points.jsonl is damaged"):
        desk.run("edition")
    (folder / "edition.toml").write_text("format = 2")
    with pytest.raises(UserError, match="Upgrade"):
        desk.run("edition")


def test_the_files_of_format_1_still_open(tmp_path):
    desk = Desk(shutil.copytree(FORMAT_1, tmp_path / "data"), {})
    assert desk.tuples(
        "SELECT bool_and(applied) FROM (SELECT applied FROM corrections UNION SELECT applied FROM rulings)"
    ) == [(True,)]
    assert "Nothing is waiting" in desk.run("review")
    assert "Nothing has moved" in desk.run("changes")
    assert desk.json("editions")[0]["as_of"] == str(date(1990, 2, 28))
    assert re.search(r"1  14.54    2  Rex Rudd \(1W\)", desk.run("edition"))


@pytest.mark.parametrize("name", ["ratings.jsonl", "inputs.jsonl", "edition.toml"])
def test_an_edition_that_lost_its_last_line_is_refused(published, tmp_path, name):
    workspace = Workspace(tmp_path)
    path = shutil.copytree(published.workspace.editions, workspace.editions) / "1990-Q1" / name
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))
    with pytest.raises(UserError, match=f"{name} is damaged"):
        read_edition(workspace, find_edition(workspace))


def test_an_edition_prints_as_published_and_a_new_id_moves_nobody(desk):
    printed = desk.run("edition")
    desk.put("A1.csv", seated("1989A", 0, "1990-01-15", NAMES))
    desk.run("people", "rename", "Rex Rudd", "The Tsar")
    assert desk.run("edition") == printed
    assert desk.json("changes")["errata"] == []
    assert causes(desk) == {}
