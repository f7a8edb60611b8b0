"""Findings for games that contradict themselves. An error holds its game for review."""

from collections.abc import Iterator

import polars as pl

from dragonsteeth.archive.record import Archive, findings
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, CENTERS_TO_WIN, FIRST_YEAR, POWERS
from dragonsteeth.hobby.seasons import season_label


def check(archive: Archive) -> Archive:
    """Other maps have an arithmetic of their own, and are not checked."""
    on_standard_map = archive.of_game("standard_map")
    positions = archive.positions.filter(on_standard_map).with_columns(archive.of_game("final_year"))
    return archive.with_findings(
        *_endings(archive.games.filter("standard_map")),
        *_finishes(positions),
        *_chains(archive.tenures.filter(on_standard_map)),
        _crowded_finishes(positions),
        _odd_totals(_with_uneven_totals(archive)),
    )


def _errors(rows: pl.DataFrame, fault: pl.Expr, template: str, *values: str | pl.Expr) -> pl.DataFrame:
    return findings(rows.filter(fault), "error", template, *values)


def _endings(games: pl.DataFrame) -> Iterator[pl.DataFrame]:
    ending, winners, drawers, final_year = map(pl.col, ("ending", "winners", "draw_size", "final_year"))
    yield _errors(games, winners > 1, "{} powers are given as the winner.", winners)
    yield _errors(games, (winners > 0) & (drawers > 0), "A power won, yet {} drew.", drawers)
    yield _errors(games, ending.is_in(["solo", "concession"]) & (winners == 0), "A {}, but no power won.", ending)
    yield _errors(games, (ending == "draw") & (drawers < 2), "A draw, but of {} powers.", drawers)
    yield _errors(games, (ending == "running") & (winners + drawers > 0), "It is {}, yet has a result.", ending)
    yield _errors(games, pl.col("chart_ends") > final_year, "It ended in {}, but its chart goes on.", final_year)
    yield _errors(games, final_year < FIRST_YEAR - 1, "Its final year, {}, is before the first.", final_year)


def _finishes(positions: pl.DataFrame) -> Iterator[pl.DataFrame]:
    power, result, centers, out = map(pl.col, ("power", "result", "final_centers", "eliminated_year"))
    charted, last_alive = pl.col("charted_centers"), pl.col("last_live_year")
    yield _errors(positions, (result == "out") & (centers > 0), "{} is out, yet ends on {} centers.", power, centers)
    yield _errors(positions, (result != "out") & (centers == 0), "{} is marked {}, yet has no center.", power, result)
    yield _errors(positions, last_alive >= out, "{} went out in {}, yet has centers in {}.", power, out, last_alive)
    revived = out.is_not_null() & (centers > 0) & (last_alive < out).fill_null(True)
    yield _errors(positions, revived, "{} went out in {}, yet ends on {} centers.", power, out, centers)
    zero = pl.col("first_zero_year")
    yield _errors(positions, zero < out, "{} went out in {}, yet has no center in {}.", power, out, zero)
    yield _errors(positions, out > pl.col("final_year"), "{} went out in {}, after the last year.", power, out)
    yield _errors(positions, centers != charted, "{} ends on {} centers, but {} in the chart.", power, centers, charted)
    unrewarded = (centers >= CENTERS_TO_WIN) & (result != "won")
    yield _errors(positions, unrewarded, "{} ends on {} centers, yet did not win.", power, centers)


def _chains(tenures: pl.DataFrame) -> Iterator[pl.DataFrame]:
    joined, left = pl.col("joined"), pl.col("left")
    overlaps = pl.col("followed") & (left > joined.shift(-1))
    faults = {
        "before joining": left < joined,
        "after the next player joined": overlaps,
        "after the game had ended": left // 4 > pl.col("final_year") + 1,
    }
    for when, fault in faults.items():
        yield _errors(tenures, fault, f"A player of {{}} left in {{}}, {when}.", "power", season_label(left))


def _crowded_finishes(positions: pl.DataFrame) -> pl.DataFrame:
    boards = positions.group_by("game").agg(pl.col("report", "line").min(), total=pl.col("final_centers").sum())
    template = f"The final counts add up to {{}}, but the board has {CENTERS_ON_BOARD} centers."
    return _errors(boards, pl.col("total") > CENTERS_ON_BOARD, template, "total")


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
    template = f"The chart adds up to {{}}. The total cannot fall, nor pass {CENTERS_ON_BOARD}."
    return findings(listed, "warning", template, "sums")
