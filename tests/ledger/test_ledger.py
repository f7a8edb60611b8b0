"""The games and people here are fictional."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.findings.columns import worded
from dragonsteeth.hobby.seasons import parse_season
from dragonsteeth.hobby.vocabulary import EXITS
from dragonsteeth.readers.dispatch import read_files
from dragonsteeth.readers.ledger import read_ledger
from dragonsteeth.readers.ledger.spellings import exit_reason

LEDGER = """\
game,power,player,joined,left,exit,result,ending,ended,gm,variant,1901,1902,1903
1990B,Austria,Ann Example,,F1902,dropped,out,draw,1992-06-14,Gil Sample,standard,4,2,0
1990B,Austria,Bo Standby,F1902,,,,,,,,,,
1990B,England,Cy Madeup,,,,draw,,,,,5,6,7
"""
SHORT = "game,power,player,result,centers"


def read(text):
    return read_ledger(Document("games.csv", text))


def facts(text):
    return {
        name: frame.drop("line", "last_line", "ledger_id", strict=False).rows() for name, frame in read(text).items()
    }


def findings(text):
    found = read(text)["findings"]
    return found.select("severity", "report", "line", worded(found["cause"])).rows()


def test_a_ledger_becomes_claims():
    claims = read(LEDGER)
    report = claims["reports"].select("kind", "number", "line", "last_line", "ending", "ended_on", "gm", "medium")
    assert report.rows() == [("ledger", "1990B", 2, 4, "draw", date(1992, 6, 14), "Gil Sample", None)]
    assert claims["positions"].select("power", "result").rows() == [("Austria", "out"), ("England", "draw")]
    assert claims["tenures"].select("seq", "player", "joined", "left", "exit_reason").rows()[:2] == [
        (1, "Ann Example", None, parse_season("F1902"), "dropped"),
        (2, "Bo Standby", parse_season("F1902"), None, None),
    ]
    assert claims["counts"].filter(power="England").select("year", "centers", "line").rows() == [
        *((1901, 5, 4), (1902, 6, 4), (1903, 7, 4))
    ]
    assert claims["findings"].is_empty()


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        (",", ";"),
        ("game,power,player", "Boardman No.,Country,Name"),
        ("1901,1902,1903", "01,F1902,'03"),
        ("1990B,England", "1990-b,ENG"),
        ("1990B,Austria,Bo", ",,Bo"),
        ("1990B,Austria,Bo", '",",Bo'),
        ("F1902", "Autumn '02"),
        ("F1902", "F1902M"),
        ("dropped,out", "Dropout,Eliminated"),
        (",draw,,", ",DIAS,,"),
        ("1992-06-14", "14/6/92"),
        ("standard", "Regular"),
        ("5,6,7", "5*,@6,7.0"),
        ("4,2,0", "4,2,-"),
        ("F1902,,,,,,,,,,", "F1902,-,n/a"),
        ("5,6,7\n", "5,6,7\n1990B,Total,,,,,,,,,,9,8,7\nTotal,,,,,,,,,,,9,8,7\n"),
        ("5,6,7\n", "5,6,7\n" + LEDGER),
    ],
)
def test_other_ways_to_type_it(clean, typed):
    assert facts(LEDGER.replace(clean, typed)) == facts(LEDGER)


@pytest.mark.parametrize(
    ("clean", "typed", "line", "cause"),
    [
        ("5,6,7", "5,six,7", 4, "`1902`, 'six' is not a number"),
        ("5,6,7", "5,66,7", 4, "more centers than"),
        ("dropped", "left early", 2, "`exit`, 'left early' is not one of"),
        (",,F1902", ",,1902", 2, "not a season"),
        ("1992-06-14", "01/02/1992", 2, "ambiguous"),
        ("1992-06-14", "1908", 2, "final_year"),
        ("England", "Engand", 4, "'Engand' is not one of"),
        ("England", "", 4, "names no power"),
        ("Bo Standby,F1902,,,", "Bo Standby,F1902,,,won", 3, "'won' but line 2 has 'out'"),
        ("F1902,,,,,,,,,,", "F1902,,,,,,,,4,3,", 3, "`1902`, this row has '3' but line 2 has '2'"),
        (",draw,,", ",draw,solo,", 4, "`ending`"),
        ("Bo Standby,F1902", "Bo Standby,S1902", 3, "overlap"),
        ("Bo Standby,F1902,", "Bo Standby,F1902,S1902", 3, "before joining"),
        ("5,6,7\n", "5,6,7\n,England,Di Nother\n", 5, "name this row's `game`"),
        ("Cy Madeup", "Cy Madeup, Jr.", 4, "more cells than the header"),
        ("Cy Madeup", "#REF!", 4, "`player`, the spreadsheet shows #REF!"),
        ("Gil Sample", "#¡VALOR!", 2, "`gm`, the spreadsheet shows"),
        ("1990B", "19900", 2, "turned into a number"),
        ("1990B", "1.99E+04", 2, "turned into a number"),
        ("1990B", "Mar-90", 2, "turned into a date"),
    ],
)
def test_a_fault_holds_its_game_and_names_its_line(clean, typed, line, cause):
    found = findings(LEDGER.replace(clean, typed))
    assert [message for *where, message in found if where == ["error", 0, line] and cause in message], found


def test_a_fault_that_cannot_touch_the_points_holds_nothing():
    found = findings(f"{SHORT},zine,Why gone\nA,Italy,Ann,won,18,Ink,\nA,France,Bo,out,0,Blot,bored\n")
    assert [(severity, line) for severity, _, line, _ in found] == [("warning", 1), ("warning", 3)]
    assert "Why gone" in found[0][-1]


def test_other_dates_settle_the_order_of_day_and_month():
    claims = read(f"{SHORT},ended\nA,Italy,Ann,won,18,01/02/1992\nB,Italy,Ann,won,18,25/02/1992\n")
    assert claims["reports"]["ended_on"][0] == date(1992, 2, 1)


def test_a_finish_without_a_chart():
    claims = read(
        f"{SHORT},eliminated,final_year,medium\nA,Italy,civil disorder,out,0,06,1909,FTF\nA,F,,out 1904,,,,\n"
    )
    assert claims["positions"].select("final_centers", "eliminated_year").rows() == [(0, 1906), (None, 1904)]
    assert claims["tenures"].select("player", "vacant").rows() == [(None, True), (None, False)]
    assert claims["reports"].select("final_year", "medium", "variant").row(0) == (1909, "face-to-face", None)


def test_numbers_names_and_ids():
    games = ["1997ZA,I,Ann,won,18,", "1997ZA-2,I,Bo,won,18,", "Frog,I,Cy,won,18,", "deca.toad,I,Di,won,18,Toad"]
    reports = read("\n".join([f"{SHORT},name", *games]))["reports"]
    assert reports.select("number", "name", "ledger_id").rows() == [
        *(("1997ZA", None, "1997ZA"), ("1997ZA", None, "1997ZA-2"), (None, "Frog", "Frog"), (None, "Toad", "deca.toad"))
    ]


def test_serial_numbers_are_not_taken_for_mangled_ones():
    assert findings(f"{SHORT}\n19900,I,Ann,won,18\n19901,I,Ann,won,18\n") == []


def test_a_variant_has_its_own_powers_and_years():
    claims = read("game,power,player,result,variant,1870\nA,Britain,Ann,won,Colonial,40\nA,CHINA,Bo,out,,0\n")
    assert claims["counts"].select("power", "year", "centers").rows() == [("Britain", 1870, 40), ("China", 1870, 0)]
    assert claims["findings"].is_empty()


def test_a_sheet_sorted_by_player_keeps_the_playing_order():
    header, first, second, _ = LEDGER.splitlines()
    assert dict(read(f"{header}\n{second}\n{first}")["tenures"].select("player", "seq").rows())["Ann Example"] == 1


def test_a_game_may_head_its_rows():
    claims = read(f"{SHORT}\n1990B\n,Italy,Ann,won,18\n1990C\n,France,Bo,won,18\n")
    assert claims["reports"]["number"].to_list() == ["1990B", "1990C"]


def test_no_contact_detail_is_kept(tmp_path):
    ledger = LEDGER.replace("Madeup", "cy@example.org").replace("dropped", "a@example.org")
    claims = read_files([RawFile("games.csv", ledger.encode())], tmp_path)
    assert "example.org" not in str([frame.rows() for frame in claims.values()])


def test_a_near_ledger_says_what_it_lacks():
    assert "`result`" in findings("game,power,player,centers\nA,Italy,Ann,3\n")[0][-1]


def test_results_need_no_centers():
    assert read("game,power,player,result\nA,Italy,Ann,won\n")["positions"]["result"].to_list() == ["won"]


def test_a_directors_score_is_claimed():
    claims = read(f'{SHORT},score\nA,Italy,Ann,won,18,"41,5"\nA,France,Bo,out,0,-2\nA,Turkey,Cy,out,0,lots\n')
    assert claims["positions"]["score"].to_list() == [41.5, -2, None]
    assert claims["findings"]["severity"].to_list() == ["warning"]


@pytest.mark.parametrize("source", ["book.xlsx", "1990B.csv", "1990B.html"])
def test_a_sheet_for_one_game_is_called_by_its_number(source):
    text = "".join(line.partition(",")[2].replace(",", "\t") for line in LEDGER.splitlines(keepends=True))
    claims = read_ledger(
        Document(source, text, "html" if "html" in source else "text", "1990B" if "xlsx" in source else None)
    )
    assert claims["reports"]["number"].to_list() == ["1990B"]
    assert claims["tenures"].equals(read(LEDGER)["tenures"])


def test_a_sheet_saved_as_a_web_page_loses_its_rulers():
    rows = [f"{number},{line}" for number, line in enumerate(LEDGER.splitlines(), 1)]
    claims = read_ledger(Document("games.html", "\n".join([",A,B,C,D", *rows]).replace(",", "\t"), "html"))
    assert claims["counts"].drop("line").equals(read(LEDGER)["counts"].drop("line"))
    assert claims["findings"].is_empty()


def test_a_template_gives_nothing_and_another_table_is_no_ledger():
    assert all(frame.is_empty() for frame in read(LEDGER.splitlines()[0]).values())
    assert read("rank,player,score\n1,Ann,3\n") is None


@given(
    st.lists(
        st.lists(st.sampled_from(["", "", "A", "-", "F03", "0", "won", "9999", '"', "é"]), max_size=15), max_size=4
    )
)
def test_any_cells_give_claims(rows):
    claims = read("\n".join([LEDGER.splitlines()[0], *map(",".join, rows)]))
    assert set(claims["tenures"]["report"]) <= set(claims["reports"]["report"])


def test_the_real_ledger_reads_without_a_finding(shared):
    claims = read((shared / "answers" / "postal_games.csv").read_text())
    assert (len(claims["reports"]), len(claims["positions"]), len(claims["findings"])) == (16, 112, 0)


def test_a_zine_with_a_table_of_players_is_no_broken_ledger():
    table = "Power\tPlayer\tResult\nItaly\tIda Inch\twon\n"
    assert read_ledger(Document("zine.md", f"The Lantern 12\n{table}")) is None
    assert (
        "no column headed `game`"
        in worded(read_ledger(Document("games.tsv", f"Games\n{table}"))["findings"]["cause"])[0]
    )


@pytest.mark.parametrize(("reason", "words"), EXITS.items())
def test_every_word_of_the_hobby_for_leaving_is_understood(reason, words):
    assert {exit_reason(word.upper()) for word in words.every} == {reason}
