"""A game's result in one cell, such as `E/T draw`, as the result of each power."""

import re
from contextlib import suppress

import polars as pl

from dragonsteeth.findings.columns import cause_column
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, CENTERS_TO_WIN, INITIAL, POWER_SPELLINGS, POWERS
from dragonsteeth.readers.ledger import spellings
from dragonsteeth.readers.ledger.faults import Faults

_NAMES = sorted((name for name in POWER_SPELLINGS if len(name) > 2), key=len, reverse=True)
_POWER = re.compile(rf"\b(?:(?i:{'|'.join(_NAMES)})|(?P<initials>(?!FTF){INITIAL}+))\b")
_LINK = re.compile(r"(?i)\b(?:and|by|to|for|between|among)\b|[/,&+:()]|(?<!\w)-|-(?!\w)")
_TEXT = pl.String()
_OUTCOME: dict[str, pl.DataType] = {"outcome": _TEXT, "named": pl.List(_TEXT), "how": _TEXT, "said": _TEXT}


def with_outcomes(seats: pl.DataFrame, says_results: bool, faults: Faults) -> pl.DataFrame:
    """`result` and `ending` from `outcome`. A sheet without results lists finished games, which survivors share."""
    seats = seats.with_columns(centers=blanks_as_zeros("line"))
    centers = pl.col("centers").str.normalize("NFKC").str.extract(r"^\W*([0-9]{1,3})(?:\.0+)?\W*$").cast(pl.Int16)
    most = centers.max().over("line")
    seats = seats.with_columns(outcome=_with_powers_for_names(seats))
    read = pl.DataFrame(
        [(cell, *_outcome(cell)) for cell in seats["outcome"].drop_nulls().unique()], _OUTCOME, orient="row"
    )
    seats = seats.join(read, "outcome", "left", maintain_order="left")
    # A winner alone may only have topped the board.
    topped = (pl.col("said") == "") & (pl.col("how") == "solo") & (most < CENTERS_TO_WIN)
    faults.add(seats, (pl.col("how") == "") | topped, cause_column("outcome-not-understood"))
    if not says_results:
        over = pl.col("ending").is_null() & pl.any_horizontal(pl.col("ended", "score", "round").is_not_null())
        timed = over & (most < CENTERS_TO_WIN)
        seats = seats.with_columns(how=pl.when(timed).then(pl.lit("time limit")))
    named, shared = pl.col("named").list.len().fill_null(0) > 0, pl.col("how").is_in(["draw", "time limit"])
    by_survivors = shared & ~named & pl.col("result").is_null().all().over("line")
    faults.add(seats, by_survivors & (centers > 0), cause_column("survivors-share"), "note")
    uncounted = centers.is_null() & pl.col("eliminated").is_null() & (centers.sum().over("line") < CENTERS_ON_BOARD)
    faults.add(seats, by_survivors & uncounted & most.is_not_null(), cause_column("survivor-unknown", "power"))
    result = (
        pl.when(pl.col("named").list.contains(pl.col("power")))
        .then(pl.when(shared).then(pl.lit("draw")).otherwise(pl.lit("won")))
        .when(by_survivors & (centers > 0))
        .then(pl.lit("draw"))
    )
    ending = pl.when(pl.col("how") != "").then(pl.coalesce(pl.col("said").replace("", None), "how"))
    return seats.with_columns(result=pl.coalesce("result", result), ending=pl.coalesce("ending", ending)).drop(
        *_OUTCOME
    )


def blanks_as_zeros(*game: str) -> pl.Expr:
    """Where the other powers' final centers fill the standard board, a blank is none."""
    standard = pl.col("variant").is_null().all() & (pl.len() == len(POWERS))
    full = standard & (pl.col("centers").cast(pl.Float64, strict=False).sum() == CENTERS_ON_BOARD)
    return pl.coalesce("centers", pl.when(full.over(game)).then(pl.lit("0")))


def _with_powers_for_names(seats: pl.DataFrame) -> pl.Series:
    """`Ann Arden wins` is `Austria wins`, on the line where she plays Austria and nothing else."""
    naming = pl.col("outcome").str.contains(pl.col("player"), literal=True) & (pl.col("player").str.len_chars() > 3)
    cells: dict[int, str] = {}
    winners = seats.filter(naming & pl.struct("line", "player").is_unique()).sort(
        -pl.col("player").str.len_chars().cast(int)
    )
    for line, outcome, player, power in winners.select("line", "outcome", "player", "power").iter_rows():
        cells[line] = re.sub(rf"\b{re.escape(player)}(?!\w)", power, cells.get(line, outcome))
    return seats["line"].replace_strict(cells, default=seats["outcome"]) if cells else seats["outcome"]


def _outcome(cell: str) -> tuple[list[str], str | None, str]:
    """The powers, the ending, and the words for it. The ending is empty unless the whole cell is understood."""
    spelled = [name for match in _POWER.finditer(cell[:200]) for name in match["initials"] or [match[0]]]
    powers = [POWER_SPELLINGS[name.casefold()] for name in spelled if name.casefold() in POWER_SPELLINGS]
    said = " ".join(_LINK.sub(" ", _POWER.sub("", cell[:200])).split()).strip("- ")
    with suppress(ValueError):
        how = spellings.ending(said) if said else {0: None, 1: "solo"}.get(len(powers), "draw")
        fitting = {"solo": (0, 1), "concession": (1,), "draw": (0, *range(2, 8)), "time limit": (0, *range(2, 8))}
        if len(set(powers)) == len(spelled) and len(powers) in fitting.get(how or "", (0,)):
            return powers, how, said
    return [], "", said
