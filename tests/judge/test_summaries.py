from datetime import date

import polars as pl
import pytest

from dragonsteeth.hobby.seasons import parse_season
from dragonsteeth.readers.judge.phases import season_of_phase
from tests.judge.summaries import DPJUDGE, NJUDGE, STUB, counts, edited, findings, read, report


def test_the_report_has_the_facts_of_the_game():
    facts = {name: fact for name, fact in report(NJUDGE).items() if fact is not None and name != "gm_address"}
    assert facts == {
        "started_on": date(1996, 1, 1),
        "judge_unrated": False,
        "victory": 18,
        **{"report": 0, "kind": "judge", "medium": "judge", "source": "0.sum", "line": 1, "last_line": 55},
        **{"name": "teapot", "number": "1996ZZ", "variant": "standard", "press": "full", "judge": "USXX"},
        **{"gm": "Gil Sample", "ending": "solo", "final_year": 1904, "ended_on": date(1996, 6, 1)},
    }


def test_counts_begin_in_1901_run_across_players_and_end_in_a_zero():
    claims = read(NJUDGE)
    assert counts(claims, "Austria") == [(1901, 4), (1902, 1), (1903, 0)]
    assert counts(claims, "Turkey") == [(1901, 6), (1902, 9), (1903, 13), (1904, 18)]
    england = claims["counts"].filter(power="England").select("centers", "line").rows()
    assert england == [(4, 47), (4, 48), (5, 48), (5, 49)]
    assert claims["findings"].is_empty()


def test_every_power_has_a_result():
    results = dict(read(NJUDGE)["positions"].select("power", "result").rows())
    survivors = dict.fromkeys(["England", "France", "Germany", "Italy"], "survived")
    assert results == {"Austria": "out", "Russia": "out", "Turkey": "won", **survivors}


def test_replacements_follow_in_order_and_an_address_is_one_hash_in_any_case():
    england = read(NJUDGE)["tenures"].filter(power="England")
    assert england.select("seq", "line", "player", "joined", "exit_reason").rows() == [
        (1, 6, "Ben Fable", None, "replaced"),
        (2, 7, "Bo Standby", parse_season("F1902"), "replaced"),
        (3, 8, "Ben Fable", parse_season("W1903"), None),
    ]
    assert england["address"][0] == england["address"][2] != england["address"][1]


@pytest.mark.parametrize(
    ("phase", "season"),
    {"S1905M": "S05", "S1905R": "U05", "U1905M": "U05", "F1905M": "F05", "F1905RX": "W05", "W1905A": "W05"}.items(),
)
def test_phases(phase, season):
    assert season_of_phase(phase) == parse_season(season)


@pytest.mark.parametrize(
    ("seat", "player"),
    [
        ("ann@example.org  ann@example.org", None),
        ("Somebody #3  ann@example.org", None),
        ("Ann Example (ann at example.com)  ann@example.org", "Ann Example"),
        ("Ann Example 212-555-0147  ann@example.org", "Ann Example"),
        ("Ann Ex=E1mple=20  ann@example.org", "Ann Exámple"),
        ("Ann Example\nann@example.org", "Ann Example"),
        ("Ann Example      annlogin", "Ann Example"),
    ],
)
def test_a_name_holds_nothing_but_the_name(seat, player):
    claims = read(edited(NJUDGE, "Ann Example      ann@example.org", seat))
    assert claims["tenures"].filter(power="Austria")["player"].to_list() == [player]
    assert claims["findings"].is_empty()


def test_dpjudge_on_another_map():
    claims = read(DPJUDGE)
    facts = claims["reports"].select("variant", "press", "ending", "final_year", "ended_on").row(0)
    assert facts == ("tiny sea", "broadcast", "draw", 2, date(2001, 6, 9))
    assert counts(claims, "Upper Egypt Delta") == [(1, 2), (2, 4)]
    assert counts(claims, "Rome") == [(1, 1), (2, 0)]
    assert claims["positions"]["result"].to_list() == ["draw", "draw", "out", "draw"]
    nobody = claims["tenures"].filter(pl.col("player").is_null())
    assert nobody.select("power", "address", "vacant").rows() == [("Carthage", None, False), ("Rome", None, True)]
    assert claims["findings"].is_empty()


