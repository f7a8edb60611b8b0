"""Findings for games that contradict themselves. An error holds its game for review."""

from collections.abc import Iterator
from datetime import date, timedelta

import polars as pl

from dragonsteeth.archive.inference import FINISHED
from dragonsteeth.archive.record import Archive, findings
from dragonsteeth.findings.columns import cause_column
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, CENTERS_TO_WIN, FIRST_YEAR, POWERS
from dragonsteeth.hobby.seasons import season_label


def check(archive: Archive) -> Archive:
    """Other maps have an arithmetic of their own, and are not checked."""
    on_standard_map = archive.of_game("standard_map")
    positions = archive.positions.filter(on_standard_map).with_columns(archive.of_game("final_year"))
    return archive.with_findings(
        *_endings(archive.games.filter("standard_map")),
        *_dates(archive.games),
        _orphans(archive),
        *_finishes(positions),
        *_chains(archive.tenures.filter(on_standard_map)),
        _crowded_finishes(positions),
        _odd_totals(_with_uneven_totals(archive)),
    )


def _errors(rows: pl.DataFrame, fault: pl.Expr, code: str, *columns: str, **fields: pl.Expr) -> pl.DataFrame:
    return findings(rows.filter(fault), "error", cause_column(code, *columns, **fields))


def _endings(games: pl.DataFrame) -> Iterator[pl.DataFrame]:
    ending, winners, drawers, final_year = map(pl.col, ("ending", "winners", "draw_size", "final_year"))
    yield _errors(games, winners > 1, "too-many-winners", "winners")
    yield _errors(games, (winners > 0) & (drawers > 0), "win-and-draw", "draw_size")
    yield _errors(games, ending.is_in(["solo", "concession"]) & (winners == 0), "no-winner", "ending")
    yield _errors(games, (ending == "draw") & (drawers < 2), "draw-too-small", "draw_size")
    yield _errors(games, (ending == "running") & (winners + drawers > 0), "running-with-result", "ending")
    yield _errors(games, pl.col("chart_ends") > final_year, "chart-goes-on", "final_year")
    yield _errors(games, final_year < FIRST_YEAR - 1, "final-year-too-early", "final_year")


def _dates(games: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """`ended` is a date as far as it is known, so this month and this year sort before tomorrow."""
    tomorrow = date.today() + timedelta(days=1)  # it may be that already where the game was played
    yield _errors(games, pl.col("ended") > tomorrow.isoformat(), "ends-in-future", "ended")
    began = pl.col("number").str.head(4).cast(pl.Int32, strict=False)
    yield _errors(games, pl.col("ended_on").dt.year() < began, "ends-before-start", "ended", began=began)


def _orphans(archive: Archive) -> pl.DataFrame:
    """Finished games whose main source has a chart of several years, none of them 1901.

    A record of the finish alone names its starters, whatever later years a lesser source adds to it.
    """
    late = archive.games.filter("standard_map", FINISHED, pl.col("chart_begins") > FIRST_YEAR)
    counts = archive.counts.filter(pl.col("game").is_in(late["game"].implode()), pl.col("centers") > 0)
    own = counts.filter(archive.of_report("kind") == archive.of_game("kind"))
    charted = own.group_by("game").agg(pl.col("year").n_unique()).filter(pl.col("year") > 1)["game"]
    return _errors(late, pl.col("game").is_in(charted.implode()), "orphan", "chart_begins")


def _finishes(positions: pl.DataFrame) -> Iterator[pl.DataFrame]:
    result, centers, out, last_alive = map(pl.col, ("result", "final_centers", "eliminated_year", "last_live_year"))
    revived = out.is_not_null() & (centers > 0) & (last_alive < out).fill_null(True)
    faults = [
        ((result == "out") & (centers > 0), "out-with-centers", "final_centers"),
        ((result != "out") & (centers == 0), "alive-without-centers", "result"),
        (last_alive >= out, "centers-after-elimination", "eliminated_year last_live_year"),
        (revived, "revived", "eliminated_year final_centers"),
        (pl.col("first_zero_year") < out, "zero-before-elimination", "eliminated_year first_zero_year"),
        (out > pl.col("final_year"), "out-after-last-year", "eliminated_year"),
        (centers != pl.col("charted_centers"), "finish-against-chart", "final_centers charted_centers"),
        ((centers >= CENTERS_TO_WIN) & (result != "won"), "unrewarded-solo", "final_centers"),
    ]
    return (_errors(positions, fault, code, "power", *fields.split()) for fault, code, fields in faults)


def _chains(tenures: pl.DataFrame) -> Iterator[pl.DataFrame]:
    joined, left = pl.col("joined"), pl.col("left")
    faults = {
        "left-before-joining": left < joined,
        "left-after-successor": pl.col("followed") & (left > joined.shift(-1)),
        "left-after-end": left // 4 > pl.col("final_year") + 1,
    }
    return (_errors(tenures, fault, code, "power", season=season_label(left)) for code, fault in faults.items())


def _crowded_finishes(positions: pl.DataFrame) -> pl.DataFrame:
    boards = positions.group_by("game").agg(pl.col("report", "line").min(), total=pl.col("final_centers").sum())
    return _errors(boards, pl.col("total") > CENTERS_ON_BOARD, "crowded-finish", "total")


def _with_uneven_totals(archive: Archive) -> pl.DataFrame:
    """The counts of the few games that need a closer look."""
    game_year = pl.col("game").cast(pl.Int64) * 2**16 + pl.col("year")
    counts = (
        archive.counts.lazy().select("game", "centers", game_year=game_year).filter(archive.of_game("standard_map"))
    )
    totals = counts.group_by("game_year").agg(pl.col("centers").sum()).sort("game_year").collect()
    game, total = pl.col("game_year") // 2**16, pl.col("centers")
    uneven = totals.filter((total > CENTERS_ON_BOARD) | ((game.diff() == 0) & (total.diff() < 0)))
    return archive.counts.filter(pl.col("game").is_in(uneven.select(game.cast(pl.UInt32)).to_series().implode()))


def _odd_totals(counts: pl.DataFrame) -> pl.DataFrame:
    """Printed charts are often a center or two out, which is no ground for holding a game."""
    years = (
        counts.with_columns(zeros=pl.col("centers") == 0)
        .group_by("game", "year")
        .agg(pl.col("report", "line").min(), pl.col("zeros").sum(), total=pl.col("centers").sum(), cells=pl.len())
        .sort("game", "year")
    )
    total = pl.col("total")
    out_before = pl.col("zeros").cum_sum().over("game") - pl.col("zeros")
    whole = years.filter((pl.col("cells") + out_before == len(POWERS)) | (total > CENTERS_ON_BOARD))
    owned_before = total.clip(upper_bound=CENTERS_ON_BOARD).cum_max().over("game")
    odd = whole.filter(total != owned_before).group_by("game", maintain_order=True)
    listed = odd.agg(pl.col("report", "line").first(), sums=pl.format("{} in {}", total, "year").str.join(", "))
    return findings(listed, "warning", cause_column("odd-totals", "sums"))
