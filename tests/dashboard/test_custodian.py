"""The pages that write, and what keeps them from everyone else."""

import socket
from typing import get_args

import pytest

from dragonsteeth.builder import build
from dragonsteeth.cli.dashboard import serve
from dragonsteeth.decisions.log import read_decisions
from dragonsteeth.errors import UserError
from dragonsteeth.review.history import list_decisions
from dragonsteeth.review.items import Kind
from dragonsteeth.warehouse.connection import connect, rows
from dragonsteeth_dashboard.custodian import files
from dragonsteeth_dashboard.screens import review
from tests.dashboard.served import free_port
from tests.dashboard.visits import Visit
from tests.ledgers import PLAYERS, SOLO, as_ledger, game

CUSTODIANS = ("add", "enter", "review", "edit", "registers", "decisions", "publish")


def asked(workspace, query):
    with connect(workspace.root) as connection:
        return [tuple(row.values()) for row in rows(connection, query)]


def filled_in(workspace, number="1991G", **cells):
    page = Visit(workspace.root, "enter", custodian=True)
    typed = {"game": number, "ended": "1993-01-31"}
    for power, counts in SOLO.items():
        typed |= {f"{power} player": PLAYERS[power], f"{power} counts": " ".join(map(str, counts))}
    for field, value in (typed | cells).items():
        page.app.text_input(key=f"enter/{field}").input(value)
    page.app.selectbox(key="enter/Russia result").select("won")
    return page.run()


@pytest.mark.parametrize(("custodian", "listening"), [(False, "127.0.0.1"), (True, "0.0.0.0"), (True, None)])
def test_the_pages_need_the_flag_and_loopback(club, custodian, listening):
    page = Visit(club.workspace.root, custodian=custodian, listening=listening)  # AppTest opens no socket
    assert not {f"./{name}" for name in CUSTODIANS} & set(page.links)
    for name in CUSTODIANS:
        with pytest.raises(ValueError, match=name):
            page.open(name)


def test_the_command_refuses_to_let_other_machines_write(club):
    with pytest.raises(UserError, match="loopback only"):
        serve(club.workspace, free_port(), custodian=True, address="127.0.0.2")


def test_a_port_in_use_is_named(club):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UserError, match="another --port"):
        serve(club.workspace, port=taken.getsockname()[1])


def test_a_game_is_scored_as_it_is_typed_and_saved(copy):
    page = filled_in(copy)
    page.app.selectbox(key="enter/power 0").select("Turkey")
    page.app.selectbox(key="enter/exit 0").select("dropped")
    page.app.text_input(key="enter/left 0").input("Fall 1902")
    page.app.text_input(key="enter/successor 0").input("Sam Stand")
    shown = {row["Player"]: row["Points"] for row in page.run().table("Points")}
    assert (shown["Rex Rudd"], shown["Tom Teal"], shown["Ann Arden"], shown["Sam Stand"]) == (
        "52.00",
        "-8.00",
        "-6.00",
        "",
    )
    assert not (copy.raw / "entered").exists()

    page.app.button(key="save").click()
    assert "Saved 1991G as raw/entered/game-1991G.csv" in page.run().texts(".notice")[0]
    stored = asked(copy, "SELECT player, points FROM game_points WHERE game_id = '1991G'")
    assert {player: f"{points:.2f}" for player, points in stored} | {"Sam Stand": ""} == shown
    assert page.app.text_input(key="enter/game").value == ""


def test_a_slip_is_named_and_cannot_be_saved(club):
    page = filled_in(club.workspace, **{"France counts": "5 5 six"})
    assert any("'six' is not a number" in row["Cause"] for row in page.table("To look at"))
    assert page.app.button(key="save").disabled


def test_a_game_is_not_entered_twice_and_a_near_name_is_queried(club):
    page = filled_in(club.workspace, "1988-A", **{"France player": "Fay Fen"})
    assert "1988A is already in a ledger" in page.text
    assert "is it Fay Fenn?" in page.text
    assert page.app.button(key="save").disabled


