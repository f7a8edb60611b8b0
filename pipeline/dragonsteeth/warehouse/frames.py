"""The archive and its ratings, shaped as warehouse tables. Columns that no schema declares are dropped later."""

from collections.abc import Sequence

import polars as pl

from dragonsteeth.archive.assembly import Assembled
from dragonsteeth.archive.record import Archive
from dragonsteeth.archive.timeline import FIRST_SEASON
from dragonsteeth.hobby.precision import as_known
from dragonsteeth.hobby.seasons import season_label
from dragonsteeth.ratings.criteria import CRITERIA
from dragonsteeth.ratings.rating import Ratings
from dragonsteeth.readers.claims import Claims

Tables = dict[str, pl.DataFrame]


def document_tables(documents: pl.DataFrame) -> Tables:
    issued = as_known(pl.col("issued_on"), pl.col("issued_precision"))
    return {"documents": documents.sort("source").with_columns(issued=issued)}


def page_tables(claims: Claims) -> Tables:
    return {"pages": claims["pages"].sort("source", "page")} if "pages" in claims else {}


def chart_tables(archive: Archive) -> Tables:
    return {"center_counts": archive.counts, "positions": archive.positions}


def archive_tables(assembled: Assembled) -> Tables:
    archive = assembled.archive
    of_games = {
        "openings": archive.openings,
        "missed_moves": archive.missed_moves.with_columns(season=season_label(pl.col("season")), season_order="season"),
        "repairs": archive.repairs,
        "game_sources": archive.reports.with_columns(season=season_label(pl.col("season")), season_order="season"),
    }
    cited = {name: _cited(rows, archive) for name, rows in of_games.items()}
    return {
        "tenures": _tenures(archive.tenures),
        **cited,
        "people": assembled.people,
        "corrections": assembled.corrections.drop("game"),
        "mends": assembled.mends,
        "rulings": assembled.rulings.drop("game"),
    }


def rating_tables(assembled: Assembled, ratings: Ratings) -> Tables:
    seats = ratings.seats.drop("player").join(assembled.people.select("person_id", "player"), on="person_id")
    seats = seats.sort("game", "power", "seq")
    of_games = {
        "game_points": seats.drop_nulls("points"),
        "uncounted_seats": seats.filter(pl.col("points").is_null()),
        "country_points": ratings.positions,
    }
    rules = pl.DataFrame([{"rule": c.rule, "title": c.title} for c in CRITERIA]).with_row_index("place", 1)
    cited = {name: _cited(rows, assembled.archive) for name, rows in of_games.items()}
    return {"games": ratings.games, "criteria": ratings.criteria, "rules": rules} | cited


def other_tables(assembled: Assembled, stages: Sequence[Tables]) -> Tables:
    """The tables of the stages beside the archive, and their `findings` together with its own."""
    tables = {name: rows for stage in stages for name, rows in stage.items()}
    found = [stage["findings"] for stage in stages if "findings" in stage]
    return tables | {"findings": _findings(assembled.archive.with_findings(*found))}


def excerpt_tables(claims: Claims, assembled: Assembled) -> Tables:
    """A lead is for the custodian alone, unless a game's report has the same lines."""
    if "excerpts" not in claims:
        return {}
    in_games = assembled.archive.reports.join(claims["excerpts"], on="source", how="semi")
    unread = _lines_of(assembled.of_zines["leads"]).join(_lines_of(in_games), on=["source", "line"], how="anti")
    excerpts = claims["excerpts"].join(unread, on=["source", "line"], how="anti", maintain_order="left")
    return {"excerpts": excerpts.sort("source", "line", maintain_order=True)}


def _lines_of(passages: pl.DataFrame) -> pl.DataFrame:
    lines = pl.int_ranges("line", pl.coalesce("last_line", "line") + 1, dtype=pl.Int32)
    return passages.select("source", line=lines).explode("line")


def _findings(archive: Archive) -> pl.DataFrame:
    found = archive.findings.with_columns(archive.of_game("game_id")).drop("game").unnest("cause")
    return found.unique().sort("source", "line", "game_id", "message", "severity", nulls_last=True)


def _cited(rows: pl.DataFrame, archive: Archive) -> pl.DataFrame:
    return rows.with_columns(archive.of_game("game_id"), *([archive.source()] if "report" in rows else []))


def _tenures(tenures: pl.DataFrame) -> pl.DataFrame:
    from_the_start = (pl.col("seq") == 1) & (pl.col("joined") == FIRST_SEASON)
    return tenures.with_columns(
        player=pl.when("vacant").then(pl.lit("civil disorder")).otherwise("player"),
        joined_season=season_label(pl.when(~from_the_start).then("joined")),
        joined_order=pl.when(~from_the_start).then("joined"),
        left_season=season_label(pl.col("left")),
        left_order="left",
    )
