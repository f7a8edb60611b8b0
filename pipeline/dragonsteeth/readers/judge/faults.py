"""Where a summary is damaged or contradicts itself. An error holds its game: a fact that the points need is in doubt."""

import polars as pl

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.hobby.seasons import WINTER
from dragonsteeth.readers.judge.chart import Chart
from dragonsteeth.readers.judge.counts import Counts
from dragonsteeth.readers.judge.result import last_fall_by_title
from dragonsteeth.readers.judge.seats import Seats

_ERROR, _WARNING = pl.lit("error"), pl.lit("warning")


def find_faults(
    games: pl.DataFrame, seats: Seats, chart: Chart, counts: Counts, positions: pl.DataFrame, named: pl.DataFrame
) -> pl.DataFrame:
    positions = positions.hstack(games.select("ending", "victory", "has_columns", "named", "dias")[positions["report"]])
    faults = [
        *_missing_parts(games),
        *_unreadable_lines(seats, chart, positions),
        *_against_the_title(games),
        *_in_the_result(games, named.join(positions, ["report", "power"], "anti")),
        *_against_the_chart(positions),
        _against_the_grid(games, counts.disputed),
    ]
    findings = pl.concat(pl.collect_all(faults), how="vertical_relaxed").sort("report", "line", maintain_order=True)
    return findings.with_columns(source=games["source"].gather(findings["report"]))


def _fault(
    rows: pl.DataFrame, where: pl.Expr | bool, severity: pl.Expr, message: str, *facts: str | pl.Expr
) -> pl.LazyFrame:
    text = pl.format(message, *facts) if facts else pl.lit(message)
    return rows.lazy().filter(where).select("report", "line", severity=severity, message=text)


def _missing_parts(games: pl.DataFrame) -> list[pl.LazyFrame]:
    closed = pl.col("closing").is_not_null()
    at_chart = games.with_columns(line="chart_line")
    return [
        _fault(games, pl.col("powers") == 0, _ERROR, "The summary lists no powers."),
        _fault(
            games,
            pl.col("standard_map") & pl.col("powers").is_between(1, len(POWERS) - 1),
            _ERROR,
            "The summary lists {} of the seven powers.",
            "powers",
        ),
        _fault(games, pl.col("variant").is_null(), _ERROR, "The summary names no variant; it is cut short or damaged."),
        _fault(
            games,
            pl.col("variant").is_not_null()
            & ~pl.col("started")
            & (pl.col("ending") == "running")
            & ~pl.col("has_chart"),
            _WARNING,
            "The summary has no dates, result or chart; it may be cut short.",
        ),
        _fault(
            games, closed & pl.col("ended_on").is_null(), _WARNING, "The date on which the game ended cannot be read."
        ),
        _fault(
            at_chart,
            pl.col("has_grid") & ~pl.col("has_chart"),
            _ERROR,
            "No center counts follow the ownership grid; the summary is cut short.",
        ),
        _fault(
            at_chart,
            pl.col("has_chart") & ~pl.col("chart_closed"),
            _ERROR,
            "The center counts are missing or cut short.",
        ),
    ]


def _unreadable_lines(seats: Seats, chart: Chart, positions: pl.DataFrame) -> list[pl.LazyFrame]:
    return [
        _fault(seats.unplaced, True, _ERROR, "This player stands under no power, or under one that is listed twice."),
        _fault(seats.undated, True, _ERROR, "The phase from which this player took over {} cannot be read.", "power"),
        _fault(
            chart.garbled, True, _ERROR, "This row of center counts is printed twice, or has more counts than years."
        ),
        _fault(
            positions, pl.col("has_columns") & ~pl.col("charted"), _ERROR, "{} has no row of center counts.", "power"
        ),
        _fault(
            positions, ~pl.col("seated"), _WARNING, "{} has center counts but is not in the list of players.", "power"
        ),
    ]


