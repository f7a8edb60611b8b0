"""Which accounts tell of the same game, and what that game is called.

An account is one source's whole story of a game: a report, or all of its season reports.
"""

from collections.abc import Iterable, Sequence

import polars as pl

from dragonsteeth.archive.jdpr_games import compiled_from
from dragonsteeth.archive.timeline import from_the_start
from dragonsteeth.hobby.names import surname_key, surname_keys

_SAME_FINISH_DAYS = 92  # a zine prints a result up to a few issues after the last season
_NEIGHBOURS, _NEIGHBOURS_IN_A_SEAT = 8, 3
_AS_SUMMARY = pl.col("kind").replace("jdpr", "judge")  # data.all was compiled from the summaries


def same_games(accounts: pl.DataFrame, tenures: pl.DataFrame) -> pl.Series:
    """For each account, the lowest account of its game. Those that a mend has split off join only each other."""
    whole = accounts.filter(part=0)
    pairs = _candidates(whole, tenures)
    facts = accounts.select(
        "account", "kind", "number", "name", "ledger_id", "judge", "ended_on", "tournament", "round", "zine", "variant"
    )
    facts = facts.with_columns(_AS_SUMMARY, listed=pl.col("kind") == "jdpr")
    pairs = pairs.join(facts, on="account").join(facts, left_on="other", right_on="account", suffix="_other")
    pairs = pairs.join(_shared_players(pairs, tenures), on=["account", "other"], how="left")
    matched = pairs.with_columns(pl.col("compared", "shared", "shared_starters").fill_null(0)).filter(_same_game())
    matched = _with_one_number_each(matched)
    split_off = accounts.filter(pl.col("part") > 0).select("account", other=pl.col("account").min().over("part"))
    links = [*matched.select("account", "other").rows(), *compiled_from(whole, tenures)]
    return accounts["account"].replace(leaders([*links, *split_off.rows(), *_copies(whole, tenures).rows()]))


def _copies(accounts: pl.DataFrame, tenures: pl.DataFrame) -> pl.DataFrame:
    """Two files of one issue print the same counts and players, though one may have lost the title."""
    alike = ["zine", "issue", "chart"]
    printed = accounts.filter(kind="endgame").drop_nulls(alike).filter(pl.col("source").n_unique().over(alike) > 1)
    seat = pl.concat_str("power", surname_key(pl.col("player")), separator=" ")
    rosters = tenures.join(printed, on="account", how="semi").group_by("account").agg(roster=seat.sort().str.join(","))
    named = printed.join(rosters.filter(pl.col("roster") != ""), on="account")
    named = named.filter(pl.col("number").drop_nulls().n_unique().over(*alike, "roster") <= 1)
    return named.select("account", other=pl.col("account").min().over(*alike, "roster"))


def _with_one_number_each(pairs: pl.DataFrame) -> pl.DataFrame:
    """The same people may play again under the same name. An account without a number joins the nearest such game."""
    bare = pl.when(pl.col("number").is_null()).then("account").when(pl.col("number_other").is_null()).then("other")
    number = pl.coalesce("number", "number_other")
    nearest = pairs.sort((pl.col("ended_on") - pl.col("ended_on_other")).abs(), number, nulls_last=True)
    return nearest.filter(bare.is_null() | number.is_null() | (number == number.drop_nulls().first().over(bare)))


def _candidates(accounts: pl.DataFrame, tenures: pl.DataFrame) -> pl.DataFrame:
    """Pairs of accounts with a number or a name in common.

    Where many share one, each is paired only with those nearest in time, and the nearest that share a seat.
    """
    is_untitled = (pl.col("kind") == "endgame") & pl.col("number").is_null() & pl.col("name").is_null()
    printed = pl.when(is_untitled).then(pl.concat_str("zine", "issue", board_name().fill_null(""), separator="#"))
    accounts = accounts.with_columns(printed=printed)  # two files may hold one issue
    labels = accounts.unpivot(
        ["number", "name", "ledger_id", "printed"], index=["account", "ended_on"], value_name="label"
    )
    labels = labels.drop_nulls("label").select("account", "ended_on", folded(pl.col("label")))
    labels = labels.filter(pl.col("label").is_duplicated()).unique()
    crowded = labels.filter(pl.len().over("label") > _NEIGHBOURS + 1)
    seats = crowded.join(tenures, on="account").with_columns(surname=surname_key(pl.col("player")))
    by_seat = _neighbours(seats.drop_nulls("surname"), ["label", "power", "surname"], _NEIGHBOURS_IN_A_SEAT)
    return pl.concat([_neighbours(labels, ["label"], _NEIGHBOURS), by_seat]).unique()


def _neighbours(rows: pl.DataFrame, block: list[str], reach: int) -> pl.DataFrame:
    ordered = rows.sort(*block, "ended_on", "account").select("account", block=pl.struct(block).rle_id())
    account, same = pl.col("account"), pl.col("block")
    later = [pl.when(same == same.shift(-step)).then(account.shift(-step)) for step in range(1, reach + 1)]
    pairs = ordered.select("account", other=pl.concat_list(later)).explode("other").filter(account != pl.col("other"))
    return pairs.select(account=pl.min_horizontal("account", "other"), other=pl.max_horizontal("account", "other"))


