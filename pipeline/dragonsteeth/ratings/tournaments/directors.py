"""What directors published: board scores and standings. They stand as they are."""

import polars as pl

from dragonsteeth.archive.assembly import Assembled
from dragonsteeth.archive.record import POSITION, Archive
from dragonsteeth.findings.columns import cause_column
from dragonsteeth.readers.claims import Claims
from dragonsteeth.readers.services.tables import claimed

_ROUNDING = 0.051  # one file may round what another gives in full


def director_scores(archive: Archive, claims: Claims) -> pl.DataFrame:
    """Each from the best account that gives one. `dropped` is whether the director left it out of the total."""
    scores = _stated_scores(archive, claims)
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


def latest_standings(standings: pl.DataFrame) -> pl.DataFrame:
    """Of a tournament that was saved more than once, the file with the most finished games."""
    return standings.filter(
        pl.col("source") == pl.col("source").sort_by("finished", "source").last().over("tournament")
    )


def rival_figures(archive: Archive, claims: Claims, used: pl.DataFrame, standings: pl.DataFrame) -> pl.DataFrame:
    """Findings for final scores, and for equally late standings, that another file gives otherwise."""
    finals = _stated_scores(archive, claims).filter(~pl.col("running")).join(used, on=POSITION, suffix="_used")
    boards = finals.filter((pl.col("score") - pl.col("score_used")).abs() > _ROUNDING).sort(POSITION)
    boards = boards.unique(["game", "source"], keep="first", maintain_order=True).select(
        "game", "source", "line", cause_column("rival-score", "power", "score", "source_used", "score_used")
    )
    latest = latest_standings(standings).rename({"source": "source_used"})
    rivals = standings.join(latest.select("tournament", "finished", "source_used").unique(), ["tournament", "finished"])
    rivals = rivals.join(latest, on=["tournament", "rank", "player", "score"], how="anti", nulls_equal=True)
    events = (
        rivals.sort("source", "line")
        .unique("source", keep="first", maintain_order=True)
        .select("source", "line", cause_column("rival-standings", "tournament", "source_used"))
    )
    return pl.concat([boards, events], how="diagonal").with_columns(severity=pl.lit("warning"))


def _stated_scores(archive: Archive, claims: Claims) -> pl.DataFrame:
    return _of_games(claims["positions"].drop_nulls("score"), archive).filter("heard")


def _of_games(rows: pl.DataFrame, archive: Archive) -> pl.DataFrame:
    reports = archive.reports.select("game", "source", "heard", "running", "standing", report="claim")
    return rows.join(reports, on="report")
