"""Career ratings: Calhamer points, JDPR and Ghost Rating."""

import polars as pl

from dragonsteeth.archive.record import Archive
from dragonsteeth.ratings.careers.exchange import rate_in_order
from dragonsteeth.ratings.careers.games import counted_games
from dragonsteeth.ratings.careers.seats import career_seats
from dragonsteeth.settings import Settings


def rate_careers(archive: Archive, games: pl.DataFrame, rulings: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """The table `career_seats`. A system's column is null where it does not count the game for that player."""
    seats = rate_in_order(career_seats(archive, counted_games(archive, games, rulings), settings.pool_media))
    rated = seats.select(
        "game", "game_number", "repeated", "starter", "winner", "jdpr", "ghost",
        *archive.tenures.select("power", "person_id")[seats["tenure"]],
        calhamer=pl.when("standard_map").then(pl.col("share") * pl.col("finisher")),
    )  # fmt: skip
    return rated.filter(
        pl.col("person_id").is_not_null(), pl.col("calhamer").is_not_null() | pl.col("jdpr").is_not_null()
    )
