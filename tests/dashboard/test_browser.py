"""The main journeys in real Chromium, which must ask nothing of any other host."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.dashboard.club import HOSTILE
from tests.dashboard.served import PATIENCE, chromium, served
from tests.ledgers import PLAYERS, SOLO

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")


@pytest.fixture(scope="module")
def site(club, tmp_path_factory):
    """Served without a warehouse, so that the command has to build one."""
    data = tmp_path_factory.mktemp("served") / "data"
    shutil.copytree(club.workspace.root, data, ignore=shutil.ignore_patterns("*.duckdb"))
    with served(data, "--custodian") as address, chromium() as browser:
        page, requested, errors = browser.new_page(), [], []
        page.set_default_timeout(PATIENCE)
        page.on("request", lambda request: requested.append(request.url))
        page.on("websocket", lambda socket: requested.append(socket.url.replace("ws", "http", 1)))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        yield page
    assert [url for url in requested if not url.removeprefix("blob:").startswith((address, "data:"))] == []
    assert errors == []


@pytest.fixture
def page(site):
    """One tab serves every test, since Streamlit is slow to load."""
    site.set_viewport_size({"width": 1280, "height": 720})
    follow(site, "DragonsTeeth")
    settled(site, "Top board")
    return site


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def settled(page, heading):
    expect(page.get_by_role("heading", name=heading).first).to_be_visible()
    expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()


def test_from_a_search_to_the_source_line_and_back(page):
    page.get_by_placeholder("A player, a game or a zine").fill("teal")
    settled(page, "Players")
    follow(page, "Tom Teal")
    settled(page, "Statement")
    follow(page, "1988B")
    settled(page, "Verdicts")
    expect(page.locator(".js-plotly-plot .legendtext").last).to_have_text("Change of player")
    page.add_style_tag(content=".excerpt { max-height: 4rem !important }")  # so that the line must be scrolled to
    page.get_by_role("row").filter(has_text="1st out").get_by_role("link").last.click()
    expect(page.locator(".excerpt .cited")).to_contain_text("Tom Teal")
    expect(page.locator(".excerpt .cited")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("1988B")


def test_a_choice_is_in_the_address_and_a_table_sorts_and_downloads(page):
    follow(page, "Games")
    settled(page, "8 games")
    page.get_by_role("combobox", name="State").click()
    page.get_by_role("option", name="rated", exact=True).click()
    expect(page).to_have_url(re.compile(r"games\?state=rated$"))
    page.reload()
    settled(page, "5 games")
    page.get_by_role("columnheader", name="Game").click()
    expect(page.locator("tbody td").first).to_have_text("1988A")
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    content = download.value.path().read_text(encoding="utf-8-sig")
    assert len(content.splitlines()) == 6
    assert f",'{HOSTILE}," in content


def test_a_search_comes_along_to_the_full_list(page):
    page.get_by_placeholder("A player, a game or a zine").fill("a")
    settled(page, "Zines")
    follow(page, "All matching players")
    settled(page, "Players and GMs")
    expect(page.get_by_placeholder("Any part of a name")).to_have_value("a")


def test_the_count_beside_a_choice_follows_the_other_choices(page):
    follow(page, "Countries")
    settled(page, "Results")
    expect(page.get_by_role("combobox", name="Variant")).to_have_value("standard (5)")
    page.get_by_role("combobox", name="Medium").click()
    page.get_by_role("option", name="face-to-face").click()
    expect(page.get_by_role("combobox", name="Variant")).to_have_value("standard (1)")


def test_a_phone_shows_a_name_as_text_and_never_scrolls_sideways(page):
    page.set_viewport_size({"width": 375, "height": 700})
    for name, heading in ((HOSTILE, "Statement"), ("Ratings", "The leaders"), ("Countries", "Results")):
        follow(page, name)
        settled(page, heading)
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
        assert page.locator("img, svg a").count() == 0


def test_a_phone_keeps_the_key_columns_in_view(page):
    page.set_viewport_size({"width": 375, "height": 700})
    route = {
        "Rex Rudd": "Every system",
        "Head to head": "Their games",
        "Games": "8 games",
        "Ratings": "The leaders",
        "Movers": "Movers since",
        "Method": "The rules",
        "Decisions and settings": "Settings in force",
    }
    for name, heading in route.items():
        follow(page, name)
        settled(page, heading)
        assert page.locator(".scroll").first.evaluate("table => table.scrollWidth <= table.clientWidth"), name


def fill_in(page, number):
    follow(page, "Enter a game")
    page.get_by_label("Boardman number").fill(number)
    for place, (power, counts) in enumerate(SOLO.items()):
        page.get_by_placeholder("Name").nth(place).fill(PLAYERS[power])
        page.get_by_placeholder("4 5 6").nth(place).fill(" ".join(map(str, counts)))
    expect(page.get_by_role("row").filter(has_text="Rex Rudd")).to_contain_text("52.00")
    expect(page.get_by_role("row").filter(has_text="Tom Teal")).to_contain_text("5.00")


def test_nothing_typed_or_clicked_straight_after_a_save_is_lost(page):
    fill_in(page, "1991G")
    page.get_by_role("button", name="Save the game").dblclick()
    number = page.get_by_label("Boardman number")
    number.press_sequentially("the nexx")
    number.press("Backspace")
    number.press_sequentially("t game", delay=80)
    expect(page.locator(".st-key-deed")).to_contain_text("Saved 1991G")
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport()
    expect(number).to_have_value("the next game")
    expect(page.get_by_placeholder("Name").first).to_have_value("")

    fill_in(page, "1991H")
    page.get_by_role("button", name="Save the game").click()
    follow(page, "Games")
    settled(page, "10 games")
