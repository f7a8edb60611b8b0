"""Fill in what a game's stated facts imply, and nothing that they do not."""

from dataclasses import replace

import polars as pl

from dragonsteeth.archive.record import POSITION, Archive
from dragonsteeth.archive.timeline import FIRST_SEASON, winter_of
from dragonsteeth.hobby.numbers import MILLER
from dragonsteeth.hobby.powers import CENTERS_TO_WIN, POWERS, STANDARD
from dragonsteeth.hobby.precision import as_known
from dragonsteeth.hobby.variants import MILLER_CODE, MILLER_CODES, UNNAMED_VARIANT

FINISHED = pl.col("ending").is_in(["solo", "concession", "draw", "time limit"])
NOBODY = pl.all_horizontal(pl.col("player", "address", "person").is_null()) & ~pl.col("vacant")


def infer(archive: Archive) -> Archive:
    archive = replace(archive, positions=_with_chart_ends(archive))
    archive = replace(archive, games=_with_board_facts(archive))
    archive = replace(archive, positions=_with_finishes(archive))
    archive = replace(archive, games=_with_endings(archive))
    archive = replace(archive, positions=_with_survivors(archive))
    return replace(archive, tenures=_with_seasons(archive))


def until_elimination(archive: Archive) -> Archive:
    """Sources differ in whether they print the zeros after a power's first."""
    counts = archive.counts.with_row_index("row")
    zeros = counts.filter(centers=0).join(archive.positions.select(*POSITION, "first_zero_year"), on=POSITION)
    surplus = zeros.filter(pl.col("year") > pl.col("first_zero_year"))["row"]
    if surplus.is_empty():
        return archive
    return replace(archive, counts=counts.filter(~pl.col("row").is_in(surplus.implode())).drop("row"))


def _with_chart_ends(archive: Archive) -> pl.DataFrame:
    """A position for every power that any row mentions, with the ends of its row of the chart."""
    year, centers = pl.col("year"), pl.col("centers")
    ends = (
        archive.counts.lazy()
        .with_columns(zero_year=pl.when(centers == 0).then(year), live_year=pl.when(centers > 0).then(year))
        .group_by(POSITION)
        .agg(
            first_zero_year=pl.col("zero_year").min(),
            first_live_year=pl.col("live_year").min(),
            last_live_year=pl.col("live_year").max(),
            last_year=year.max(),
            last_count=(year.cast(pl.Int32) * 2**15 + centers).max() % 2**15,
        )
        .collect()
    )
    return archive.positions.join(ends, on=POSITION, how="left", maintain_order="left")


def _with_board_facts(archive: Archive) -> pl.DataFrame:
    board = archive.positions.group_by("game").agg(
        powers=pl.len(),
        standard_powers=pl.col("power").is_in(POWERS).sum(),
        chart_begins=pl.col("first_live_year").min(),
        chart_ends=pl.col("last_live_year").max(),
    )
    other_powers = pl.col("powers") > pl.col("standard_powers")
    variant = pl.col("variant").fill_null(STANDARD)
    unnamed = (variant == STANDARD) & (other_powers | pl.col("number").str.contains(MILLER).fill_null(False))
    by_code = pl.col("number").str.extract(MILLER_CODE, 0).replace_strict(MILLER_CODES, default=UNNAMED_VARIANT)
    at_a_tournament = pl.col("tournament").is_not_null() & pl.col("number").is_null()  # only postal games are numbered
    games = archive.games.join(board, on="game", how="left", maintain_order="left")
    games = games.with_columns(pl.col("powers", "standard_powers").fill_null(0)).with_columns(
        variant=pl.when(unnamed).then(by_code).otherwise(variant),
        medium=pl.coalesce("medium", pl.when(at_a_tournament).then(pl.lit("face-to-face")), pl.lit("postal")),
        final_year=pl.coalesce("final_year", "chart_ends"),
    )
    standard_map = pl.col("variant").str.contains(r"^(standard|gunboat)(,|$)") & ~other_powers
    return games.with_columns(standard_map=standard_map & ~pl.col("variant").str.contains(r"\d to win"))


def _with_finishes(archive: Archive) -> pl.DataFrame:
    eliminated_year = pl.coalesce("eliminated_year", "first_zero_year")
    charted = pl.when(pl.col("last_year") == archive.of_game("final_year")).then("last_count")
    dead = pl.when(eliminated_year.is_not_null() | (pl.col("result") == "out")).then(0)
    positions = archive.positions.with_columns(
        eliminated_year=eliminated_year,
        charted_centers=charted.cast(pl.Int16),
        final_centers=pl.coalesce("final_centers", charted, dead).cast(pl.Int16),
    )
    solo = archive.of_game("standard_map") & (pl.col("final_centers") >= CENTERS_TO_WIN)
    implied = pl.when(pl.col("final_centers") == 0).then(pl.lit("out")).when(solo).then(pl.lit("won"))
    marked_loser = pl.col("result").is_in(["survived", "out"])
    return positions.with_columns(result=pl.coalesce("result", implied), marked_loser=marked_loser)


