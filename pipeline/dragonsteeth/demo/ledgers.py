"""Fictional ledgers: postal and online games, variants, a tournament, and some slips for the review queue."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from dragonsteeth.demo.games import Game, Stint, ledger_rows
from dragonsteeth.demo.hobby import YEARS, Finish, Hobby
from dragonsteeth.documents.fiction import NOTICE
from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.warehouse.spreadsheets import as_csv

Row = dict[str, str | int]

_ROUNDS, _BOARDS = 3, 4


def ledger_files(hobby: Hobby) -> Iterator[tuple[str, str]]:
    postal = hobby.finishes(each_year=20, years_to_play=2)
    yield "ledgers/postal.csv", spreadsheet(_rows(postal))
    yield "ledgers/online.csv", spreadsheet(_rows(hobby.finishes(each_year=10, years_to_play=0), medium="online"))
    yield "ledgers/variants.csv", spreadsheet(_variants(hobby))
    yield "ledgers/pretendcon.csv", spreadsheet(row for year in YEARS[-2:] for row in _tournament(hobby, year))
    yield "ledgers/in-a-hurry.csv", spreadsheet(_slips(hobby, postal[-1]))


def spreadsheet(rows: Iterable[Row]) -> str:
    """With the notice as its title."""
    listed = list(rows)
    columns = sorted(dict.fromkeys(column for row in listed for column in row), key=str.isdigit)
    return f"{NOTICE}\n{as_csv(columns, listed)}"


def _rows(finishes: Iterable[Finish], **facts: str | int) -> list[Row]:
    ordered = sorted(finishes, key=lambda finish: finish.ended_on)
    return [row | {"ended": str(one.ended_on)} | facts for one in ordered for row in ledger_rows(one.game)]


def _variants(hobby: Hobby) -> Iterator[Row]:
    yield from _rows(hobby.finishes(each_year=2, years_to_play=1), variant="gunboat", press="none")
    yield from _rows(hobby.finishes(each_year=1, years_to_play=1, years=YEARS[::3]), variant="fleet rome")


def _tournament(hobby: Hobby, year: int) -> Iterator[Row]:
    entrants = hobby.random.sample(hobby.active(year), _BOARDS * len(POWERS))
    for round_number in range(1, _ROUNDS + 1):
        hobby.random.shuffle(entrants)
        for board in range(1, _BOARDS + 1):
            game = _seated(hobby, hobby.start_game(year), entrants[board - 1 :: _BOARDS])
            game = replace(game, number=f"PretendCon {year} R{round_number} B{board}", name="", gm="")
            place: Row = {"tournament": f"PretendCon {year}", "round": round_number, "board": board}
            yield from _rows([Finish(game, date(year, 8, 10 + round_number))], medium="face-to-face", **place)


def _seated(hobby: Hobby, game: Game, table: list[str]) -> Game:
    """The better players tend to get the powers that did better."""
    by_form = sorted(table, key=lambda person: hobby.random.gauss(hobby.skill[person], 0.6))
    by_finish = sorted(POWERS, key=lambda power: game.counts[power][-1])
    return replace(game, players={power: [Stint(person)] for power, person in zip(by_finish, by_form, strict=True)})


def _slips(hobby: Hobby, entered_before: Finish) -> Iterator[Row]:
    """A misspelt name, a game with two winners, and a second copy of a game that differs in a final count."""
    misspelt, contradictory = hobby.finishes(each_year=2, years_to_play=2, years=YEARS[-1:])
    for row in _rows([misspelt]):
        yield row | {"player": str(row["player"])[:-1]} if row["power"] == "France" else row
    first, second, *_ = sorted(POWERS, key=lambda power: -contradictory.game.counts[power][-1])
    for row in _rows([contradictory]):
        yield row | {"result": "won"} if row["power"] in (first, second) else row
    game = entered_before.game
    leader, last_year = max(POWERS, key=lambda power: game.counts[power][-1]), str(game.years[-1])
    for row in _rows([entered_before]):
        yield row | {last_year: game.counts[leader][-1] - 1} if row["power"] == leader else row
