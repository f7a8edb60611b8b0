"""Career ratings: Calhamer points, JDPR and Ghost Rating."""

import polars as pl

from dragonsteeth.archive.record import Archive
from dragonsteeth.ratings.careers.exchange import rate_in_order
from dragonsteeth.ratings.careers.games import counted_games
from dragonsteeth.ratings.careers.seats import career_seats
from dragonsteeth.settings import Settings


def rate_careers(archive: Archive, games: pl.DataFrame, rulings: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """The table `career_seats`. A system's column is null where it does not count the game for that player."""
    seats = career_seats(archive, counted_games(archive, games, rulings), settings.pool_media)
    calhamer = pl.when("standard_map").then(pl.col("share") * pl.col("finisher"))
    rated = seats.with_columns(**rate_in_order(seats), calhamer=calhamer)
    rated = rated.filter(pl.col("person_id").is_not_null(), pl.col("standard_map") | pl.col("jdpr").is_not_null())
    # Of one person's seats in a game, the first is one that JDPR counts if any is.
    seat = pl.col("career").cast(pl.Int64) * 2**32 + pl.col("turn")
    return rated.sort(pl.col("jdpr").is_null(), maintain_order=True).with_columns(repeated=~seat.is_first_distinct())
