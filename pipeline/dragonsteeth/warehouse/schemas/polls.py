"""Polls counted from ballots. Only totals are stored."""

import pandera.polars as pa
import polars as pl

from dragonsteeth.warehouse.schemas.model import Table, column, optional

_COUNTED = "As in `counted_polls`; null for a printed poll."


class _InCategory(pa.DataFrameModel):
    """Which count a row belongs to."""

    poll: str = column("The name of the poll.")
    year: pl.Int32 = column("The year of the poll.")
    category: str = column("What was voted on; `Overall` where the poll has no categories.")
    entry: str = column("The zine or person voted for, in one spelling through all polls.")
    source: str = column("Path under `raw` of the poll's description.")


class CountedPolls(_InCategory, Table):
    """One row per entry in a category of a poll counted from ballots."""

    rank: pl.Int32 = optional("The place in the category, shared by equal scores; null unless listed.", ge=1)
    score: float = optional("Points if ranked, else the mean, blended with the matrix if set; null with too few votes.")
    votes: pl.Int32 = column("Votes counted for the entry.", ge=1)
    eligibility: str = column(
        "Whether the entry is ranked, or why not.", isin=["listed", "too few votes", "ineligible"]
    )
    mean: float = optional("The trimmed mean, in a graded poll.")
    matrix_points: float = optional("Pairs won, a tie counting half, among the listed entries of a graded poll.", ge=0)
    ballots: pl.Int32 = column("Valid ballots in the category.", ge=1)
    method: str = column("How the category was counted.", isin=["ranked", "graded", "damped mean"])
    settings: str = column("The settings of the count, in words.")


class PollPreferences(_InCategory, Table):
    """One row per listed entry and opponent in a graded poll, compared on the ballots that grade both."""

    opponent: str = column("The entry that it is compared with.")
    preferred: pl.Int32 = column("Ballots that grade the entry higher.", ge=0)
    opposed: pl.Int32 = column("Ballots that grade the opponent higher.", ge=0)
    level: pl.Int32 = column("Ballots that grade the two alike.", ge=0)
    points: float = column("1 if the entry wins the pair, 0.5 for a tie, else 0.", isin=[0.0, 0.5, 1.0])


class PollResults(Table):
    """One row per entry in each poll: `counted_polls` and `published_polls` together."""

    poll: str = column("The name of the poll.")
    year: pl.Int32 = optional("The year of the poll.")
    category: str = column("What was voted on.")
    rank: pl.Int32 = optional("The place in the category; null for an entry listed apart.")
    entry: str = optional("The zine or person voted for; null where a printed name is lost.")
    score: float = optional("The score, counted or printed.")
    votes: pl.Int32 = optional("Votes for the entry.")
    origin: str = column("`computed` from ballots, or `printed` in a zine.", isin=("computed", "printed"))
    eligibility: str = optional(_COUNTED)
    mean: float = optional(_COUNTED)
    matrix_points: float = optional(_COUNTED)
    ballots: pl.Int32 = optional(_COUNTED)
    method: str = optional(_COUNTED)
    settings: str = optional(_COUNTED)
    source: str = column("Path under `raw` of the poll's description, or of the printed table.")
    line: pl.Int32 = optional("The line of a printed row.")
