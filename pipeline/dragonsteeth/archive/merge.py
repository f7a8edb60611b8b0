"""Several accounts of one game become one record: the best account speaks, and the others fill its gaps."""

import polars as pl

from dragonsteeth.archive.disagreements import disagreements
from dragonsteeth.archive.identity import same_games, with_game_ids
from dragonsteeth.archive.record import Archive, as_findings, findings, in_order
from dragonsteeth.archive.rivals import reconcile, with_charted_finishes
from dragonsteeth.archive.seasons.account import UNSETTLED
from dragonsteeth.findings.columns import worded
from dragonsteeth.readers.claims import Claims

_AUTHORITY = {"ledger": 0, "judge": 1, "endgame": 3, "season": 4}
_OTHER_SOURCES = 2
_OF_THE_FINISH = ["ending", "final_year", "ended_on", "ended_precision", "issued_on"]
_PARTS = ("positions", "tenures", "counts", "repairs", "openings", "missed_moves")


def merge(claims: Claims) -> Archive:
    """Takes claims whose season reports are joined into accounts."""
    reports = claims["reports"].sort("source", "line", "kind", "report")
    accounts = _ranked_accounts(reports, claims)
    games = with_game_ids(_game_facts(accounts)).with_row_index("game")
    accounts = accounts.join(games.select("group", "game"), on="group")
    reports = _renumbered(reports.drop("final_year"), accounts)
    claimed = {part: _of_games(claims[part], reports) for part in (*_PARTS, "findings")}
    contested = {part: reports["contested"].gather(claimed[part]["report"]) for part in _PARTS}
    rivals = {part: _ranked(claimed[part].filter(contested[part]), reports).filter("heard") for part in _PARTS}
    rivals["positions"] = with_charted_finishes(rivals["positions"], rivals["counts"], reports)
    best = reconcile(rivals, games)
    sole = {part: claimed[part].filter(~contested[part]) for part in _PARTS}
    merged = {part: in_order(pl.concat([rows, best[part].select(rows.columns)])) for part, rows in sole.items()}
    archive = Archive(
        reports=reports,
        games=games.with_columns(_translated(reports, "report")).drop("group", "wanted_id"),
        findings=as_findings(_weighed(_ranked(claimed["findings"], reports))),
        **merged,
    )
    return archive.with_findings(*disagreements(archive, rivals), _shared_numbers(games, archive))


def _ranked_accounts(reports: pl.DataFrame, claims: Claims) -> pl.DataFrame:
    """`standing` is 0 for the best account of each game. A doubtful account is heard only if it is the best."""
    accounts = reports.filter(pl.col("report") == pl.col("account"))
    of_account = reports.select("report", "account")
    doubted = claims["findings"].filter(severity="error").join(of_account, on="report")["account"].implode()
    decided = claims["positions"].filter(pl.col("result").is_in(["won", "draw"]))["report"].implode()
    accounts = accounts.with_columns(
        group=same_games(accounts, claims["tenures"].join(of_account, on="report")),
        doubtful=pl.col("account").is_in(doubted),
        running=(pl.col("ending") == "running").fill_null(~pl.col("report").is_in(decided)),
        authority=pl.col("kind").replace_strict(_AUTHORITY, default=_OTHER_SOURCES, return_dtype=pl.Int8),
        charted=pl.col("report").is_in(claims["counts"]["report"].unique().implode()),
    )
    accounts = _with_charted_final_years(accounts.with_columns(contested=pl.col("group").is_duplicated()), claims)
    latest = [-pl.col(fact).cast(pl.Int32) for fact in ("issued_on", "final_year")]  # a game can be resumed
    order = ["running", "authority", "doubtful", ~pl.col("charted"), *latest]
    return (
        accounts.sort(order, nulls_last=True, maintain_order=True)
        .with_columns(standing=pl.int_range(pl.len(), dtype=pl.Int32).over("group"))
        .with_columns(heard=(pl.col("standing") == 0) | ~pl.col("doubtful") | (pl.col("kind") == "ledger"))
    )


