"""The games and people here are fictional."""

from datetime import date

import pytest

from benchmarks.season_accuracy import games, measure
from dragonsteeth.archive.seasons import join_seasons
from dragonsteeth.documents.document import Document
from dragonsteeth.findings.columns import worded
from dragonsteeth.hobby.seasons import parse_season
from dragonsteeth.readers.claims import claims_from_reports
from dragonsteeth.readers.zines.issue import Issue, Issues
from dragonsteeth.readers.zines.seasons import read_season_reports

TABLE = {"Austria": "Ann Ash", "England": "Bo Birch", "France": "Cy Cedar", "Italy": "Di Damson"}
CHART = """Supply centers
Austria: Home, Ser, Gre
England: Home, Nwy, -Bel
France: Home, Spa,
Por, Bel
Italy (4): Home, Tun, Gre
"""


def season(when, notes="", title="Teapot 1990B", orders=None, **holders):
    entries = [f"{p.upper()} ({name}): {(orders or {}).get(p, 'A Par H')}" for p, name in (TABLE | holders).items()]
    return "\n".join([title, when, *entries, notes])


def read(*texts, zine="Lantern", year=1990):
    documents = [Document(f"{zine}{n}", text) for n, text in enumerate(texts, 1)]
    return read_season_reports(Issues([Issue(d, zine, str(n), date(year, n, 1)) for n, d in enumerate(documents, 1)]))


def joined(reports):
    return join_seasons(claims_from_reports(reports))


def chain(claims, power):
    return claims["tenures"].filter(power=power).select("player", "joined", "left", "exit_reason").rows()


@pytest.mark.parametrize(
    "heading",
    [
        "TEAPOT: 1990 B, Regular Diplomacy\nTHE DEADLINE FOR SPRING 1904 IS MAY 3\nFall 1903",
        "## Teapot 1990B (Autumn 1903)",
        '"Teapot" (1990-B) F03',
        "Game Teapot - 1990B - GM: Gil Sample\nFall '03 results",
    ],
)
@pytest.mark.parametrize("entry", ["{} ({}): A Par H", "{} [{}]\nA(Par) Stands", "{} - {}: A Par H", "{}\t{}\tA Par H"])
def test_headings_and_entries_combine(heading, entry):
    (report,) = read("\n".join([heading, *(entry.format(*seat) for seat in TABLE.items())]))
    assert (report.number, report.name.lower(), report.season) == ("1990B", "teapot", parse_season("F1903"))
    assert {tenure.power: tenure.player for tenure in report.tenures} == TABLE


def test_centers_are_listed_or_stated_and_a_center_listed_twice_is_not_guessed():
    (report,) = read(season("Fall 1901", CHART))
    assert {count.power: count.centers for count in report.counts} == {"England": 4, "France": 6, "Italy": 4}
    assert "Austria" in report.findings[0].message


@pytest.mark.parametrize(
    ("winter", "counts"),
    [("R a pic-BEL", [4, 3]), ("R a pic otb", [3, 4]), (None, [])],
    ids=["taken", "kept", "unseen"],
)
def test_a_center_that_hangs_on_a_retreat_waits_for_the_next_report(winter, counts):
    chart = "Centers\nEngland: Home, bel?\nFrance: Home, bel?"
    fall = season("Fall 1903", chart, orders={"England": "a PIC h (d r:bel,otb)"})
    later = [season("Winter 1903", orders={"England": f"{winter}; has f LON"})] if winter else []
    assert joined(read(fall, *later))["counts"]["centers"].to_list() == counts


@pytest.mark.parametrize(
    "orders",
    [
        "F Tri-Alb; A Vie S A Bud-Gal; A Bud-Gal",
        "A(Bud) - Gal (FAILED); F(Tri) - Alb;\nA(Vie) s A(Bud) - Gal",
        "Army Budapest to Galicia, Fleet Trieste to Albania, Army Vienna supports Army Budapest to Galicia.",
    ],
)
def test_openings_have_one_spelling(orders):
    (report,) = read(season("Spring 1901", orders={"Austria": orders}))
    assert [opening.orders for opening in report.openings] == ["A Bud-Gal, A Vie S Bud-Gal, F Tri-Alb"]


