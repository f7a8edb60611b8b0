"""DipTV's tournament and game files."""

import csv
import shutil

import pytest

from tests.ledgers import PLAYERS, Built
from tests.services.samples import COUNTS, diptv_board, diptv_game, diptv_tournament

LATER = "2025-04-12T16:09:00Z"
TWO_ANNS = ["Ann Arden", "Ann Arden", *list(PLAYERS.values())[2:]]
VOTE = {"season": "fall", "year": 1908, "powers": ["England"]}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    boards = {
        "R1B1": diptv_board(TWO_ANNS),
        "Alder": diptv_board(TWO_ANNS, started=LATER, draw=VOTE),
        "Birch": diptv_board(TWO_ANNS, [None] * 6 + [0], started=LATER),
        "Cedar": {"started": LATER, "players": {"None": {"name": "Ann Arden"}}},
    }
    results = [
        {"player_name": "Ann Arden", "player_wdr_id": 2, "ranking": 1, "score": 7.5},
        {"player_name": "Ann Arden", "player_wdr_id": 1, "ranking": None, "score": 99},
        {"player_name": "Nev Came", "player_wdr_id": None, "ranking": 2, "score": 0.0},
    ]
    owners = {"1907": {"Russia": ["Sevastapol"], "Italy": ["St.Petersburg", "Rome"]}}
    whole = diptv_tournament(boards, results=results, indent=1)
    files = {
        "saved": whole,
        "earlier.json": diptv_tournament({"R1B1": diptv_board(TWO_ANNS, [None] * 7)}, results=results[:1]),
        "edited.json": whole.replace('"score": 120.0', '"score": 125.0').replace('"score": 99', '"score": 104'),
        "game.json": diptv_game({1907: COUNTS}, owners=owners),
        "which.json": diptv_game({1907: COUNTS}, started=LATER),
        "fencon-birch.json": diptv_game({1901: [5, 4, 5, 5, 4, 6, 4]}, started=LATER, finished=False),
        "stray.json": diptv_game({1907: COUNTS}, started="2024-01-01T00:00:00Z"),
        "cut.json": whole[:900],
        "odd.json": whole.replace('"final_scs": 12', '"final_scs": "twelve"', 1),
    }
    return Built(tmp_path_factory.mktemp("diptv"), files)


def test_each_board_is_one_game_with_its_ending(built):
    assert built.tuples("SELECT game_id, ending, final_year, medium FROM games ORDER BY game_id") == [
        ("FenCon 2025 Alder", "concession", None, "face-to-face"),
        ("FenCon 2025 Birch", "running", 1901, "face-to-face"),
        ("FenCon 2025 R1B1", "time limit", 1907, "face-to-face"),
    ]


def test_the_directors_latest_standings_stand_and_namesakes_stay_two(built):
    assert built.tuples("SELECT rank, person_id, player, score FROM tournament_standings ORDER BY rank") == [
        (1, "ann-arden-wdr-2", "Ann Arden", 7.5),
        (2, None, "Nev Came", 0),
        (None, "ann-arden", "Ann Arden", 99),
    ]
    [(caveat,)] = built.tuples("SELECT DISTINCT caveat FROM tournament_standings")
    assert "no score for FenCon 2025 Birch" in caveat and "not every round has begun" in caveat


def test_a_last_year_is_not_taken_for_the_year_of_elimination(built):
    query = "SELECT result, eliminated_year FROM positions WHERE game_id LIKE '%R1B1' AND power = 'Turkey'"
    assert built.tuples(query) == [("out", None)]


def test_ownership_comes_from_the_game_file(built):
    owned = built.tuples("SELECT center, power FROM ownership WHERE power IS NOT NULL ORDER BY center")
    assert owned == [("Rom", "Italy"), ("Sev", "Russia"), ("Stp", "Italy")]


def test_a_file_that_cannot_be_used_is_told_why(built):
    said = dict(built.tuples("SELECT source, message FROM findings"))
    assert "Add its tournament's file" in said["stray.json"]
    assert "fits several boards" in said["which.json"]
    assert "damaged or cut short" in said["cut.json"]
    assert "R1B1 > players > Austria-Hungary > final_scs" in said["odd.json"]


def test_two_saves_that_differ_are_both_named(built):
    found = built.tuples("SELECT DISTINCT code, source, fields['source_used'] FROM findings WHERE code LIKE 'rival-%'")
    assert {(code, frozenset(files)) for code, *files in found} == {
        (code, frozenset({"edited.json", "saved"})) for code in ("rival-score", "rival-standings")
    }


def test_a_laid_out_file_is_cited_by_its_lines(built):
    [(line,)] = built.tuples("SELECT line FROM director_scores WHERE game_id LIKE '%Alder' AND power = 'France'")
    assert '"France"' in (built.workspace.raw / "saved").read_text().split("\n")[line - 1]


def test_no_place_of_residence_is_kept(built):
    assert [path for path in built.workspace.root.glob("warehouse/**/*.*") if b"Bogton" in path.read_bytes()] == []


def test_both_events_give_diptvs_own_standings_and_scores(shared, tmp_path):
    shutil.copytree(shared / "corpus" / "today" / "diptv", tmp_path / "raw", copy_function=shutil.copyfile)
    built = Built(tmp_path, {})

    def answers(kind, *columns):
        files = (shared / "answers" / "diptv").glob(f"*-{kind}.csv")
        rows = [row for path in files for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines())]
        return {(int(row["year"]), float(row["score"]), *(row[name] for name in columns)) for row in rows}

    standings = "SELECT year, score, coalesce(rank::VARCHAR, ''), player FROM tournament_standings"
    assert set(built.tuples(standings)) == answers("standings", "rank", "player")
    scores = """SELECT year, score, name, replace(power, 'Austria', 'Austria-Hungary'), player
                FROM tournament_scores JOIN tournaments USING (tournament) JOIN games USING (game_id)"""
    assert set(built.tuples(scores)) == answers("scores", "game", "power", "player")
    assert len(built.rows("FROM people WHERE player = 'Sam Mudlark'")) == 2
    assert built.tuples("SELECT tournament FROM provisional_tournaments") == [("PuddleCon 2026",)]
    assert built.rows("FROM findings") == []
    counted = "SELECT round(sum(score), 2) FROM tournament_scores WHERE counts AND player = 'Barnaby Frogmorton'"
    assert built.tuples(counted) == [(83.29 + 224,)]
