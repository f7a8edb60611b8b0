"""Sheets with a row for each game. The games and people are fictional."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dragonsteeth.documents.document import Document
from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.readers.ledger import read_ledger
from tests.ledgers import PLAYERS

CENTERS = dict(zip(POWERS, (1, 12, 0, 4, 0, 3, 14), strict=True))
PAIRS = ",".join(f"{PLAYERS[power]},{CENTERS[power]}" for power in POWERS)
HEADER = ",".join(f"{power},{power} SCs" for power in POWERS)


def read(text, source="club.csv"):
    return read_ledger(Document(source, text))


def ended(result):
    return read(f"Game,{HEADER},Result\nOtter,{PAIRS},{result}\n")


def results(claims):
    return {power[0]: result for power, result in claims["positions"].select("power", "result").rows() if result}


def codes(claims):
    return [(row["severity"], row["cause"]["code"]) for row in claims["findings"].to_dicts()]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (HEADER, PAIRS),
        (",".join(f"{power[:3].upper()} player,Centres" for power in POWERS), PAIRS),
        (",".join([*POWERS, *"AEFGIRT"]), ",".join(map(str, [*PLAYERS.values(), *CENTERS.values()]))),
        (",".join([*POWERS, *POWERS]), ",".join(map(str, [*CENTERS.values(), *PLAYERS.values()]))),
        (",".join(POWERS), ",".join(f"{PLAYERS[power]} ({CENTERS[power]})" for power in POWERS)),
    ],
)
def test_each_layout_gives_the_same_game(header, row):
    claims = read(f"Game,Ended,Result,{header}\n1990A,1992-06-14,E/T draw,{row}\n")
    assert claims["reports"].select("number", "ending", "line").rows() == [("1990A", "draw", 2)]
    assert dict(claims["tenures"].select("power", "player").rows()) == PLAYERS
    assert dict(claims["positions"].select("power", "final_centers").rows()) == CENTERS
    assert (results(claims), codes(claims)) == ({"E": "draw", "T": "draw"}, [])


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *((cell, {"E": "draw", "T": "draw"}) for cell in ("ET", "2-way draw (England & Turkey)", "Ed Elwes/Tom Teal")),
        *((cell, {"T": "won"}) for cell in ("T win", "conceded to Turkey", "Tom Teal wins")),
        ("5-way DIAS", dict.fromkeys("AEGRT", "draw")),
        ("", {}),
    ],
)
def test_a_result_in_one_cell(cell, expected):
    assert results(ended(cell)) == expected
    assert "error" not in dict(codes(ended(cell)))


@pytest.mark.parametrize("cell", ["E/T draw failed", "Turkey", "E/T win", "3-way draw", "E/E draw", "#REF!"])
def test_a_doubtful_result_holds_the_game(cell):
    assert ended(cell)["findings"].filter(severity="error", report=0, line=2).height


def test_a_club_sheet_without_results_lists_finished_games():
    claims = read(f"Date,Game,{HEADER}\n2025-05-03,Game 1,{PAIRS}\n2025-06-07,Game 1,{PAIRS}\n2025-07-05,Game 2\n")
    assert claims["reports"].select("name", "ending").rows() == [
        *(("2025-05-03 Game 1", "time limit"), ("2025-06-07 Game 1", "time limit"))
    ]
    assert codes(claims) == [("note", "survivors-share")] * 2


def test_a_lost_cell_holds_the_game():
    assert ("error", "number-for-player") in codes(
        read(f"Game,{HEADER}\nA,{PAIRS}\nC,{PAIRS}\nB,{PAIRS.replace(',12', '')}\n")
    )


def test_a_row_of_units_is_no_game_and_a_bad_count_is_no_player():
    header, row = ",".join([*POWERS, *"AEFGIRT"]), ",".join(map(str, [*PLAYERS.values(), *CENTERS.values()]))
    claims = read(f"Game,{header}\n{',' * 8}SCs,SCs\nA,{row}\nB,{row.replace(',12', ',about 12')}\nC,{row}\n")
    assert claims["reports"]["name"].to_list() == ["A", "B", "C"]
    assert codes(claims) == [("error", "row-without-game"), ("error", "cell-not-understood")]


def test_games_without_players_say_so_and_a_zines_chart_is_left_alone():
    chart = f"ID,{','.join(POWERS)}\n501,3,0,0,3,0,3,0\n"
    assert codes(read(chart)) == [("error", "sheet-without-players")]
    assert read(chart, "zine.txt") is None


@given(
    st.lists(st.lists(st.sampled_from(["", "A", "-", "Ann (3)", "0", "won", "99999", "é"]), max_size=18), max_size=3)
)
def test_any_cells_give_claims(rows):
    claims = read("\n".join([f"Game,Result,{HEADER}", *map(",".join, rows)]))
    assert set(claims["tenures"]["report"]) <= set(claims["reports"]["report"])
