"""The twelve scoring systems. The players are fictional."""

import csv
import re

import pytest

from dragonsteeth.hobby.scoring import SYSTEMS
from tests.boards import board
from tests.ledgers import Built, game


def scores(built):
    return {tuple(key): score for *key, score in built.tuples("FROM game_scores")}


def test_nine_systems_match_on_all_sixty_boards(shared, tmp_path):
    with (shared / "answers" / "board_scores.csv").open() as file:
        answers = list(csv.DictReader(file))
    ledger = []
    for start in range(0, len(answers), 7):
        powers = answers[start : start + 7]
        counts = [int(row["centers"]) or int(row["eliminated"]) for row in powers]
        results = [row["result"] for row in powers]
        ledger += board(f"board{powers[0]['board']}", counts, int(powers[0]["final_year"]), results)
    expected = {(f"board{row['board']}", s, row["power"]): float(row[s]) for row in answers for s in SYSTEMS[3:]}
    found = scores(Built(tmp_path, {"boards.csv": ledger}))
    assert len(expected) == 60 * 7 * 9
    assert {key: found.get(key) for key in expected} == pytest.approx(expected, abs=1e-4)


def test_the_printed_detour_scores_scale_the_eliminated_into_the_hundred(shared, tmp_path):
    text = (shared / "corpus" / "excerpts" / "tournament-boards-tap345.txt").read_text(encoding="latin-1")
    lines = re.findall(r"^(\w+) \(.*?\):(.*?)\( ?([\d.]+)\)", text, re.MULTILINE)
    ledger, printed = [], {}
    for number, (power, chart, score) in enumerate(lines):
        counts = [int(count) for count in re.findall(r"\d+", chart)]
        ledger += game(f"r{number // 7}", {power: counts}, results={power: "draw" if counts[-1] else "out"})
        printed[f"r{number // 7}", power] = float(score)
    query = """SELECT game_id, power, 100 * raw / sum(raw) OVER (PARTITION BY game_id) FROM (
                   SELECT *, CASE WHEN centers > 0 THEN score * all_detour / 100 ELSE score END AS raw
                   FROM game_scores JOIN final_boards USING (game_id, power) WHERE system = 'detour09')"""
    rescaled = {(game_id, power): s for game_id, power, s in Built(tmp_path, {"g.csv": ledger}).tuples(query)}
    assert len(printed) == 28
    assert rescaled == pytest.approx(printed, abs=0.0051)


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    ledger = [
        *board("lone", [12, 11, 10, 1, 1903, 1905, 1905]),
        *board("low", [8, 8, 6, 5, 4, 3, 1904]),
        *board("five", [6, 6, 6, 6, 6, 4, 1904]),
        *board("conceded", [14, 10, 10, 1903, 1904, 1905, 1906], results=["won", "survived", "survived", *["out"] * 4]),
        *board("undated", [12, 11, 11, 0, 1903, 1905, 1905]),
        *board("impossible", [17, 17, 17, 1902, 1903, 1905, 1905]),
        *game("running", years=2),
    ]
    return Built(tmp_path_factory.mktemp("boards"), {"boards.csv": ledger})


@pytest.mark.parametrize(
    ("game_id", "system", "expected"),
    [
        ("lone", "dipcon-1980", [14, 7, 6, 1, 0, 0, 0]),
        ("low", "dipcon-1980", [8, 8, 6, 5, 4, 3, 0]),
        ("conceded", "dipcon-1980", [18, 0, 0, 0, 0, 0, 0]),
        ("conceded", "dipcon-1980-amended", [20, 0, 0, 0, 0, 0, 0]),
        ("lone", "grace", [135, 85, 70, 20, 2, 4, 4]),
        ("low", "grace", [85, 85, 50, 40, 35, 30, 3]),
        ("five", "grace", [55, 55, 55, 55, 55, 35, 3]),
        ("conceded", "grace", [300, 7, 7, 2, 3, 4, 5]),
    ],
)
def test_worked_examples(examples, game_id, system, expected):
    query = "SELECT score FROM game_scores WHERE game_id = $game AND system = $system ORDER BY power"
    assert [score for (score,) in examples.tuples(query, game=game_id, system=system)] == expected


def test_a_board_is_scored_whole_and_only_where_its_facts_allow(examples):
    query = "SELECT system, count(*) FROM game_scores WHERE game_id = $game GROUP BY system"
    needing_years = {"grace", "carnage", "manorcon", "detour09"}
    assert dict(examples.tuples(query, game="lone")) == dict.fromkeys(SYSTEMS, 7)
    assert dict(examples.tuples(query, game="undated")) == dict.fromkeys(set(SYSTEMS) - needing_years, 7)
    assert examples.tuples(query, game="impossible") == examples.tuples(query, game="running") == []
