"""The register of zines, the games' timelines, and leads."""

from datetime import date

import polars as pl

from dragonsteeth.warehouse.schemas import model
from dragonsteeth.warehouse.schemas.model import Table, column, optional

_ISSUED_ON = "The issue's date; a bare month or year is its last day."
_ISSUED = "That date as far as it is known: `1980`, `1993-01` or `1995-03-02`."


class Zines(Table):
    """One row per zine of which the archive holds an issue."""

    zine: str = column("Its title.")
    aliases: str = optional("The other titles under which it was read, with `; ` between them.")
    subzine_of: str = optional("The zine that carries it.")


class Issues(Table):
    """One row per issue of a zine, however many files hold it."""

    zine: str = column("The zine, in `zines`.")
    issue: str = optional("Its number, such as `71` or `252.5`.")
    issue_order: int = column("Its place among the issues held of that zine, from 1.", ge=1)
    issued_on: date = optional(_ISSUED_ON)
    issued: str = optional(_ISSUED)
    copies: int = column("How many files hold it, or a part of it.", ge=1)
    source: str = column("The first of those files.")
    line: pl.Int32 = optional("Where it begins in that file.", ge=1)


class Timeline(Table):
    """One row per season report and power: a game as its zine told it, issue by issue."""

    game_id: str = model.game_id()
    zine: str = optional("The zine, in `zines`.")
    issue: str = optional("The issue's number.")
    issued_on: date = optional(_ISSUED_ON)
    issued: str = optional(_ISSUED)
    season: str = optional("The season adjudicated, such as `F1903`; null for an announcement between seasons.")
    season_order: pl.Int32 = optional(model.SEASON_ORDER)
    power: pl.Categorical = model.power()
    person_id: str = optional("Who held the power, in `people`; null where the report names nobody of its `tenures`.")
    player: str = optional("Their name as in `tenures`, or `civil disorder`.")
    missed_move: bool = column("Whether the GM received no orders.")
    centers: pl.Int16 = optional("The count, in a Fall or Winter report that gives one.", ge=0)
    note: str = optional("What the GM announced: `won`, `draw`, or a player's `dropped`, `resigned` or the like.")
    source: str = model.source()
    line: pl.Int32 = model.line()


class Leads(Table):
    """One row per passage that looks like a game or a printed table but is not taken for one. It counts nowhere."""

    kind: str = column("`game` or `printed table`.")
    title: str = optional("What it seems to be called.")
    reason: str = column("Why it is only a lead.")
    source: str = model.source()
    line: pl.Int32 = optional("The passage's first line.")
    last_line: pl.Int32 = optional("The passage's last line.")