def test_a_change_without_a_power_stops_the_save_and_faults_speak_of_the_form(club):
    page = filled_in(club.workspace, **{"left 0": "soon", "successor 0": "Sam Stand"})
    assert "has no power" in page.text and page.app.button(key="save").disabled
    page.app.selectbox(key="enter/power 0").select("Italy")
    assert {row["Cause"].partition(",")[0] for row in page.run().table("To look at")} == {
        "Under “First season not played”"
    }


def test_other_players_under_a_known_name_are_stopped_and_shown_beside_its_own(club):
    page = filled_in(club.workspace, "blind fold", **{f"{power} player": f"Al {power}son" for power in SOLO})
    assert "Blindfold is in the archive with other players" in page.text and page.app.button(key="save").disabled
    assert {"Power": "France", "As typed": "Al Franceson", "In the archive": "Uma Vale"} in page.table("The two")


@pytest.mark.parametrize(
    ("name", "folder", "place"),
    [("../../a.txt", "", "a.txt"), ("C:\\x\\a#1.txt", "/1993", "1993/a-1.txt"), ("GAMES.csv", "", "games.csv")],
)
def test_an_upload_lands_under_raw(club, name, folder, place):
    assert files.place_for(club.workspace, name, folder) == club.workspace.raw / place


@pytest.mark.parametrize(("name", "folder"), [("a.txt", "../decisions"), ("..", ""), (".git", ""), ("a.txt", "out")])
def test_an_upload_that_would_not_is_refused(copy, name, folder):
    (copy.raw / "out").symlink_to(copy.editions)
    with pytest.raises(UserError):
        files.place_for(copy, name, folder)


def test_a_game_is_edited_with_its_points_in_view_and_the_edit_undone(copy):
    page, before = Visit(copy.root, "edit?id=1988A", custodian=True), list_decisions(copy)
    page.app.text_input(key="edit 1988A/Russia 1909 centers").input("16")
    page.app.text_input(key="standby in 1988A/player").input("Sam Stand")
    page.app.text_input(key="standby in 1988A/joined").input("F1902")
    page.app.selectbox(key="standby in 1988A/power").select("Turkey")
    page.app.selectbox(key="standby in 1988A/exit").select("dropped")
    page.app.text_input(key="edit 1988A/Italy 1909 centers").input("7")
    after = {row["Player"]: row["Points"] for row in page.run().table("Points after saving")}
    assert after["Tom Teal"] == "-8.00" and list_decisions(copy) == before

    page.app.button(key="save").click()
    assert "Give a reason" in page.run().texts(".notice")[0]
    page.app.text_input(key="mend 1988A/reason").input("The GM's letter")
    page.app.button(key="save").click()
    assert "1988A is rated" in page.run().texts(".notice")[0] and "→ -8.00" in page.texts(".notice")[0]
    assert len(list_decisions(copy)) == len(before) + 3
    page.app.button(key="undo-deed").click()
    assert page.run().app.text_input(key="edit 1988A/Russia 1909 centers").value == "17"
    assert list_decisions(copy) == before


def test_a_decision_about_people_is_listed_and_undone(copy):
    page = Visit(copy.root, "registers", custodian=True)
    page.app.text_input(key="people/person").input("rex rudd")
    page.app.button(key="Withhold").click()
    assert "as withheld-1" in page.run().text
    assert "Rudd" not in page.open("game?id=1988A").text
    page.open("decisions").app.button(key="undo-p2").click()
    assert page.run().texts(".notice")[0].startswith("Undone: withhold Rex Rudd")
    assert "Rex Rudd" in page.open("game?id=1988A").text


def test_two_who_may_be_one_are_shown_by_name(copy):
    (copy.raw / "slip.csv").write_text(as_ledger(game("1991H", players={"Russia": ["R. Rudd"]}, ended="1993")))
    page = Visit(copy.root, "review?kind=duplicate-person", custodian=True)
    assert page.texts("h2 a") == ["R. Rudd", "Rex Rudd"]
    assert [(row["Subject"], row["Kind"]) for row in page.table("Waiting")] == [
        ("R. Rudd and Rex Rudd", "One person twice?")
    ]


