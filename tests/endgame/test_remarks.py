"""What is said around a report: entered, harmless or held. The game and its people are fictional."""

import pytest

from dragonsteeth.hobby.seasons import parse_season
from tests.endgame.test_layouts import CHART, PLAYERS, TITLE, UNDECIDED, assert_is_the_game, read

REPORT = TITLE + CHART + PLAYERS + "\n"
LINE_BELOW = REPORT.count("\n") + 1


def errors(report):
    return [(finding.cause.code, finding.line) for finding in report.findings if finding.severity == "error"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Thanks to Sam Stand, who finished Turkey for us.",
        "Ann Ode was never heard from after Spring 1903.",
        "Ode lost interest in '02.",
        "Turkey's orders ceased to arrive in the third year.",
        "Finn, sad to say, moved to Peru in March 1986.",
        "Ann Ode started well. She fell silent in 1902.",
        "Ann Ode missed the deadline for Fall 1902 and that was that.",
        "Thanks to Ann Ode, who wandered off in 1902.",
        "Ann Ode was out in 1902.",
        "Ann Ode dropped her guard in Spring 1903.",
        "England, Italy and Russia drew in 1907, but Turkey had gone quiet by 1905.",
        "Austria (Ode): went missing in F02.",
        "GM-All: Ode was never heard from after Spring 1903.",
        "Ann Ode flaked.",
        "Ode went quiet with counts of 4, 3, 2, 1 behind her.",
        "Sadly, Ann Ode lost interest.",
        "We lost Ann Ode along the way.",
        "Ode (Austria) bailed.",
        "Ode, sad to say, gave up.",
        "Austria was a no-show.",
        "Note: Ode AWOL",
        "Annie quit in Spring 1903.",
        "Our Archduke vanished in 1902.",
        "Aus dropped S03.",
    ],
)
def test_a_sentence_that_ties_a_player_to_a_time_or_a_deed_holds_the_game_and_is_quoted(sentence):
    [report] = read(REPORT + sentence)
    [finding] = report.findings
    assert (finding.severity, finding.line) == ("error", LINE_BELOW)
    assert finding.cause.fields["note"] in sentence
    assert [tenure.power for tenure in report.tenures if tenure.left] == ["France", "Germany"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Thanks to Ann Ode for hanging on until 1904.",
        "My thanks to all, and congratulations to Russia on a fine recovery after 1902.",
        "Statements from England and Italy are due by March 3, 1987.",
        "The deadline for Finn Pike's statement is May 1987.",
        "Austria was eliminated in 1904.",
        "Russia stabbed Turkey in Fall 1904 and took Ankara.",
        "Cleo van Marsh was last seen in 1905.",
        "Ann Ode gets one more issue unless she subscribes.",
        "The concession to England fails.",
        "We had a resignation in Fall 1903.",
        "The next game will be gunboat.",
        "Write to Ann Ode, 12 rue des Ormes, Lyon.",
        "Ann Ode (Austria): Russia did for me in 1903.\nTurkey sulked from 1905.",
        "END-GAME STATEMENTS\n\nRussia did for me in 1903.",
        "Press\nTurkey has been asleep since 1901!",
    ],
)
def test_thanks_deadlines_play_and_statements_hold_nothing(sentence):
    [report] = read(REPORT + sentence)
    assert_is_the_game(report)


@pytest.mark.parametrize(
    "seat", ["Ann Ode (flaked)", "Ann Ode, flaked", "Ann Ode - gave up", "Ann Ode, the last to go"]
)
def test_an_unknown_note_beside_a_starter_holds_the_game_though_a_result_follows(seat):
    [report] = read(REPORT.replace("Ann Ode", seat))
    assert [code for code, _ in errors(report)] == ["starter-note-unread"]


@pytest.mark.parametrize("name", ["Ana dos Santos", "Piet ten Brink", "Jan vom Berg", "Al Ode"])
def test_a_particle_is_part_of_a_name_as_it_is_in_a_ledger(name):
    [report] = read(REPORT.replace("Ann Ode", name))
    assert (report.tenures[0].player, report.findings) == (name, [])


@pytest.mark.parametrize("sentence", ["This was a gunboat game.", "Played with Fleet Rome."])
def test_a_variant_that_only_a_remark_names_holds_the_game(sentence):
    [report] = read(REPORT + sentence)
    assert errors(report) == [("variant-mentioned", LINE_BELOW)]


@pytest.mark.parametrize("sentence", ["There was one dropout.", "Thanks to standby Sam Stand."])
def test_a_leaving_that_names_no_seat_holds_a_game_that_shows_no_change(sentence):
    unchanged = REPORT.replace("Cleo van Marsh (drop S05), ", "").replace("Dirk O'Hare (res F03), ", "")
    [report] = read(unchanged + sentence)
    assert errors(report) == [("departure-unplaced", LINE_BELOW)]


def test_a_result_that_is_not_understood_is_quoted():
    [report] = read(TITLE + CHART + UNDECIDED + "\nThe E/R draw scraped through and is agreed, more or less.")
    assert (report.ending, errors(report)) == (None, [("result-sentence-unread", LINE_BELOW)])


@pytest.mark.parametrize(
    "sentence", ["The E/R draw hasn't passed.", "The E/R draw nearly passed.", "Russia almost won."]
)
def test_a_result_that_is_denied_leaves_the_game_running(sentence):
    [report] = read(TITLE + CHART + UNDECIDED.replace(" (surv)", "") + sentence)
    assert (report.ending, report.findings) == (None, [])


@pytest.mark.parametrize("told", ["E/R draw\nIt did not pass.", "E/R DIAS", "E/R draw (unconfirmed)"])
def test_a_result_that_something_speaks_against_holds_the_game(told):
    [report] = read(TITLE + told + "\n" + CHART + UNDECIDED)
    assert errors(report)


def test_wins_before_a_season_is_no_winter():
    [report] = read(TITLE + CHART + UNDECIDED.replace("Finn Pike", "Finn Pike (wins F07)"))
    assert (report.ending, report.findings) == ("solo", [])


def test_a_player_may_leave_before_the_first_season():
    [report] = read(REPORT.replace("Ann Ode", "Bo Lund (dropped before Spring 1901), Ann Ode"))
    assert (report.tenures[0].left, report.findings) == (parse_season("S1901"), [])


def test_the_centers_beside_a_running_chart_are_no_players():
    lists = ["", "vie bud", "lon lvp edi", "par mar spa", "ber kie mun", "rom ven nap", "war mos sev", "con ank smy"]
    [report] = read(TITLE + "\n".join(map("  ".join, zip(CHART.splitlines(), lists, strict=True))))
    assert (report.ending, report.tenures) == (None, [])


def test_awards_are_no_game():
    awards = [f"Best {line.partition(' (')[0]}, 3-way draw, 11 centers" for line in PLAYERS.splitlines()]
    assert read("KettleCon prizes\n" + "\n".join(awards)) == []
