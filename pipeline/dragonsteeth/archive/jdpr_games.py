"""Which summary each game of the JDPR's `data.all` was compiled from.

Massey renamed games that shared a name, respelled players and misdated a few, so the usual evidence is not enough.
"""

import polars as pl

from dragonsteeth.hobby.names import surname_key

_MISDATED_DAYS = 120


def compiled_from(accounts: pl.DataFrame, tenures: pl.DataFrame) -> list[tuple[int, ...]]:
    """Pairs of accounts. Each way of matching takes what the surer ones have left, and only where one game fits."""
    listed = accounts.filter(kind="jdpr")
    if listed.is_empty():
        return []
    facts = ["account", pl.col("name").str.to_lowercase(), "judge", "ended_on", pl.col("file").str.to_lowercase()]
    its_id = pl.format("{}.{}.{}", "name", "judge", pl.col("ended_on").dt.strftime("%y%m%d"))
    listed = listed.with_columns(file=its_id).select(facts)
    summaries = accounts.filter(kind="judge").with_columns(file=pl.col("source").str.extract(r"([^/]*)\.\w+$"))
    summaries = summaries.select(facts)
    found: list[tuple[int, ...]] = []
    for keys, by_players in [
        (["file"], False),
        (["name", "judge", "ended_on"], False),
        (["ended_on"], True),
        (["name"], True),
    ]:
        pairs = _with_most_players(listed, summaries, keys, tenures) if by_players else listed.join(summaries, on=keys)
        pairs = pairs.select("account", "account_right").filter(pl.all_horizontal(pl.all().is_unique()))
        found += pairs.rows()
        listed = listed.join(pairs, on="account", how="anti")
        summaries = summaries.join(pairs, left_on="account", right_on="account_right", how="anti")
    return found


def _with_most_players(
    listed: pl.DataFrame, summaries: pl.DataFrame, keys: list[str], tenures: pl.DataFrame
) -> pl.DataFrame:
    def surnames(games: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
        seats = games.join(others, on=keys, how="semi").join(tenures.select("account", "player"), on="account")
        named = seats.select("account", *keys, day="ended_on", surname=surname_key(pl.col("player")))
        return named.drop_nulls("surname").unique().with_columns(players=pl.len().over("account"))

    both = surnames(listed, summaries).join(surnames(summaries, listed), on=[*keys, "surname"])
    near = both.filter((pl.col("day") - pl.col("day_right")).dt.total_days().abs() <= _MISDATED_DAYS)
    shared = near.group_by("account", "account_right", "players").len()
    return shared.filter(pl.col("len") >= 2, 2 * pl.col("len") > pl.col("players"))
