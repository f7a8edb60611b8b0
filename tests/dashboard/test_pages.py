"""Every public page, through AppTest, on a fictional club."""

import csv
import io
import json
import shutil
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from dragonsteeth.builder import build
from dragonsteeth.editions.publication import publish
from dragonsteeth.queries import careers, lists
from dragonsteeth.warehouse.connection import connect
from dragonsteeth.workspace import Workspace
from dragonsteeth_dashboard import app
from dragonsteeth_dashboard.intervals import wilson
from dragonsteeth_dashboard.parts.table import csv_bytes
from dragonsteeth_dashboard.sections.game_lists import finish_of
from tests.dashboard.club import HOSTILE
from tests.dashboard.visits import Visit
from tests.ledgers import Built, as_ledger, game

PUBLIC = {"home", "player", "game", "source", *app._PUBLIC}


@pytest.fixture
def visit(club):
    return lambda address="": Visit(club.workspace.root, address)


def crawl(data):
    """Follows one link of each shape, and yields each page."""
    browser, waiting, seen = Visit(data), ["./"], set()
    while waiting:
        address = urlsplit(waiting.pop(0))
        values = dict(parse_qsl(address.query))
        shape = address.path, values.get("view") or (*sorted(values),)
        if shape not in seen:
            seen.add(shape)
            yield address.path.removeprefix("./") or "home", browser.open(address.geturl())
            waiting += browser.links


def test_links_reach_every_page_and_data_stays_text(club):
    reached = set()
    for name, page in crawl(club.workspace.root):
        reached.add(name)
        assert page.texts("h1")
        assert page.texts("footer"), page.text
        assert not page.page.css("img")
        assert all(link.startswith("./") for link in page.links)
        assert not [*page.app.markdown, *page.app.title, *page.app.header, *page.app.caption, *page.app.table]
        assert not any("<img" in chart.proto.spec.replace("\\u003c", "<") for chart in page.app.get("plotly_chart"))
        assert len(page.app.download_button) == len(page.page.css("table"))
    assert reached == PUBLIC


def test_no_first_screen_of_the_shipped_archive_is_empty(tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "data" / "raw", tmp_path / "raw")
    build(Workspace(tmp_path))
    browser = Visit(tmp_path)
    for name in sorted(PUBLIC - {"game", "player", "source"}):
        assert browser.open(name).page.css("table"), name
    printed = browser.open("ratings?view=printed").table("DragonsTeeth")
    assert printed[0]["Score"] == "48.41"
    assert [row["Zine"].lower() for row in browser.open("zines").table("All")].count("god save the zine") == 1
    zine = browser.open("zines?zine=God+Save+The+Zine")
    assert (len(zine.table("Games")), len(zine.table("Tables"))) == (8, 2)
    assert "as printed" in browser.open("countries?view=scores").text
    ours, theirs = (json.loads(chart.proto.spec)["layout"]["xaxis"] for chart in browser.app.get("plotly_chart"))
    assert ours["range"] == theirs["range"]


def test_an_archive_without_games_has_every_page(tmp_path):
    browser = Visit(Built(tmp_path, {}).workspace.root)
    assert "no games yet" in browser.text
    for name in sorted(PUBLIC - {"method"}):
        assert browser.open(name).texts(".notice"), name


def test_a_missing_warehouse_says_what_to_do(tmp_path):
    browser = Visit(tmp_path)
    for name in sorted(PUBLIC):
        assert "dragonsteeth build" in browser.open(f"{name}?id=x").text, name
    assert list(tmp_path.iterdir()) == []


def test_home_has_the_top_board_and_the_movers(visit):
    home = visit()
    assert home.table("Top board")[0] | {"Player": "Rex Rudd", "Wins": "3"} == home.table("Top board")[0]
    ann = next(row for row in home.table("Movers since Spring") if row["Player"] == "Ann Arden")
    assert (ann["Cause"], ann["What happened"]) == ("new game", "1990F scores 52")
    assert home.texts("td.words a[href='./game?id=1990F']")
    assert home.table("Latest finishes")[0]["Game"] == "1990F"


def test_search_finds_players_games_and_zines(visit):
    found = visit("?q=quill")
    assert [row["Player"] for row in found.table("Players")] == [HOSTILE]
    assert found.table("Games")[0]["Game"] == f"1989C {HOSTILE}"
    assert {row["Zine"] for row in found.table("Zines")} == {"The Quill", HOSTILE}
    slip = visit("?q=Rex+Rudo")
    assert (slip.texts("tr.group"), slip.table("Players")[0]["Player"]) == (["Similar"], "Rex Rudd")


