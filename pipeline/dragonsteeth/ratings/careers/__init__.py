"""Career ratings: Calhamer points, JDPR and Ghost Rating."""

import polars as pl

from dragonsteeth.archive.record import Archive
from dragonsteeth.ratings.careers.exchange import rate_in_order
from dragonsteeth.ratings.careers.seating import counted_games, seated
from dragonsteeth.settings import Settings


def rate_careers(archive: Archive, games: pl.DataFrame, rulings: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """The table `career_seats`. `games` carry their verdicts."""
    seats = seated(archive, counted_games(games, rulings), settings.pool_media)
    rated = seats.with_columns(**rate_in_order(seats), calhamer=pl.col("share") * pl.col("finisher"))
    return rated.drop_nulls("person_id").with_columns(archive.of_game("game_id"))
