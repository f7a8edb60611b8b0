"""Each criterion's verdict on each game, after the custodian's rulings."""

import polars as pl

from dragonsteeth.ratings.criteria import CRITERIA, Criterion, Reason


def give_verdicts(games: pl.DataFrame, rulings: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The games with `rated`, `unrated_because` and `overruled`, and one row for each game and rule."""
    criteria = pl.concat(pl.collect_all(_verdicts(games, criterion, rulings) for criterion in CRITERIA))
    failed = (
        criteria.filter(verdict="fail")
        .group_by("game")
        .agg(failed_rule=pl.col("rule").first(), unrated_because=pl.col("reason").first())
    )
    let_pass = criteria.filter("ruled", pl.col("verdict") != "fail")
    overruled = let_pass.group_by("game").agg(overruled=pl.col("rule").cast(pl.String).str.join(" "))
    for summary in (failed, overruled):
        games = games.join(summary, on="game", how="left", maintain_order="left")
    return games.with_columns(rated=pl.col("failed_rule").is_null()), criteria


def _verdicts(games: pl.DataFrame, criterion: Criterion, rulings: pl.DataFrame) -> pl.LazyFrame:
    fails = criterion.fails()
    verdicts = games.lazy().select(
        "game",
        "missing",
        rule=pl.lit(criterion.rule),
        verdict=_by_verdict(fails, "pass", "fail", "unknown"),
        reason=_by_verdict(fails, criterion.passed, criterion.failed, criterion.unknown),
        ruled=pl.lit(False),
    )
    ruled = rulings.filter(rule=criterion.rule)
    return (verdicts if ruled.is_empty() else _overruled(verdicts, ruled)).drop("missing")


def _by_verdict(fails: pl.Expr, *answers: Reason) -> pl.Expr:
    passed, failed, unknown = (pl.lit(answer) if isinstance(answer, str) else answer for answer in answers)
    return pl.when(fails).then(failed).when(~fails).then(passed).otherwise(unknown)


def _overruled(verdicts: pl.LazyFrame, rulings: pl.DataFrame) -> pl.LazyFrame:
    """No ruling can supply a fact that the points need: that takes a correction."""
    ruled = rulings.lazy().select("game", ruled_verdict="verdict", ruling="reason")
    futile = (pl.col("rule") == "complete") & pl.col("missing").is_not_null() & (pl.col("ruled_verdict") != "fail")
    applies = pl.col("ruling").is_not_null() & ~futile
    return (
        verdicts.join(ruled, on="game", how="left", maintain_order="left")
        .with_columns(
            verdict=pl.when(applies).then("ruled_verdict").otherwise("verdict"),
            reason=pl.when(applies)
            .then(pl.format("Ruling: {}. Without it: {}", "ruling", "reason"))
            .when(futile)
            .then(pl.col("reason") + ". A ruling cannot supply that; enter a correction")
            .otherwise("reason"),
            ruled=applies,
        )
        .drop("ruled_verdict", "ruling")
    )
