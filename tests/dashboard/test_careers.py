"""A link keeps its context, and head to head counts only those who met. Everyone here is fictional."""

import csv
import io
import json
from decimal import Decimal

import pytest

from dragonsteeth.queries import careers, lists
from dragonsteeth.queries.meetings import opponents
from dragonsteeth.warehouse.connection import connect
from dragonsteeth_dashboard.parts.columns import number, score
from dragonsteeth_dashboard.parts.table import csv_bytes
from tests.building.test_commands import run
from tests.dashboard.visits import Visit
from tests.ledgers import Built, game, leaves


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Rex Rudd wins everything: by post long ago and lately, online, and once face to face."""
    late = leaves("Turkey", "F1903", "dropped") | leaves("Italy", "F1910", "resigned", "Lee Late")
    ended = {"postal": ("1980", "1990-03", "1990-05-02"), "online": ("1991-02-01", "1991-05-01", "1992-01-01")}
    ledger = [
        row
        for medium, days in ended.items()
        for nth, day in enumerate(days)
        for row in game(f"{medium}-{nth}", medium=medium, ended=day, players=late if day == "1980" else None)
    ]
    ledger += game("Con-1", medium="face-to-face", tournament="QuillCon", round="1", board="1")
    return Built(tmp_path_factory.mktemp("careers"), {"games.csv": ledger}).workspace.root


def games_in(page, title):
    return [row["Game"] for row in page.table(title)]


def test_a_name_in_a_past_list_leads_to_the_games_that_make_that_score(data):
    page = Visit(data, "ratings?medium=online&quarter=1991-Q2&list=all-time")
    listed = page.table("Online")[0]
    page.open(page.page.css_first("tbody a").attributes["href"])
    assert listed["Score"] == "26.52"
    assert page.texts(".figures dd")[0].startswith("26.52 ± ")
    assert games_in(page, "Statement: Online, all-time, as of 1991-06-30") == ["online-1", "online-0"]
    assert games_in(page, "Later games") == ["online-2"]
    assert page.open(page.page.css_first(".figures a").attributes["href"]).table("Online")[0] == listed


def test_a_name_in_a_game_leads_to_the_career_in_its_medium(data):
    assert "./player?id=rex-rudd&medium=online" in Visit(data, "game?id=online-0").links


def test_the_current_list_sets_forgotten_games_apart_and_dates_are_as_known(data):
    page = Visit(data, "player?id=rex-rudd&medium=postal&list=current")
    assert [row["Ended"] for row in page.table("Statement")] == ["1990-05-02", "1990-03"]
    assert [row["Ended"] for row in page.table("Forgotten")] == ["1980"]


def test_every_system_is_on_the_page_and_explains_its_own_score(data):
    page = Visit(data, "ratings?system=jdpr&medium=online")
    rating = page.table("JDPR")[0]["Score"]
    page.open(page.page.css_first("tbody a").attributes["href"])
    assert {row["System"]: row["Score"] for row in page.table("Every system")}["JDPR"] == rating
    assert len(page.table("Every system")) == 5
    assert page.table("Statement")[0]["Rating after"] == rating
    assert 1000 + sum(float(row["Points"]) for row in page.table("Statement")) == pytest.approx(float(rating), abs=0.02)


def test_a_place_among_the_best_of_a_power_leads_to_that_powers_games(data):
    page = Visit(data, "ratings?view=best&medium=online")
    page.open(page.page.css_first("tbody a").attributes["href"])
    assert page.texts(".figures dt")[0] == "DragonsTeeth as Austria"


def test_a_standing_has_the_rank_of_its_list(data):
    with connect(data) as connection:
        for system in lists.SYSTEMS:
            listing = lists.choose_listing(connection, "postal", "all-time", system=system)
            for above, entry in enumerate(lists.ratings(connection, listing)):
                found = careers.entry_in(listing, careers.standings(connection, entry["person_id"], listing))
                assert (found["rank"], found["above"], found["printed"]) == (entry["rank"], above, entry["printed"])


def test_the_command_takes_the_same_context(data):
    context = ["Rex Rudd", "--medium", "online", "--as-of", "1991-06"]
    counted, later = run(data, "player", *context).stdout.split("Later games")
    assert ("online-1" in counted, "online-2" in later, "postal" in counted) == (True, True, False)
    assert "104.00 points / 2 games x factor 0.51 = 26.52, rank 1" in later
    found = json.loads(run(data, "player", *context, "--format", "json").stdout)
    assert [line["part"] for line in found["games"]] == ["counts", "counts", "later"]
    assert {row["system"] for row in found["careers"]} == {"calhamer", "jdpr", "ghost"}


def test_nobody_faced_their_own_standby_or_somebody_who_came_after_they_went(data):
    with connect(data) as connection:
        faced = {who: {row["player"] for row in opponents(connection, who)} for who in ("tom-teal", "lee-late")}
    assert not {"Sam Stand", "Lee Late"} & faced["tom-teal"]
    assert {"Sam Stand", "Rex Rudd"} <= faced["lee-late"]
    assert "Ann Arden" not in faced["lee-late"]  # Austria was out by then


def test_a_change_of_medium_keeps_the_other_choices_and_says_which_cannot_hold(data):
    page = Visit(data, "ratings?medium=online&quarter=1991-Q1&system=ghost")
    next(box for box in page.app.selectbox if box.label == "Medium").select("postal")
    assert page.run().app.query_params["quarter"] in ("1991-Q1", ["1991-Q1"])
    assert (
        "There is no quarter '1980-Q4' with these choices." in page.open("ratings?medium=online&quarter=1980-Q4").text
    )


def test_a_player_has_their_tournament_places(data):
    [place] = Visit(data, "player?id=rex-rudd&view=tournaments").table("Tournament places")
    assert (place["Event"].startswith("QuillCon"), place["Place"], place["Of"]) == (True, "1", "7")


def test_a_download_has_the_score_on_the_screen():
    row, columns = {"score": 20.225, "points": 1234.5678}, [score(), number("Points", "points", ",.1f")]
    [found] = csv.DictReader(io.StringIO(csv_bytes([row], columns).decode("utf-8-sig")))
    assert (found["score"], found["points"]) == (columns[0].cell(row).striptags(), "1234.6")
    assert Decimal(found["score"]) == Decimal("20.23")