def folded(label: pl.Expr) -> pl.Expr:
    return label.str.to_lowercase().str.replace_all(r"[\s!?.,:;'\"‘’“”]+", "")


def board_name() -> pl.Expr:
    return pl.concat_str("tournament", "R" + pl.col("round").fill_null("1"), "B" + pl.col("board"), separator=" ")


def _shared_players(pairs: pl.DataFrame, tenures: pl.DataFrame) -> pl.DataFrame:
    """For how many powers both accounts name a starter, and for how many they name a player in common."""
    concerned = pl.concat([pairs["account"], pairs["other"]]).unique().implode()
    chains = tenures.filter(pl.col("account").is_in(concerned)).sort("account", "power", "seq")
    named = chains.select(
        "account", "power", started=from_the_start(), surname=surname_keys(chains["player"])
    ).drop_nulls("surname")
    both = (
        pairs.select("account", "other")
        .join(named, on="account")
        .join(named, left_on=["other", "power"], right_on=["account", "power"], suffix="_other")
    )
    starters, alike = pl.col("started") & pl.col("started_other"), pl.col("surname") == pl.col("surname_other")
    return both.group_by("account", "other").agg(
        compared=pl.col("power").filter(starters).n_unique(),
        shared=pl.col("power").filter(alike).n_unique(),
        shared_starters=pl.col("power").filter(starters & alike).n_unique(),
    )


def _same_game() -> pl.Expr:
    # A judge always lists the starters, while a zine may have been seen only from mid-game.
    two_summaries = (pl.col("kind") == "judge") & (pl.col("kind_other") == "judge")
    shared, compared = pl.when(two_summaries).then("shared_starters").otherwise("shared"), pl.col("compared")
    days_apart = (pl.col("ended_on") - pl.col("ended_on_other")).dt.total_days().abs()
    most_players = (shared >= 2) & (2 * shared > compared)
    nothing_against = (compared <= 1) & ~_differ("name")
    one_board = ~_differ("tournament") & ~_differ("round")
    near_in_time = (days_apart <= _SAME_FINISH_DAYS).fill_null(True) | (pl.col("kind") != pl.col("kind_other"))
    by_number = _equal("number") & ((shared >= 2) | nothing_against)
    by_finish = (days_apart == 0).fill_null(False) & (most_players | (_equal("judge") & (compared == 0)))
    by_name = ~_differ("number") & near_in_time & (most_players | (_equal("ledger_id") & nothing_against))
    listed_apart = two_summaries & (pl.col("listed") | pl.col("listed_other")) & (days_apart > 0).fill_null(False)
    entered_apart = (_differ("ledger_id") & _differ("judge")) | listed_apart
    # Season reports may name no players, as in gunboat.
    anonymous = (compared == 0) & _equal("zine") & ((pl.col("kind") == "season") != (pl.col("kind_other") == "season"))
    by_title = anonymous & _equal("variant") & (_equal("number") | (_equal("name") & ~_differ("number")))
    return by_number | by_title | (one_board & ~entered_apart & (by_finish | by_name))


def _equal(fact: str) -> pl.Expr:
    return (folded(pl.col(fact)) == folded(pl.col(f"{fact}_other"))).fill_null(False)


def _differ(fact: str) -> pl.Expr:
    return (folded(pl.col(fact)) != folded(pl.col(f"{fact}_other"))).fill_null(False)


def leaders(pairs: Iterable[Sequence[int]]) -> dict[int, int]:
    """The lowest member of each connected group."""
    leader: dict[int, int] = {}

    def find(account: int) -> int:
        while (above := leader.setdefault(account, account)) != account:
            leader[account] = leader[above]
            account = above
        return account

    for pair in pairs:
        low, high = sorted(map(find, pair))
        leader[high] = low
    return {account: find(account) for account in list(leader)}


def with_game_ids(games: pl.DataFrame) -> pl.DataFrame:
    """Games that would share an id are told apart as `1997ZA` and `1997ZA-2`, in order of finish."""
    at_judge = pl.concat_str("name", "judge", pl.col("ended_on").dt.year(), separator="-", ignore_nulls=True)
    by_name = pl.when(_AS_SUMMARY == "judge").then(at_judge.replace("", None)).otherwise("name")
    by_place = pl.concat_str(pl.coalesce(pl.format("{} {}", "zine", "issue"), "source"), "read_at", separator=":")
    games = games.with_columns(wanted_id=pl.coalesce("number", "ledger_id", board_name(), by_name, by_place))
    games = games.sort("wanted_id", "ended_on", "name", "source", "line", nulls_last=True)
    games = games.with_columns(game_id=pl.col("wanted_id"))
    while games["game_id"].n_unique() < games.height:
        nth = pl.int_range(1, pl.len() + 1).over("game_id")
        games = games.with_columns(
            game_id=pl.when(nth > 1).then(pl.format("{}-{}", "game_id", nth)).otherwise("game_id")
        )
    return games
