"""Which games count for a career, in what order, and each player's part in them."""

import polars as pl

from dragonsteeth.archive.inference import FINISHED
from dragonsteeth.archive.record import Archive
from dragonsteeth.archive.timeline import FIRST_SEASON, moves_between, winter_of
from dragonsteeth.hobby.powers import POWERS, STANDARD


def counted_games(games: pl.DataFrame, rulings: pl.DataFrame) -> pl.DataFrame:
    """Rated games, and those that only lack a fact for DragonsTeeth points, each with its `turn` in order of finish."""
    ruled_out = pl.col("game").is_in(rulings.filter(rule="complete", verdict="fail")["game"].implode())
    lacks_a_fact = (pl.col("failed_rule") == "complete") & pl.col("doubt").is_null() & ~ruled_out
    counted = pl.col("rated") | (lacks_a_fact & (pl.col("variant") == STANDARD))
    in_order = games.lazy().filter(FINISHED, counted).select("game", "ended_on", "game_id").sort("ended_on", "game_id")
    return in_order.select("game").with_row_index("turn").collect()


def seated(archive: Archive, games: pl.DataFrame, pool_media: bool) -> pl.DataFrame:
    """One row per player and power, by turn, in the games whose winners and times played are known.

    `career` numbers each person in each medium. An anonymous player is a newcomer every time.
    """
    seats = _complete(_with_time(_seats(archive, games))).with_row_index("row")
    medium = pl.lit("all") if pool_media else archive.of_game("medium")
    person = (
        pl.col("person_id").cast(pl.Categorical).to_physical().cast(pl.Int64).fill_null(-1 - pl.col("row").cast(int))
    )
    seats = seats.with_columns(archive.of_game("press"), person=person, medium=medium.cast(pl.Categorical))
    seats = seats.with_columns(career=pl.col("row").first().over("medium", "person"))
    return seats.with_columns(game_number=pl.col("turn").rle_id().over("career") + 1)


def _seats(archive: Archive, games: pl.DataFrame) -> pl.DataFrame:
    """`slot` numbers the powers of all the games in turn."""
    starter, end = pl.col("role") == "starter", winter_of("final_year") + 1
    start = pl.when(starter).then(FIRST_SEASON).otherwise("joined")
    place = pl.col("power").cast(pl.String).replace_strict(POWERS, range(len(POWERS)), default=None)
    tenures = archive.tenures.lazy().join(games.lazy(), on="game").filter(starter | (pl.col("role") == "standby"))
    spells = tenures.select(
        "game", "turn", "power", "person_id", "seq",
        slot=pl.col("turn") * len(POWERS) + place,
        starter=starter,
        named=pl.any_horizontal(pl.col("player", "address", "person_id").is_not_null()),
        finisher=pl.col("left").is_null() & pl.col("exit_reason").is_null(),
        winner=pl.col("result").is_in(["won", "draw"]).fill_null(False),
        seasons=pl.when(pl.col("left").is_not_null() | pl.col("exit_reason").is_null()).then(
            moves_between(start, pl.min_horizontal("left", end))
        ),
        game_seasons=moves_between(pl.lit(FIRST_SEASON), end),
    )  # fmt: skip
    return _comebacks_joined(spells.drop_nulls("slot").sort("slot", "seq").collect())


def _comebacks_joined(spells: pl.DataFrame) -> pl.DataFrame:
    """Someone who comes back to a power has one seat. Only powers that changed hands are looked into."""
    shared = (pl.col("slot") == pl.col("slot").shift()) | (pl.col("slot") == pl.col("slot").shift(-1))
    spells = spells.with_columns(mergeable=shared.fill_null(False) & pl.col("person_id").is_not_null())
    joined = spells.filter("mergeable").group_by("slot", "person_id").agg(
        pl.exclude("finisher", "seasons").first(),
        pl.col("finisher").last(),
        seasons=pl.when(pl.col("seasons").null_count() == 0).then(pl.col("seasons").sum()),
    )  # fmt: skip
    return pl.concat([spells.filter(~pl.col("mergeable")), joined.select(spells.columns)]).sort("slot", "seq")


def _with_time(seats: pl.DataFrame) -> pl.DataFrame:
    """`time` is a player's share of the game, and `weight` their part in the strength of the power."""
    alone = pl.col("slot").is_unique()
    throughout = alone & (pl.col("finisher") | ~pl.col("winner"))  # a lone loser's time makes no difference
    time = pl.when(throughout).then(1.0).otherwise(pl.col("seasons") / pl.col("game_seasons"))
    seats = seats.with_columns(time=time.fill_nan(None))
    return seats.with_columns(weight=(pl.col("time") / pl.col("time").sum().over("slot")).fill_nan(None))


def _complete(seats: pl.DataFrame) -> pl.DataFrame:
    """`share` is the power's: 1 for a win, 1/n in a draw."""
    seats = seats.with_columns(winners=(pl.col("starter") & pl.col("winner")).sum().over("turn"))
    known = ((pl.col("starter") & pl.col("named")).sum() == len(POWERS)) & (pl.col("weight").null_count() == 0)
    return seats.filter(known.over("turn"), pl.col("winners") > 0).with_columns(
        share=pl.col("winner") / pl.col("winners")
    )
