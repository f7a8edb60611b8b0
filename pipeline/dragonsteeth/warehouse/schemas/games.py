"""The archive of games."""

from datetime import date
from typing import get_args

import pandera.polars as pa
import polars as pl

from dragonsteeth.hobby.media import MEDIA
from dragonsteeth.ratings.completeness import MISSING
from dragonsteeth.ratings.criteria import CRITERIA, Criterion
from dragonsteeth.readers.report import Ending, Exit, Result
from dragonsteeth.warehouse.schemas import model
from dragonsteeth.warehouse.schemas.model import Table, column, optional


class Games(Table):
    """One row per game, rated or not, with the evidence that the rating criteria use."""

    game_id: str = column(
        "The Boardman or Miller number; else the name, for a judge game with judge and year.", unique=True
    )
    number: str = optional("The Boardman or Miller number.")
    name: str = optional("The game's name.")
    variant: str = column("`standard`, or the variant's name in lower case.")
    standard_map: bool = column("Whether it was played on the standard map for 18 centers, as gunboat is.")
    medium: str = column("`postal`, `judge`, `online` or `face-to-face`.", isin=MEDIA)
    press: str = optional("`full`, `broadcast`, `none` or `real time`.")
    judge: str = optional("The e-mail judge that ran it.")
    zine: str = optional("The zine that reported it.")
    issue: str = optional("The issue of its main report.")
    gm: str = optional("The first GM.")
    gm_id: str = optional("The first GM's `person_id`.")
    ending: str = column("`solo`, `concession`, `draw`, `time limit`, `abandoned` or `running`.", isin=get_args(Ending))
    draw_size: pl.Int32 = column("Powers in the draw; 0 where there was none.", ge=0)
    winner_centers: pl.Int32 = optional("The winner's final count.")
    final_year: pl.Int32 = optional("The last game year whose Fall was played.")
    started_on: date = optional("The day it began, where a source gives it.")
    judge_unrated: bool = optional("Whether its judge marked it `Unrated`, which no list here heeds.")
    ended_on: date = optional("The date of the finish, or else of the issue that reported it.")
    ended: str = optional("That date as far as it is known, such as `1980`; `ended_on` is then its last day.")
    orphaned: pl.Int32 = optional("The game year in which it lost its GM.")
    codes: str = optional("The judges' irregularity letters.")
    tournament: str = optional("The tournament that it was part of.")
    round: str = optional("Its round in the tournament.")
    board: str = optional("Its board in the round.")
    rated: bool = column("Whether it is rated: no criterion fails.")
    failed_rule: str = optional("The first rule that it fails.")
    unrated_because: str = optional("Why that rule fails.")
    overruled: str = optional("The rules on which a ruling lets it pass, with spaces between.")
    number_required: bool = column("Rule 1: whether the settings require a Boardman number.")
    starters: pl.Int32 = optional("Rule 2: how many people started it.")
    gm_played: bool = optional("Rule 5: whether the GM held a power.")
    played_two_powers: bool = optional("Rule 7: whether someone held two powers for over a year each.")
    uneven_standbys: bool = optional("Rule 9: whether a small power got a standby while a large one did not.")
    units_in_disorder: pl.Int32 = optional("Rule 11: the most units in civil disorder at once.")
    uncredited_starters: pl.Int32 = optional("Rule 12: starters who are not credited with their power's win or draw.")
    rated_standbys: pl.Int32 = optional("Rule 13: standbys who earn points.")
    missing: str = optional("Why its points cannot be worked out.")
    missing_code: str = optional("The kind of fact that is missing.", isin=list(MISSING))
    missing_power: str = optional("The power whose fact it is.")
    doubt: str = optional("Why its points are held back.")
    citation: str = optional("The printed source that a ledger names for it.")
    source: str = column("Path under `raw` of its main report; `99sum.zip/x.sum` inside a zip.")
    line: pl.Int32 = optional("The first line of its main report.")
    last_line: pl.Int32 = optional("The last line of its main report.")

    @classmethod
    def row_checks(cls) -> list[pa.Check]:
        return [_met_when_rated(criterion) for criterion in CRITERIA]


def _met_when_rated(criterion: Criterion) -> pa.Check:
    overruled = pl.col("overruled").str.contains(rf"\b{criterion.rule}\b").fill_null(False)
    broken = pl.col("rated") & criterion.fails().fill_null(False) & ~overruled
    return model.holds(f"rule {criterion.rule}: {criterion.title}", ~broken)


class Mends(Table):
    """One row per mend in `decisions/mends.toml`."""

    game_id: str = optional("The game; null for a deleted one, and for an ignored passage.")
    action: str = column("`merge`, `delete`, `split`, `ignore`, `authority` or `promote`.")
    decision: str = column("What was decided, with the ids and passages as they were then.")
    reason: str = column("The custodian's reason.")
    decided_on: date = optional("When it was made.")
    applied: bool = column("False where a game or passage that it names is not found.")
    id: str = column("Its id, which `undo` takes.")


class Positions(Table):
    """One row per power in each game."""

    game_id: str = model.game_id()
    power: pl.Categorical = model.power()
    result: str = optional("`won`, `draw`, `survived` or `out`.", isin=get_args(Result))
    final_centers: pl.Int16 = optional("Centers at the finish, or now in a running game.", ge=0)
    eliminated_year: pl.Int16 = optional("Its first year on no centers.")
    source: str = model.source()
    line: pl.Int32 = model.line()


class Tenures(Table):
    """One row per spell of one player, or of civil disorder, with one power."""

    game_id: str = model.game_id()
    power: pl.Categorical = model.power()
    seq: pl.Int16 = column("The place in the power's chain of players, from 1.", ge=1)
    person_id: str = optional("The person, in `people`; null for civil disorder and for an anonymous seat.")
    player: str = optional("The name in the report, or `civil disorder`.")
    role: str = column(
        "`starter`, `standby`, `civil disorder`, `never played` (left before the start), "
        "or `first known` (first seen in mid-game)."
    )
    joined_season: str = optional("The first season played, such as `F1903`; null from the start.")
    joined_order: pl.Int32 = optional(model.SEASON_ORDER)
    left_season: str = optional("The first season not played; null to the end.")
    left_order: pl.Int32 = optional(model.SEASON_ORDER)
    exit_reason: str = optional("`dropped`, `resigned`, `excused` or `replaced`.", isin=get_args(Exit))
    source: str = model.source()
    line: pl.Int32 = model.line()


class CenterCounts(Table):
    """One row per power and year whose count is known, up to the year of its elimination."""

    game_id: str = model.game_id()
    power: pl.Categorical = model.power()
    year: pl.Int16 = column("The game year.")
    centers: pl.Int16 = column("Centers owned after that year's Fall.", ge=0)
    source: str = model.source()
    line: pl.Int32 = model.line()


class Openings(Table):
    """One row per power whose orders for Spring 1901 were reported."""

    game_id: str = model.game_id()
    power: pl.Categorical = model.power()
    orders: str = column("The orders, in one spelling and order.")
    source: str = model.source()
    line: pl.Int32 = model.line()


class MissedMoves(Table):
    """One row per season in which a power's player sent no orders."""

    game_id: str = model.game_id()
    power: pl.Categorical = model.power()
    season: str = column("The season, such as `F1903`.")
    season_order: pl.Int32 = column(model.SEASON_ORDER)
    source: str = model.source()
    line: pl.Int32 = model.line()