def test_without_a_chart_only_the_winner_is_known():
    claims = read(STUB)
    assert claims["reports"].select("ending", "final_year", "last_line").row(0) == ("solo", 1904, 29)
    assert claims["positions"]["result"].to_list() == [None] * 6 + ["won"]
    assert report(edited(STUB, "F1904B", "S1904R"))["final_year"] == 1903


@pytest.mark.parametrize(
    ("old", "new", "variant"),
    [
        ("Standard.", "Standard Gunboat.", "gunboat"),
        ("Standard.", "Standard, No DIAS, Gunboat, Shorthand.", "gunboat"),
        ("Standard.", "Standard, Gunboat. Payola.", "standard, gunboat, payola"),
        ("Standard.", "Fleet_Rome, Gunboat.", "fleet rome"),
        ("NoDIAS.", "NoDIAS,\n           BLIND.", "standard, blind"),
        ("Centers: 18", "Centers: 12", "standard, 12 to win"),
    ],
)
def test_variants(old, new, variant):
    assert report(edited(STUB, old, new))["variant"] == variant


@pytest.mark.parametrize(
    ("old", "new", "fact", "value"),
    [
        ("1996zz", "none yet", "number", None),
        ("Standard.", "Standard, Gunboat.\n  Miller Number: 1996ABrb32.", "number", "1996ABrb32"),
        ("Different-site", "Same-site", "codes", "D"),
        ("1996\n\nThe game", "1996\nIrregular: NX\n\nThe game", "codes", "NX"),
        ("1996\n\nThe game", "1996\nIrregular: NX\n\nThe game", "press", "real time"),
        ("White, Partial Allowed, No Fake", "----", "press", "none"),
        ("White, Partial Allowed, No Fake", "Grey, No\n           Partial", "press", "broadcast"),
        ("Sat Jun  1", "Sun Jun 31", "ended_on", date(1996, 6, 30)),
        ("won by Turkey", "won by France", "ending", "concession"),
        ("won by", "conceded to", "ending", "solo"),
        (
            "won: Sat Jun  1 10:00:00 1996\n\nThe game was won by Turkey.",
            "terminated: 1 June 1996",
            "ending",
            "abandoned",
        ),
        ("Game won: Sat Jun  1 10:00:00 1996\n\nThe game was won by Turkey.", "", "ending", "running"),
    ],
)
def test_facts(old, new, fact, value):
    assert report(edited(NJUDGE, old, new))[fact] == value


@pytest.mark.parametrize(
    ("options", "variant"),
    [
        ("xFlags:  HomeCentres, LateCount, NoSummer, Max Absence: 15.", "standard"),
        ("xFlags:  OneCentre, CostalConvoy.", "standard, build anywhere with one home center, coastal convoys"),
        ("Trafo:   Build:Home.\n  xFlags:  Portage.", "standard, portage, transformations"),
    ],
)
def test_options_of_later_judges(options, variant):
    summary = edited(NJUDGE, "NoDIAS.\n", f"NoDIAS.\n  {options}\n")
    assert (report(summary)["variant"], findings(summary)) == (variant, [])


def test_an_unknown_option_holds_the_game():
    ((severity, _, message),) = findings(edited(NJUDGE, "NoDIAS.\n", "NoDIAS.\n  xFlags:  Zeppelins.\n"))
    assert severity == "error" and "option Zeppelins," in message


def test_a_draw_declared_in_lower_case_has_its_date():
    summary = edited(
        edited(STUB, "Game won", "draw declared"), "won by Turkey", "declared a draw between Italy and Turkey"
    )
    assert (report(summary)["ending"], str(report(summary)["ended_on"])) == ("draw", "1996-06-01")
