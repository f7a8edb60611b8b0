"""The pages that write, and what keeps them from everyone else."""

import socket

import pytest

from dragonsteeth.builder import build
from dragonsteeth.cli.dashboard import serve
from dragonsteeth.decisions.log import read_decisions
from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.reading import connect, rows
from dragonsteeth_dashboard.custodian.entering import save
from tests.dashboard.visits import Visit
from tests.ledgers import PLAYERS, SOLO, as_ledger, game


def asked(workspace, query):
    with connect(workspace.root) as connection:
        return [tuple(row.values()) for row in rows(connection, query)]


def filled_in(workspace, number="1991G", **cells):
    page = Visit(workspace.root, "enter", custodian=True)
    typed = {"game": number, "ended": "1993-01-31"}
    for power, counts in SOLO.items():
        typed |= {f"{power} player": PLAYERS[power], f"{power} counts": " ".join(map(str, counts))}
    for field, value in (typed | cells).items():
        page.app.text_input(key=f"{field}/0").input(value)
    page.app.selectbox(key="Russia result/0").select("won")
    return page.run()


@pytest.mark.parametrize(("custodian", "listening"), [(False, "127.0.0.1"), (True, "0.0.0.0"), (True, None)])
def test_the_pages_need_the_flag_and_loopback(club, custodian, listening):
    page = Visit(club.workspace.root, custodian=custodian, listening=listening)  # AppTest opens no socket
    assert not {"./review", "./enter"} & set(page.links)
    with pytest.raises(ValueError, match="review"):
        page.open("review")


def test_the_command_refuses_to_let_other_machines_write(club):
    with pytest.raises(UserError, match="loopback only"):
        serve(club.workspace, custodian=True, address="0.0.0.0")


def test_a_port_in_use_is_named(club):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UserError, match="another --port"):
        serve(club.workspace, port=taken.getsockname()[1])


def test_a_game_is_scored_as_it_is_typed_and_saved(copy):
    page = filled_in(copy)
    page.app.selectbox(key="change 0/0").select("Turkey")
    page.app.selectbox(key="exit 0/0").select("dropped")
    page.app.text_input(key="left 0/0").input("Fall 1902")
    page.app.text_input(key="successor 0/0").input("Sam Stand")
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
    assert page.app.text_input(key="game/1").value == ""


def test_a_slip_is_named_and_cannot_be_saved(copy):
    page = filled_in(copy, **{"France counts": "5 5 six"})
    assert any("'six' is not a number" in row["Cause"] for row in page.table("To look at"))
    assert page.app.button(key="save").disabled


def test_a_game_is_not_entered_twice_and_a_near_name_is_queried(copy):
    page = filled_in(copy, "1988-A", **{"France player": "Fay Fen"})
    assert "1988A is already in a ledger" in page.text
    assert "is it Fay Fenn?" in page.text
    assert page.app.button(key="save").disabled


def test_saving_overwrites_nothing_and_stays_under_raw(copy):
    first, second = save(copy, "../a b", b"one"), save(copy, "a/b", b"two")
    assert (first.read_bytes(), second.read_bytes()) == (b"one", b"two")
    assert first.parent == second.parent == copy.raw / "entered"


def test_two_who_may_be_one_are_shown_by_name(copy):
    (copy.raw / "slip.csv").write_text(as_ledger(game("1991H", players={"Russia": ["R. Rudd"]}, ended="1993")))
    page = Visit(copy.root, "review?kind=duplicate-person", custodian=True)
    assert page.texts("h2 a") == ["R. Rudd", "Rex Rudd"]


def test_review_writes_the_commands_files_and_rebuilds(copy):
    overfull = SOLO | {"France": [*SOLO["France"][:-1], 9]}
    (copy.raw / "doubtful.csv").write_text(as_ledger(game("1991H", overfull, ended="1993")))
    build(copy)
    page = Visit(copy.root, "review?kind=held", custodian=True)
    assert page.texts("h2")[0] == "1991H"
    assert "Fay Fenn" in page.texts(".excerpt")[0]
    page.app.text_input[0].input("The GM confirmed it")
    next(button for button in page.app.button if button.label == "Release").click()
    assert "Settled 1991H" in page.run().texts(".notice")[0]
    assert [(ruling.game_id, ruling.reason) for ruling in read_decisions(copy, "r")] == [
        ("1991H", "The GM confirmed it")
    ]
    assert asked(copy, "SELECT rated FROM games WHERE game_id = '1991H'") == [(True,)]
    assert "The GM confirmed it" in page.open("game?id=1991H").text