def test_ratings_at_a_past_quarter(visit):
    page = visit("ratings")
    next(box for box in page.app.selectbox if box.label == "Quarter").select("1990-Q2")
    leader = page.run().table("Postal, current, as of 1990-06-30")[0]
    assert (leader["Player"], leader["Games"], leader["Score"]) == (
        "Rex Rudd",
        "2",
        "20.23",
    )  # (52 + 34/3 + 16) / 2 x 0.51
    assert "1990-Q2" in page.app.query_params["quarter"]
    assert page.open("ratings?quarter=1990-Q1").texts("h2") == ["Postal, current, as of 1990-03-31"]


def test_a_statement_leads_to_its_source_line(visit):
    page = visit("player?id=tom-teal")
    line = next(row for row in page.table("Statement") if row["Game"] == "1988B")
    assert (line["Points"], line["Finish"]) == ("-8.00", "dropped F1903")
    assert [row["Game"] for row in page.table("Drops")] == ["1988B"]
    page.open("source?file={}&line={}".format(*line["Source"].split(":")))
    assert "Tom Teal" in page.texts(".cited")[0]
    assert "dropped" in page.texts(".cited")[0]


def test_the_rating_over_time_is_the_list_of_each_day(club):
    with connect(club.workspace.root) as connection:
        history = careers.history(connection, "rex-rudd", lists.choose_listing(connection))
    query = "SELECT score FROM ratings_as_of($day) WHERE person_id = 'rex-rudd' AND list = 'all-time'"
    assert len(history) == 4
    for point in history:
        assert club.tuples(query, day=point["ended_on"]) == [(pytest.approx(point["score"]),)]


def test_head_to_head(visit):
    page = visit("player?id=rex-rudd&view=opponents&versus=ann-arden")
    finished = {row["Game"]: row["Finished"] for row in page.table("Their games")}
    assert (finished["1988A"], finished["1990F"], finished["1992E"]) == ("ahead", "behind", "")
    assert list(finished)[:2] == ["1990F", "1989D"]
    assert "never played against Gil Marsh" in visit("player?id=rex-rudd&view=opponents&versus=gil-marsh").text


def test_a_finish_that_no_source_gives_is_called_unknown():
    assert finish_of({"ending": "solo", "result": None}).striptags() == "unknown"


def test_a_game_has_its_chart_points_verdicts_and_source(visit):
    page = visit("game?id=1988-b")
    assert page.table("Supply centers")[5]["1908"] == "16"
    assert [row["Points"] for row in page.table("Players") if row["Power"] == "Turkey"] == ["-8.00", ""]
    assert len(page.table("Verdicts")) == 14
    assert next(row for row in page.table("Under other") if row["System"] == "draw-size")["Italy"] == "33.33"
    assert "Turkey, F1903: Sam Stand" in page.app.get("plotly_chart")[0].proto.spec
    assert "Sam Stand" in page.texts(".excerpt")[0]


@pytest.mark.parametrize(
    ("query", "expected"),
    [("state=running", ["1992E"]), ("variant=gunboat", ["Blindfold"]), ("game=1988&state=draw", ["1988B"])],
)
def test_games_are_filtered(visit, query, expected):
    assert [row["Game"] for row in visit(f"games?{query}").table("1 game")] == expected


def test_countries_pool_neither_media_nor_variants(visit):
    russia = visit("countries").table("Results")[5]
    assert (russia["Games"], russia["Won"], russia["Drew"]) == ("5", "80.0% 38–96", "20.0% 4–62")
    assert visit("countries?variant=gunboat").table("Results")[5]["Games"] == "1"
    assert visit("countries?view=dropouts").table("Dropouts")[6]["Dropped"] == "20.0% 4–62"
    assert visit("countries?view=draws").table("Who draws")[0]["Russia"].startswith("100.0%")
    in_1909 = visit("countries?view=growth").table("Year by year")[8]
    assert (in_1909["Games"], in_1909["Austria"], in_1909["Russia"]) == ("4", "0.0", "17.0")


def test_samples_are_compared_the_largest_first(visit):
    page = visit("countries?view=compare")
    assert [(row["Medium"], row["Games"]) for row in page.table("Won, by medium")] == [
        ("postal", "5"),
        ("face-to-face", "1"),
    ]
    assert [row["Variant"] for row in page.table("Won, by variant")] == ["standard", "gunboat"]
    assert [(row["Era"], row["Russia"]) for row in page.table("Won, by era")] == [("1990–1994", "80.0% 38–96")]


