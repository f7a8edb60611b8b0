"""Several accounts of one game become one record: the best account speaks, and the others fill its gaps."""

import polars as pl

from dragonsteeth.archive.disagreements import disagreements
from dragonsteeth.archive.record import Archive, as_findings, findings, in_order
from dragonsteeth.archive.rivals import reconcile, with_charted_finishes, with_named_powers
from dragonsteeth.findings.columns import CODE, cause_column
from dragonsteeth.readers.claims import Claims

_PARTS = ("positions", "tenures", "counts", "repairs", "openings", "missed_moves")


def merge(claims: Claims, accounts: pl.DataFrame, games: pl.DataFrame) -> Archive:
    """Takes what `named_games` gives."""
    reports = claims["reports"].sort("source", "line", "kind", "report")
    reports = _renumbered(reports.drop("final_year"), accounts)
    claimed = {part: _of_games(claims[part], reports) for part in (*_PARTS, "findings")}
    contested = {part: reports["contested"].gather(claimed[part]["report"]) for part in _PARTS}
    rivals = {part: _ranked(claimed[part].filter(contested[part]), reports).filter("heard") for part in _PARTS}
    rivals |= {part: with_named_powers(rivals[part]) for part in ("positions", "tenures")}
    rivals["positions"] = with_charted_finishes(rivals["positions"], rivals["counts"], reports)
    best = reconcile(rivals, games)
    sole = {part: claimed[part].filter(~contested[part]) for part in _PARTS}
    merged = {
        part: in_order(pl.concat([rows, best[part].select(rows.columns)], rechunk=True)) for part, rows in sole.items()
    }
    archive = Archive(
        reports=reports,
        games=games.with_columns(_translated(reports, "report")).drop("group", "wanted_id"),
        findings=as_findings(_weighed(_ranked(claimed["findings"], reports))),
        **merged,
    )
    return archive.with_findings(*disagreements(archive, rivals), _shared_numbers(games, archive))


def _renumbered(reports: pl.DataFrame, accounts: pl.DataFrame) -> pl.DataFrame:
    """Numbered in the order of their sources, so that the order of reading leaves no trace."""
    ranks = accounts.select("account", "game", "standing", "contested", "heard", "running", "yields", "final_year")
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
    found = found.remove(~pl.col("heard") & CODE.is_in(["seasons-unsettled", "departure-mentioned"]))
    moot = ~pl.col("heard") & (pl.col("severity") == "error")
    return found.with_columns(severity=pl.when(moot).then(pl.lit("warning")).otherwise("severity"))


def _shared_numbers(games: pl.DataFrame, archive: Archive) -> pl.DataFrame:
    namesakes = games.with_columns(report=archive.games["report"]).filter(
        pl.col("number").is_not_null() | (pl.col("kind") == "ledger")
    )
    first = pl.col("source", "line").first().over("wanted_id").name.prefix("first_")
    later = namesakes.with_columns(first).filter(pl.col("game_id") != pl.col("wanted_id"))
    return findings(later, "warning", cause_column("shared-id", "wanted_id", "first_source", "first_line", "game_id"))
