"""Review asks about what a zine leaves open, and one answer settles each. The zine and its people are fictional."""

from pathlib import Path

import pytest

from dragonsteeth.findings import cause
from dragonsteeth.review.answers import settle
from dragonsteeth.review.items import Item
from dragonsteeth.review.queue import review_queue
from dragonsteeth.review.rebuild import refresh
from tests.custodian.desk import Desk

MISDATED_DROP = (Path(__file__).with_name("fixtures") / "fictional-kettle-41.txt").read_text()
STOPPED = """
RAIN DOG: 1992F, Regular Diplomacy
Spring 1903
AUSTRIA (Abbs): a vie-GAL, a bud-SER, f tri-ALB.
ENGLAND (Birch): f lon-NTH, f edi-NWG, a lvp-YOR.
FRANCE (Cole): a par-BUR, a mar-SPA, f bre-MID.
GERMANY (Dunn): a ber-KIE, a mun-RUH, f kie-DEN.
ITALY (Eyre): a ven-TYO, a rom-VEN, f nap-ION.
RUSSIA (Ford): a mos-UKR, a WAR h, f sev-RUM, f stp(sc)-GOB.
TURKEY (Gale): a con-BUL, a smy-CON, f ank-BLA.
"""
AWARDS = """Best

Austria   5  5  4  3  2  1  1
England   4  5  7  8 10 11 12
France    5  4  2  0
Germany   5  6  6  6  5  5  4
Italy     4  4  4  4  3  2  0
Russia    5  5  4  4  3  3  3
Turkey    4  5  7  9 11 12 14
"""


def issue(number, month, text="Nothing to report this time.\n"):
    return {f"kettle-{number}.txt": f"THE TIN KETTLE #{number}\n{month} 1, 1993\n\n{text}"}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    later = issue(42, "August", STOPPED) | issue(43, "September") | issue(44, "October") | issue(46, "December")
    chart = "End-game report: " + AWARDS.replace("\n\n", "\n\n         01 02 03 04 05 06 07\n")
    return Desk(tmp_path_factory.mktemp("zine"), {"kettle-41.txt": MISDATED_DROP, "chart.txt": chart} | later)


def test_the_issue_where_the_doubt_arose_is_shown(desk):
    shown = desk.run("review", "1991C")
    assert "It arose in The Tin Kettle 41 (1993-07-01)." in shown
    assert [line for line in shown.splitlines() if line.startswith(">")] == [
        ">    16  AUSTRIA (Brill): a vie-GAL, a bud-SER, f tri-ALB."
    ]


def test_a_further_silent_issue_does_not_bring_a_dismissed_question_back():
    def stopped(later):
        return Item("stopped", "1992F", (cause("game-stopped", zine="The Tin Kettle", issue=42, later=later),), ())

    assert stopped(3).id == stopped(4).id


def test_a_dismissal_leaves_the_queue_without_a_rebuild(tmp_path):
    desk = Desk(tmp_path, issue(41, "July") | issue(42, "August", STOPPED) | issue(44, "October"))
    with refresh(desk.workspace) as warehouse:
        [gap] = review_queue(desk.workspace, warehouse)
        settle(desk.workspace, warehouse, gap, "dismiss")
        assert review_queue(desk.workspace, warehouse) == []
    assert "Nothing has changed" in desk.run("build")


def test_each_question_has_an_answer(desk):
    answers = {"held": ["seasons"], "stopped": ["won", "England, Turkey"], "gap": ["dismiss"]}
    with refresh(desk.workspace) as warehouse:
        items = review_queue(desk.workspace, warehouse)
        assert [item.kind for item in items] == list(answers)
        for item in items:
            settle(desk.workspace, warehouse, item, *answers[item.kind])
    [(source, line)] = desk.tuples("SELECT source, line FROM leads")
    desk.run("mend", "promote", f"{source}:{line}", "--reason", "A game of ours")
    assert desk.points("1991C")["Ada Brill"] == -4
    assert (desk.game("1992F")["ending"], desk.game("1992F")["draw_size"]) == ("draw", 2)
    assert desk.tuples("SELECT count(*) FROM games WHERE source = 'chart.txt'") == [(1,)]
    assert {item["kind"] for item in desk.json("review")} == {"missing"}
