"""What keeps a game's points from being worked out, or from being trusted."""

import polars as pl

from dragonsteeth.archive.inference import FINISHED
from dragonsteeth.archive.record import POSITION, Archive
from dragonsteeth.findings.columns import worded
from dragonsteeth.hobby.powers import POWERS

# By `missing_code`. The {} is the power, or for the first two the ending and the number of powers.
MISSING = {
    "unfinished": "It is {}",
    "powers": "It records {} of the seven powers",
    "no-counts": "It has no center counts",
    "final-year": "Its final year is unknown",
    "final-count": "{}'s final count is unknown",
    "result": "{}'s result is unknown",
    "starter": "{}'s starter is unknown",
    "when-left": "When {}'s starter left is unknown",
    "resignation": "The counts that decide the resignation of {}'s starter are unknown",
    "elimination-year": "The year of {}'s elimination is unknown",
}


def missing_facts(archive: Archive, games: pl.Series, seats: pl.DataFrame) -> pl.DataFrame:
    """For every game, why no points can be worked out, if that is so. Only `games` are looked into."""
    looked_into = pl.col("game").is_in(games.implode())
    positions = archive.positions.filter(looked_into).select(*POSITION, "result", "final_centers")
    positions = positions.join(seats.filter("starter").drop("result", "final_centers"), on=POSITION, how="left")
    gaps = positions.select(*POSITION, gap=_gap()).drop_nulls("gap").sort(POSITION)
    found = archive.games.join(gaps.unique("game", keep="first"), on="game", how="left", maintain_order="left")
    code = pl.col("missing_code")
    found = found.with_columns(missing_code=_missing_code(looked_into))
    found = found.with_columns(missing_power=pl.when(code == pl.col("gap")).then(pl.col("power").cast(pl.String)))
    subject = pl.coalesce(
        "missing_power", pl.when(code == "powers").then(pl.col("standard_powers").cast(str)), "ending"
    )
    sentence = code.replace_strict(MISSING, default=None, return_dtype=pl.String).str.splitn("{}", 2).struct
    missing = sentence[0] + (subject + sentence[1]).fill_null("")
    return found.select("missing_code", "missing_power", missing=missing)


def _missing_code(looked_into: pl.Expr) -> pl.Expr:
    return (
        pl.when(~FINISHED)
        .then(pl.lit("unfinished"))
        .when(~looked_into)
        .then(None)
        .when((pl.col("standard_powers") != len(POWERS)) | (pl.col("powers") != len(POWERS)))
        .then(pl.lit("powers"))
        .when(pl.col("chart_ends").is_null() & (pl.col("gap") == "final-count"))
        .then(pl.lit("no-counts"))
        .when(pl.col("final_year").is_null())
        .then(pl.lit("final-year"))
        .otherwise("gap")
    )


def _gap() -> pl.Expr:
    gaps = {
        "final-count": pl.col("final_centers").is_null(),
        "result": pl.col("result").is_null(),
        "starter": pl.all_horizontal(pl.col("player", "address", "person_id").is_null()),
        "when-left": pl.col("fate").is_null() & pl.col("left").is_null(),
        "resignation": pl.col("fate").is_null(),
        "elimination-year": (pl.col("fate") == "out") & pl.col("out_at").is_null(),
    }
    return pl.coalesce(pl.when(lacks).then(pl.lit(code)) for code, lacks in gaps.items())


def held(rulings: pl.DataFrame) -> pl.Expr:
    """Whether a game waits for review."""
    return pl.col("doubt").is_not_null() & ~_ruled_on_completeness(rulings, "pass")


def ruled_out(rulings: pl.DataFrame) -> pl.Expr:
    """Whether the custodian has excluded a game from everything, where a ruling on a numbered rule binds one list."""
    return _ruled_on_completeness(rulings, "fail")


def _ruled_on_completeness(rulings: pl.DataFrame, verdict: str) -> pl.Expr:
    return pl.col("game").is_in(rulings.filter(rule="complete", verdict=verdict)["game"].implode())


def doubts(archive: Archive) -> pl.DataFrame:
    """For every game, `doubt`: why points that could be worked out are held back, if they are."""
    errors = archive.findings.filter(pl.col("game").is_not_null(), severity="error")
    errors = errors.select("game", error=worded(errors["cause"])).group_by("game").min()
    games = archive.games.join(errors, on="game", how="left", maintain_order="left")
    return games.select(doubt="Held for review: " + pl.col("error"))
