"""Tournament pages and club files that were once misread, through the command line. Each folder is a data folder."""

import csv
import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from dragonsteeth.cli import app

CASES = Path(__file__).with_name("cases")
# The cases share their people, games and events. So that one build serves all, each gives these words an ending.
SHARED_WORDS = re.compile(r"\b(?:Ashby|Birch|Crane|Dunn|Elm|Frost|Gale|Puddle|Fenland|G(?=\d)|Game(?= \d))")


def tag(case):
    return "".join("abcdefghij"[int(digit)] for digit in case[:2])


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = shutil.copytree(CASES, tmp_path_factory.mktemp("cases") / "raw").parent
    (folder / "raw" / "README").unlink()
    for path in folder.glob("raw/*/*/*"):
        path.write_text(SHARED_WORDS.sub(rf"\g<0>{tag(path.parts[-3])}", path.read_text()))
    (folder / "raw" / "22-board-entered-twice" / "decisions").rename(folder / "decisions")
    CliRunner().invoke(app, ["build", "--data", str(folder)], catch_exceptions=False)
    return folder


def printed(data, case, command, *columns):
    """The case's rows of the command's output, with its own spellings."""
    arguments = [*command.replace("*", tag(case)).split(), "--format", "csv", "--data", str(data)]
    header, *lines = CliRunner().invoke(app, arguments, catch_exceptions=False).stdout.splitlines()
    ours = [
        re.sub(rf"(?<=\w){tag(case)}\b", "", line) for line in lines if re.search(rf"\w{tag(case)}(?:\b|Con)", line)
    ]
    return [tuple(_value(row[column]) for column in columns) for row in csv.DictReader([header, *ours])]


def _value(cell):
    return round(float(cell), 2) if re.fullmatch(r"-?[\d.]+", cell) else cell


@pytest.mark.parametrize(
    ("case", "ranks", "first_two"),
    [
        ("01", [1, 2, 3, 4, 5, 6, 7], ["Ada Ashby", "Ben Birch"]),
        ("03", [1, 2, 3, 4, 4, 4, 7], ["Ada Ashby", "Ben Birch"]),
        ("04", [1, 2, 3, 3, 5, 6, 7], ["Ada Ashby", "Ben Birch"]),
        ("05", [1, 2, 3, 4, 5, 6, 7], ["? Ashby", "B Birch"]),
        ("06", list(range(1, 15)), ["Ada Ashby", "Ben Birch"]),
    ],
)
def test_standings_are_stored_as_printed(data, case, ranks, first_two):
    places = printed(data, case, "tournament Puddle*Con", "rank", "player", "score")
    assert [rank for rank, _, _ in places] == ranks
    assert [place[1:] for place in places[:2]] == list(zip(first_two, [61, 54], strict=True))


def test_a_wrapped_award_is_one_award(data):
    [(number,)] = [row[:1] for row in printed(data, "01", "printed", "number", "kind") if row[1] == "best_by_country"]
    assert printed(data, "01", f"printed {number:g}", "power", "player") == [("Turkey", "Ada Ashby")]


def test_two_years_are_two_events(data):
    places = printed(data, "02", "tournament Fenland*", "rank", "year")
    assert [year for rank, year in places if rank == 1] == [2003, 2004]


def test_results_without_players_say_so(data):
    assert "its games name no players" in CliRunner().invoke(app, ["findings", "--data", str(data)]).stdout


@pytest.mark.parametrize(
    ("case", "medium", "leader"),
    [
        ("11", "online", ("Ada Ashby", 100.95, 1)),
        ("14", "face-to-face", ("Cleo Crane", 137.29, 3)),
        ("15", "online", ("Ada Ashby", 103.11, 2)),
        ("16", "online", ("Ada Ashby", 100.80, 2)),
        ("17", "online", ("Ben Birch", 128.90, 2)),
        ("24", "online", ("Ada Ashby", 134.61, 2)),
        ("25", "face-to-face", ("Ben Birch", 103.18, 2)),
        ("26", "face-to-face", ("Cleo Crane", 105.29, 3)),
    ],
)
def test_the_games_count_for_careers_in_their_medium(data, case, medium, leader):
    assert printed(data, case, f"ratings --system ghost --medium {medium}", "player", "score", "games")[0] == leader


@pytest.mark.parametrize(("case", "leader"), [("22", ("Ada Ashby", 51.06)), ("25", ("Ben Birch", 260))])
def test_a_settled_duplicate_counts_once_and_a_directors_scores_stand(data, case, leader):
    assert printed(data, case, "tournament Puddle*Con", "player", "score")[0] == leader


def test_a_club_that_dragonsteeth_does_not_rate_is_shown_a_career_list(tmp_path):
    shutil.copytree(CASES / "26-club-sheet", tmp_path, dirs_exist_ok=True)
    assert "Calhamer points: face-to-face" in CliRunner().invoke(app, ["build", "--data", str(tmp_path)]).stdout