def _with_endings(archive: Archive) -> pl.DataFrame:
    won = pl.col("result") == "won"
    outcome = archive.positions.group_by("game").agg(
        winners=won.sum(),
        draw_size=(pl.col("result") == "draw").sum(),
        winner_centers=pl.when(won).then("final_centers").max(),
        marks_losers=pl.col("marked_loser").any(),
    )
    games = archive.games.join(outcome, on="game", how="left", maintain_order="left")
    implied = pl.when(pl.col("winners") > 0).then(pl.lit("solo")).when(pl.col("draw_size") > 0).then(pl.lit("draw"))
    ending = pl.coalesce("ending", implied, pl.lit("running"))
    conceded = (ending == "solo") & pl.col("standard_map") & (pl.col("winner_centers") < CENTERS_TO_WIN)
    ended_on = pl.when(ending != "running").then(pl.coalesce("ended_on", "issued_on"))
    precision = pl.when(pl.col("ended_on").is_null()).then("issued_precision").otherwise("ended_precision")
    return games.with_columns(
        pl.col("winners", "draw_size").fill_null(0),
        ending=pl.when(conceded).then(pl.lit("concession")).otherwise(ending),
        ended_on=ended_on,
        ended=as_known(ended_on, precision),
    )


def _with_survivors(archive: Archive) -> pl.DataFrame:
    """In a ledger that marks other losers, a blank result may be a forgotten share of the draw."""
    blank_is_a_gap = (archive.of_game("kind") == "ledger") & archive.of_game("marks_losers")
    decided = (archive.of_game("winners") > 0) | ((archive.of_game("draw_size") > 0) & ~blank_is_a_gap)
    survived = pl.when(decided & (pl.col("final_centers") > 0)).then(pl.lit("survived"))
    return archive.positions.with_columns(result=pl.coalesce("result", survived))


def _with_seasons(archive: Archive) -> pl.DataFrame:
    """Each tenure with both of its ends, its role, and the finish of its power."""
    finish = archive.positions.select(*POSITION, "result", "final_centers", "eliminated_year")
    tenures = archive.tenures.join(finish, on=POSITION, how="left", maintain_order="left")
    followed = (pl.col("seq").shift(-1) > 1).fill_null(False)  # chains stand in playing order
    tenures = tenures.with_columns(
        archive.of_game("final_year"),
        pl.col("vacant").fill_null(False),
        followed=followed,
        joined=pl.coalesce("joined", pl.when(pl.col("seq") > 1).then(pl.col("left").shift(1))),
        left=pl.coalesce("left", pl.when(followed).then(pl.col("joined").shift(-1))),
    )
    last_fall = pl.min_horizontal(winter_of("eliminated_year"), winter_of("final_year")) - 1
    stayed = ~pl.col("followed") & pl.col("exit_reason").is_null() & (pl.col("left") >= last_fall).fill_null(True)
    # An unknown starter may be the very player who is first seen later, and so was not "replaced".
    tenures = tenures.with_columns(unseen=(pl.col("seq") == 1) & NOBODY & pl.col("exit_reason").is_null())
    went = ~stayed & ~pl.col("vacant") & ~pl.col("unseen")
    tenures = tenures.with_columns(
        left=pl.when(~stayed).then("left"), exit_reason=pl.when(went).then(pl.col("exit_reason").fill_null("replaced"))
    )
    return tenures.with_columns(role=_role(archive))


def _role(archive: Archive) -> pl.Expr:
    start = pl.when(archive.of_game("standard_map")).then(FIRST_SEASON)
    never_played = (pl.col("left") <= start).fill_null(False)
    first_to_play = (pl.col("seq") == 1) | never_played.shift(1, fill_value=False)
    return (
        pl.when(never_played)
        .then(pl.lit("never played"))
        .when("vacant")
        .then(pl.lit("civil disorder"))
        .when(first_to_play & (pl.col("joined") <= start).fill_null(True))
        .then(pl.lit("starter"))
        .when((pl.col("seq") == 1) | pl.col("unseen").shift(1))
        .then(pl.lit("first known"))
        .otherwise(pl.lit("standby"))
    )
