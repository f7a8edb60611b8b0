"""Each game's timeline: what its season reports say of each power, issue by issue."""

from dataclasses import replace

import polars as pl

from dragonsteeth.archive.record import POSITION, Archive
from dragonsteeth.hobby.names import name_words, surname_key
from dragonsteeth.hobby.precision import as_known
from dragonsteeth.hobby.seasons import FALL, season_label
from dragonsteeth.readers.claims import Claims

_OF_A_POWER = ["claim", "power"]


def timeline_of(archive: Archive, claims: Claims) -> pl.DataFrame:
    """One row per season report and power. Takes the claims as they were before the seasons were joined."""
    facts = ("game", "claim", "source", "zine", "issue", "issued_on", "issued_precision", "season", "ending")
    reports = archive.reports.filter(kind="season").select(facts)
    if reports.is_empty():
        return reports

    def part(table: str) -> pl.DataFrame:
        return claims[table].rename({"report": "claim"}).join(reports, on="claim", how="semi", maintain_order="left")

    parts = [
        part("tenures").group_by(_OF_A_POWER).agg(pl.col("player", "vacant").last(), pl.col("exit_reason").max()),
        part("missed_moves").select(*_OF_A_POWER, missed_move=True),
        part("counts").select(*_OF_A_POWER, "year", "centers", count_line="line"),
    ]
    rows = reports.join(part("positions").select(*_OF_A_POWER, "line", "result"), on="claim")
    for facts_of_powers in parts:
        rows = rows.join(facts_of_powers.unique(_OF_A_POWER), on=_OF_A_POWER, how="left")
    rows = rows.with_columns(pl.col("missed_move", "vacant").fill_null(False), words=name_words(pl.col("player")))
    return rows.sort("game", "season", "issued_on", "source", pl.col("power").cast(pl.String), "line", nulls_last=True)


def dated_by_last_season(archive: Archive, timeline: pl.DataFrame) -> Archive:
    """A game ends with its last season, however much later its chart is printed."""
    if timeline.is_empty():
        return archive
    seasons = timeline.drop_nulls(["season", "issued_on"]).filter(
        pl.col("season") == pl.col("season").max().over("game")
    )
    last = seasons.group_by("game").agg(
        last_year=(pl.col("season").first() - FALL) // 4,
        last_on=pl.col("issued_on").first(),
        last_precision=pl.col("issued_precision").first(),
    )
    charted = archive.counts.filter(pl.col("game").is_in(last["game"].implode()), pl.col("centers") > 0)
    last = last.join(charted.group_by("game").agg(charted=pl.col("year").max()), on="game")
    games = archive.games.join(last, on="game", how="left", maintain_order="left")
    is_last = pl.col("ended_on").is_null() & (pl.col("last_year") >= pl.coalesce("final_year", "charted"))
    games = games.with_columns(
        ended_on=pl.when(is_last).then("last_on").otherwise("ended_on"),
        ended_precision=pl.when(is_last).then("last_precision").otherwise("ended_precision"),
    )
    return replace(archive, games=games.select(archive.games.columns))


def timeline_table(archive: Archive, timeline: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """A holder is named as in the game's chain of players, so that withholding finds a bare surname too."""
    if timeline.is_empty():
        return {}
    surname = surname_key(pl.col("player")).alias("surname")
    chains = archive.tenures.filter(pl.col("game").is_in(timeline["game"].unique().implode()))
    holders = chains.select(*POSITION, surname, "person_id", "player").filter(
        pl.col("player").n_unique().over(*POSITION, "surname") == 1
    )
    rows = timeline.with_columns(surname).drop("player")
    rows = rows.join(
        holders.unique([*POSITION, "surname"], keep="first"),
        on=[*POSITION, "surname"],
        how="left",
        maintain_order="left",
    )
    copy = [*POSITION, "season", "zine", pl.coalesce("issue", "source")]
    rows = rows.filter(pl.col("source") == pl.col("source").min().over(copy)).with_columns(
        archive.of_game("game_id"),
        player=pl.when("vacant").then(pl.lit("civil disorder")).otherwise("player"),
        issued=as_known(pl.col("issued_on"), pl.col("issued_precision")),
        season=season_label(pl.col("season")),
        season_order="season",
        centers=pl.when(pl.col("season") % 4 >= FALL).then("centers"),
        note=pl.coalesce("result", "exit_reason"),
    )
    return {"timeline": rows}