@pytest.mark.parametrize(
    ("note", "ending", "powers"),
    [
        ("The A/E draw passes!", "draw", ["Austria", "England"]),
        ("The game ends in a France-Italy draw.", "draw", ["France", "Italy"]),
        ("The concession to Italy is accepted.", "concession", ["Italy"]),
        ("FRANCE WINS!", "solo", ["France"]),
        ("The A/E/F draw failed, but the A/E draw passed!", "draw", ["Austria", "England"]),
        ("Italy, who abstained, is content, and the game ends in an A/E draw.", "draw", ["Austria", "England"]),
        ("If all vote yes, and the A/E draw passes, we stop.", None, []),
        ("The draw is agreed, so the game ends in an A/E draw.", "draw", ["Austria", "England"]),
        ("All have conceded, and so France wins.", "solo", ["France"]),
        ("LETTERS\nThe A/E draw passes in my dreams.", None, []),
        ("The game ends in a two-way draw: Austria and England.", "draw", ["Austria", "England"]),
        ("An A/E draw is proposed.", None, []),
        ("The A/E draw has not passed.", None, []),
        ("If the A/E\ndraw passes, we stop.", None, []),
        ("France wins big fight.", None, []),
        ("ROME TO ALL: The A/E draw passes!", None, []),
    ],
)
def test_only_a_result_announced_is_an_ending(note, ending, powers):
    (report,) = read(season("Fall 1905", note))
    assert (report.ending, [p.power for p in report.positions if p.result]) == (ending, powers)


def test_other_games_and_articles_give_no_report():
    article = "Openings I have loved\nSpring 1901\nAustria: A Vie-Gal\nItaly: A Ven H\nFrance: A Par-Bur"
    assert read(season("Spring 1904", title="Diplomacy Bingo"), season("Fall 1454", title="Machiavelli"), article) == []


def test_a_missed_move_and_a_new_holder_make_a_drop_in_any_order_of_files():
    missed = season("Fall 1901", orders={"Italy": "NMR; A Rom H"}, Italy="Damson")
    reports = read(season("Spring 1901"), missed, missed, season("Spring 1902", Italy="Ed Elm"))
    fall = parse_season("F1901")
    for order in (reports, reports[::-1]):
        assert chain(joined(order), "Italy") == [("Di Damson", None, fall, "dropped"), ("Ed Elm", fall, None, None)]
        assert joined(order)["missed_moves"].height == 1


def test_a_resignation_in_the_notes_names_the_predecessor_and_late_reports_leave_the_starter_unknown():
    claims = joined(
        read(season("Fall 1903"), season("Spring 1904", "Di Damson has resigned. Ed Elm takes over.", Italy="Elm"))
    )
    first, left = parse_season("F1903"), parse_season("S1904")
    assert chain(claims, "Italy") == [
        (None, None, first, None),
        ("Di Damson", first, left, "resigned"),
        ("Elm", left, None, None),
    ]


def test_a_change_of_player_in_a_gap_holds_a_finished_game():
    claims = joined(read(season("Spring 1901"), season("Fall 1905", "The A/E draw passes.\n" + CHART, Italy="Ed Elm")))
    assert games(claims).select("ending", "final_year").rows() == [("draw", 1905)]
    assert claims["findings"].filter(worded(claims["findings"]["cause"]).str.contains("Di Damson"))[
        "severity"
    ].to_list() == ["error"]


def test_a_slip_in_the_number_is_one_game_and_a_name_used_again_is_another():
    slipped = read(
        *(season(f"Fall 190{n}", title=f"Teapot 1990{code}") for n, code in enumerate(["IB", " B", "IB"], 1))
    )
    others = {power: f"Zed {power}son" for power in TABLE}
    namesake = read(season("Fall 1904", title='"Teapot," Diplomacy', **others), zine="Kettle", year=2010)
    assert games(joined(slipped + namesake))["number"].to_list() == ["1990IB", None]


def test_the_real_zines(shared):
    running, counts, twins, *_ = measure(shared).values()
    assert (running, counts, twins) == ("7 of 7", "74 of 74", "4 of 4")


def test_two_copies_of_an_issue_are_one_game_though_a_title_is_misread():
    copies = [Document(title, season("Fall 1903", title=f'"{title}," Diplomacy')) for title in ("Teapot Dome", "Te VY")]
    claims = joined(read_season_reports(Issues([Issue(copy, "Lantern", "7") for copy in copies])))
    assert games(claims)["name"].to_list() == ["Teapot Dome"]


def test_a_power_left_out_of_one_list_is_not_eliminated():
    without = "Centers\nAustria (12):\nEngland (11):\nFrance (11):"
    claims = joined(read(season("Fall 1905", without), season("Fall 1906", "Centers\nAustria (12):\nItaly (1): Rom")))
    assert claims["counts"].filter(power="Italy").select("year", "centers").rows() == [(1906, 1)]