def _with_charted_final_years(accounts: pl.DataFrame, claims: Claims) -> pl.DataFrame:
    """A finished game's chart says when it ended, and no lesser account may say otherwise."""
    silent = accounts.filter("contested", ~pl.col("running"), pl.col("final_year").is_null())["report"]
    alive = claims["counts"].filter(pl.col("report").is_in(silent.implode()), pl.col("centers") > 0)
    ends = alive.group_by("report").agg(chart_ends=pl.col("year").max())
    accounts = accounts.join(ends, on="report", how="left", maintain_order="left")
    return accounts.with_columns(final_year=pl.coalesce("final_year", "chart_ends")).drop("chart_ends")


def _game_facts(accounts: pl.DataFrame) -> pl.DataFrame:
    ranking = ["account", "doubtful", "running", "authority", "charted", "standing", "contested", "heard", "season"]
    outdated = (pl.col("ending") == "running").fill_null(False) & (pl.col("standing") > 0)
    facts = accounts.filter("heard").with_columns(pl.when(~outdated).then(pl.col(_OF_THE_FINISH)))
    facts = facts.with_columns(
        pl.when(pl.col("standing") == 0).then("issued_on"),
        ended_precision=pl.when(pl.col("ended_on").is_not_null()).then(pl.col("ended_precision").fill_null("day")),
    )
    merged = facts.filter("contested").drop(ranking).group_by("group").agg(pl.all().first(ignore_nulls=True))
    return pl.concat([facts.filter(~pl.col("contested")).select(merged.columns), merged])


def _renumbered(reports: pl.DataFrame, accounts: pl.DataFrame) -> pl.DataFrame:
    """Numbered in the order of their sources, so that the order of reading leaves no trace."""
    ranks = accounts.select("account", "game", "standing", "contested", "heard", "running", "final_year")
    return reports.join(ranks, on="account", maintain_order="left").rename({"report": "claim"}).with_row_index("report")


def _translated(reports: pl.DataFrame, claim: str) -> pl.Expr:
    """The archive's number for a report, from its number among the claims."""
    size = reports.select(pl.col("claim").max() + 1).item() or 0
    numbers = pl.repeat(None, size, dtype=pl.UInt32, eager=True).scatter(reports["claim"], reports["report"])
    return pl.lit(numbers).gather(pl.col(claim)).alias("report")


def _of_games(rows: pl.DataFrame, reports: pl.DataFrame) -> pl.DataFrame:
    rows = rows.with_columns(_translated(reports, "report"))
    return rows.with_columns(game=reports["game"].gather(rows["report"]))


def _ranked(rows: pl.DataFrame, reports: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(reports[rank].gather(rows["report"]) for rank in ("standing", "heard", "running"))


def _weighed(found: pl.DataFrame) -> pl.DataFrame:
    """An error in an account that was not heard does not hold the game, and its gaps have been filled."""
    found = found.remove(~pl.col("heard") & worded(found["cause"]).str.starts_with(UNSETTLED))
    moot = ~pl.col("heard") & (pl.col("severity") == "error")
    return found.with_columns(severity=pl.when(moot).then(pl.lit("warning")).otherwise("severity"))


def _shared_numbers(games: pl.DataFrame, archive: Archive) -> pl.DataFrame:
    namesakes = games.with_columns(report=archive.games["report"]).filter(
        pl.col("number").is_not_null() | (pl.col("kind") == "ledger")
    )
    first = pl.format("{} line {}", "source", "line").first().over("wanted_id")
    later = namesakes.with_columns(first=first).filter(pl.col("game_id") != pl.col("wanted_id"))
    template = "{} is also the id of a game with other players or dates ({}). They stay two; this one is {}."
    return findings(later, "warning", template, "wanted_id", "first", "game_id")
