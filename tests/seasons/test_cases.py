"""Small fictional issues, each with a fault that real ones showed. They share a build, so each gets its own number."""

import re
from pathlib import Path
from string import ascii_uppercase

import pytest
from typer.testing import CliRunner

from dragonsteeth.cli import app
from tests.ledgers import Built

CASES = {path.name.split("-")[0]: path for path in sorted(Path(__file__).with_name("cases").glob("*.*"))}
CASES["18b"] = CASES.pop("18")
CASES["18a"] = CASES["18b"].with_name(CASES["18b"].name.replace("-b.", "-a."))
GAMES = sorted({case[:2] if case[:2] in ("13", "18") else case for case in CASES})

# Changes to the end-game report of case 02, and what its season reports then say against it.
CONFLICTS = {
    "1993AQ": (("Ada Brill (drop F02); ", ""), "timeline-starter"),
    "1960BX": (("Colm Dacey", "Rue Stack"), "timeline-stayed"),
}


def number(case):
    place = GAMES.index(case)
    return f"{1961 + place}{2 * ascii_uppercase[place % 26]}"


def renumbered(case, path):
    own = number(case if case in GAMES else case[:2])
    text = path.read_text(encoding="utf-8")
    text = text.replace("Glass Onion", "Tin Leek") if case == "11d" else text
    return text if case == "09" else re.sub("1991 ?C|1985[B-F]", own, text.replace("1991D", "1992Z"))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    files = {f"{case}{path.suffix}": renumbered(case, path) for case, path in CASES.items()}
    timeline = CASES["02"].read_text(encoding="utf-8").replace("#41", "#42")
    files |= {
        f"{game}.txt": timeline.replace("1991C", game).replace(*change) for game, (change, _) in CONFLICTS.items()
    }
    return Built(tmp_path_factory.mktemp("cases"), files | {"x.txt": "Hello.", "y.txt": "Good-bye."})


def games_of(built, case):
    query = "FROM games WHERE game_id IN (SELECT game_id FROM game_sources WHERE source SIMILAR TO $file)"
    return built.rows(query, file=f"{case}[ab]?[.].*")


def chain(built, case, power):
    query = "SELECT player FROM tenures WHERE game_id = $game AND power = $power AND player NOT NULL ORDER BY seq"
    return [player for (player,) in built.tuples(query, game=number(case), power=power)]


@pytest.mark.parametrize(
    ("case", "facts"),
    [
        ("01", {"variant": "standard", "rated": True}),
        ("02", {"rated": False}),
        ("05a", {"ending": "draw", "draw_size": 2}),
        ("05b", {"ending": "abandoned"}),
        ("05c", {"ending": "draw", "draw_size": 3}),
        ("05d", {"ending": "solo", "variant": "nuclear yuppie evil empire"}),
        ("06", {"rated": True, "ending": "solo"}),
        ("07", {"rated": True}),
        ("09", {"game_id": "1991Crb32", "variant": "gunboat"}),
        ("10", {"ending": "running", "zine": "Moss & Mortar Review"}),
        ("11a", {"game_id": number("11a"), "ending": "running"}),
        ("11b", {"name": "Kepler", "ending": "solo", "zine": "Paper Heron"}),
        ("11c", {"rated": True}),
        ("11d", {"rated": True}),
        ("13", {"round": "1", "board": "1"}),
        ("16", {"rated": True, "line": 12}),
        ("17", {"game_id": number("17")}),
        ("18", {"ended": "1995-03-02", "rated": True}),
        ("19", {"rated": False, "ending": "draw"}),
        ("21a", {"ending": "running"}),
        ("21b", {"ending": "running"}),
        ("21c", {"ending": "running"}),
    ],
)
def test_a_case_is_one_game(built, case, facts):
    (game,) = games_of(built, case)
    assert {fact: game[fact] for fact in facts} == facts


def test_points_go_to_whoever_played_spring_1901_and_stop_at_a_drop(built):
    assert "Ada Brill" not in built.points(number("07"))
    assert built.points(number("07"))["Pete Oakes"] == 2
    assert built.points(number("20"))["Cleo Marsh"] == -6


def test_a_sentence_that_nothing_explains_is_quoted(built):
    assert re.search("not understood: 'Ann Arden .* after Spring 1903", built.messages(number("19")))


def test_a_postal_code_is_no_date_and_a_deadline_is_no_score(built):
    assert built.tuples("SELECT issued FROM issues WHERE source = '10.txt'") == [(None,)]
    assert built.rows("FROM published_standings") == []


def test_awards_and_a_stray_chart_are_no_games(built):
    assert games_of(built, "08") == games_of(built, "12") == []
    assert ("12.txt", "It names no players") in built.tuples("SELECT source, reason FROM leads")


def test_a_drop_that_the_season_reports_contradict_holds_the_game(built):
    query = "SELECT fields FROM findings WHERE code = 'timeline-departure' AND severity = 'error' AND game_id = $game"
    (fields,) = built.tuples(query, game=number("02"))
    assert fields == ({"power": "Austria", "player": "Ada Brill", "stated": "F1902", "seen": "U1906"},)


@pytest.mark.parametrize("game", CONFLICTS)
def test_a_report_that_names_only_who_finished_is_held(built, game):
    query = "SELECT code FROM findings WHERE severity = 'error' AND game_id = $game"
    assert (CONFLICTS[game][1],) in built.tuples(query, game=game)