@pytest.mark.parametrize(
    "entry", ["{name} ({power}): A Par H", "{short} [{name}] A Par H", "{short} ({name}): A Par H"]
)
def test_a_power_may_be_shortened_or_follow_its_player(entry):
    entries = [entry.format(power=power, short=power[:3].title(), name=name) for power, name in TABLE.items()]
    (report,) = read("\n".join(["Fall 1903 in 1990B", *entries]))
    assert (report.name, {tenure.power: tenure.player for tenure in report.tenures}) == (None, TABLE)


@pytest.mark.parametrize("rows", ["A: Vie Bud = 2\nE: Lon = 1", "Austria owns Vie, Bud. Total 2.\nEng: Lon (1)"])
def test_centers_under_initials_and_in_sentences(rows):
    (report,) = read(season("Fall 1903", f"Adjustments\n{rows}\nF: Red Team\t(3) 3 3 12"))
    assert {count.power: count.centers for count in report.counts} == {"Austria": 2, "England": 1}


@pytest.mark.parametrize(
    "news",
    [
        "France wins by concession!",
        "Game over: all agree to concede to France.",
        "The players have voted a French victory.",
    ],
)
def test_a_concession_in_other_words(news):
    (report,) = read(season("Fall 1905", news))
    assert (report.ending, [p.power for p in report.positions if p.result == "won"]) == ("concession", ["France"])


def test_a_player_who_misses_again_and_is_out_has_dropped():
    news = "Di Damson NMRed again and is out; the new Italy is Ed Elm."
    claims = joined(read(season("Spring 1901"), season("Fall 1901", news, Italy="Ed Elm")))
    assert chain(claims, "Italy")[0] == ("Di Damson", None, parse_season("F1901"), "dropped")


def test_the_british_of_another_map_are_not_england():
    peoples = [f"{people} (Ann Ash): A(Deira) Stands" for people in ("BRITISH", "PICTS", "SCOTS")]
    (report,) = read("\n".join(["Teapot 1990B", "Autumn 454", *peoples]))
    assert [position.power for position in report.positions] == ["British", "Picts", "Scots"]


@pytest.mark.parametrize(("title", "findings"), [("Teapot 1990B", 1), ("Teapot 1990B, Gunboat", 0)])
def test_doubts_make_one_finding_and_none_for_a_variant(title, findings):
    last = season("Fall 1905", "The A/E draw passes.", title, Italy="Ed Elm", France="Flo Fir")
    assert joined(read(season("Spring 1901", title=title), last))["findings"].height == findings


@pytest.mark.parametrize(
    ("news", "drawers"),
    [
        ("The draw between England and France passes, with Italy surviving.", ["England", "France"]),
        ("The E/F draw is agreed, leaving Austria third.", ["England", "France"]),
        ("A draw of all survivors except Italy is agreed.", []),
    ],
)
def test_a_power_named_beside_a_draw_does_not_share_it(news, drawers):
    (report,) = read(season("Fall 1905", news))
    assert (report.ending, [p.power for p in report.positions if p.result == "draw"]) == ("draw", drawers)


@pytest.mark.parametrize(
    ("news", "holder", "reasons"),
    [
        ("Di Damson has missed twice and is dropped. Ed Elm takes over Italy.", "Ed Elm", ["dropped", None]),
        ("Di Damson has resigned as Italy, sending final orders.", "Ed Elm", ["resigned", None]),
        ("Di Damson has dropped out and Italy is in anarchy.", "Anarchy", ["dropped", None]),
        ("Di Damson has resigned, which will please Italy.", "Ed Elm", [None]),
    ],
)
def test_the_news_tells_why_the_last_holder_left(news, holder, reasons):
    (report,) = read(season("Fall 1903", news, Italy=holder))
    assert [tenure.exit_reason for tenure in report.tenures if tenure.power == "Italy"] == reasons


def test_a_starter_who_is_silent_to_the_end_holds_the_game():
    silent = {"Italy": "NMR; A Rom H"}
    last = season("Spring 1902", "The A/E draw passes.", orders=silent)
    claims = joined(read(season("Spring 1901"), season("Fall 1901", CHART, orders=silent), last))
    assert worded(claims["findings"].filter(severity="error")["cause"]).str.contains("Di Damson left Italy").any()


