"""Where a summary is damaged or contradicts itself. An error, which holds the game, puts its points in doubt."""

import polars as pl
from polars import col

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.hobby.seasons import WINTER
from dragonsteeth.readers.judge.chart import Chart
from dragonsteeth.readers.judge.result import DRAWN, last_fall_by_title
from dragonsteeth.readers.judge.seats import Seats

# The severity and message of each fault, with its condition. `{column}` stands for that column's value.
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
        (seats.unplaced, {("error", "Players stand under no power, or under one that is listed twice."): _ALWAYS}),
        (seats.unlabelled, {("error", "This player's power or phase cannot be read."): _ALWAYS}),
        (seats.undated, {("error", "The phase from which this player took over {power} cannot be read."): _ALWAYS}),
        (chart.garbled, {("error", "This row of counts is printed twice, or has more counts than years."): _ALWAYS}),
        (_first_disputes(disputed, games), _counts_against_grid()),
    ]
    found = [
        rows.lazy().filter(where).select("report", "line", severity=pl.lit(severity), message=pl.format(message))
        for rows, faults in checks
        for (severity, message), where in faults.items()
    ]
    findings = pl.concat(found, how="vertical_relaxed").sort("report", "line", "message").collect()
    return findings.with_columns(source=games["source"].gather(findings["report"]))


def _missing_parts() -> Faults:
    powers, running = col("powers"), col("ending") == "running"
    too_few = col("standard_map") & powers.is_between(1, len(POWERS) - 1)
    return {
        ("error", "The summary lists no powers."): powers == 0,
        ("error", "The summary lists {powers} of the seven powers."): too_few,
        ("error", "The summary names no variant; it is cut short or damaged."): col("variant").is_null(),
        ("warning", "The summary has neither result nor chart; it may be cut short."): running & ~col("has_chart"),
        ("warning", "The date on which the game ended cannot be read."): ~running & col("ended_on").is_null(),
    }


def _damaged_chart() -> Faults:
    begun = col("has_grid") | col("has_chart")
    return {
        ("error", "The center counts are missing or cut short."): begun & ~(col("chart_closed") & col("has_columns")),
        ("error", "The years above the center counts are out of order."): col("backwards"),
        ("warning", "No ownership grid confirms the center counts."): col("has_columns") & ~col("has_grid"),
    }


def _in_the_title() -> Faults:
    through, behind = col("through"), last_fall_by_title() - col("chart_ends")
    fall_under_way = (behind == 1) & (through % 4 != WINTER) & (through // 4 == last_fall_by_title())
    yearly = ~col("phase").str.contains("^[AB]")  # DPjudge's AD and BC variants take several years a turn
    message = "The title says that play went through {phase}, but the center counts end in {chart_ends}."
    return {
        ("warning", "The title's last phase cannot be read."): through.is_null(),
        ("error", message): yearly & (behind > 0) & ~fall_under_way,
        ("warning", message): yearly & (behind < 0),
    }


def _in_the_result() -> Faults:
    named, closing = col("named"), col("closing")
    decided = col("ending").is_in(["solo", "concession", "draw"]) & (col("powers") > 0)
    mislabelled = (closing == "Game terminated") | ((closing == "Game won") & DRAWN)
    return {
        ("error", "The game ended in a {ending}, but its result names none of its powers."): decided & (named == 0),
        ("error", "The result names a power that is not in the game."): (named > 0) & (col("names") > named),
        ("error", "The result is a draw of one power."): DRAWN & (col("names") == 1),
        ("error", "The result names {named} winners."): ~DRAWN & (named > 1),
        ("error", "The list of powers in the draw is cut short."): DRAWN & ~col("sentence").str.ends_with("."),
        ("error", "The last date is labelled '{closing}', but the result is a {ending}."): decided & mislabelled,
    }


def _missing_rows() -> Faults:
    """Some variants seat a neutral power, which the chart leaves out."""
    uncharted = col("has_columns") & ~col("charted") & (col("power") != "Neutral")
    return {
        ("error", "{power} has no row of center counts."): uncharted,
        ("warning", "{power} has center counts but is not in the list of players."): ~col("seated"),
    }


def _result_against_counts() -> Faults:
    centers, stated, decided = col("centers"), col("stated"), col("named") > 0
    unrewarded = decided & (centers >= col("victory")) & stated.ne_missing("won")
    left_out = decided & col("dias") & (col("ending") == "draw") & stated.is_null() & (centers > 0)
    return {
        ("error", "{power} is named in the result, but ends with no centers."): stated.is_not_null() & (centers == 0),
        ("error", "{power} ends on {centers}, enough to win, but is not named as the winner."): unrewarded,
        ("warning", "Draws were to include all survivors, but {power}, on {centers}, is left out."): left_out,
    }


def _first_disputes(disputed: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    """One row per power. A dispute is decisive if it touches the final count or the year of elimination."""
    disputed = disputed.with_columns(games["chart_ends"].gather(disputed["report"])).sort("year")
    decisive = (col("year") == col("chart_ends")) | (col("centers") == 0) | (col("owned") == 0)
    first = col("line", "year", "centers", "owned").first()
    return disputed.group_by("report", "power").agg(first, decisive=decisive.any(), years=pl.len())


def _counts_against_grid() -> Faults:
    message = "In {year} the counts give {power} {centers}, the ownership grid {owned} (years that differ: {years})."
    return {("error", message): col("decisive"), ("warning", message): ~col("decisive")}
