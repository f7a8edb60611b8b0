"""Leads: passages that look like a game but lack an identity or players, as awards, puzzles and stray charts do."""

import polars as pl

from dragonsteeth.archive.mends import without_reports
from dragonsteeth.findings.columns import cause_column
from dragonsteeth.hobby.names import name_key
from dragonsteeth.hobby.powers import STANDARD
from dragonsteeth.hobby.variants import UNNAMED_VARIANT
from dragonsteeth.readers.claims import SCHEMAS, Claims, conform

_FROM_PROSE = pl.col("kind").is_in(["endgame", "season"])
_ISSUES_OF_A_RUN = 3
_UNFINISHED = "It has no game number and no result, and no zine runs it"


def without_leads(claims: Claims) -> Claims:
    """Moves each account that is no game into `leads`, unless the custodian has promoted one of its reports."""
    reports = claims["reports"]
    promoted = reports.filter("promoted")["account"].implode()
    accounts = reports.filter(_FROM_PROSE, pl.col("report") == pl.col("account"))
    if accounts.is_empty():
        return claims
    accounts = _with_evidence(accounts.remove(pl.col("account").is_in(promoted)), claims)
    is_shared = pl.col("number").is_in(
        reports.filter(pl.col("account").n_unique().over("number") > 1)["number"].implode()
    )
    leads = accounts.remove(is_shared).with_columns(reason=_reason()).drop_nulls("reason")
    asked = leads.filter(kind="endgame", reason=_UNFINISHED, variant=STANDARD)
    questions = asked.select("source", "line", cause_column("lead-with-players"), severity=pl.lit("warning"))
    listed = conform(leads.with_columns(kind=pl.lit("game"), title=pl.coalesce("name", "number")), SCHEMAS["leads"])
    claims = without_reports(claims, reports.join(leads, on="account", how="semi")["report"].to_list())
    return claims | {
        "leads": pl.concat([claims["leads"], listed]),
        "findings": pl.concat([claims["findings"], conform(questions, SCHEMAS["findings"])]),
    }


def _with_evidence(accounts: pl.DataFrame, claims: Claims) -> pl.DataFrame:
    members = claims["reports"].join(accounts, on="account", how="semi").select("report", "account", "season")
    seats = claims["tenures"].join(members, on="report").filter(name_key(pl.col("player")).is_not_null())
    boards = claims["positions"].join(members, on="report").group_by("account")
    evidence = [
        members.group_by("account").agg(seasons=pl.col("season").drop_nulls().n_unique()),
        seats.group_by("account").agg(seated=pl.col("power").n_unique()),
        boards.agg(
            powers=pl.col("result").ne_missing("out").sum(),
            winners=(pl.col("result") == "won").sum(),
            drawers=(pl.col("result") == "draw").sum(),
        ),
    ]
    for facts in evidence:
        accounts = accounts.join(facts, on="account", how="left").with_columns(pl.col(facts.columns).fill_null(0))
    runs = claims["issues"].group_by("zine").agg(run=pl.col("issue").n_unique())
    return accounts.join(runs, on="zine", how="left")


def _reason() -> pl.Expr:
    is_named = pl.any_horizontal(pl.col("name", "tournament").is_not_null())
    is_over = (pl.col("ending") != "running").fill_null(pl.col("winners") + pl.col("drawers") > 0)
    is_run = pl.col("issue").is_not_null() & (pl.col("issued_on").is_not_null() | (pl.col("run") >= _ISSUES_OF_A_RUN))
    may_be_anonymous = is_named & ~pl.col("variant").is_in([STANDARD, UNNAMED_VARIANT]).fill_null(True)
    has_players = (pl.col("seated") >= 2) & (2 * pl.col("seated") >= pl.col("powers"))
    is_followed = (pl.col("kind") == "season") & ((pl.col("seasons") > 1) | pl.col("variant").eq(STANDARD) & is_named)
    is_announced = (pl.col("kind") == "season") & (pl.col("seasons") == 0) & ~has_players
    reasons = {
        "It names no players": ~has_players & ~may_be_anonymous & ~(is_named & (pl.col("seasons") > 2) & is_run),
        "It has several winners": (pl.col("winners") > 1) & (pl.col("drawers") > 0),
        "It has no name, number or result": ~is_named & ~is_over & (pl.col("seasons") <= 1),
        _UNFINISHED: ~is_over & ~is_run.fill_null(False) & ~is_followed,
    }
    unnumbered = pl.coalesce(pl.when(applies).then(pl.lit(reason)) for reason, applies in reasons.items())
    return pl.when(is_announced).then(pl.lit("It is a result alone")).when(pl.col("number").is_null()).then(unnumbered)
