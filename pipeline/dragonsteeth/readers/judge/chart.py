"""The History of Supply Center Counts.

A row's counts are taken in order, across its `\\` continuations, and not by their place on the line: tabs,
wrapped names and hand edits move the columns, and the ownership grid shows when a count has slipped.
"""

import re
from typing import NamedTuple

import numpy as np
import polars as pl

from dragonsteeth.hobby.powers import FIRST_YEAR
from dragonsteeth.readers.judge.columns import first_of_its_kind, read_each
from dragonsteeth.readers.judge.seats import power_name
from dragonsteeth.readers.judge.sections import numbered_lines
from dragonsteeth.readers.judge.tally import numbers_in

_LABEL = r"[0-9]?-?[A-Za-zÀ-ɏ][^ @]*(?: [A-Z][a-z]*)?"
_COUNT = r"[0-9]{1,2}(?:X|(?-u:\b)[^ 0-9]?)"  # with its mark for unused builds
_ROW = rf"^(?:{_LABEL} )? {{0,50}}(?:\\|{_COUNT}(?: {{1,3}}{_COUNT})*)"  # the player's name begins further right
_YEARS = re.compile(r"Power +(\d{1,4})((?: +'?\d{1,4}\b){0,200})")
_LABEL_WIDTH = 10


class Chart(NamedTuple):
    columns: pl.DataFrame  # report, printed_year, year, played; a `column` is a row number here
    powers: pl.DataFrame  # report, power, line, seated; a `position` is a row number here
    cells: pl.DataFrame  # position, column, centers, line
    garbled: pl.DataFrame  # report, line: rows printed twice, or with more counts than years


def read_chart(sections: pl.DataFrame, games: pl.DataFrame, seated: pl.DataFrame) -> Chart:
    lines = numbered_lines(sections, "chart", "chart_line").with_columns(
        heading=pl.col("text").str.starts_with("Power ")
    )
    blocks = _blocks(lines.filter("heading"))
    rows = _rows(lines, blocks)
    powers, positions = _powers(rows, seated)
    numbers, per_row = numbers_in(rows["counts"])
    rows = _placed(rows.drop("counts").with_columns(position=positions, length=per_row))
    overlong = (pl.col("column") + pl.col("length") > pl.col("end_of_block")) & (pl.col("length") > 0)
    garbled = rows.select("report", "line", garbled=overlong).filter("garbled")
    return Chart(_columns(blocks, games), powers, _cells(rows, numbers), garbled)


def _blocks(headings: pl.DataFrame) -> pl.DataFrame:
    """One row per `Power 1900 '01 ...` line, with the columns under it numbered through the whole batch."""
    width = pl.col("years").list.len().fill_null(0).cast(pl.Int32)
    return headings.select(
        "report",
        years=read_each(headings["text"], _years, pl.String()).str.split(" ").cast(pl.List(pl.Int16)),
        names_players=pl.col("text").str.contains("Player", literal=True),
    ).with_columns(first_column=width.cum_sum() - width, end_of_block=width.cum_sum())


def _years(heading: str) -> str | None:
    """The years in full. Each is the nearest to the one before: some variants step by five, or backwards."""
    if not (match := _YEARS.match(heading)):
        return None
    years = [int(match[1])]
    for short in match[2].replace("'", "").split():
        years.append(years[-1] + (int(short) - years[-1] + 50) % 100 - 50)
    return " ".join(map(str, years))


def _columns(blocks: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    """njudge's first column is the starting position, and DPjudge sometimes prints a year twice."""
    columns = blocks.filter(pl.col("years").list.len() > 0).select("report", "names_players", printed_year="years")
    columns = columns.explode("printed_year")
    game = games.select("standard_map", before_christ=pl.col("through") < 0)[columns["report"]]
    year, first = pl.col("printed_year"), pl.col("report").is_first_distinct()
    starting = pl.when("standard_map").then(year < FIRST_YEAR).otherwise(first & pl.col("names_players"))
    return columns.hstack(game).select(
        "report",
        year,
        year=pl.when("before_christ").then(-year).otherwise(year),
        played=~starting & first_of_its_kind(pl.col("report"), year),
    )


def _rows(lines: pl.DataFrame, blocks: pl.DataFrame) -> pl.DataFrame:
    """The lines that hold counts, each with its block; `label` is null where a line continues a row."""
    text = pl.col("text")
    lines = lines.with_columns(block=pl.when("heading").then(pl.col("heading").cum_sum() - 1).forward_fill())
    lines = lines.filter(~pl.col("heading"), pl.col("block").is_not_null(), text != "", ~text.str.starts_with("Index:"))
    lines = lines.with_columns(text.str.extract(_ROW, 0)).filter(text.is_not_null())
    lines = lines.with_columns(label=text.str.extract(f"^{_LABEL}", 0))
    block = blocks.select("first_column", "end_of_block", block_report="report")[lines["block"]]
    labelled_block = pl.when(pl.col("label").is_not_null()).then("block").forward_fill()
    rows = lines.hstack(block).filter(pl.col("report") == pl.col("block_report"), pl.col("block") == labelled_block)
    return rows.with_columns(counts=text.str.strip_prefix(pl.col("label").fill_null(""))).drop("text")


def _powers(rows: pl.DataFrame, seated: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """The powers of the seats and of the chart, which cuts their names short, and the one that each row is of."""
    key = ["report", "label"]
    seated = seated.with_columns(label=read_each(seated["power"], _label, pl.Categorical()), seated=True)
    rows = rows.select("report", "line", label=read_each(rows["label"], _label, pl.Categorical()))
    rows = rows.with_columns(pl.col("label").forward_fill())
    unseated = rows.join(seated, key, "anti", maintain_order="left").unique(key, keep="first", maintain_order=True)
    powers = pl.concat([seated, unseated.with_columns(power="label", seated=False)], how="diagonal")
    labels = powers.select(key).with_row_index("position").unique(key, keep="first")
    return powers.drop("label"), rows.join(labels, key, "left", maintain_order="left")["position"]


def _label(power: str) -> str:
    return power_name(power[:_LABEL_WIDTH])


def _placed(rows: pl.DataFrame) -> pl.DataFrame:
    """Each line with the `column` of its first count. A row printed again gets no room in its block."""
    labelled = pl.col("label").is_not_null()
    first_print = pl.when(labelled).then(first_of_its_kind(pl.col("block"), pl.col("position"))).forward_fill()
    rows = rows.with_columns(end_of_block=pl.when(first_print).then("end_of_block").otherwise(0))
    earlier = pl.col("length").cum_sum() - pl.col("length")
    start_of_row = pl.when(labelled).then(earlier).forward_fill()
    return rows.with_columns(column=pl.col("first_column") + earlier - start_of_row, earlier=earlier)


def _cells(rows: pl.DataFrame, numbers: pl.Series) -> pl.DataFrame:
    of_row = rows.select("position", "line", "end_of_block", offset=pl.col("column") - pl.col("earlier"))
    cells = of_row[np.repeat(np.arange(rows.height, dtype=np.uint32), rows["length"].to_numpy())]
    cells = cells.with_columns(centers=numbers, column=pl.col("offset") + pl.int_range(pl.len(), dtype=pl.Int32))
    return cells.filter(pl.col("column") < pl.col("end_of_block")).select("position", "column", "centers", "line")
