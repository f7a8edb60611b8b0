"""DragonsTeeth points for one game."""

import polars as pl

from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, CENTERS_TO_WIN
from dragonsteeth.hobby.seasons import season_label
from dragonsteeth.settings import Settings

_PENALTIES = (-8, -6, -4, -2, 0, 0, 0)
_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")

_result, _fate = pl.col("result"), pl.col("fate")
_centers = pl.col("final_centers").clip(upper_bound=CENTERS_TO_WIN)
_share = CENTERS_ON_BOARD / pl.when(_result == "won").then(1).otherwise("draw_size")


def player_points(seats: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """`points` is null for a seat that does not count."""
    return _with_points(seats, settings).with_columns(why=_why(), credited=pl.when(_fate == "credited").then(_result))


def country_points(positions: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Powers take places as they are eliminated, whoever played them. Null where the order is unknown."""
    fate = _result.replace({"won": "credited", "draw": "credited"})
    scored = _with_points(positions.with_columns(fate=fate, out_at="eliminated_year"), settings)
    disordered = ((_fate == "out") & pl.col("out_at").is_null()).any().over("game")
    return scored.with_columns(pl.when(~disordered | (_fate != "out")).then("points"))


def _with_points(rows: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    out_at = pl.when(_fate == "out").then("out_at")
    rows = rows.with_columns(first_place=out_at.rank("min").over("game"), last_place=out_at.rank("max").over("game"))
    return rows.with_columns(
        points=pl.when(_fate == "credited")
        .then(_share + _centers)
        .when(_fate == "survived")
        .then(_centers)
        .otherwise(_penalty(settings))
    )


def _penalty(settings: Settings) -> pl.Expr:
    first, last = pl.col("first_place"), pl.col("last_place")
    first, last = {"mean": (first, last), "worst": (first, first), "best": (last, last)}[settings.tied_exits]
    running_total = pl.lit(pl.Series([0, *_PENALTIES]).cum_sum())
    return (running_total.gather(last) - running_total.gather(first - 1)) / (last - first + 1)


def _why() -> pl.Expr:
    service = pl.format("{} of {} seasons", "seasons_played", "game_seasons")
    credit = (
        pl.when(_result == "won")
        .then(pl.format(f"Won: {CENTERS_ON_BOARD} + {{}} centers", _centers))
        .otherwise(
            pl.format(f"{{}}-way draw: {CENTERS_ON_BOARD}/{{}} + {{}} centers", "draw_size", "draw_size", _centers)
        )
    )
    footnote = (
        pl.when(~pl.col("starter"))
        .then(pl.lit("; a standby of 1901 (rule 13)"))
        .when(pl.col("exit_reason").is_not_null())
        .then(pl.format("; {}, but played {} (rule 12)", _leaving(), service))
        .otherwise(pl.lit(""))
    )
    return (
        pl.when(_fate == "credited")
        .then(credit + footnote)
        .when((_fate == "survived") & (_result != "survived"))
        .then(pl.format("{} centers only: played {} (rule 12)", _centers, service))
        .when(_fate == "survived")
        .then(
            pl.format(
                "Survived with {} center{}", _centers, pl.when(_centers == 1).then(pl.lit("")).otherwise(pl.lit("s"))
            )
        )
        .when(_fate == "out")
        .then(pl.format("{} out: {}", _place(), _way_out()))
        .when(_fate == "excused")
        .then(pl.format("Does not count: {}", _leaving()))
        .otherwise(pl.lit("Does not count: a standby (rule 13)"))
    )


def _place() -> pl.Expr:
    first, last = (pl.lit(pl.Series(_PLACES)).gather(pl.col(end) - 1) for end in ("first_place", "last_place"))
    return pl.when(first == last).then(first).otherwise(pl.format("Tied {} to {}", first, last))


def _way_out() -> pl.Expr:
    left_first = pl.col("left") == pl.col("out_at")
    return pl.when(left_first).then(_leaving()).otherwise(pl.format("eliminated in {}", "eliminated_year"))


def _leaving() -> pl.Expr:
    validity = pl.when("valid").then(pl.lit("valid")).when(~pl.col("valid")).then(pl.lit("not valid"))
    position = pl.format("{} units, centers {} to {}", "units", "before", "after")
    grounds = pl.coalesce(
        pl.format("ruled {}: {}", validity, "ruling"),
        pl.concat_str(validity, position, separator=": ", ignore_nulls=True),
    )
    parts = ["exit_reason", season_label(pl.col("left")), pl.when(validity.is_not_null()).then("(" + grounds + ")")]
    return pl.concat_str(parts, separator=" ", ignore_nulls=True)
