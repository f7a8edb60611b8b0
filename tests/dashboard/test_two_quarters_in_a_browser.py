"""Two quarters in real Chromium store the same files as the commands. The club is fictional.

With KEYSTROKE=120 in the environment, every key takes those milliseconds, as a person's would.
"""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.custodian.desk import Desk, edited, seated
from tests.dashboard.served import PATIENCE, chromium, served
from tests.ledgers import PLAYERS, SOLO, as_ledger, game

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")

KEYSTROKE = int(os.environ.get("KEYSTROKE", "0"))
SPRING = as_ledger(
    [
        *seated("1990A", 1, "1992-05-01"),
        *edited(seated("1990B", 2, "1992-05-02"), "France", y1910=9),
        *game("1990C", ended="1992-05-03", players={"Russia": ["Rex Rud"]}),
    ]
)
SUMMER = as_ledger(seated("1990E", 3, "1992-08-01"))


class Custodian:
    def __init__(self, page):
        self.page, self.deed = page, page.locator(".st-key-deed")

    def go(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()
        expect(self.page.get_by_role("heading", name=name, level=1)).to_be_visible()
        self.wait()

    def wait(self):
        expect(self.page.locator("[data-test-script-state=notRunning]")).to_be_attached()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def type(self, label, text):
        self.field(label).click()
        self.page.keyboard.press("ControlOrMeta+a")
        if KEYSTROKE:
            self.page.keyboard.type(text, delay=KEYSTROKE)
        else:
            self.page.keyboard.insert_text(text)

    def click(self, label):
        self.page.get_by_role("button", name=label, exact=True).first.click()

    def is_told(self, *words):
        for told in words:
            expect(self.deed).to_contain_text(told)
        expect(self.deed.get_by_role("button", name="Close")).to_be_in_viewport()
        self.wait()

    def open_item(self, subject):
        self.page.locator("td").get_by_role("link", name=subject, exact=True).click()
        expect(self.page.get_by_role("heading", name=subject, exact=True)).to_be_visible()
        self.wait()

    def drop(self, files):
        self.go("Add files")
        dropped = [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
        self.page.locator("input[type=file]").set_input_files(dropped)


@pytest.fixture(scope="module")
def issues(shared):
    folder = shared / "corpus" / "zines"
    return [{path.name: path.read_bytes()} for path in sorted(folder.glob("abyss*.html"))[:2]]


def first_quarter(at, issues):
    at.drop({"club.csv": SPRING.encode(), **issues[0]})
    at.is_told("Added 2 files")
    expect(at.page.get_by_role("row").filter(has_text="1990B").first).to_be_visible()

    at.go("Enter a game")
    at.type("Boardman number or name", "1990D")
    at.type("Ended", "1992-06-01")
    for power, counts in SOLO.items():
        of = "" if power == "Austria" else f": {power}"
        at.type(f"Player{of}", PLAYERS[power])
        at.type(f"Centers from 1901; ? if unknown{of}", " ".join(map(str, counts)))
    expect(at.page.get_by_role("row").filter(has_text="Rex Rudd")).to_contain_text("52.00")
    at.go("Decisions")
    at.page.go_back()
    for shown in ("Final centers", "Centers from 1901; ? if unknown"):
        at.page.get_by_text("Only the finish is known").click()
        expect(at.field(shown)).to_be_visible()
    expect(at.field("Centers from 1901; ? if unknown")).to_have_value("4 3 0")
    at.click("Save the game")
    at.type("Boardman number or name", "the next game")
    at.is_told("Saved 1990D")
    expect(at.field("Boardman number or name")).to_have_value("the next game")

    at.go("Review")
    at.open_item("1990B")
    expect(at.page.locator(".ledger")).to_contain_text("Fay Fenn")
    at.click("Exclude")
    at.is_told("1990B is not rated")
    at.deed.get_by_role("button", name="Undo").click()
    at.is_told("Undone")
    at.open_item("1990B")
    at.type("Reason, for the record", "The GM's letter")
    at.type("Correction or value", "France 1910 centers 5")
    at.click("Release")
    at.is_told("1990B is rated", "none → 52.00")

    at.go("Registers")
    at.type("Person", "Rex Rud")
    at.type("The name to keep", "Rex Rudd")
    at.click("Merge the two")
    at.is_told("Merged Rex Rud into Rex Rudd")
    at.go("Publish")
    at.type("Name of the edition", "Spring")
    at.click("Publish")
    at.is_told("Published Spring")


def second_quarter(at, issues):
    at.drop({"club.csv": SUMMER.encode(), **issues[1]})
    at.is_told("Choose what to do")
    at.click("Keep both")
    at.is_told("Added club-2.csv")

    at.go("Edit a game")
    at.type("Game", "1990D")
    expect(at.page).to_have_url(re.compile("edited=1990D"))
    at.wait()
    at.page.locator("td").get_by_role("link", name="1990D").click()
    at.type("Reason, for the record", "Misread")
    at.type("Italy 1910", "5")
    at.type("Turkey 1910", "6")
    expect(at.page.get_by_role("row").filter(has_text="Tom Teal")).to_contain_text("changes")
    at.click("Save the changes")
    at.is_told("1990D is rated", "Tom Teal 5.00 → 6.00")

    at.go("Registers")
    at.type("Person", "Gus Gorse")
    at.click("Withhold")
    at.is_told("withheld-1")
    at.go("Decisions")
    at.page.locator(".st-key-undo-p2").get_by_role("button").click()
    at.is_told("Undone: withhold")

    at.go("Publish")
    expect(at.page.get_by_role("heading", name="Errata since Spring")).to_be_visible()
    at.type("Name of the edition", "Summer")
    at.click("Publish")
    at.is_told("Published Summer")
    with at.page.expect_download() as download:
        at.click("Text for a zine")
    return download.value.path().read_text(encoding="utf-8")


def by_commands(root, issues, entered):
    (root / "raw" / "entered").mkdir(parents=True)
    desk = Desk(root, {"club.csv": SPRING, "entered/game-1990D.csv": entered, **issues[0]})
    desk.run("settle", "exclude", "1990B")
    desk.run("undo", "r1")
    desk.run("settle", "release", "1990B", "--value", "France 1910 centers 5", "--reason", "The GM's letter")
    desk.run("people", "merge", "Rex Rud", "Rex Rudd")
    desk.run("publish", "Spring")
    desk = Desk(root, {"club-2.csv": SUMMER, **issues[1]})
    for power, centers in (("Italy", 5), ("Turkey", 6)):
        desk.run("correct", "1990D", "centers", centers, "--power", power, "--year", 1910, "--reason", "Misread")
    desk.run("people", "withhold", "Gus Gorse")
    desk.run("undo", "p2")
    desk.run("publish", "Summer")
    return desk.run("edition")


def stored(root):
    paths = (path for folder in ("raw", "decisions", "editions") for path in (root / folder).rglob("[!.]*.*"))
    return {path.relative_to(root).as_posix(): path.read_bytes().decode("latin-1") for path in paths}


def test_two_quarters_store_what_the_commands_do(tmp_path, issues):
    browsed, typed = tmp_path / "browsed", tmp_path / "typed"
    (browsed / "raw").mkdir(parents=True)
    with served(browsed, "--custodian") as address, chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(address)
        first_quarter(Custodian(page), issues)
        downloaded = second_quarter(Custodian(page), issues)
    printed = by_commands(typed, issues, (browsed / "raw" / "entered" / "game-1990D.csv").read_bytes())
    assert stored(browsed) == stored(typed)
    assert downloaded.strip() == printed.strip() and "Errata" in printed.title()
