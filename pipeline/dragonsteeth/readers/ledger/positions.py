"""What the rows of a ledger say of each power: its finish, its centers and who played it."""

import polars as pl

from dragonsteeth.findings.columns import cause_column
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, FIRST_YEAR
from dragonsteeth.hobby.seasons import season_label
from dragonsteeth.readers.ledger.faults import Faults
from dragonsteeth.readers.ledger.spellings import DASH, draw_size

_TENURE = ("player", "joined", "left", "exit", "vacant", "person")
_CHART_ENTRY = r"(?P<year>[0-9]{1,4})(?P<era> ?BCE?)? ?= ?(?P<centers>[0-9]{1,3})"
_STANDARD_YEARS = (FIRST_YEAR - 1, FIRST_YEAR + 98)  # Winter 1900 is the start


def positions(rows: pl.DataFrame, faults: Faults) -> pl.DataFrame:
    found = rows.select("position", "report", "power", "line", "standard").filter(
        pl.col("position").is_first_distinct()
    )
    for fact in ("result", "centers", "eliminated", "score"):
        stated = faults.agreed(rows, "position", fact).drop("line")
        found = found.join(stated, "position", "left", maintain_order="left")
    _check_centers(found, "centers", faults)
    cause = cause_column("strange-elimination", year="eliminated")
    faults.add(found, pl.col("standard") & ~pl.col("eliminated").is_between(*_STANDARD_YEARS), cause)
    return found.rename({"centers": "final_centers", "eliminated": "eliminated_year"})


def check_draw_sizes(written: pl.DataFrame, finishes: pl.DataFrame, faults: Faults) -> None:
    """Against a size that is written out, as in `4-way draw`."""
    drawn = finishes.group_by("report").agg(drew=(pl.col("result") == "draw").sum())
    for column in ("result", "ending"):
        sizes = {cell: size for cell in written[column].drop_nulls().unique() if (size := draw_size(cell[:80]))}
        if not sizes:
            continue
        sized = written.select("report", "line", cell=column).filter(pl.col("cell").is_in(list(sizes)))
        stated = sized.unique(["report", "cell"], keep="first").join(drawn, "report")
        cause = cause_column("draw-size-differs", "cell", "drew", column=pl.lit(column))
        faults.add(stated, pl.col("cell").replace_strict(sizes, return_dtype=pl.UInt32) != pl.col("drew"), cause)


def counts(rows: pl.DataFrame, years: dict[str, int], finishes: pl.DataFrame, faults: Faults) -> pl.DataFrame:
    by_year = [_counts_in_one_cell(rows, faults)]
    for year in sorted(set(years.values())):
        headings = [heading for heading in years if years[heading] == year]
        cells = pl.concat(rows.select("position", "line", pl.col(heading).alias(str(year))) for heading in headings)
        stated = faults.agreed(cells, "position", str(year))
        by_year.append(stated.select("position", "line", centers=str(year), year=pl.lit(year, pl.Int16)))
    powers = finishes.select("position", "report", "power", "standard", out=pl.col("result") == "out")
    chart = pl.concat(by_year).join(powers, "position", maintain_order="left")
    _check_centers(chart, "year", faults)
    cause = cause_column("strange-chart-year", "year")
    faults.add(chart, pl.col("standard") & ~pl.col("year").is_between(*_STANDARD_YEARS), cause)
    return _without_dashes(chart.remove(pl.col("standard") & (pl.col("year") < FIRST_YEAR)))


def _counts_in_one_cell(rows: pl.DataFrame, faults: Faults) -> pl.DataFrame:
    """Under `chart`, as `1425=3; 1426=4`, for variants whose years would need hundreds of columns."""
    cells = faults.agreed(rows, "position", "chart")
    legible = pl.col("chart").str.contains(rf"^(?:{_CHART_ENTRY}(?:[;, ]+|$))+$")
    faults.add(cells, ~legible, cause_column("chart-cell-not-understood", cell="chart"))
    entries = cells.filter(legible).with_columns(pl.col("chart").str.extract_all(_CHART_ENTRY)).explode("chart")
    entries = entries.with_columns(pl.col("chart").str.extract_groups(_CHART_ENTRY)).unnest("chart")
    year = pl.col("year").cast(pl.Int16) * pl.when(pl.col("era").is_null()).then(1).otherwise(-1)
    counts = entries.select("position", "line", pl.col("centers").cast(pl.Int16), year=year.cast(pl.Int16))
    repeated = pl.struct("position", "year").is_duplicated()
    faults.add(counts, repeated, cause_column("chart-year-twice", "year"))
    return counts.filter(~repeated)


