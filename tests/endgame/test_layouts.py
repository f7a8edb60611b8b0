"""One fictional game, with fictional people, written up as different editors would."""

import re
from itertools import zip_longest

import pytest

from dragonsteeth.documents.document import Document
from dragonsteeth.hobby.seasons import parse_season
from dragonsteeth.readers.zines.endgame import read_end_games
from dragonsteeth.readers.zines.issue import Issue, Issues

COUNTS = {
    "Austria": [4, 3, 1, 0],
    "England": [4, 5, 6, 7, 8, 9, 11],
    "France": [5, 6, 6, 5, 4, 3, 2],
    "Germany": [5, 5, 4, 3, 1, 0],
    "Italy": [4, 4, 5, 6, 7, 8, 9],
    "Russia": [6, 6, 7, 9, 11, 12, 12],
    "Turkey": [4, 5, 5, 4, 3, 2, 0],
}
STARTERS = ["Ann Ode", "Drew Lind", "Cleo van Marsh", "Dirk O'Hare", "Russ Noble", "Finn Pike", "Greta Quill"]

CHART = """\
         01 02 03 04 05 06 07
Austria   4  3  1  0
England   4  5  6  7  8  9 11
France    5  6  6  5  4  3  2
Germany   5  5  4  3  1  0
Italy     4  4  5  6  7  8  9
Russia    6  6  7  9 11 12 12
Turkey    4  5  5  4  3  2  0
"""
PLAYERS = """\
Austria: Ann Ode (out 04)
England: Drew Lind (draw)
France: Cleo van Marsh (drop S05), Hugo Reed (surv)
Germany: Dirk O'Hare (res F03), Ida Stone (out 06)
Italy: Russ Noble (draw)
Russia: Finn Pike (draw)
Turkey: Greta Quill (out 07)
"""
UNDECIDED = PLAYERS.replace(" (draw)", "")
TITLE = "Heron: 1985AB, Regular Diplomacy\n"


def rows(template, labels=str, gap=" "):
    return "\n".join(
        template.format(power=labels(power), counts=gap.join(map(str, counts)), chain=line.partition(": ")[2])
        for (power, counts), line in zip(COUNTS.items(), PLAYERS.splitlines(), strict=True)
    )


def with_players(*chains):
    return TITLE + CHART + "\n".join(f"{power}: {chain}" for power, chain in zip(COUNTS, chains, strict=True))


def side_by_side(left, right):
    return "".join(
        f"{one:52}{other}\n" for one, other in zip_longest(left.splitlines(), right.splitlines(), fillvalue="")
    )


