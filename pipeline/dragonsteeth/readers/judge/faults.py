"""Where a summary is damaged or contradicts itself. An error, which holds the game, puts its points in doubt."""

import re

import polars as pl
from polars import col

from dragonsteeth.findings import sentences
from dragonsteeth.findings.columns import CODE, cause_column
from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.hobby.seasons import WINTER
from dragonsteeth.readers.judge.chart import Chart
from dragonsteeth.readers.judge.result import DRAWN, last_fall_by_title
from dragonsteeth.readers.judge.seats import Seats

# The severity and code of each fault, with its condition.
Faults = dict[tuple[str, str], pl.Expr]

_ALWAYS = pl.lit(True)


def find_faults(
    games: pl.DataFrame, positions: pl.DataFrame, seats: Seats, chart: Chart, disputed: pl.DataFrame
) -> pl.DataFrame:
    of_game = games.select("ending", "victory", "has_columns", "named", "dias")
    checks = [
        (games, _missing_parts() | _in_the_title() | _in_the_result()),
        (games.with_columns(line="chart_line"), _damaged_chart()),
        (positions.hstack(of_game[positions["report"]]), _missing_rows() | _result_against_counts()),
        (seats.unplaced, {("error", "unplaced-players"): _ALWAYS}),
        (seats.unlabelled, {("error", "unreadable-seat"): _ALWAYS}),
        (seats.undated, {("error", "unreadable-takeover"): _ALWAYS}),
        (chart.garbled, {("error", "garbled-counts"): _ALWAYS}),
        (_first_disputes(disputed, games), _counts_against_grid()),
    ]
    found = [
        rows.lazy().filter(where).select("report", "line", severity=pl.lit(severity), cause=_cause(code))
        for rows, faults in checks
        for (severity, code), where in faults.items()
    ]
    findings = pl.concat(found, how="vertical_relaxed").sort("report", "line", CODE).collect()
    return findings.with_columns(source=games["source"].gather(findings["report"]))


def _cause(code: str) -> pl.Expr:
    return cause_column(code, *re.findall(r"{(\w+)}", sentences()[code]))


def _missing_parts() -> Faults:
    powers, running = col("powers"), col("ending") == "running"
    too_few = col("standard_map") & powers.is_between(1, len(POWERS) - 1)
    return {
        ("error", "summary-without-powers"): powers == 0,
        ("error", "summary-short-of-powers"): too_few,
        ("error", "summary-without-variant"): col("variant").is_null(),
        ("error", "unknown-option"): col("unknown_options").is_not_null(),
        ("warning", "summary-without-result"): running & ~col("has_chart"),
        ("warning", "unreadable-closing-date"): ~running & col("ended_on").is_null(),
    }


def _damaged_chart() -> Faults:
    begun = col("has_grid") | col("has_chart")
    return {
        ("error", "counts-cut-short"): begun & ~(col("chart_closed") & col("has_columns")),
        ("error", "chart-years-backwards"): col("backwards"),
        ("warning", "no-grid"): col("has_columns") & ~col("has_grid"),
    }


def _in_the_title() -> Faults:
    through, behind = col("through"), last_fall_by_title() - col("chart_ends")
    fall_under_way = (behind == 1) & (through % 4 != WINTER) & (through // 4 == last_fall_by_title())
    yearly = ~col("phase").str.contains("^[AB]")  # DPjudge's AD and BC variants take several years a turn
    return {
        ("warning", "unreadable-last-phase"): through.is_null(),
        ("error", "title-against-chart"): yearly & (behind > 0) & ~fall_under_way,
        ("warning", "title-against-chart"): yearly & (behind < 0),
    }


def _in_the_result() -> Faults:
    named, closing = col("named"), col("closing")
    decided = col("ending").is_in(["solo", "concession", "draw"]) & (col("powers") > 0)
    mislabelled = (closing == "Game terminated") | ((closing == "Game won") & DRAWN)
    return {
        ("error", "result-names-no-power"): decided & (named == 0),
        ("error", "result-names-stranger"): (named > 0) & (col("names") > named),
        ("error", "draw-of-one-power"): DRAWN & (col("names") == 1),
        ("error", "several-winners"): ~DRAWN & (named > 1),
        ("error", "draw-cut-short"): DRAWN & ~col("sentence").str.ends_with("."),
        ("error", "mislabelled-closing"): decided & mislabelled,
    }


def _missing_rows() -> Faults:
    """Some variants seat a neutral power, which the chart leaves out."""
    uncharted = col("has_columns") & ~col("charted") & (col("power") != "Neutral")
    return {
        ("error", "uncharted-power"): uncharted,
        ("warning", "unseated-power"): ~col("seated"),
    }


def _result_against_counts() -> Faults:
    centers, stated, decided = col("centers"), col("stated"), col("named") > 0
    unrewarded = decided & (centers >= col("victory")) & stated.ne_missing("won")
    left_out = decided & col("dias") & (col("ending") == "draw") & stated.is_null() & (centers > 0)
    return {
        ("error", "named-without-centers"): stated.is_not_null() & (centers == 0),
        ("error", "unnamed-winner"): unrewarded,
        ("warning", "survivor-left-out"): left_out,
    }


def _first_disputes(disputed: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    """One row per power. A dispute is decisive if it touches the final count or the year of elimination."""
    disputed = disputed.with_columns(games["chart_ends"].gather(disputed["report"])).sort("year")
    decisive = (col("year") == col("chart_ends")) | (col("centers") == 0) | (col("owned") == 0)
    first = col("line", "year", "centers", "owned").first()
    return disputed.group_by("report", "power").agg(first, decisive=decisive.any(), years=pl.len())


def _counts_against_grid() -> Faults:
    return {("error", "grid-differs"): col("decisive"), ("warning", "grid-differs"): ~col("decisive")}