def test_a_medium_without_rated_games_may_be_carried_to_the_scores(visit):
    page = visit("countries?medium=face-to-face")
    page.open(next(link for link in page.links if "view=scores" in link))
    assert page.texts(".notice") == ["No game of this medium is rated."]
    assert len(page.open("countries?view=scores").table("Rated games")) == 7


def test_another_system_and_a_tournament(visit):
    leader = visit("ratings?system=calhamer").table("Calhamer points")[0]
    assert (leader["Player"], leader["Score"]) == ("Rex Rudd", "4.33")
    assert len(visit("ratings?view=systems").table("Which system")) == 4
    winner = visit("tournaments").table("Standings")[0]
    assert (winner["Player"], winner["Round 1"]) == ("Rex Rudd", f"{winner['Score']} Rus")


def test_wilson_interval():
    assert wilson(115, 797) == pytest.approx((0.1216, 0.1704), abs=1e-4)
    assert wilson(0, 14) == pytest.approx((0, 0.2153), abs=1e-4)


def test_polls_show_the_tally_the_years_and_the_matrix(visit):
    page = visit("polls")
    assert [(row["Entry"], row["Score"]) for row in page.table("Overall, 1991")][:2] == [
        ("The Quill", "8.00"),
        ("Dot Grab", "7.33"),
    ]
    assert page.table("Places by year")[0] == {"Entry": "The Quill", "1990": "3", "1991": "1"}
    assert page.table("Preference matrix")[0]["2"] == "2–1"
    assert page.texts("table:has(abbr) a")[0] == "The Quill"
    assert "Voter" not in page.text
    assert "./polls?poll=Quill+Poll&year=1990&category=Overall" in page.open("zines?zine=The+Quill").links


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("player?id=rex-rud", "Did you mean Rex Rudd?"),
        ("player", "names no player"),
        ("game?id=1988Z", "There is no game '1988Z'"),
        ("ratings?medium=pigeon", "There is no medium 'pigeon'"),
        ("ratings?view=<b>", "There is no view '<b>'"),
        ("polls?poll=Other", "The choices are: Quill Poll"),
        ("tournaments?tournament=Other", "'Other' does not name one tournament"),
        ("games?game=unheard", "No game fits"),
        ("games?page=9", "There is no page 9"),
        ("players?page=x", "should be a number"),
        ("source?file=poll-1991.csv&line=2", "Nothing in the archive was read from this line"),
        ("source?file=../settings.toml&line=1", "Nothing in the archive was read from this line"),
    ],
)
def test_a_wrong_address_gets_a_message_and_nobody_elses_page(visit, address, said):
    page = visit(address)
    assert said in " ".join(page.texts(".notice"))
    assert not page.page.css("table, .excerpt")


def test_a_rebuild_is_picked_up(copy):
    page = Visit(copy.root, "games")
    assert page.texts("h2") == ["8 games"]
    (copy.raw / "late.csv").write_text(as_ledger(game("1991G", ended="1993")))
    build(copy)
    assert page.run().texts("h2") == ["9 games"]


def test_a_download_runs_no_formula():
    content = csv_bytes([{"player": HOSTILE, "points": -8.0, "games": ["=1", "b"]}]).decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(content)))[1] == [f"'{HOSTILE}", "-8.0", "'=1; b"]


def test_movers_show_errata_and_say_when_nothing_has_moved(copy):
    publish(copy, "Summer")
    page = Visit(copy.root, "ratings?view=moves&list=all-time")
    assert page.texts(".notice") == ["Nobody on this list has moved since Summer."]
    assert page.table("Movers from Spring to Summer")
    ledger = copy.raw / "games.csv"
    ledger.write_text(ledger.read_text().replace("F1903", "F1908"))
    build(copy)
    erratum = next(row for row in page.run().table("Errata since Summer") if row["Player"] == "Tom Teal")
    assert (erratum["Game"], erratum["Was"]) == ("1988B", "-8.00")


def test_any_entry_has_a_poll_history_under_any_spelling(visit):
    for address in ("polls?entry=QUILL", "zines?zine=quill"):
        assert [(row["Year"], row["Place"]) for row in visit(address).table("In the polls")] == [
            ("1991", "1"),
            ("1990", "3"),
        ]
    assert [row["Entry"] for row in visit("polls?polled=dot+grap").table("Entries")] == ["Dot Grab"]


def test_every_setting_is_explained(visit):
    meanings = [row["Meaning"] for row in visit("method?view=decisions").table("Settings")]
    assert {"A game needs no Boardman number.", "Rated games that a player needs to be listed: 2."} <= set(meanings)
