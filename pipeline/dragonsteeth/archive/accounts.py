"""Accounts, each one source's whole story of a game: which of them speaks for the game, and what they say of it."""

from collections.abc import Sequence

import polars as pl

from dragonsteeth.archive.identity import same_games, with_game_ids
from dragonsteeth.archive.marks import Marked, chart_sums
from dragonsteeth.decisions.marks import Marks
from dragonsteeth.hobby.numbers import BOARDMAN
from dragonsteeth.hobby.powers import POWERS, STANDARD
from dragonsteeth.readers.claims import Claims

_AUTHORITY = {"ledger": 0, "judge": 1, "endgame": 3, "season": 4}
_OTHER_SOURCES = 2
_OF_THE_FINISH = ["ending", "final_year", "ended_on", "ended_precision", "issued_on"]
_OF_THE_ACCOUNT = [
    *("account", "doubtful", "running", "authority", "chart", "standing", "contested", "heard", "season"),
    *("part", "sole", "promoted", "mend", "yields", "familiar", "former_id"),
]


def tenures_by_account(claims: Claims) -> pl.DataFrame:
    reports, tenures = claims["reports"], claims["tenures"]
    return tenures.with_columns(account=pl.col("report").replace_strict(reports["report"], reports["account"]))


def accounts_of(claims: Claims, tenures: pl.DataFrame, decided_on: Sequence[Marks]) -> pl.DataFrame:
    """Those of one game share a `group`. Takes claims whose season reports are joined."""
    reports = claims["reports"].sort("source", "line", "kind", "report")
    of_account = reports.select("report", "account")
    doubted = claims["findings"].filter(severity="error").join(of_account, on="report")["account"].implode()
    decided = claims["positions"].filter(pl.col("result").is_in(["won", "draw"]))["report"].implode()
    summed = reports.join(chart_sums(claims["counts"]), on="report", how="left").group_by("account")
    summed_up = summed.agg(pl.col("sole").max(), chart=pl.col("chart").cast(pl.Int64).sum().replace(0, None))
    accounts = reports.filter(pl.col("report") == pl.col("account")).drop("sole")
    accounts = accounts.join(summed_up, on="account", maintain_order="left")
    accounts = accounts.with_columns(
        group=same_games(accounts, tenures),
        doubtful=pl.col("account").is_in(doubted),
        running=(pl.col("ending") == "running").fill_null(~pl.col("report").is_in(decided)),
        authority=pl.col("kind").replace_strict(_AUTHORITY, default=_OTHER_SOURCES, return_dtype=pl.Int8),
        yields=False,
    )
    return accounts.with_columns(familiar=pl.col("account").is_in(_with_marks(accounts, tenures, decided_on)))


def _with_marks(accounts: pl.DataFrame, tenures: pl.DataFrame, sought: Sequence[Marks]) -> list[int]:
    """Among equals, the account that a decision was made on stays the best, whatever the files are called later."""
    if not sought:
        return []
    marked = Marked(accounts.filter(pl.col("group").is_duplicated()), tenures, sought)
    return [account for marks in set(sought) for account in marked.equal(marks)]


def named_games(accounts: pl.DataFrame, claims: Claims) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The accounts with their `game` and `standing`, and the games with their facts and ids."""
    accounts = _ranked(accounts, claims)
    games = with_game_ids(_game_facts(accounts)).with_row_index("game")
    return accounts.join(games.select("group", "game"), on="group"), games


def _ranked(accounts: pl.DataFrame, claims: Claims) -> pl.DataFrame:
    """`standing` is 0 for the best account of each game. A doubtful account is heard only if it is the best."""
    accounts = _with_charted_final_years(accounts.with_columns(contested=pl.col("group").is_duplicated()), claims)
    latest = [-pl.col(fact).cast(pl.Int32) for fact in ("issued_on", "final_year")]  # a game can be resumed
    order = [-pl.col("sole").cast(pl.Int32), "running", "yields", "authority", "doubtful", pl.col("chart").is_null()]
    silenced = pl.col("group").is_in(accounts.filter(pl.col("sole") > 0)["group"].implode())
    trusted = ~pl.col("doubtful") | (pl.col("kind") == "ledger")
    # Another game's orders may stand under its heading, as where columns lie side by side.
    is_regular = (pl.col("variant") == STANDARD) & pl.col("number").str.contains(BOARDMAN)
    seasons = claims["reports"].filter(kind="season").select("report", "account")
    foreign = claims["positions"].join(seasons, on="report").remove(pl.col("power").is_in(POWERS))["account"]
    astray = pl.col("account").is_in(foreign.implode()) & is_regular.first().over("group")
    return (
        accounts.sort([*order, *latest, ~pl.col("familiar")], nulls_last=True, maintain_order=True)
        .with_columns(standing=pl.int_range(pl.len(), dtype=pl.Int32).over("group"))
        .with_columns(heard=(pl.col("standing") == 0) | (trusted & ~silenced & ~astray.fill_null(False)))
    )


def _with_charted_final_years(accounts: pl.DataFrame, claims: Claims) -> pl.DataFrame:
    """A finished game's chart says when it ended, and no lesser account may say otherwise."""
    silent = accounts.filter("contested", ~pl.col("running"), pl.col("final_year").is_null())["report"]
    alive = claims["counts"].filter(pl.col("report").is_in(silent.implode()), pl.col("centers") > 0)
    ends = alive.group_by("report").agg(chart_ends=pl.col("year").max())
    accounts = accounts.join(ends, on="report", how="left", maintain_order="left")
    return accounts.with_columns(final_year=pl.coalesce("final_year", "chart_ends")).drop("chart_ends")


def _game_facts(accounts: pl.DataFrame) -> pl.DataFrame:
    outdated = (pl.col("ending") == "running").fill_null(False) & (pl.col("standing") > 0)
    facts = accounts.filter("heard").with_columns(pl.when(~outdated).then(pl.col(_OF_THE_FINISH)))
    facts = facts.with_columns(
        pl.when(pl.col("standing") == 0).then("issued_on"),
        ended_precision=pl.when(pl.col("ended_on").is_not_null()).then(pl.col("ended_precision").fill_null("day")),
    )
    merged = (
        facts.filter("contested")
        .drop(_OF_THE_ACCOUNT, strict=False)
        .group_by("group")
        .agg(pl.all().first(ignore_nulls=True))
    )
    return pl.concat([facts.filter(~pl.col("contested")).select(merged.columns), merged])