LAYOUTS = {
    "falls as years": TITLE
    + "Year F00 F01 F02 F03 F04 F05 F06 F07\n"
    + rows("{power} 3 {counts}").replace("Russia 3", "Russia 4")
    + "\n"
    + PLAYERS,
    "size alone": TITLE + CHART + UNDECIDED + "Result: 3-way (E, I, R)\n",
    "dated result": TITLE + CHART + "3-way draw (Eng, Ita, Rus) agreed Spring 1908\n" + UNDECIDED,
    "joint winners": TITLE + CHART + UNDECIDED + "Joint winners: England, Italy and Russia\n",
    "drew and survived": TITLE + UNDECIDED + "Three-way draw. Drew: ENG, ITA, RUS. Survived: FRA.\n" + CHART,
    "standby called so": TITLE
    + CHART
    + PLAYERS.replace("(drop S05), ", "(booted S05), standby ").replace("res ", "res'd "),
    "chart first": TITLE + CHART + PLAYERS,
    "players first": TITLE + PLAYERS + "\nSupply centres\n" + CHART,
    "double spaced": (TITLE + CHART + PLAYERS).replace("\n", "\n\n"),
    "one line": " ".join((TITLE + CHART + PLAYERS).split()),
    "one line, players first": " ".join((TITLE + "GM: Gil Vane " + PLAYERS + CHART).split()),
    "capitals": (TITLE + CHART + PLAYERS).upper(),
    "no years": TITLE + rows("{power}: {counts} {chain}"),
    "commas": TITLE + rows("{power}: {chain}: {counts}", gap=", "),
    "hyphens": TITLE + rows("{power} {counts} {chain}", gap="-"),
    "slashes": TITLE + rows("{power} - {chain} - {counts}", gap="/"),
    "counts under players": TITLE + rows("{power}: {chain}\n    {counts}"),
    "players under counts": TITLE + "   01 02 03 04 05 06 07\n" + rows("{power} {counts}\n    {chain}"),
    "players before powers": TITLE + "01 02 03 04 05 06 07\n" + rows("{chain}  {power}  {counts}"),
    "powers in brackets": TITLE + "01 02 03 04 05 06 07\n" + rows("{chain} ({power}) {counts}"),
    "initials": TITLE
    + "1 2 3 4 5 6 7\n"
    + rows("{power} {counts}\n", lambda p: p[0])
    + rows("{power}: {chain}", lambda p: p[0]),
    "dot leaders": TITLE + "1901 1902 1903 1904 1905 1906 1907\n" + rows("{power}......{counts}....{chain}"),
    "markdown": f"## {TITLE}\n| Power | Player | 1901 | 1902 | 1903 | 1904 | 1905 | 1906 | 1907 |\n|---|---|---|\n"
    + rows("| **{power}** | {chain} | {counts} |", gap=" | "),
    "ruled": TITLE
    + "+------+---+\n      |01|02|03|04|05|06|07|\n"
    + rows("{power}|{counts}|\n+---+--+", gap="|")
    + "\n"
    + PLAYERS,
    "bullets": TITLE + CHART + rows("- **{power}**: {chain}"),
    "padded counts": TITLE + re.sub(r" (\d)\b", r"0\1", CHART) + PLAYERS,
    "totals": TITLE + CHART + "Neutral   2  0  0  0  0  0  0\nTotal    32 34 34 34 34 34 34\n" + PLAYERS,
    "out in the chart": TITLE + CHART.replace(" 0\n", " out\n") + PLAYERS,
    "crosses": TITLE + CHART.replace(" 0\n", " X\n") + PLAYERS,
    "the custodian's digest": """\
1985AB  Zine: Lantern. GM: Gil Vane. Started 3/85. A: Ann Ode (out F04). E: Drew Lind (draw F07). F: Cleo van Marsh
(dro S05), Hugo Reed. G: Dirk O'Hare (res F03), Ida Stone (out F06). I: Russ Noble (draw F07). R: Finn Pike (draw F07).
T: Greta Quill (out F07).
"""
    + CHART,
    "players in a paragraph": TITLE
    + """\
Players: Austria: Ann Ode (out 04); England: Drew Lind (draw); France: Cleo van Marsh (drop
S05), Hugo Reed; Germany: Dirk O'Hare (res F03), Ida Stone (out 06); Italy: Russ
Noble (draw); Russia: Finn Pike (draw); Turkey: Greta Quill (out 07).
"""
    + CHART,
    "years down the side": TITLE
    + """\
Year  A  E  F  G  I  R  T  Neutral
1900  3  3  3  3  3  4  3  12
1901  4  4  5  5  4  6  4  2
1902  3  5  6  5  4  6  5
1903  1  6  6  4  5  7  5
1904  -  7  5  3  6  9  4
1905  -  8  4  1  7 11  3
1906  -  9  3  -  8 12  2
1907  - 11  2  -  9 12  -
"""
    + PLAYERS,
    "years down the side, closed up": TITLE
    + """\
Aus Eng Fra Ger Ita Rus Tur
01 4 4 5 5 4 6 4
02 3 5 6 5 4 6 5
03 1 6 6 4 5 7 5
04 7 5 3 6 9 4
05 8 4 1 7 11 3
06 9 3 8 12 2
07 11 2 9 12
"""
    + PLAYERS,
    "a line a year": TITLE
    + """\
1901: A4 E4 F5 G5 I4 R6 T4
1902: A3 E5 F6 G5 I4 R6 T5
1903: A1 E6 F6 G4 I5 R7 T5
1904: E7 F5 G3 I6 R9 T4
1905: E8 F4 G1 I7 R11 T3
1906: E9 F3 I8 R12 T2
1907: E11 F2 I9 R12
"""
    + PLAYERS,
    "british": with_players(
        "Ann Ode - eliminated Autumn 1904",
        "Drew Lind - =1st",
        "Cleo van Marsh - dropped out Spring 1905; Hugo Reed - 4th",
        "Dirk O'Hare - resigned Autumn 1903; Ida Stone - 6th",
        "Russ Noble - =1st",
        "Finn Pike - =1st",
        "Greta Quill - 5th",
    ),
    "sentences": with_players(
        "Ann Ode, eliminated in 1904",
        "Drew Lind, shared the draw",
        "Cleo van Marsh, dropped in Spring 1905, replaced by Hugo Reed",
        "Dirk O'Hare, who resigned in Fall of 1903, then Ida Stone",
        "Russ Noble, drew with 9 centres",
        "Finn Pike, 3-way draw",
        "Greta Quill, knocked out in 1907",
    ),
    "arrows": with_players(
        "Ann Ode",
        "Drew Lind (DRAW)",
        "Cleo van Marsh (dr. Spr. '05) -> Hugo Reed",
        "Dirk O'Hare (res. F'03) / Ida Stone",
        "Russ Noble (DRAW)",
        "Finn Pike (DRAW)",
        "Greta Quill",
    ),
    "dates first": with_players(
        "Ann Ode (1904 out)",
        "Drew Lind (draw)",
        "Cleo van Marsh (S05 dropped), Hugo Reed",
        "Dirk O'Hare (Fall 1903, resigned), Ida Stone",
        "Russ Noble (draw)",
        "Finn Pike (draw)",
        "Greta Quill",
    ),
    "standbys with dates": with_players(
        "Ann Ode",
        "Drew Lind (draw)",
        "Cleo van Marsh (dropped), Hugo Reed (from S05)",
        "Dirk O'Hare (resigned), Ida Stone (F03)",
        "Russ Noble (draw)",
        "Finn Pike (draw)",
        "Greta Quill",
    ),
    "number on a line of its own": "HERON\nBoardman Number: 1985-AB\nZine: Lantern\n"
    "GM: Gil Vane\nStarted: May 1985\nEnded: June 1987\n" + PLAYERS + CHART,
    "counts in their years": TITLE
    + PLAYERS
    + "\n".join(
        f"{power} " + ", ".join(f"{count} in '0{year}" for year, count in enumerate(counts, 1))
        for power, counts in COUNTS.items()
    ),
    "players beside the chart": TITLE + side_by_side("\n" + PLAYERS.replace(", ", ",\n         "), CHART),
    "the chart beside the players": TITLE + side_by_side(CHART, "\n" + PLAYERS),
    "a nickname": TITLE + CHART + PLAYERS.replace("Ann Ode", "Ann (Nan) Ode").replace("Finn Pike", 'Finn "Huck" Pike'),
    "addresses in words": TITLE + CHART + PLAYERS.replace("Ann Ode", "Ann Ode - ann “of” example.org"),
    "a list of addresses below": TITLE
    + rows("{power} {counts}  {chain}")
    + "\nAddresses\n"
    + rows("{power}: Ann Ode, Box 4021, Ivy College, ann@example.org"),
    "addresses": TITLE + CHART + PLAYERS.replace("Ann Ode", "Ann Ode <ann@example.org>"),
    **{
        sentence: TITLE + CHART + UNDECIDED + sentence
        for sentence in (
            "Result: E/I/R draw",
            "EIR draw agreed in Spring 1908.",
            "England, Italy and Russia drew.",
            "Three-way draw: Eng-Ita-Rus",
            "The players voted for an Anglo-Italo-Russian draw.",
            "The game was drawn between England, Italy and\nRussia; France survived.",
            "A draw between Lind, Noble and Pike.",
            "Drew Lind, Russ Noble and Finn Pike share the draw.",
            "The concession to Russia failed. The E-I-R draw passed.",
            "Draw: England (Drew Lind), Italy (Russ Noble), Russia (Finn Pike)",
        )
    },
}


