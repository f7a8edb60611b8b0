"""Season reports, joined across issues into one account of each game."""

import polars as pl

from dragonsteeth.archive.seasons.account import joined_account
from dragonsteeth.archive.seasons.installments import PARTS, Row, installments_of
from dragonsteeth.archive.seasons.same_game import games_among
from dragonsteeth.readers.claims import Claims


def join_seasons(claims: Claims) -> Claims:
    """Adds `account` to the reports: a report's own id, or for a season report the id of its game's latest."""
    reports = claims["reports"].with_columns(account=pl.col("report"))
    seasons = reports.filter(kind="season")
    if seasons.is_empty():
        return claims | {"reports": reports}
    rows: dict[str, list[Row]] = {table: [] for table in ("reports", *PARTS)}
    for game in games_among(installments_of(seasons, claims)):
        for table, joined in joined_account(game).items():
            rows[table] += joined
    others = ~pl.col("report").is_in(seasons["report"].implode()).fill_null(False)
    frames = claims | {"reports": reports}
    return claims | {table: _replaced(frames[table].filter(others), rows[table]) for table in rows}


def _replaced(others: pl.DataFrame, joined: list[Row]) -> pl.DataFrame:
    frame = pl.concat([others, pl.DataFrame(joined, schema=others.schema)])
    return frame.sort("report") if "account" in frame.columns else frame