def test_a_list_of_centers_that_breaks_off_gives_no_count():
    (report,) = read(season("Fall 1903", "Centers\nEngland: Lon, Edi\nFrance: Par\nItaly: Rom, Ven,\na,mar"))
    assert {count.power: count.centers for count in report.counts} == {"England": 2, "France": 1}


def test_a_leaver_under_a_nickname_is_known_by_the_successor_listed():
    notes = "Players\nITALY: Ed Elm\n1) Dizzy resigns with these orders. Thanks to Ed Elm."
    (report,) = read(season("Fall 1903", notes))
    assert [(t.player, t.exit_reason) for t in report.tenures if t.exit_reason] == [("Di Damson", "resigned")]


def test_a_game_goes_on_under_a_changed_heading():
    titles = {"Spring 1903": '"Teapot," Diplomacy', "Fall 1903": '"Storm Warning," Diplomacy'}
    assert games(joined(read(*(season(when, title=title) for when, title in titles.items())))).height == 1


def whole_game(last="Austria (17):\nEngland (17):", **later):
    """Spring 1901 to Fall 1902. Each of `later` is a season's number, such as `s2`, and what differs in it."""
    when = ("Spring 1901", "Fall 1901", "Spring 1902", "Fall 1902")
    changes = {"s3": {"notes": f"The A/E draw passes.\nCenters\n{last}"}}
    return [season(time, **changes.get(f"s{n}", {}) | later.get(f"s{n}", {})) for n, time in enumerate(when)]


def doubts(*texts):
    findings = joined(read(*texts))["findings"]
    return " ".join(worded(findings["cause"]))


def test_final_counts_that_do_not_fill_the_board_hold_the_game():
    assert doubts(*whole_game()) == ""
    assert "the final center counts" in doubts(*whole_game("Austria (17):\nEngland (16):"))


def test_one_move_by_a_stand_in_changes_nothing_and_more_are_a_question():
    stands_in = {"Italy": "Elm for Damson"}
    assert chain(joined(read(*whole_game(s1=stands_in))), "Italy") == [("Di Damson", None, None, None)]
    assert "why Di Damson left Italy" in doubts(*whole_game(s1=stands_in, s2=stands_in))


def test_a_drop_that_is_told_late_is_dated_by_the_successor():
    heir = {"Italy": "Ed Elm"}
    texts = whole_game(s1=heir, s2=heir | {"notes": "Di Damson dropped. Ed Elm took over."}, s3=heir)
    assert chain(joined(read(*texts)), "Italy")[0] == ("Di Damson", None, parse_season("F1901"), "dropped")


def test_an_editorial_that_may_explain_a_change_is_cited():
    texts = whole_game(s2={"Italy": "Ed Elm"}, s3={"Italy": "Ed Elm"})
    texts[1] = f"Off to sea, Di Damson has resigned from everything, and Bo Birch dropped by.\n{texts[1]}"
    found = joined(read(*texts))["findings"].filter(severity="note")
    assert found.select("source", "line").rows() == [("Lantern2", 1)]


def test_the_caption_of_a_statement_is_no_player():
    (report,) = read("Teapot 1990B\nFRANCE WINS!\nFrance - End-Game Statement\nItaly: Di Damson")
    assert [tenure.player for tenure in report.tenures] == ["Di Damson"]


def test_no_reason_is_needed_of_one_who_never_played():
    assert doubts(season("Winter 1900", Italy="Ed Elm"), *whole_game()) == ""


def test_press_from_a_power_to_a_nickname_names_no_player():
    (report,) = read(season("Fall 1903", "Germany - Old Foes: Yes, life is like that sometimes."))
    assert {tenure.player for tenure in report.tenures} == set(TABLE.values())


def test_a_table_of_players_centers_and_moves_is_no_chart():
    rows = [f"{power}\t{name}\n12 Mill Lane\tvie, bud\tA Par H" for power, name in TABLE.items()]
    (report,) = read("\n".join(["Teapot 1990B", "Spring 1901", "Country\tPlayer\tCenters\tMoves", *rows]))
    assert {tenure.power: tenure.player for tenure in report.tenures} == TABLE


def test_an_end_announced_after_missing_issues_has_no_final_year():
    texts = [season("Spring 1901"), season("Fall 1901"), "", "", "Teapot 1990B\nThe A/E draw passes."]
    assert games(joined(read(*texts))).select("ending", "final_year").rows() == [("draw", None)]


def test_the_wrapped_end_of_a_deadline_is_no_title():
    (report,) = read(season("THE DUE DATE FOR\nSPRING 1904 IS DELAYED\nFall 1903"))
    assert report.number == "1990B"
