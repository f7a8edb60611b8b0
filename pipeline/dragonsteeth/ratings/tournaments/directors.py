"""What directors published: board scores and standings. They stand as they are."""

import polars as pl

from dragonsteeth.archive.assembly import Assembled
from dragonsteeth.archive.record import POSITION, Archive
from dragonsteeth.readers.claims import Claims
from dragonsteeth.readers.services.tables import claimed


def director_scores(archive: Archive, claims: Claims) -> pl.DataFrame:
    """Each from the best account that gives one. `dropped` is whether the director left it out of the total."""
    scores = _of_games(claims["positions"].drop_nulls("score"), archive).filter("heard")
    dropped = _of_games(claimed(claims, "dropped_scores"), archive).select("report", "power", dropped=True)
    best = scores.sort("running", "standing").unique(POSITION, keep="first").join(dropped, ["report", "power"], "left")
    return best.with_columns(archive.of_game("game_id"), pl.col("dropped").fill_null(False)).sort(POSITION)


def director_standings(assembled: Assembled, claims: Claims) -> pl.DataFrame:
    """Each row with its person, by way of one of their seats, and the number of `finished` games in its file."""
    archive, rows = assembled.archive, claimed(claims, "director_standings")
    rows = rows.join(
        archive.reports.select(report="claim", game="game"), on="report", how="left", maintain_order="left"
    )
    starters = archive.tenures.filter(pl.col("game").is_in(rows["game"].implode()), role="starter")
    people = starters.select(*POSITION, "person_id").join(
        assembled.people.select("person_id", usual="player"), "person_id"
    )
    finished = archive.reports.filter(~pl.col("running"), kind="diptv").group_by("source").len("finished")
    rows = rows.join(people, on=POSITION, how="left", maintain_order="left")
    rows = rows.join(finished, on="source", how="left", maintain_order="left")
    return rows.with_columns(pl.col("finished").fill_null(0), player=pl.coalesce("usual", "player"))


def _of_games(rows: pl.DataFrame, archive: Archive) -> pl.DataFrame:
    reports = archive.reports.select("game", "source", "heard", "running", "standing", report="claim")
    return rows.join(reports, on="report")
