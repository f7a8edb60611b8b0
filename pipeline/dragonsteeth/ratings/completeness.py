"""What keeps a game's points from being worked out, or from being trusted."""

import polars as pl

from dragonsteeth.archive.inference import FINISHED
from dragonsteeth.archive.record import POSITION, Archive
from dragonsteeth.hobby.powers import FIRST_YEAR, POWERS


def missing_facts(archive: Archive, games: pl.Series, seats: pl.DataFrame) -> pl.DataFrame:
    """For every game, `missing`: why no points can be worked out, if that is so. Only `games` are looked into."""
    starters = seats.filter("starter")
    positions = archive.positions.filter(pl.col("game").is_in(games.implode())).select(
        *POSITION, "result", "final_centers"
    )
    positions = positions.join(starters.drop("result", "final_centers"), on=POSITION, how="left")
    gaps = positions.select(*POSITION, gap=_gap()).drop_nulls("gap").sort(POSITION)
    first_gaps = gaps.group_by("game").agg(pl.col("gap").first())
    looked_into = pl.col("game").is_in(games.implode())
    return archive.games.join(first_gaps, on="game", how="left", maintain_order="left").select(
        missing=pl.when(~FINISHED)
        .then("It is " + pl.col("ending"))
        .when(~looked_into)
        .then(None)
        .when((pl.col("standard_powers") != len(POWERS)) | (pl.col("powers") != len(POWERS)))
        .then(pl.format("It records {} of the seven powers", "standard_powers"))
        .when(pl.col("chart_ends").is_null() & pl.col("gap").str.contains("final"))
        .then(pl.lit("It has no center counts"))
        .when(pl.col("final_year").is_null())
        .then(pl.lit("Its final year is unknown"))
        .otherwise("gap")
    )


def _gap() -> pl.Expr:
    nobody = pl.all_horizontal(pl.col("player", "address", "person_id").is_null())
    gaps = {
        "{}'s final count is unknown": pl.col("final_centers").is_null(),
        "{}'s result is unknown": pl.col("result").is_null(),
        "{}'s starter is unknown": nobody,
        "When {}'s starter left is unknown": pl.col("fate").is_null() & pl.col("left").is_null(),
        "The counts that decide the resignation of {}'s starter are unknown": pl.col("fate").is_null(),
        "The year of {}'s elimination is unknown": (pl.col("fate") == "out") & pl.col("out_at").is_null(),
    }
    return pl.coalesce(pl.when(lacks).then(pl.format(template, "power")) for template, lacks in gaps.items())


def doubts(archive: Archive) -> pl.DataFrame:
    """For every game, `doubt`: why points that could be worked out are held back, if they are."""
    errors = archive.findings.filter(severity="error").group_by("game").agg(error=pl.col("message").min())
    orphan = pl.col("game").is_in(_orphans(archive).implode())
    return archive.games.join(errors, on="game", how="left", maintain_order="left").select(
        doubt=pl.when(orphan)
        .then(pl.format("Its chart begins in {}: an orphan, whose starters are unknown", "chart_begins"))
        .otherwise("Held for review: " + pl.col("error"))
    )


def _orphans(archive: Archive) -> pl.Series:
    """Games whose main source has a chart of several years, none of them 1901.

    A record of the finish alone names its starters, whatever later years a lesser source adds to it.
    """
    late = archive.games.filter("standard_map", pl.col("chart_begins") > FIRST_YEAR)["game"]
    counts = archive.counts.filter(pl.col("game").is_in(late.implode()), pl.col("centers") > 0)
    own = counts.filter(archive.of_report("kind") == archive.of_game("kind"))
    return own.group_by("game").agg(pl.col("year").n_unique()).filter(pl.col("year") > 1)["game"]
