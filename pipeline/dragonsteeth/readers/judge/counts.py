"""Center counts by year: the chart's, with the 0 that it leaves out, held against the grid."""

from typing import NamedTuple

import polars as pl

from dragonsteeth.readers.judge.chart import Chart
from dragonsteeth.readers.judge.grid import centers_in_grid


class Counts(NamedTuple):
    counts: pl.DataFrame
    disputed: pl.DataFrame  # counts with the `owned` centers that the grid gives instead
    finishes: pl.DataFrame  # the chart's powers with `charted` and `centers`, the count in its last year
    games: pl.DataFrame  # the games with `has_columns`, `chart_ends` and whether the years run `backwards`


def settle_counts(grid: pl.DataFrame, games: pl.DataFrame, chart: Chart) -> Counts:
    ends = _row_ends(chart.cells, chart)
    cells = pl.concat(
        [chart.cells.with_columns(printed=True), _zeros(ends).with_columns(printed=False)], how="diagonal"
    )
    cells = cells.filter(chart.columns["played"].gather(cells["column"]))
    cells = cells.with_columns(owned=centers_in_grid(grid, games, chart, cells))
    agreed = (pl.col("owned") == pl.col("centers")).fill_null(True)
    disputed = cells.filter(~agreed)
    false_zeros = disputed.filter(~pl.col("printed"))["position"]
    return Counts(
        counts=_named(cells.filter(agreed | pl.col("printed")), chart),
        disputed=_named(disputed, chart),
        finishes=_finishes(ends, false_zeros, chart),
        games=_with_chart_years(games, chart),
    )


def _with_chart_years(games: pl.DataFrame, chart: Chart) -> pl.DataFrame:
    columns = chart.columns.with_columns(backwards=(pl.col("year").diff() < 0) & (pl.col("report").diff() == 0))
    last_played = pl.when("played").then("year").max()
    years = columns.group_by("report").agg(pl.col("backwards").any(), chart_ends=last_played)
    games = games.join(years, "report", "left", maintain_order="left")
    return games.with_columns(has_columns=pl.col("backwards").is_not_null())


def _row_ends(cells: pl.DataFrame, chart: Chart) -> pl.DataFrame:
    """Each power's last cell, and whether the chart goes on after it."""
    ends = cells.filter(pl.col("position").ne_missing(pl.col("position").shift(-1))).unique(
        "position", keep="last", maintain_order=True
    )
    goes_on = chart.columns.select(pl.col("report").eq_missing(pl.col("report").shift(-1))).to_series()
    return ends.with_columns(stops=goes_on.gather(ends["column"]))


def _zeros(ends: pl.DataFrame) -> pl.DataFrame:
    stopped = ends.filter("stops", pl.col("centers") > 0)
    return stopped.select("position", pl.col("column") + 1, "line", centers=pl.lit(0, pl.Int16))


def _finishes(ends: pl.DataFrame, false_zeros: pl.Series, chart: Chart) -> pl.DataFrame:
    final = pl.when(~pl.col("stops")).then("centers").when(~pl.col("position").is_in(false_zeros.implode())).then(0)
    ends = ends.select("position", centers=final, charted=True)
    powers = chart.powers.with_row_index("position").join(ends, "position", "left", maintain_order="left")
    return powers.with_columns(pl.col("charted").fill_null(False))


def _named(cells: pl.DataFrame, chart: Chart) -> pl.DataFrame:
    powers = chart.powers.select("report", "power")[cells["position"]]
    return cells.hstack(powers).with_columns(year=chart.columns["year"].gather(cells["column"]))
