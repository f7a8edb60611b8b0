"""Reports in narrow columns, where a line may break anywhere. The game and its people are fictional."""

from textwrap import fill

import pytest

from tests.endgame.test_layouts import CHART, PLAYERS, TITLE, read

NOTED = [
    "Ann Ode (Eliminated, Fall 1904)",
    "Drew Lind (Draw, Spr. 1908)",
    "Cleo Marsh (Drop, Spring 1905), Hugo Reed (Survived)",
    "Dirk O'Hare (Resign, Fall 1903), Ida Stone (Elim F 06)",
    "Russ Noble (Drop, Fall 1902), Sam Stand (Draw Spr. 1908)",
    "Finn Pike (Draw, Spring 1908)",
    "Greta Quill (Eliminated, Fall 1907)",
]
YEARS, *ROWS = (" ".join(row.split()) for row in CHART.splitlines())
THANKS = "Thanks to Boardman Number Custodian Gil Vane for compiling the statistics, which I have copied out with care."
OTHER_PAGES = "This is a line of the editorial.\n" * 30


def facts(report):
    tenures = [(one.power, one.player, one.left, one.exit_reason) for one in report.tenures]
    return report.number, tenures, [one.result for one in report.positions], [one[:3] for one in report.counts]


def wrapped(width):
    rows = (fill(f"{row} {players}", width) for row, players in zip(ROWS, NOTED, strict=True))
    [report] = read("\n".join([TITLE, *[fill(THANKS, width)] * 3, YEARS, *rows]))
    return report


@pytest.mark.parametrize("width", range(34, 80, 3))
def test_a_wrapped_report_reads_as_the_whole_one(width):
    assert facts(wrapped(width)) == facts(wrapped(200))
    assert [finding.message for finding in wrapped(width).findings] == []


@pytest.mark.parametrize(("above", "codes"), [("", []), (OTHER_PAGES, ["title-lost"])])
def test_a_report_far_down_an_issue_needs_a_title(above, codes):
    [report] = read(f"{above}\n{CHART}{PLAYERS}")
    assert [finding.cause.code for finding in report.findings] == codes


def test_a_note_between_the_rows_that_fits_neither_holds_the_game():
    [report] = read(TITLE + CHART + PLAYERS.replace("Russia:", "and so, at long last, on to Sam Stand (draw)\nRussia:"))
    assert "error" in [finding.severity for finding in report.findings]
