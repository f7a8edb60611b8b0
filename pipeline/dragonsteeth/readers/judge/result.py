"""How a game ended: the result sentence and the closing date's label, read beside the chart."""

import polars as pl

from dragonsteeth.hobby.powers import FIRST_YEAR
from dragonsteeth.hobby.seasons import FALL
from dragonsteeth.readers.judge.columns import read_each
from dragonsteeth.readers.judge.seats import power_name

_OPENING_WORDS = r"^\nThe game was (?:won by|conceded to|declared a draw(?:\s+(?:between|among))?)"

DRAWN = pl.col("sentence").str.starts_with("\nThe game was declared")


def named_powers(games: pl.DataFrame) -> pl.DataFrame:
    """One row for each power that a result sentence names, with the `stated` result."""
    names = pl.col("sentence").str.replace(_OPENING_WORDS, "").str.strip_suffix(".")
    # A list of powers may wrap, but a winner stands on the sentence's own line.
    names = pl.when(DRAWN).then(names).otherwise(names.str.splitn("\n", 2).struct[0])
    named = games.select(
        "report",
        power=names.str.replace_all(r"\sand\s", ",").str.split(","),
        stated=pl.when(DRAWN).then(pl.lit("draw")).otherwise(pl.lit("won")),
    ).explode("power")
    named = named.with_columns(read_each(named["power"], power_name, pl.Categorical()))
    return named.filter(pl.col("power") != "").unique(["report", "power"], maintain_order=True)


def settle_positions(games: pl.DataFrame, finishes: pl.DataFrame, named: pl.DataFrame) -> pl.DataFrame:
    """Without a chart, nothing tells a survivor from a power that is out."""
    positions = finishes.join(named, ["report", "power"], "left", maintain_order="left")
    finished = (games["closing"].is_not_null() | games["sentence"].is_not_null()).gather(positions["report"])
    by_count = pl.when(pl.col("centers") == 0).then(pl.lit("out")).when(finished & (pl.col("centers") > 0))
    return positions.with_columns(result=pl.coalesce("stated", by_count.then(pl.lit("survived"))))


def settle_endings(games: pl.DataFrame, positions: pl.DataFrame, named: pl.DataFrame) -> pl.DataFrame:
    """The games with `ending` and `final_year`. Of the `names` in a result, `named` are powers of the game."""
    centers = pl.col("centers")
    boards = positions.group_by("report").agg(
        powers=pl.len(),
        named=pl.col("stated").count(),
        named_centers=pl.when(pl.col("stated").is_not_null()).then(centers).max(),
    )
    for totals in (boards, named.group_by("report").agg(names=pl.len())):
        games = games.join(totals, "report", "left", maintain_order="left")
    return games.with_columns(pl.col("powers", "named").fill_null(0), ending=_ending(), final_year=_final_year())


def _ending() -> pl.Expr:
    sentence, closing = pl.col("sentence"), pl.col("closing")
    short_of_victory = pl.col("named_centers") < pl.col("victory")
    conceded = short_of_victory.fill_null(sentence.str.starts_with("\nThe game was conceded"))
    by_label = {"Game won": "solo", "Draw declared": "draw", "Concession declared": "concession"}
    return (
        pl.when(DRAWN)
        .then(pl.lit("draw"))
        .when(sentence.is_not_null())
        .then(pl.when(conceded).then(pl.lit("concession")).otherwise(pl.lit("solo")))
        .when(closing.is_not_null())
        .then(closing.replace_strict(by_label, default="abandoned"))
        .otherwise(pl.lit("running"))
    )


def last_fall_by_title() -> pl.Expr:
    return (pl.col("through") - FALL) // 4


def _final_year() -> pl.Expr:
    """The chart knows best: a title's Fall may have been under way when the game ended."""
    year = pl.coalesce("chart_ends", pl.when(~pl.col("has_columns")).then(last_fall_by_title()))
    return pl.when(~pl.col("standard_map") | (year >= FIRST_YEAR)).then(year)
