"""The games of an old edition, under the ids that they have in a later one."""

import polars as pl

from dragonsteeth.editions.edition import Edition


def with_later_game_ids(before: Edition, after: Edition) -> Edition:
    """A game with the same seats and facts is the same game, though a file was renamed or a number given."""
    pairs = _signatures(before).join(_signatures(after), on=["seats", "facts"], suffix="_now")
    unchanged = pairs.filter(pl.col("game_id") == pl.col("game_id_now"))["game_id"].implode()
    pairs = pairs.remove(pl.col("game_id").is_in(unchanged) | pl.col("game_id_now").is_in(unchanged))
    moved = dict(pairs.select("game_id", "game_id_now").iter_rows())
    if not moved:
        return before
    ids = {taken: f"{taken} (as it was)" for taken in moved.values()} | moved

    def renamed(table: pl.DataFrame) -> pl.DataFrame:
        return table.with_columns(pl.col(name).replace(ids) for name in ("game_id", "about") if name in table)

    return Edition(before.heading, {name: renamed(table) for name, table in before.tables.items()})


def _signatures(edition: Edition) -> pl.DataFrame:
    """Only of the games that no other resembles."""
    seats = edition.tables["points"].group_by("game_id").agg(seats=pl.struct("power", "person_id").hash().sum())
    games = seats.join(edition.tables["games"].select("game_id", "facts"), on="game_id")
    return games.filter(pl.struct("seats", "facts").is_unique())