def _without_dashes(chart: pl.DataFrame) -> pl.DataFrame:
    """A dash is 0 in the year after the last figure of a power that went out. Elsewhere it only fills a cell."""
    is_dash = pl.col("centers") == DASH
    if not chart.select(is_dash.any()).item():
        return chart
    last_figure = pl.when(~is_dash).then("year").max().over("position")
    elimination = pl.col("out") & (pl.col("year") == last_figure + 1)
    still_alive = (pl.col("centers") != 0).all().over("position")
    return chart.filter(~is_dash | (elimination & still_alive)).with_columns(pl.col("centers").clip(0))


def _check_centers(rows: pl.DataFrame, heading: str, faults: Faults) -> None:
    under = pl.col("year") if heading == "year" else pl.lit(heading)
    cause = cause_column("cell-over-34", "centers", column=under)
    faults.add(rows, pl.col("standard") & (pl.col("centers") > CENTERS_ON_BOARD), cause)


def tenures(rows: pl.DataFrame, faults: Faults) -> pl.DataFrame:
    """In playing order. A row typed twice counts once."""
    held = rows.select("position", "report", "power", "line", "carried", "standard", *_TENURE)
    _check_seasons(held, faults)
    shared = held["position"].is_duplicated()
    chains = _in_playing_order(held.filter(shared).unique(["position", *_TENURE], keep="first", maintain_order=True))
    _check_handovers(chains, faults)
    numbered = chains.with_columns(seq=pl.col("line").cum_count().over("position").cast(pl.Int16))
    alone = held.filter(~shared).with_columns(seq=pl.lit(1, pl.Int16))
    return pl.concat([alone, numbered]).sort("line").rename({"exit": "exit_reason"})


def _in_playing_order(chains: pl.DataFrame) -> pl.DataFrame:
    """The order of the rows, unless the sheet was sorted some other way and the seasons link up beyond doubt."""
    linked = (pl.col("joined") == pl.col("left").shift()).fill_null(False) | pl.col("position").is_first_distinct()
    by_season = chains.sort("position", "joined", "left", "line").with_row_index("order").with_columns(linked=linked)
    order = pl.when(pl.col("linked").all().over("position")).then("order").otherwise("line")
    return by_season.sort("position", order).drop("order", "linked")


def _check_seasons(rows: pl.DataFrame, faults: Faults) -> None:
    joined, left = pl.col("joined"), pl.col("left")
    for column, season in (("joined", joined), ("left", left)):
        cause = cause_column("strange-season", column=pl.lit(column), season=season_label(season))
        faults.add(rows, pl.col("standard") & ~(season // 4).is_between(*_STANDARD_YEARS), cause)
    cause = cause_column("row-left-before-joining", left=season_label(left), joined=season_label(joined))
    faults.add(rows, left < joined, cause)


def _check_handovers(chains: pl.DataFrame, faults: Faults) -> None:
    before = pl.col("position", "line", "joined", "left", "exit").shift().name.suffix("_before")
    standbys = chains.with_columns(before).filter(pl.col("position") == pl.col("position_before"))
    unexplained = pl.all_horizontal(pl.col("joined", "left_before", "exit_before").is_null())
    advice = pl.when("carried").then(pl.lit("name this row's `game`")).otherwise(pl.lit("fill in `left` or `joined`"))
    cause = cause_column("power-on-two-rows", "power", other_line="line_before", advice=advice)
    faults.add(standbys, unexplained, cause)
    overlap = pl.coalesce("joined", "left") < pl.coalesce("left_before", "joined_before")
    cause = cause_column("rows-overlap", "power", other_line="line_before")
    faults.add(standbys, overlap, cause)
