"""The Historical Supply Center Summary, which gives each center's owner by a letter, year by year."""

import numpy as np
import polars as pl

from dragonsteeth.readers.judge.chart import Chart
from dragonsteeth.readers.judge.columns import read_each
from dragonsteeth.readers.judge.sections import numbered_lines
from dragonsteeth.readers.judge.tally import OWNERS, Integers, owners_in


def centers_in_grid(rows: pl.DataFrame, games: pl.DataFrame, chart: Chart, cells: pl.DataFrame) -> pl.Series:
    """What the grid gives for each cell of the chart; null where it lacks that year."""
    tally = owners_in(rows["owners"], rows["column"].cast(pl.Int64).to_numpy(), chart.columns.height)
    column, position, centers = (cells[name].to_numpy() for name in ("column", "position", "centers"))
    in_grid = np.zeros(chart.columns.height, bool)
    in_grid[rows["column"].to_numpy()] = True
    letters = read_each(chart.powers["power"], _initial, pl.UInt8()).to_numpy(writable=True)
    owned = tally[column, letters[position]]

    # On other maps powers may share an initial, and the summary does not say which letters they go by.
    doubtful = np.zeros(chart.powers.height, bool)
    doubtful[position[(owned != centers) & in_grid[column]]] = True
    doubtful &= ~games["standard_map"].gather(chart.powers["report"]).to_numpy()
    again = np.flatnonzero(doubtful[position])
    owned[again] = _by_best_letter(tally[column[again]], position[again], centers[again], owned[again])
    return pl.select(pl.when(pl.Series(in_grid[column])).then(pl.Series(owned))).to_series()


def grid_rows(sections: pl.DataFrame, columns: pl.DataFrame) -> pl.DataFrame:
    """The grid's rows, each with the chart's column for its year. A wide map has several rows for a year."""
    text, year = pl.col("text"), pl.col("printed_year")
    lines = numbered_lines(sections, "grid", "grid_line").with_columns(text.str.strip_chars_start(" "))
    rows = lines.with_columns(printed=text.str.extract("^[0-9]{1,4} ", 0))
    rows = rows.with_columns(printed_year=pl.col("printed").str.strip_suffix(" ").cast(pl.Int16))
    rows = rows.filter(year.is_not_null(), year.ne_missing(year.shift()) | (pl.col("report").diff() != 0))
    rows = rows.select("report", "line", year, owners=text.str.strip_prefix(pl.col("printed")))
    return rows.join(
        columns.with_row_index("column").filter("played"), ["report", "printed_year"], maintain_order="left"
    )


def _initial(power: str) -> int:
    return max(OWNERS.find(power[:1].upper()), 0)


def _by_best_letter(tally: Integers, power: Integers, centers: Integers, by_initial: Integers) -> Integers:
    """For each cell, the tally of the letter that agrees with most of its power's row, if one does."""
    agreeing_cell, letter = np.nonzero(tally == centers[:, None])
    powers, power, years = np.unique(power, return_inverse=True, return_counts=True)
    tallied = np.bincount(power[agreeing_cell] * len(OWNERS) + letter, minlength=len(powers) * len(OWNERS))
    agreement = tallied.reshape(-1, len(OWNERS))
    by_best = tally[np.arange(len(power)), agreement.argmax(axis=1)[power]]
    return np.where((2 * agreement.max(axis=1) > years)[power], by_best, by_initial)
