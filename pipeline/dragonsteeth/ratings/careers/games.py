"""Which games each career system counts, how much they weigh, and their order. The 1980 criteria play no part."""

import polars as pl

from dragonsteeth.archive.inference import FINISHED
from dragonsteeth.archive.record import Archive
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, CENTERS_TO_WIN
from dragonsteeth.ratings.completeness import held, ruled_out

_JDPR_PRESS = {"broadcast": 0.8, "none": 0.5, "real time": 0.3}
_GHOST_PRESS = {"broadcast": 1 / 2, "none": 1 / 4}


def counted_games(archive: Archive, games: pl.DataFrame, rulings: pl.DataFrame) -> pl.DataFrame:
    """Each with its `turn` in order of finish, and a weight in each system that is 0 where it does not count.

    Calhamer points and Ghost Rating count the standard map, and JDPR any map whose size is known.
    """
    sound = _with_board_sizes(games, archive).lazy().filter(FINISHED, ~held(rulings), ~ruled_out(rulings))
    rated_by_judge = ~pl.col("judge_unrated").fill_null(False)
    weighed = sound.with_columns(
        jdpr_weight=pl.coalesce(
            "jdpr_weight", pl.when(rated_by_judge).then(_by_press(_JDPR_PRESS) * _variant_weight()), 0
        ),
        ghost_weight=_by_press(_GHOST_PRESS) * pl.col("standard_map"),
    ).filter(pl.col("standard_map") | (pl.col("jdpr_weight") > 0))
    round_number = pl.col("round").str.extract(r"([0-9]{1,9})").cast(pl.Int32)
    in_order = weighed.sort("ended_on", round_number, "game_id", nulls_last=[False, True, False])
    return (
        in_order.select("game", "powers", "standard_map", "jdpr_weight", "ghost_weight")
        .with_row_index("turn")
        .collect()
    )


def _with_board_sizes(games: pl.DataFrame, archive: Archive) -> pl.DataFrame:
    """Another map is taken to have the centers that were owned at the finish."""
    finals = archive.positions.filter(~archive.of_game("standard_map")).group_by("game")
    owned = finals.agg(pl.col("final_centers").sum(), gaps=pl.col("final_centers").has_nulls())
    sizes = owned.filter(~pl.col("gaps"), pl.col("final_centers") > 0).select("game", centers="final_centers")
    games = games.join(sizes, on="game", how="left", maintain_order="left")
    return games.with_columns(centers=pl.when("standard_map").then(CENTERS_ON_BOARD).otherwise("centers"))


def _variant_weight() -> pl.Expr:
    """Massey's A, which is 1 for the standard game."""
    centers, powers = pl.col("centers").cast(pl.Float64), pl.col("powers")
    named = pl.col("variant").str.extract(r"([0-9]{1,3}) to win").cast(pl.Int16)
    usual = pl.when("standard_map").then(CENTERS_TO_WIN).otherwise(centers // 2 + 1)
    to_win = pl.coalesce("victory", named, usual)
    return (14 * centers * to_win / (34 * powers * (centers + 2))).clip(upper_bound=1)


def _by_press(weights: dict[str, float]) -> pl.Expr:
    """Unless the source says otherwise, gunboat has no press and any other game has full press."""
    usual = pl.when(pl.col("variant").str.contains("gunboat", literal=True)).then(pl.lit("none"))
    return pl.coalesce("press", usual, pl.lit("full")).replace_strict(weights, default=1.0, return_dtype=pl.Float64)
