"""A hidden name is nowhere, and changes no score. The people are fictional."""

import random
import re
from collections import Counter
from itertools import product

import pytest
from typer.testing import CliRunner

from dragonsteeth.archive.people.hidden_names import hidden_names
from dragonsteeth.archive.privacy import Withholding
from dragonsteeth.cli import app
from dragonsteeth.editions.shelf import list_editions
from dragonsteeth.review.people import withhold
from dragonsteeth.warehouse.connection import connect
from tests.custodian.desk import Desk, seated
from tests.ledgers import game
from tests.people.stored import stored_text


def test_renaming_and_withholding_keep_a_release_and_leave_no_trace(tmp_path):
    files = {
        "a.csv": game("1990A", name="Fay Fenn Cup", source="Letter from F. Fenn", gm="Gil Fenn"),
        "b.csv": game("1990A", players={"France": ["Fay Fenne"]}, gm="Gil Fenn"),
    }
    desk = Desk(tmp_path, files)
    desk.run("settle", "keep", "1990A", "--reason", "Checked")
    desk.run("people", "rename", "Fay Fenn", "Faye F.")
    assert desk.points("1990A")["Faye F."] == 5
    desk.run("people", "withhold", "Fay Fenn")
    assert desk.points("1990A")["Withheld 1"] == 5
    assert desk.json("review") == []
    assert (desk.game("1990A")["name"], desk.game("1990A")["citation"]) == ("Withheld 1 Cup", "Letter from Withheld 1")
    assert "disagree" in desk.messages("1990A") and "Fenne" not in desk.messages("1990A")


def test_files_that_differ_only_in_the_spelling_of_a_name_stay_two(tmp_path):
    desk = Desk(tmp_path, {"Ann Arden.csv": game("1990A"), "Arden, Ann.csv": game("1990B")})
    desk.run("people", "withhold", "Ann Arden")
    assert desk.tuples("SELECT source FROM games ORDER BY game_id") == [("Withheld 1.csv",), ("Withheld 1 (2).csv",)]


def test_near_spellings_are_warned_of_until_they_are_settled(tmp_path):
    files = {"a.csv": game("1990A") + game("1990B", players={"Germany": ["Gus Gorze"]}, name="Guss Gorse Cup")}
    desk = Desk(tmp_path / "data", files)
    desk.run("people", "withhold", "Gus Gorse")
    for said in (desk.run("publish"), desk.run("export", tmp_path / "out")):
        assert "'Gus Gorze' is shown" in said
    desk.run("people", "apart", "Gus Gorse", "Gus Gorze")
    assert "Gorze" not in desk.run("export", tmp_path / "again")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        *((text, "Withheld 1") for text in ("ZOE QUILL", "Quill, Zoë", "Z. Quill", "Zoë B. Quill", 'Zoë "Zed" Quill')),
        ("ZoeQuillLetter.txt", "Withheld 1.txt"),
        ("1990/zoe_quill-2.csv", "1990/withheld-1-2.csv"),
        ("Quill's Cup", "Withheld 1's Cup"),
        ("Italy (Zoë Quill)    4  5", "Italy (Withheld 1)   4  5"),
        *((text, text) for text in ("Xan Quill", "a quill pen", "Quillon", "Zoë Smith", "Mary Ann Arden", "Ed Arden")),
        ("Ann Arden and Ed Arden", "Withheld 2 and Ed Arden"),
        ("Italy, England; Jo England", "Italy, England; Withheld 3"),
    ],
)
def test_a_name_is_found_however_it_is_set(text, shown):
    spellings = {"1": ["Zoë Quill"], "2": ["Ann Arden"], "3": ["Jo England"]}
    hidden = hidden_names(
        spellings, {n: f"Withheld {n}" for n in spellings}, set(spellings), ["Mary Ann Arden", "Ed Arden"]
    )
    assert Withholding(hidden).texts([text]) == [shown]


def test_a_thousand_withheld_people_build(tmp_path):
    names = [f"Ann Ard{''.join(letters)}" for letters in product("bdegklmnps", "aeiouycfhj", "bdegklmnps")]
    ledger = [row for n in range(0, 994, 7) for row in seated(f"G{n}", 0, "1990-06-30", names[n : n + 7])]
    entry = '[[person]]\nid = "p{0}"\nnames = ["{1}"]\n'
    entry += '[[decision]]\naction = "withhold"\nperson = "p{0}"\nid = "withheld-{0}"\n'
    (tmp_path / "decisions").mkdir()
    (tmp_path / "decisions" / "people.toml").write_text("".join(entry.format(*one) for one in enumerate(names, 1)))
    assert "Ann Ard" not in stored_text(Desk(tmp_path, {"games.csv": ledger}))


def test_whoever_is_withheld_in_the_demo_is_nowhere_and_nobody_else_changes(tmp_path):
    """Each build withholds many, drawn with a fixed seed, which is quicker and harder than one at a time."""
    CliRunner().invoke(app, ["demo", "--no-serve", "--data", str(tmp_path / "demo")], catch_exceptions=False)
    desk = Desk(tmp_path / "demo", {})
    before, people = stored_text(desk), desk.rows("FROM people ORDER BY person_id")
    chosen = random.Random(1).sample([person for person in people if " " in person["player"]], 40)
    with connect(desk.workspace.root) as warehouse:
        for person in chosen:
            withhold(desk.workspace, warehouse, person["person_id"])
    desk.run("export", tmp_path / "out", "--format", "ledger")
    after = stored_text(desk)
    printed = [desk.run("edition", one.name, "--format", "html") for one in list_editions(desk.workspace)]
    exported = [path.read_text() for path in (tmp_path / "out").rglob("*.*") if path.suffix in (".csv", ".toml")]
    public = "\n".join([after, *printed, *exported])
    names = "|".join(re.escape(name) for person in chosen for name in (person["person_id"], *person["spellings"]))
    assert re.findall(rf"(?i)\b(?:{names})\b", public) == []
    others = [person for person in people if person not in chosen]
    assert desk.rows("FROM people WHERE NOT withheld ORDER BY person_id") == others
    full_names = re.compile("|".join(re.escape(person["player"]) for person in others if " " in person["player"]))
    assert Counter(full_names.findall(after)) == Counter(full_names.findall(before))