def _against_the_title(games: pl.DataFrame) -> list[pl.LazyFrame]:
    through, behind = pl.col("through"), last_fall_by_title() - pl.col("chart_ends")
    fall_under_way = (behind == 1) & (through % 4 != WINTER) & (through // 4 == last_fall_by_title())
    yearly = ~pl.col("phase").str.contains("^[AB]")  # DPjudge's AD and BC variants take several years a turn
    message = "The title says that play went through {}, but the center counts end in {}."
    return [
        _fault(games, through.is_null(), _WARNING, "The title's last phase cannot be read."),
        _fault(
            games,
            yearly & (behind != 0) & ~fall_under_way,
            pl.when(behind > 0).then(_ERROR).otherwise(_WARNING),
            message,
            "phase",
            "chart_ends",
        ),
    ]


def _in_the_result(games: pl.DataFrame, strangers: pl.DataFrame) -> list[pl.LazyFrame]:
    ending, named = pl.col("ending"), pl.col("named")
    decided = ending.is_in(["solo", "concession", "draw"])
    strangers = games.filter(pl.col("report").is_in(strangers["report"].implode()))
    mislabelled = (pl.col("closing") == "Game terminated") | ((pl.col("closing") == "Game won") & (ending == "draw"))
    return [
        _fault(
            games,
            decided & (named == 0),
            _ERROR,
            "The game ended in a {}, but no power is named in its result.",
            "ending",
        ),
        _fault(strangers, named > 0, _ERROR, "The result names a power that is not in the game."),
        _fault(games, (ending == "draw") & (named == 1), _ERROR, "The result is a draw of one power."),
        _fault(games, (ending != "draw") & (named > 1), _ERROR, "The result names {} winners.", "named"),
        _fault(
            games,
            decided & mislabelled,
            _WARNING,
            "The last date is labelled '{}', but the result is a {}.",
            "closing",
            "ending",
        ),
    ]


def _against_the_chart(positions: pl.DataFrame) -> list[pl.LazyFrame]:
    centers, stated = pl.col("centers"), pl.col("stated")
    unrewarded = (centers >= pl.col("victory")) & stated.ne_missing("won") & (pl.col("named") > 0)
    left_out = pl.col("dias") & (pl.col("ending") == "draw") & (pl.col("named") > 0) & stated.is_null() & (centers > 0)
    return [
        _fault(
            positions,
            stated.is_not_null() & (centers == 0),
            _ERROR,
            "{} is named in the result, but ends with no centers.",
            "power",
        ),
        _fault(
            positions,
            unrewarded,
            _ERROR,
            "{} ends with {} centers, enough to win, but is not named as the winner.",
            "power",
            "centers",
        ),
        _fault(
            positions,
            left_out,
            _WARNING,
            "Draws include all survivors, but {}, on {} centers, is left out.",
            "power",
            "centers",
        ),
    ]


def _against_the_grid(games: pl.DataFrame, disputed: pl.DataFrame) -> pl.LazyFrame:
    """One finding for each power, at its first disputed count."""
    disputed = disputed.with_columns(chart_ends=games["chart_ends"].gather(disputed["report"]))
    decisive = (pl.col("year") == pl.col("chart_ends")) | (pl.col("centers") == 0) | (pl.col("owned") == 0)
    powers = (
        disputed.sort("report", "year", "line")
        .group_by("report", "power", maintain_order=True)
        .agg(pl.col("line", "year", "centers", "owned").first(), decisive=decisive.any(), years=pl.len())
    )
    more = pl.when(pl.col("years") > 1).then(pl.format(" They differ in {} years.", "years")).otherwise(pl.lit(""))
    message = "{} has {} centers in {} by the counts, but {} by the ownership grid.{}"
    return _fault(
        powers,
        True,
        pl.when("decisive").then(_ERROR).otherwise(_WARNING),
        message,
        "power",
        "centers",
        "year",
        "owned",
        more,
    )
