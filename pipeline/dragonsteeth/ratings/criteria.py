"""The criteria for rating a game. Each expression is true where the rule fails, and null where that is unknown.

The same expressions give the verdicts and, in the warehouse's schemas, guard the rated games.
"""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from dragonsteeth.hobby.numbers import BOARDMAN
from dragonsteeth.hobby.powers import POWERS, STANDARD

MASS_DISORDER = 12  # units

Fails = Callable[[], pl.Expr]
Reason = str | pl.Expr


@dataclass(frozen=True)
class Criterion:
    rule: str
    title: str
    fails: Fails
    passed: Reason
    failed: Reason
    unknown: Reason


CRITERIA: list[Criterion] = []


def criterion(
    rule: int | str, title: str, *, passed: Reason, failed: Reason | None = None, unknown: Reason = "Not recorded"
) -> Callable[[Fails], Fails]:
    def register(fails: Fails) -> Fails:
        CRITERIA.append(Criterion(str(rule), title, fails, passed, title if failed is None else failed, unknown))
        return fails

    return register


def _coded(letters: str) -> pl.Expr:
    return pl.col("codes").str.contains(f"[{letters}]").fill_null(False)


def _or_code(letters: str, reason: Reason) -> pl.Expr:
    code = pl.format("Irregularity code {}", pl.col("codes").str.extract(f"([{letters}])"))
    return pl.coalesce(code, pl.lit(reason) if isinstance(reason, str) else reason)


@criterion(
    1,
    "Not reported in Everything",
    passed="It has a Boardman number",
    failed="It has no Boardman number, which the settings require",
    unknown="It has no Boardman number",
)
def unreported() -> pl.Expr:
    return pl.when(pl.col("number").str.contains(BOARDMAN)).then(False).when("number_required").then(True)


@criterion(
    2,
    "A variant, under 7 starters, or the rules grossly bent",
    passed="The standard game",
    failed=pl.when(pl.col("variant") != STANDARD)
    .then("A variant: " + pl.col("variant"))
    .otherwise(_or_code("GQR", pl.format("Only {} starters", "starters"))),
    unknown="Not all seven powers are recorded",
)
def variant() -> pl.Expr:
    return (pl.col("variant") != STANDARD) | (pl.col("starters") < len(POWERS)) | _coded("GQR")


@criterion(3, "Played face to face", passed="Not played face to face")
def face_to_face() -> pl.Expr:
    return pl.col("medium") == "face-to-face"


@criterion(
    4,
    "All players from one locale",
    passed="The judge did not confine it to one site",
    failed="All players were from one site (code D)",
    unknown="Where the players live is not recorded",
)
def local() -> pl.Expr:
    return pl.when(_coded("D")).then(True).when(pl.col("medium") == "judge").then(False)


@criterion(
    5,
    "The GM was a player",
    passed="The GM did not play",
    failed=_or_code("NW", "The GM was a player"),
    unknown="The GM is not recorded",
)
def playing_gm() -> pl.Expr:
    return pl.col("gm_played") | _coded("NW")


@criterion(6, "Ended on a time limit", passed="No time limit ended it")
def time_limit() -> pl.Expr:
    return pl.col("ending") == "time limit"


@criterion(
    7,
    "One person played two powers",
    passed="Nobody played two powers for over a year each",
    failed=_or_code("JL", "One person played two powers for over a year each"),
    unknown="Not every player, or every change of player, is recorded",
)
def two_powers() -> pl.Expr:
    return pl.col("played_two_powers") | _coded("JL")


@criterion(8, "Draw voted before the end of 1904", passed="No draw before the end of 1904", unknown="No final year")
def early_draw() -> pl.Expr:
    return (pl.col("ending") == "draw") & (pl.col("final_year") < 1904)


@criterion(
    9,
    "A standby was called for 5 centers or fewer while 5 or more went into civil disorder",
    passed="No large power was left in civil disorder while a small one got a standby",
    unknown="The successors, or the counts at the changes of player, are not recorded",
)
def uneven_standbys() -> pl.Expr:
    return pl.col("uneven_standbys")


@criterion(
    10,
    "A win voted to a power with under 11 centers",
    passed="No win was voted to under 11 centers",
    failed=pl.format("The win was voted to a power with {} centers", "winner_centers"),
    unknown="The winner's centers are not recorded",
)
def cheap_concession() -> pl.Expr:
    return (pl.col("ending") == "concession") & (pl.col("winner_centers") < 11)


@criterion(
    11,
    "12 or more units in civil disorder",
    passed="Under 12 units were in civil disorder at any time",
    failed=pl.format("{} units were in civil disorder at once", "units_in_disorder"),
    unknown="The successors of players who left, or the counts in civil disorder, are not recorded",
)
def mass_disorder() -> pl.Expr:
    return pl.col("units_in_disorder") >= MASS_DISORDER


@criterion(
    12,
    "Credit for a win or draw needs 80% of the game years",
    passed=pl.when(pl.col("uncredited_starters") > 0)
    .then(pl.format("Starters denied their power's win or draw: {}", "uncredited_starters"))
    .otherwise(pl.lit("Every starter of a winning or drawing power is credited")),
    unknown="No points were worked out",
)
def short_service() -> pl.Expr:
    """Rules 12 and 13 deny a player credit, and never exclude a game."""
    return pl.when(pl.col("uncredited_starters").is_not_null()).then(False)


@criterion(
    13,
    "A standby is rated only on taking over in 1901 and winning or drawing",
    passed=pl.when(pl.col("rated_standbys") > 0)
    .then(pl.format("Standbys of 1901 who won or drew: {}", "rated_standbys"))
    .otherwise(pl.lit("No standby is rated")),
    unknown="No points were worked out",
)
def late_standby() -> pl.Expr:
    return pl.when(pl.col("rated_standbys").is_not_null()).then(False)


@criterion(
    "complete",
    "Unfinished, or a fact that the points need is missing or in doubt",
    passed="It is finished, and the facts that the points need are known",
    failed=pl.coalesce("missing", "doubt"),
    unknown="Not checked for a variant",
)
def incomplete() -> pl.Expr:
    lacking = pl.col("missing").is_not_null() | pl.col("doubt").is_not_null()
    return pl.when(lacking).then(True).when(pl.col("rated_standbys").is_not_null()).then(False)


def served_long_enough() -> pl.Expr:
    """Rule 12, for one player."""
    return 5 * pl.col("seasons_played") >= 4 * pl.col("game_seasons")


def took_over_in_1901() -> pl.Expr:
    """Rule 13, for one standby."""
    return pl.col("joined_year") == 1901
