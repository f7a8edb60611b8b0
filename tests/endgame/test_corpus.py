"""The real reports of the shared corpus."""

import csv

import pytest

from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.forms import open_documents
from dragonsteeth.hobby.seasons import parse_season
from dragonsteeth.readers.zines.endgame import read_end_games
from dragonsteeth.readers.zines.issue import Issue, Issues


@pytest.fixture
def reports_in(shared, tmp_path):
    def read(pattern):
        files = [RawFile(path.name, path.read_bytes()) for path in sorted((shared / "corpus").glob(pattern))]
        return read_end_games(
            Issues([Issue(document) for file in files for document in open_documents(file, tmp_path)]), []
        )

    return read


def finals(report):
    return {count.power: count.centers for count in report.counts if count.centers and count.year == report.final_year}


def test_the_flattened_chart_of_1978im(reports_in):
    [report] = reports_in("ocr/diplomacy-world-26.txt")
    assert (report.number, report.gm, report.ending) == ("1978IM", "Eric Verheiden", "solo")
    assert finals(report) == {"France": 3, "Italy": 13, "Russia": 18}
    assert [finding.severity for finding in report.findings] == ["warning"]


def test_the_black_hole_draw(reports_in):
    [report] = reports_in("ocr/god-save-the-zine-30.txt")
    assert (report.name, report.variant, report.ending) == ("Everyone Says Hi!", "black hole", "draw")
    assert finals(report) == {"England": 4, "Italy": 10, "Turkey": 8}


def test_the_abyssinian_prince_equals_the_answers(reports_in, shared):
    reports = {report.number: report for report in reports_in("zines/*.html") if report.medium is None}
    assert set(reports) == {"1993J", "1993AI", "1993AQ", "1995W", "1995HQ", "1995IH", "1999D", "2001F"}
    with (shared / "answers/postal_games.csv").open(encoding="utf-8") as file:
        answers = list(csv.DictReader(file))
    for number, report in reports.items():
        rows = [row for row in answers if row["game"] == number]
        players = [
            (row["power"], row["player"] or None, parse_season(row["left"]), row["exit"] or None) for row in rows
        ]
        assert [(tenure.power, tenure.player, tenure.left, tenure.exit_reason) for tenure in report.tenures] == players
        counts = {(row["power"], int(year), int(n)) for row in rows for year, n in row.items() if year.isdigit() and n}
        assert {count[:3] for count in report.counts} == counts


def test_every_game_of_the_excerpts(reports_in):
    reports = reports_in("excerpts/*")
    assert len(reports) == 16
    assert sum(report.medium == "face-to-face" for report in reports) == 11
    assert {report.variant for report in reports} == {"standard", "gunboat", "viking", "unnamed variant"}