def test_every_kind_of_item_has_a_caption():
    assert set(review._KINDS) == set(get_args(Kind))


def with_doubtful_games(workspace, *numbers):
    overfull = SOLO | {"France": [*SOLO["France"][:-1], 9]}
    for year, number in enumerate(numbers, 1993):
        (workspace.raw / f"{number}.csv").write_text(as_ledger(game(number, overfull, ended=str(year))))
    return Visit(workspace.root, "review?kind=held", custodian=True)


def answered(page, label):
    next(button for button in page.app.button if button.label == label).click()
    return page.run()


def test_an_answer_leads_to_the_next_item_and_tells_its_effect(copy):
    page = with_doubtful_games(copy, "1991H", "1991J", "1991K")
    first, second, third = (row["Subject"] for row in page.table("Waiting"))
    assert f"{first} is rated." in answered(page, "Release").texts(".notice")[0]
    assert page.texts("h2")[0] == second
    assert [row["Subject"] for row in page.table("Waiting")] == [second, third]


def test_an_item_that_was_settled_elsewhere_is_not_settled_again(copy):
    page = with_doubtful_games(copy, "1991H")
    answered(Visit(copy.root, "review?kind=held", custodian=True), "Exclude")
    assert "no longer in the queue" in answered(page, "Release").texts(".notice")[0]
    assert [ruling.verdict for ruling in read_decisions(copy, "r")] == ["fail"]


def test_review_writes_the_commands_files_and_rebuilds(copy):
    overfull = SOLO | {"France": [*SOLO["France"][:-1], 9]}
    (copy.raw / "doubtful.csv").write_text(as_ledger(game("1991H", overfull, ended="1993")))
    build(copy)
    page = Visit(copy.root, "review?kind=held", custodian=True)
    assert page.texts("h2")[0] == "1991H"
    assert "Fay Fenn" in page.texts(".ledger")[0]
    page.app.text_input[0].input("The GM confirmed it")
    next(button for button in page.app.button if button.label == "Release").click()
    assert page.run().texts(".notice")[0].startswith("1991H: Rate the game as it stands. 1991H is rated.")
    assert [(ruling.game_id, ruling.reason) for ruling in read_decisions(copy, "r")] == [
        ("1991H", "The GM confirmed it")
    ]
    assert asked(copy, "SELECT rated FROM games WHERE game_id = '1991H'") == [(True,)]
    assert "The GM confirmed it" in page.open("game?id=1991H").text


@pytest.mark.parametrize(
    "address", ["add", "edit", "edit?id=1988B&view=rulings", "registers?view=zines", "registers?view=leads", "publish"]
)
def test_each_page_opens_without_changing_a_file(copy, address):
    def kept():
        return {
            path: path.read_bytes()
            for folder in (copy.raw, copy.decisions, copy.editions)
            for path in folder.rglob("*.*")
        }

    before = kept()
    assert Visit(copy.root, address, custodian=True).texts("h1")
    assert kept() == before


def test_an_entered_game_is_removed_and_put_back_and_two_games_are_merged(copy):
    files.add(copy, files.place_for(copy, "game-1991G.csv", files.ENTERED), as_ledger(game("1991G")).encode())
    page = Visit(copy.root, "edit?id=1991G&view=reports", custodian=True)
    page.app.button(key="remove entered/game-1991G.csv").click()
    assert "There is no game" in page.run().text and (copy.root / "removed/entered/game-1991G.csv").exists()
    page.app.button(key="undo-deed").click()
    page.run().app.text_input(key="mend 1991G/other").input("1988a")
    page.app.text_input(key="mend 1991G/reason").input("One game")
    page.app.button(key="Merge").click()
    assert page.run().texts(".notice")[0].startswith("Decided")
    assert len(asked(copy, "SELECT game_id FROM games WHERE game_id IN ('1988A', '1991G')")) == 1
