"""A hidden name is nowhere, and changes no score. The people are fictional."""

import pytest

from tests.custodian.desk import Desk
from tests.ledgers import game


@pytest.fixture
def desk(tmp_path):
    files = {
        "a.csv": game("1990A", name="Fay Fenn Cup", source="Letter from F. Fenn", gm="Gil Fenn"),
        "b.csv": game("1990A", players={"France": ["Fay Fenne"]}, gm="Gil Fenn"),
    }
    desk = Desk(tmp_path, files)
    desk.run("settle", "keep", "1990A", "--reason", "Checked")
    return desk


def test_withholding_keeps_a_release_and_leaves_no_trace(desk):
    desk.run("people", "withhold", "Fay Fenn")
    assert desk.points("1990A")["Withheld 1"] == 5
    assert desk.json("review") == []
    assert (desk.game("1990A")["name"], desk.game("1990A")["citation"]) == ("Withheld 1 Cup", "Letter from Withheld 1")
    assert "disagree" in desk.messages("1990A") and "Fenne" not in desk.messages("1990A")


def test_renaming_keeps_a_release(desk):
    desk.run("people", "rename", "Fay Fenn", "Faye F.")
    assert desk.points("1990A")["Faye F."] == 5
