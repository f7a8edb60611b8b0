"""Findings for sources that tell one game differently."""

from collections.abc import Iterator, Mapping

import polars as pl

from dragonsteeth.archive.record import POSITION, Archive, findings
from dragonsteeth.archive.timeline import from_the_start
from dragonsteeth.hobby.names import surname_key
from dragonsteeth.hobby.seasons import season_label

_POWER = pl.col("power").cast(pl.String)


def disagreements(archive: Archive, rivals: Mapping[str, pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """`rivals` has the rows of the games with several accounts, each with its `standing`."""
    if not archive.reports["contested"].any():
        return
    leads = archive.reports.filter("contested", "heard", pl.col("claim") == pl.col("account"))
    finished = leads.filter(~pl.col("running"))
    starters = rivals["tenures"].sort(*POSITION, "standing", "seq").filter(from_the_start())
    stated = starters.filter(~pl.col("running"), archive.of_report("kind") != "season")
    ending = pl.col("ending").replace("concession", "solo")
    exit_reason = pl.col("exit_reason").replace("replaced", None)
    questions = [
        (finished, ["game"], pl.lit("the ending"), ending, pl.col("ending")),
        (finished, ["game"], pl.lit("the final year"), pl.col("final_year"), None),
        (leads.filter(pl.col("kind") != "season"), ["game"], pl.lit("the variant"), pl.col("variant"), None),
        (rivals["positions"], POSITION, _POWER + "'s result", pl.col("result"), None),
        (rivals["positions"], POSITION, _POWER + "'s year of elimination", pl.col("eliminated_year"), None),
        (
            rivals["positions"].filter(~pl.col("running")),
            POSITION,
            _POWER + "'s final count",
            pl.col("final_centers"),
            None,
        ),
        (
            rivals["counts"],
            [*POSITION, "year"],
            pl.format("{}'s count for {}", _POWER, "year"),
            pl.col("centers"),
            None,
        ),
        (starters, POSITION, _POWER + "'s starter", _starter(), pl.col("player")),
        (stated, POSITION, pl.format("when {}'s starter left", _POWER), season_label(pl.col("left")), None),
        (stated, POSITION, pl.format("why {}'s starter left", _POWER), exit_reason, None),
    ]
    for rows, key, subject, answer, shown in questions:
        answers = rows.with_columns(subject=subject, answer=answer, shown=answer if shown is None else shown)
        yield _dissent(archive, answers.drop_nulls("answer"), key)


def _starter() -> pl.Expr:
    """Two names at one address are no disagreement."""
    surname = surname_key(pl.col("player"))
    return pl.when(pl.col("address").is_null()).then(surname).otherwise(surname.min().over(*POSITION, "address"))


def _dissent(archive: Archive, answers: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    """Where neither source outranks the other, the game is held rather than settled by the names of the files."""
    answers = answers.with_columns(archive.of_report(fact) for fact in ("source", "kind", "issued_on"))
    compared = ["answer", "shown", "source", "line", "kind", "issued_on", "running"]
    answers = answers.sort("standing", "report").with_columns(pl.col(compared).first().over(key).name.prefix("best_"))
    equal_rank = pl.all_horizontal(pl.col(c).eq_missing(pl.col(f"best_{c}")) for c in ("kind", "issued_on", "running"))
    return findings(
        answers.filter(pl.col("answer") != pl.col("best_answer")),
        pl.when(equal_rank).then(pl.lit("error")).otherwise(pl.lit("warning")),
        "Sources disagree on {}: {} line {} has {}, but {} line {} has {}{}.",
        *("subject", "source", "line", "shown", "best_source", "best_line", "best_shown"),
        pl.when(equal_rank).then(pl.lit("")).otherwise(pl.lit(", which is used")),
    )
