"""A custodian at the command line, with fictional games."""

import json

from typer.testing import CliRunner

from dragonsteeth.cli import app
from tests.ledgers import PLAYERS, Built, as_ledger, game


def seated(game_id, turn, ended, names=None, **facts):
    """The usual solo, with everybody moved `turn` powers along."""
    names = list(names or PLAYERS.values())
    players = {power: [name] for power, name in zip(PLAYERS, names[turn:] + names[:turn], strict=True)}
    return game(game_id, players=players | facts.pop("players", {}), ended=ended, **facts)


def edited(ledger, power, **cells):
    """`y1905` is the column 1905."""
    cells = {int(key[1:]) if key[1:].isdigit() else key: value for key, value in cells.items()}
    return [row | cells if row["power"] == power else row for row in ledger]


class Desk(Built):
    def run(self, *arguments):
        words = [*map(str, arguments), "--data", str(self.workspace.root)]
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--format", "json"))

    def put(self, name, ledger):
        (self.workspace.raw / name).write_text(as_ledger(ledger))

    def decide(self, name, text):
        self.workspace.decisions.mkdir(exist_ok=True)
        (self.workspace.decisions / name).write_text(text)
