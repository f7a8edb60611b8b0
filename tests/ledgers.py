"""Fictional games, written as ledger rows and built into a warehouse."""

import csv
import io

from dragonsteeth.builder import build
from dragonsteeth.warehouse.connection import connect, rows
from dragonsteeth.workspace import Workspace

PLAYERS = {
    "Austria": "Ann Arden",
    "England": "Ed Elwes",
    "France": "Fay Fenn",
    "Germany": "Gus Gorse",
    "Italy": "Ida Inch",
    "Russia": "Rex Rudd",
    "Turkey": "Tom Teal",
}
# Russia wins in 1910. Austria, England and Germany go out in that order.
SOLO = {
    "Austria": [4, 3, 0],
    "England": [4, 4, 4, 2, 0],
    "France": [5, 5, 6, 6, 7, 7, 7, 6, 6, 5],
    "Germany": [5, 5, 5, 5, 4, 3, 0],
    "Italy": [4, 5, 5, 5, 5, 5, 6, 6, 6, 6],
    "Russia": [6, 7, 8, 10, 12, 13, 15, 16, 17, 18],
    "Turkey": [4, 5, 6, 6, 6, 6, 6, 6, 5, 5],
}


def game(game_id, counts=SOLO, years=None, results=None, players=None, **facts):
    """`players` gives a power's chain, as names or as dicts of ledger cells. `years` cuts the chart short."""
    ledger = []
    for power, chart in counts.items():
        chart = chart[:years]
        implied = "out" if chart[-1] == 0 else "won" if chart[-1] >= 18 else "survived"
        cells = {"result": (results or {}).get(power, implied)} | dict(enumerate(chart, start=1901))
        for seq, seat in enumerate((players or {}).get(power, [PLAYERS[power]])):
            seat = {"player": seat} if isinstance(seat, str) else seat
            row = {"game": game_id, "power": power, "ended": "1990-06-30", "gm": "Gil Marsh"} | facts
            ledger.append(row | seat | (cells if seq == 0 else {}))
    return ledger


def leaves(power, season, why, standby="Sam Stand"):
    return {power: [{"player": PLAYERS[power], "left": season, "exit": why}, standby]}


def as_ledger(ledger):
    facts = dict.fromkeys(["game", "power", "player", "result", *(k for row in ledger for k in row if type(k) is str)])
    years = sorted({key for row in ledger for key in row if type(key) is int})
    text = io.StringIO()
    writer = csv.DictWriter(text, [*facts, *years], lineterminator="\n")
    writer.writeheader()
    writer.writerows(ledger)
    return text.getvalue()


class Built:
    """A workspace with the given files under raw, built."""

    def __init__(self, root, files, settings=None, as_of=None):
        self.workspace = Workspace(root)
        self.workspace.raw.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            content = as_ledger(content) if isinstance(content, list) else content
            (self.workspace.raw / name).write_bytes(content.encode() if isinstance(content, str) else content)
        if settings:
            self.workspace.settings.write_text(settings)
        build(self.workspace, as_of)

    def rows(self, query, **values):
        with connect(self.workspace.root) as warehouse:
            return rows(warehouse, query, **values)

    def tuples(self, query, **values):
        return [tuple(row.values()) for row in self.rows(query, **values)]

    def points(self, game_id):
        return dict(self.tuples("SELECT player, points FROM game_points WHERE game_id = $game", game=game_id))

    def verdicts(self, game_id):
        return dict(self.tuples("SELECT rule, verdict FROM criteria WHERE game_id = $game", game=game_id))

    def game(self, game_id):
        return self.rows("FROM games WHERE game_id = $game", game=game_id)[0]

    def messages(self, game_id):
        return " | ".join(m for (m,) in self.tuples("SELECT message FROM findings WHERE game_id = $game", game=game_id))
