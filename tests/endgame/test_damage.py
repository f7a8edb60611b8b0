"""Repairs, doubts and passages that are no games. The game and its people are fictional."""

import re

import pytest

from benchmarks.reports.samples import sample
from dragonsteeth.findings import Finding
from dragonsteeth.readers.report import Count, Report
from tests.endgame.test_layouts import CHART, COUNTS, PLAYERS, TITLE, UNDECIDED, read


def damaged(*changes, seasons=()):
    text = TITLE + re.sub(" +", " ", CHART) + PLAYERS
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    [report] = read(text, seasons)
    return report


def row(report, power):
    return [count.centers for count in report.counts if count.power == power]


def errors(report):
    return " ".join(finding.message for finding in report.findings if finding.severity == "error")


@pytest.mark.parametrize(
    ("old", "new", "repair"),
    [
        ("9 11\n", "9 lI\n", ("England", 1907, "lI", "11")),
        ("9 11\n", "9 ?\n", ("England", 1907, "?", "11")),
        ("9 11\n", "9\n", ("England", 1907, "4 5 6 7 8 9", "11")),
        ("9 11\n", "9 17\n", ("England", 1907, "17", "11")),
    ],
)
def test_the_single_reading_that_fits_is_recorded(old, new, repair):
    report = damaged((old, new))
    assert {power: row(report, power) for power in COUNTS} == COUNTS
    assert [each[:4] for each in report.repairs] == [repair]
    assert [finding.severity for finding in report.findings] == ["warning"]


@pytest.mark.parametrize("new", ["Russia 6 6 9 11 12 12", "Russia 6679 11 12 12", "Rnssia 6 6 7 9 1 1 12 12"])
def test_cells_that_are_lost_joined_or_split(new):
    report = damaged(("Russia 6 6 7 9 11 12 12", new))
    assert (row(report, "Russia")[-4:], errors(report)) == ([9, 11, 12, 12], "")


def test_two_lost_final_counts_hold_the_game_unless_a_season_report_has_one():
    losses = ("9 11\n", "9 ?\n"), ("8 9\n", "8 ?\n")
    held = damaged(*losses)
    assert "final count of England, Italy" in errors(held)
    assert row(held, "England") == COUNTS["England"][:-1]
    season = Report("season", "zine.txt", 90, 99, number="1985AB", counts=[Count("Italy", 1907, 9, 95)])
    settled = damaged(*losses, seasons=[season])
    assert (row(settled, "England"), errors(settled)) == (COUNTS["England"], "")


def test_a_clean_chart_that_is_a_center_out_stands_as_printed():
    report = damaged(("England 4 5 6 7 8", "England 4 5 6 7 7"))
    assert (row(report, "England"), report.repairs, errors(report)) == ([4, 5, 6, 7, 7, 9, 11], [], "")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("(drop S05)", "(drop S#?)", "France's starter"),
        ("(drop S05)", "(xqz S05)", "France's starter"),
        ("(res F03)", "(res 1903)", "season of leaving"),
        ("12 12\n", "12 11\n", "add up to 33"),
        ("(draw)", "", "who won or drew"),
        ("Noble (draw)", "Noble (4-way draw)", "4-way"),
        ("Noble (draw)", "Noble (dxxw)", "Whether Italy shared"),
        ("(out 07)", "(out 07)\nRussia wins.", "disagrees"),
    ],
)
def test_doubt_about_a_fact_that_points_need_is_an_error(old, new, cause):
    assert cause in errors(damaged((old, new)))


def test_a_chart_that_cannot_be_read_is_a_finding():
    [finding] = read(TITLE + "Supply Center Chart\n01 02 03 04 05\n~~ ## ::\n")
    assert isinstance(finding, Finding)
    assert (finding.line, "could not be read" in finding.message) == (3, True)


@pytest.mark.parametrize(
    "text",
    [
        "Condottiere: Machiavelli\n" + CHART + PLAYERS,
        "Wins by place\n1 2 3 4 5\n" + "".join(f"{power} 71 40 33 20 18\n" for power in COUNTS),
        "Best countries\n" + "".join(f"{power} 5 12 19 14\n" for power in COUNTS),
        "Sopwith standings\n01 02 03 04\nAnn Ode 4 3 2 1\nBo Lind 5 5 3 2\nCleo Marsh 1 2 3 9\n",
        "Dear Gil, as Austria I went 4 5 6 7 and then Russia stabbed me. France (won) deserved it.\n",
    ],
)
def test_other_games_score_tables_and_letters_are_no_games(text):
    assert read(text) == []


def test_a_proposal_is_no_result():
    [report] = read(TITLE + CHART + "An E/I/R draw is proposed; please vote.")
    assert (report.ending, report.findings) == (None, [])


def test_a_projected_finish_is_no_result():
    [report] = read(TITLE + CHART.replace("07\n", "07 Projection\n", 1) + UNDECIDED + "Russia wins.")
    assert report.ending == "time limit"
    assert "won" not in {position.result for position in report.positions}


def test_a_variant_has_its_own_powers_and_years():
    chart = "Fjords, Longship Diplomacy\n61 62 63 64\nSkane 3 4 5 9 Ann Ode (won F864)\nOrkney 3 3 2 1 Bo Lind\n"
    [report] = read(chart + "Uppland 3 3 3 0 Cleo Marsh (out F864)")
    assert (report.variant, report.final_year, row(report, "Orkney")) == ("longship", 864, [3, 3, 2, 1])


def test_a_tournament_board():
    [report] = read("HeronCon 1999\nRound 2, Board 3\n" + CHART + UNDECIDED)
    assert (report.tournament, report.round, report.board) == ("HeronCon 1999", "2", "3")
    assert (report.medium, report.ending) == ("face-to-face", "draw")


def test_players_and_results_without_a_chart():
    finish = PLAYERS.replace("Lind (draw", "Lind (draw F07, 11 centres")
    [report] = read(TITLE + finish)
    assert (report.ending, report.final_year, report.positions[1].final_centers) == ("draw", 1907, 11)


def test_damaged_reports_never_give_a_wrong_final_count_silently():
    for game, _, text in map(sample, range(150)):
        [report] = read(text)
        finals = {count.power: count.centers for count in report.counts}
        assert report.findings or finals == {power: counts[-1] for power, counts in game.counts.items()}


def test_an_illegible_title_holds_the_game_as_it_may_have_named_a_variant():
    [report] = read("Thanks to\nGil Vane\n6, He Y n, End-Game Report\n" + CHART + PLAYERS)
    assert (report.name, "title is illegible" in errors(report)) == (None, True)


def test_a_second_block_whose_years_are_illegible_still_belongs_to_the_chart():
    lines = [line.split() for line in CHART.splitlines()[1:]]
    first, second = (
        "\n".join(" ".join(line[:1] + line[part]) for line in lines) for part in (slice(1, 5), slice(5, 8))
    )
    [report] = read(f"{TITLE}01 02 03 04\n{first}\n~e5 )«§ ~=\n{second}\n{PLAYERS}")
    assert (report.final_year, row(report, "Russia")) == (1907, COUNTS["Russia"])
