"""What the build read, what it doubted, and what the custodian decided."""

from datetime import date
from typing import get_args

import polars as pl

from dragonsteeth.findings import Severity
from dragonsteeth.warehouse.schemas import model
from dragonsteeth.warehouse.schemas.model import Table, column, optional


class Build(Table):
    """One row, for the build that wrote this file."""

    as_of: date = optional("The date of the latest list; null where no rated game has a date. See `media`.")
    chosen_as_of: date = optional("The date that the build was given with `--as-of`.")
    fingerprint: str = column("A hash of everything that the build depends on.")
    release: str = column("The release of DragonsTeeth.")


class Settings(Table):
    """One row per setting in force."""

    name: str = column("Its name in `settings.toml`.", unique=True)
    value: str = column("Its value.")


class Inputs(Table):
    """One row per file under `raw`."""

    file: str = column("Its path under `raw`.")
    size: int = column("Its size in bytes.", ge=0)
    sha256: str = optional("The hash of its content; null where it could not be opened.")


class Documents(Table):
    """One row per document read: a file, a member of a zip or a sheet. This is the catalog of zine issues."""

    source: str = column("Its path under `raw`.")
    kind: str = column("`ledger`, `judge summary`, `zine`, `printed table`, `poll`, other `text`, or `unreadable`.")
    zine: str = optional("The zine's title.")
    issue: str = optional("The issue's number.")
    issued_on: date = optional("The issue's date; a bare month or year is its last day.")
    issued: str = optional("That date as far as it is known: `1980`, `1993-01` or `1995-03-02`.")


class GameSources(Table):
    """One row per report of a game."""

    game_id: str = model.game_id()
    kind: str = column("What kind of report it is, such as `ledger`, `judge`, `endgame` or `season`.")
    season: str = optional("The season that a season report adjudicates.")
    season_order: pl.Int32 = optional(model.SEASON_ORDER)
    source: str = model.source()
    line: pl.Int32 = optional("The report's first line.")
    last_line: pl.Int32 = optional("The report's last line.")


class Repairs(Table):
    """One row per misprint or OCR slip that a game's arithmetic settled."""

    game_id: str = model.game_id()
    power: str = optional("The power concerned.")
    year: pl.Int16 = optional("The game year concerned.")
    printed: str = optional("The text in the source.")
    read_as: str = column("What it was read as.")
    reason: str = column("Why no other reading fits.")
    source: str = model.source()
    line: pl.Int32 = model.line()


class Findings(Table):
    """One row per thing that could not be read, or does not add up."""

    severity: str = column("`error` (a game is held or a file unread), `warning` or `note`.", isin=get_args(Severity))
    source: str = column("The file concerned: a path under `raw`, or a file of decisions.")
    line: pl.Int32 = optional("The line concerned.")
    game_id: str = optional("The game concerned.")
    message: str = column("The cause, as a sentence.")
    code: str = column("The kind of cause, which stays the same when the sentence is reworded.")
    fields: model.TextMap = column("What the sentence names, such as `power` and `year`.")
    released: bool = column("Whether the custodian weighed it in releasing its game.")


class Corrections(Table):
    """One row per correction in `decisions/corrections.toml`."""

    game_id: str = model.game_id()
    fact: str = column("The fact corrected.")
    power: str = optional("The power that it is a fact of.")
    year: pl.Int16 = optional("The year of a count.")
    seq: pl.Int16 = optional("The tenure that it is a fact of.")
    old: str = column("The value that it replaces; empty for unknown.")
    new: str = column("The right value; empty for unknown.")
    reason: str = column("The custodian's reason.")
    decided_on: date = optional("When it was made.")
    applied: bool = column("False once the game is not found, or the old value no longer matches.")
    line: pl.Int32 = column("Its line in the file.")


class Rulings(Table):
    """One row per ruling in `decisions/rulings.toml` that no later one replaces."""

    game_id: str = model.game_id()
    rule: str = column("`1` to `13`, `complete` or `resignation`.")
    power: str = optional("The power whose starter resigned.")
    verdict: str = column("`pass` or `fail`; a resignation that passes is valid.", isin=("pass", "fail"))
    reason: str = column("The custodian's reason.")
    decided_on: date = column("When it was made.")
    applied: bool = column("False where the game or the resignation is not in the archive.")
    line: pl.Int32 = column("Its line in the file.")