def test_the_timeline_names_each_holder_in_full(built):
    query = "SELECT season, player FROM timeline WHERE game_id = $game AND power = 'Austria' ORDER BY season_order"
    held = [("S1904", "Ada Brill"), ("S1906", "Ada Brill"), ("S1907", "Pete Oakes")]
    assert built.tuples(query + " LIMIT 3", game=number("02")) == held


def test_a_holder_is_a_name_alone(built):
    assert chain(built, "03", "France") == ["Edward Lee Fenn"]
    assert chain(built, "04", "England") == ["Colm Dacey"]
    assert (chain(built, "15", "England"), chain(built, "15", "Italy")) == (["Dacey", "Oakes"], ["Jolley"])


def test_the_lists_of_centers_give_their_owners(built):
    query = "SELECT center, power FROM ownership WHERE game_id = $game AND center IN ('Bel', 'Nwy') ORDER BY center"
    assert built.tuples(query, game=number("05a")) == [("Bel", None), ("Nwy", "England")]


def test_a_report_without_a_number_does_not_make_two_games_one(tmp_path):
    report = CASES["06"].read_text(encoding="utf-8")
    files = {f"{n}.txt": report.replace("1991C, ", n) for n in ("1991C, ", "1992D, ", "")}
    assert Built(tmp_path, {f"a{name}": text for name, text in files.items()}).tuples(
        "SELECT game_id FROM games ORDER BY 1"
    ) == [("1991C",), ("1992D",)]


def test_a_ledger_that_copies_a_wrong_chart_is_held_until_it_is_made_the_authority(tmp_path):
    Built(tmp_path / "chart", {"a.txt": CASES["02"].read_text(encoding="utf-8").split("Spring 1907")[1]})
    CliRunner().invoke(app, ["export", str(tmp_path / "both"), "--format", "ledger", "--data", str(tmp_path / "chart")])
    built = Built(tmp_path / "both", {"a.txt": CASES["02"].read_text(encoding="utf-8").split("TURKEY HAS WON")[0]})
    assert not built.game("1991C")["rated"]
    mend = ["mend", "authority", "1991C", "ledger.csv", "--reason", "The GM confirms it"]
    CliRunner().invoke(app, [*mend, "--data", str(tmp_path / "both")])
    assert built.points("1991C")["Ada Brill"] == -8


def test_each_issue_of_a_bound_volume_dates_its_own_games(built):
    assert sorted(game["ended"] for game in games_of(built, "bound")) == ["1993-01", "1998-06"]


def test_an_issue_held_twice_is_registered_once(built):
    assert built.tuples("SELECT copies, issued FROM issues WHERE issue = '56'") == [(2, "1994-10-06")]


def test_what_is_missing_is_asked_about(built):
    query = "SELECT fields FROM findings WHERE code = $code AND (game_id = $game OR fields['zine'] = $game)"
    assert built.rows(query, code="game-stopped", game=number("11a"))[0]["fields"]["issue"] == "52"
    assert built.rows(query, code="game-stopped", game=number("18")) == []
    assert built.rows(query, code="issues-missing", game="The Tin Kettle")[0]["fields"]["issues"].startswith("62 to 65")


def test_files_with_nothing_in_them_are_one_finding(built):
    (finding,) = built.rows("FROM findings WHERE code LIKE 'nothing-read%'")
    assert "x.txt, y.txt" in finding["message"]


def test_the_custodian_corrects_the_register_and_takes_it_back(tmp_path):
    report = CASES["18b"].read_text(encoding="utf-8").replace("August 3, 1995", "Ann Ash won 1989Z at last.")
    built = Built(tmp_path, {"a.txt": report})
    assert built.tuples("SELECT fields['number'] FROM findings WHERE code = 'game-unrecorded'") == [("1989Z",)]

    def run(*words):
        return CliRunner().invoke(app, [*words, "--data", str(tmp_path)])

    run("zines", "issue", "a.txt", "--issued", "1995-03", "--number", "66.5")
    run("zines", "correct", "tin kettle", "--title", "The Copper Kettle", "--subzine-of", "The Stove")
    assert built.tuples("SELECT zine, issue, ended FROM games") == [("The Copper Kettle", "66.5", "1995-03")]
    assert built.tuples("FROM zines") == [("The Copper Kettle", "The Tin Kettle", "The Stove")]
    assert "not a date" in str(run("zines", "issue", "a.txt", "--issued", "soon").exception)
    run("undo", "z2")
    assert built.tuples("SELECT zine, issue FROM games") == [("The Tin Kettle", "66.5")]


def test_a_copy_of_an_issue_that_lost_a_title_adds_no_game(tmp_path):
    issue = CASES["13a"].read_text()
    untitled = issue.replace("KETTLECON 1994 REPORT", "").replace("Round 1, Board 1", "")
    built = Built(tmp_path, {"kettle.txt": issue, "copy.txt": untitled})
    assert built.tuples("SELECT count(DISTINCT game_id), count(*) FROM game_sources") == [(1, 2)]


def test_another_games_orders_under_its_heading_leave_a_numbered_game_standard(tmp_path):
    orders = "".join(f"{power} (Ann Ash): A Dan-Jut, F Hel H\n" for power in ("Denmark", "England", "Sweden"))
    beside = f"THE TIN KETTLE #47\n\nGlass Onion 1991C\nViking Dip, Spring 957\n{orders}"
    built = Built(tmp_path, {"47.txt": beside, "48.txt": CASES["06"].read_text()})
    query = "SELECT variant, rated, count(*) FROM games JOIN game_sources USING (game_id) GROUP BY ALL"
    assert built.tuples(query) == [("standard", True, 2)]
