"""Apply the custodian's mends: those about passages before reports are joined, and those about games after."""

from collections.abc import Sequence

import polars as pl

from dragonsteeth.archive.accounts import named_games
from dragonsteeth.archive.game_index import GameIndex, Located
from dragonsteeth.archive.identity import leaders
from dragonsteeth.archive.lapses import Lapse, lapses_of
from dragonsteeth.archive.passages import Passages
from dragonsteeth.archive.record import Archive
from dragonsteeth.decisions.marks import GameRef
from dragonsteeth.decisions.mends import Mend
from dragonsteeth.readers.claims import Claims
from dragonsteeth.readers.printed.table import TABLE_KEY


def with_passages_mended(claims: Claims, mends: Sequence[Mend]) -> tuple[Claims, list[Lapse]]:
    """Ignored reports and tables go. Other reports get `part`, `sole` and `promoted`; different parts never join."""
    wanted = [passage for mend in mends for passage in mend.passages]
    passages = Passages(claims) if wanted else None
    located = passages.locate(wanted) if passages else {}
    found = [
        (mend.action, nth, report)
        for nth, mend in enumerate(mends, 1)
        for report in map(located.get, mend.passages)
        if report is not None
    ]

    def named(action: str) -> dict[int, int]:
        """By report, the place of the latest such mend."""
        return {report: nth for its_action, nth, report in found if its_action == action}

    reports = claims["reports"].with_columns(
        part=pl.col("report").replace_strict(named("split"), default=0, return_dtype=pl.UInt32),
        sole=pl.col("report").replace_strict(named("authority"), default=0, return_dtype=pl.UInt32),
        promoted=pl.col("report").is_in(list(named("promote"))),
        mend=pl.col("report").replace_strict(
            {report: nth for _, nth, report in found}, default=0, return_dtype=pl.UInt32
        ),
    )
    lapses = [
        Lapse(mend, "passage-gone", {"passage": str(passage)})
        for mend in mends
        for passage in mend.passages
        if located[passage] is None
    ]
    ignored = list(named("ignore"))
    claims = without_reports(claims | {"reports": reports}, ignored)
    return (_without_tables(claims, passages.tables, ignored) if passages else claims), lapses


def _without_tables(claims: Claims, tables: pl.DataFrame, ignored: list[int]) -> Claims:
    if "printed_rows" not in claims:
        return claims
    gone = tables.filter(pl.col("report").is_in(ignored))
    return claims | {
        name: claims[name].join(gone, on=list(TABLE_KEY), how="anti", nulls_equal=True, maintain_order="left")
        for name in ("printed_rows", "printed_doubts")
    }


def with_games_mended(
    claims: Claims, accounts: pl.DataFrame, tenures: pl.DataFrame, mends: Sequence[Mend]
) -> tuple[Claims, pl.DataFrame, list[Lapse]]:
    """Deleted games go, and merged ones share a `group`."""
    mends = [mend for mend in mends if mend.games]
    if not mends:
        return claims, accounts, []
    ranked, games = named_games(accounts, claims)
    located = _located(GameIndex.of(ranked, tenures, games), mends)
    group_of = dict(games.select("game_id", "group").iter_rows())
    applied = [
        (mend, [group_of[place.game_id] for place in places])
        for mend, places in located
        if all(place.game_id for place in places)
    ]
    accounts = accounts.join(games.select("group", former_id="game_id"), on="group", maintain_order="left")
    accounts, deleted = _regrouped(accounts, applied)
    gone = claims["reports"].filter(pl.col("account").is_in(deleted))["report"].to_list()
    lapses = [
        lapse._replace(game_id=None)
        for mend, places in located
        for reference, place in zip(mend.games, places, strict=True)
        for lapse in lapses_of(mend, reference, place)
    ]
    return without_reports(claims, gone), accounts.remove(pl.col("account").is_in(deleted)), lapses


def _regrouped(accounts: pl.DataFrame, mends: list[tuple[Mend, list[int]]]) -> tuple[pl.DataFrame, list[int]]:
    """Each mend comes with the groups of its games. Also gives the accounts that are deleted."""
    merges = [(mend, groups) for mend, groups in mends if len(set(groups)) == 2]
    leader = leaders(groups for _, groups in merges)
    deleted = [leader.get(groups[0], groups[0]) for mend, groups in mends if mend.action == "delete"]
    yielding = [groups[0] for mend, groups in merges if mend.prefer]
    accounts = accounts.with_columns(pl.col("group").replace(leader), yields=pl.col("group").is_in(yielding))
    return accounts, accounts.filter(pl.col("group").is_in(deleted))["account"].to_list()


def mends_table(mends: Sequence[Mend], archive: Archive, index: GameIndex, lapses: Sequence[Lapse]) -> pl.DataFrame:
    touched = archive.reports.filter(pl.col("mend") > 0).select("mend", archive.of_game("game_id"))
    game_of = dict(touched.iter_rows())
    merged = index.locate(mend.games[1] for mend in mends if mend.action == "merge")
    lapsed = {lapse.decision.id for lapse in lapses if lapse.code != "game-unsure"}
    rows = [
        (
            merged[mend.games[1]].game_id if mend.action == "merge" else game_of.get(nth),
            *(mend.action, str(mend), mend.reason, mend.id, mend.decided_on, mend.id not in lapsed),
        )
        for nth, mend in enumerate(mends, 1)
    ]
    texts = dict.fromkeys(("game_id", "action", "decision", "reason", "id"), pl.String())
    return pl.DataFrame(rows, texts | {"decided_on": pl.Date(), "applied": pl.Boolean()}, orient="row")


def without_reports(claims: Claims, reports: list[int]) -> Claims:
    gone = pl.col("report").is_in(reports)
    return {name: rows.remove(gone) if reports and "report" in rows else rows for name, rows in claims.items()}


def _located(index: GameIndex, mends: Sequence[Mend]) -> list[tuple[Mend, list[Located]]]:
    """A merge has done its work once the sources themselves make one game of the two, or one of them has gone."""
    references = [reference for mend in mends for reference in mend.games]
    located = index.locate(references)
    lost = {one: _without_twin(one) for one in references if not located[one].game_id}
    loosely = index.locate(lost.values())

    def places(mend: Mend) -> list[Located]:
        found = [located[reference] for reference in mend.games]
        nearest = [loosely[lost[one]] if one in lost else located[one] for one in mend.games]
        return nearest if len(found) == 2 and nearest[0] == nearest[1] and any(one.game_id for one in found) else found

    return [(mend, places(mend)) for mend in mends]


def _without_twin(reference: GameRef) -> GameRef:
    return reference._replace(marks=reference.marks and reference.marks._replace(twin=False))
