"""Directors' and clubs' sheets with a row for each seat. The games and people are fictional."""

import pytest

from dragonsteeth.documents.document import Document
from dragonsteeth.readers.ledger import read_ledger
from tests.ledgers import PLAYERS

STOPPED, SOLO = (10, 8, 6, 4, 3, 3, 0), (18, 6, 5, 5, 0, 0, 0)


def read(header, row, source="Fen Cup 2025 results.csv", boards=(STOPPED, SOLO)):
    rows = [
        row.format(n=n, seat=f"{power},{player},{centers}", score=10 * centers, result="survived" if centers else "out")
        for n, board in enumerate(boards, 1)
        for (power, player), centers in zip(PLAYERS.items(), board, strict=True)
    ]
    return read_ledger(Document(source, "\n".join([header, *rows])))


def games(claims, *columns):
    return claims["reports"].select(columns).rows()


@pytest.mark.parametrize(
    ("header", "row", "source"),
    [
        ("Round,Board,Power,Player,Centres,Score", "{n},1,{seat},{score}", "Fen Cup 2025 results.csv"),
        ("Fen Cup 2025: scores\nRound,Table,Country,Name,SCs,Points", "{n},1,{seat},{score}", "td.csv"),
        ("Board,Round,Power,Player,Dots,Pts,Event", "1,{n},{seat},{score},Fen Cup 2025", "td.csv"),
        ("Event,Game,Power,Player,Centers,Score", "Fen Cup 2025,Round {n} Board 1,{seat},{score}", "td.csv"),
    ],
)
def test_a_director_needs_no_column_for_the_game_or_the_result(header, row, source):
    claims = read(header, row, source)
    assert games(claims, "tournament", "round", "board", "ending", "medium") == [
        ("Fen Cup 2025", "1", "1", "time limit", "face-to-face"),
        ("Fen Cup 2025", "2", "1", None, "face-to-face"),  # the solo shows by its centers
    ]
    assert claims["positions"]["score"].to_list() == [10 * centers for centers in (*STOPPED, *SOLO)]
    assert claims["findings"].is_empty()


def test_games_are_told_apart_by_their_dates_and_years():
    club = read("Date,Power,Player,Centers", "2025-05-0{n},{seat}", "league.csv")
    assert games(club, "ledger_id", "tournament") == [("league 2025-05-01", None), ("league 2025-05-02", None)]
    yearly = read("Date,Round,Board,Power,Player,Centers", "202{n}-05-01,1,1,{seat}", "Fen Cup.csv")
    assert games(yearly, "ledger_id") == [("Fen Cup 2021 R1 B1",), ("Fen Cup 2022 R1 B1",)]


@pytest.mark.parametrize(("result", "ending"), [("{result}", "time limit"), ("", None)])
def test_a_board_that_all_survived_or_lost_is_over(result, ending):
    claims = read("Game,Tournament,Power,Player,Centers,Result", "G{n},Fen Cup,{seat}," + result, boards=[STOPPED])
    assert games(claims, "ending") == [(ending,)]


def test_postal_games_still_need_their_results():
    claims = read("Game,Ended,Power,Player,Centers", "199{n}A,1995,{seat}")
    assert claims["findings"]["cause"].struct["code"].to_list() == ["ledger-lacks-column"]


def test_a_list_of_awards_is_no_board():
    rows = [f"Fen Cup,{n},{power},{player},12" for n, (power, player) in enumerate(PLAYERS.items(), 1)]
    assert read_ledger(Document("best.csv", "\n".join(["Event,Round,Power,Player,Centers", *rows]))) is None


def test_a_blank_count_is_none_only_where_the_others_fill_the_board():
    boards = [(*STOPPED[:6], ""), ("", *STOPPED[1:])]
    seats = read("Round,Board,Power,Player,Centers", "{n}.0,1,{seat}", boards=boards)
    assert games(seats, "ledger_id", "ending") == [("Fen Cup 2025 R1 B1", "time limit"), ("Fen Cup 2025 R2 B1", None)]
    header = ",".join(["Date", *PLAYERS, *"AEFGIRT"])
    rows = [",".join(map(str, ["2025-05-03", *PLAYERS.values(), *board])) for board in boards]
    wide = read_ledger(Document("league.csv", "\n".join([header, *rows])))
    assert wide["positions"]["final_centers"].to_list() == [*STOPPED, None, *STOPPED[1:]]
    assert wide["findings"].filter(severity="error")["line"].to_list() == [3]