def read(text, seasons=()):
    return read_end_games(Issues([Issue(Document("zine.txt", text))]), seasons)


def assert_is_the_game(report):
    starters = {tenure.power: tenure for tenure in report.tenures if tenure.seq == 1}
    assert [finding.message for finding in report.findings] == []
    assert (report.number, report.variant, report.ending, report.final_year) == ("1985AB", "standard", "draw", 1907)
    assert {power: [count.centers for count in report.counts if count.power == power] for power in COUNTS} == COUNTS
    assert [starters[power].player.lower() for power in COUNTS] == [name.lower() for name in STARTERS]
    assert {power: (tenure.exit_reason, tenure.left) for power, tenure in starters.items() if tenure.left} == {
        "France": ("dropped", parse_season("S1905")),
        "Germany": ("resigned", parse_season("F1903")),
    }
    assert len(report.tenures) == 9
    assert {position.power for position in report.positions if position.result == "draw"} == {
        "England",
        "Italy",
        "Russia",
    }


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout(layout):
    [report] = read(LAYOUTS[layout])
    assert_is_the_game(report)


@pytest.mark.parametrize("between", ["\n", "\n\nThanks to all who played.\n\n"])
def test_all_the_layouts_in_one_issue(between):
    reports = read(between.join(LAYOUTS.values()))
    assert len(reports) == len(LAYOUTS)
    for report in reports:
        assert_is_the_game(report)


def test_a_player_may_be_called_after_a_power():
    [report] = read(TITLE + rows("{power} {counts}  {chain}").replace("Russ Noble", "Russ England"))
    assert [tenure.player for tenure in report.tenures if tenure.power == "Italy"] == ["Russ England"]
