"""CPU time to read a large fictional ledger, as CSV and xlsx, and to count a large poll.

python -m benchmarks.spreadsheets [GAMES]
"""

import io
import random
import sys
from collections.abc import Callable, Iterator
from time import process_time

import xlsxwriter

from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.documents.sheet import read_workbook
from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.polls.count import count_polls
from dragonsteeth.readers.ledger import read_ledger

YEARS = range(1901, 1911)
BALLOTS, ZINES = 10_000, 25


def ledger_rows(games: int) -> Iterator[list[object]]:
    yield ["game", "power", "player", "result", "ended", *YEARS]
    for game in range(games):
        for seat, power in enumerate(POWERS):
            player = f"Player {(7 * game + seat) % 20_000}"
            yield [f"Game {game}", power, player, "draw", f"{1970 + game % 50}-06", *[4 + seat % 2] * len(YEARS)]


def as_workbook(rows: Iterator[list[object]]) -> RawFile:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return RawFile("ledger.xlsx", content.getvalue())


def graded_poll() -> dict[str, Document]:
    chance = random.Random(1)
    lines = [",".join(["voter", *(f"Zines [Zine {n}]" for n in range(ZINES))])]
    lines += [",".join([f"{n}", *(str(chance.randint(0, 10)) for _ in range(ZINES))]) for n in range(BALLOTS)]
    texts = {"poll.toml": 'poll = "Poll"\nyear = 2000\nmethod = "graded"', "poll.csv": "\n".join(lines)}
    return {source: Document(source, text) for source, text in texts.items()}


def report(task: str, work: Callable[[], object]) -> None:
    start = process_time()
    work()
    print(f"{task}: {process_time() - start:.1f} s of CPU")


def main(games: int = 100_000) -> None:
    poll = graded_poll()
    report(f"{BALLOTS:,} ballots of {ZINES} grades", lambda: count_polls(["poll.toml"], ["poll.csv"], poll.__getitem__))
    text = Document("ledger.csv", "\n".join(",".join(map(str, row)) for row in ledger_rows(games)))
    report(f"{games:,} games as CSV", lambda: read_ledger(text))
    workbook = as_workbook(ledger_rows(games))
    report(f"{games:,} games as xlsx", lambda: read_ledger(read_workbook(workbook)[0]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
