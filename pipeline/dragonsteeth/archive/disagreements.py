"""Findings for sources that tell one game differently."""

from collections.abc import Iterator, Mapping

import polars as pl

from dragonsteeth.archive.record import POSITION, Archive, findings
from dragonsteeth.archive.timeline import from_the_start
from dragonsteeth.findings.columns import cause_column
from dragonsteeth.hobby.names import surname_key
from dragonsteeth.hobby.seasons import season_label

_SUBJECTS = {
    "ending": "the ending",
    "final_year": "the final year",
    "variant": "the variant",
    "result": "{}'s result",
    "eliminated_year": "{}'s year of elimination",
    "final_centers": "{}'s final count",
    "centers": "{}'s count for {}",
    "player": "{}'s starter",
    "left": "when {}'s starter left",
    "exit_reason": "why {}'s starter left",
}


def disagreements(archive: Archive, rivals: Mapping[str, pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """`rivals` has the rows of the games with several accounts, each with its `standing`."""
    if not archive.reports["contested"].any():
        return
    leads = archive.reports.filter("contested", "heard", pl.col("claim") == pl.col("account"))
    finished = leads.filter(~pl.col("running"))
    starters = rivals["tenures"].sort(*POSITION, "standing", "seq").filter(from_the_start())
    starters = starters.filter(archive.of_report("kind") != "jdpr")  # Massey respells names, and variants too
    stated = starters.filter(~pl.col("running"), archive.of_report("kind") != "season")
    positions, game = rivals["positions"], ["game"]
    questions = [
        ("ending", finished, game, pl.col("ending").replace("concession", "solo")),
        ("final_year", finished, game, pl.col("final_year")),
        ("variant", leads.filter(~pl.col("kind").is_in(["season", "jdpr"])), game, pl.col("variant")),
        ("result", positions, POSITION, pl.col("result")),
        ("eliminated_year", positions, POSITION, pl.col("eliminated_year")),
        ("final_centers", positions.filter(~pl.col("running")), POSITION, pl.col("final_centers")),
        ("centers", rivals["counts"], [*POSITION, "year"], pl.col("centers")),
        ("player", starters, POSITION, _starter()),
        ("left", stated, POSITION, season_label(pl.col("left"))),
        ("exit_reason", stated, POSITION, pl.col("exit_reason").replace("replaced", None)),
    ]
    for fact, rows, key, answer in questions:
        value = pl.col(fact) if fact in ("ending", "player") else answer
        yield _dissent(archive, rows.with_columns(answer=answer, value=value).drop_nulls("answer"), fact, key)


def _starter() -> pl.Expr:
    """Two names at one address are no disagreement."""
    surname = surname_key(pl.col("player"))
    return pl.when(pl.col("address").is_null()).then(surname).otherwise(surname.min().over(*POSITION, "address"))


def _dissent(archive: Archive, answers: pl.DataFrame, fact: str, key: list[str]) -> pl.DataFrame:
    """Where neither source outranks the other, the game is held rather than settled by the names of the files.

    Where the custodian has said which of two merged games is used, the difference is only noted. So it is between
    season reports and a report or ledger, as the timeline has findings of its own for whatever changes points.
    """
    answers = answers.with_columns(archive.of_report(name) for name in ("source", "kind", "issued_on", "yields"))
    compared = ["answer", "value", "source", "line", "kind", "issued_on", "running", "yields"]
    answers = answers.sort("standing", "report").with_columns(pl.col(compared).first().over(key).name.prefix("used_"))
    equal = pl.all_horizontal(pl.col(name).eq_missing(pl.col(f"used_{name}")) for name in compared[4:])
    in_timeline = (pl.col("kind") == "season") & pl.col("used_kind").is_in(["endgame", "ledger"])
    noted = in_timeline | (pl.col("yields") & ~pl.col("used_yields"))
    cause = cause_column(
        pl.when(equal).then(pl.lit("disagreement")).otherwise(pl.lit("outranked")),
        *(*key[1:], "value", "source", "line", "used_source", "used_line"),
        used="used_value",
        fact=pl.lit(fact),
        subject=pl.format(_SUBJECTS[fact], *key[1:]) if key[1:] else pl.lit(_SUBJECTS[fact]),
    )
    severity = pl.when(equal).then(pl.lit("error")).when(noted).then(pl.lit("note")).otherwise(pl.lit("warning"))
    return findings(answers.filter(pl.col("answer") != pl.col("used_answer")), severity, cause)
