"""Fictional ledgers and ballots of any size."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path

import xlsxwriter

from dragonsteeth.hobby.powers import POWERS

YEARS = range(1901, 1911)
ZINES = 25
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def ledger_rows(games: int) -> Iterator[list[object]]:
    chance = random.Random(1)
    words = ["".join(chance.choices(SYLLABLES, k=3)).title() for _ in range(7 + games // 5)]
    players = [f"{chance.choice(words[:300])} {surname}" for surname in words]
    yield ["game", "power", "player", "result", "ended", *YEARS]
    for game in range(games):
        for seat, (power, player) in enumerate(zip(POWERS, chance.sample(players, 7), strict=True)):
            result = "draw" if seat % 2 else "survived"
            yield [f"Game {game}", power, player, result, f"{1970 + game % 50}-06", *[4 + seat % 2] * len(YEARS)]


def write_ledger(path: Path, games: int) -> None:
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(ledger_rows(games))
        return
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(ledger_rows(games)):
            sheet.write_row(number, 0, row)


def graded_poll(ballots: int) -> dict[str, str]:
    """The text of each file, by its name."""
    chance = random.Random(1)
    lines = [",".join(["voter", *(f"Zines [Zine {n}]" for n in range(ZINES))])]
    lines += [",".join([f"{n}", *(str(chance.randint(0, 10)) for _ in range(ZINES))]) for n in range(ballots)]
    return {"poll.toml": 'poll = "Poll"\nyear = 2000\nmethod = "graded"', "poll.csv": "\n".join(lines)}
