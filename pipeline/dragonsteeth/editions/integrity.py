"""Whether an edition's tables are whole. Those of release 0.1 have no checksums, so they check each other."""

import hashlib
from collections.abc import Iterator

import polars as pl

from dragonsteeth.editions.edition import Edition
from dragonsteeth.hobby.powers import POWERS

_PLAYER = ["medium", "person_id"]


def checksum(content: bytes) -> str:
    """Copying between systems, as git does, may change the ends of lines."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n").strip()).hexdigest()[:16]


def incomplete_tables(edition: Edition) -> Iterator[str]:
    """Those that lack a row which another table implies."""
    ratings, points, games, best = (edition.tables[name] for name in ("ratings", "points", "games", "best"))
    played = points.group_by(_PLAYER).agg(games=pl.len().cast(pl.Int32))
    listed = ratings.filter(list="all-time")
    rated = games.filter(state="rated")
    if _lacks(points, rated, "game_id") or _lacks(played, listed, *_PLAYER, "games"):
        yield "points"
    least = int(edition.heading.settings["minimum_games"])
    if _lacks(listed, played.filter(pl.col("games") >= least), *_PLAYER) or _lacks_current(edition):
        yield "ratings"
    if _lacks(rated, points, "game_id"):
        yield "games"
    if edition.tables["countries"].height != len(POWERS) * points["medium"].n_unique():
        yield "countries"
    if _lacks(best.filter(list="all-time"), _regulars(points, least), "medium", "power"):
        yield "best"


def _lacks_current(edition: Edition) -> bool:
    """Whoever has games enough within the last year is in the current list too."""
    ratings, points = edition.tables["ratings"], edition.tables["points"]
    as_of, settings = edition.heading.as_of, edition.heading.settings
    if not as_of or min(int(settings["inactive_after_years"]), int(settings["forget_after_years"])) < 1:
        return False
    recent = points.filter((pl.lit(as_of) - pl.col("ended_on")).dt.total_days() < 365).group_by(_PLAYER).len()
    return _lacks(
        ratings.filter(list="current"), recent.filter(pl.col("len") >= int(settings["minimum_games"])), *_PLAYER
    )


def _regulars(points: pl.DataFrame, least: int) -> pl.DataFrame:
    return points.group_by(*_PLAYER, "power").len().filter(pl.col("len") >= least)


def _lacks(table: pl.DataFrame, implied: pl.DataFrame, *key: str) -> bool:
    return not implied.join(table, on=key, how="anti").is_empty()
