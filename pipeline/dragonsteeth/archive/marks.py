"""The marks of accounts, and whether two sets of marks can be those of one game."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

import polars as pl

from dragonsteeth.archive.identity import board_name, folded
from dragonsteeth.decisions.marks import Marks
from dragonsteeth.hobby.names import surname_key
from dragonsteeth.hobby.powers import POWERS

MARKED = ["account", "number", "name", "ledger_id", "tournament", "round", "board", "ended_on", "chart"]


def chart_sums(counts: pl.DataFrame) -> pl.DataFrame:
    """For each `report`, `chart`: a checksum of its counts. Decisions store it, so the formula must never change."""
    powers = pl.Categories().to_series()  # in the order of their physical numbers
    weights = pl.Series([zlib.crc32(power.encode()) % 2**15 for power in powers], dtype=pl.Int32)
    cell = pl.lit(weights).gather(pl.col("power").to_physical()) * pl.col("year") % 8191 * pl.col("centers")
    return counts.lazy().select("report", chart=cell).group_by("report").sum().collect()


class Marked:
    """The marks of those accounts that could be the ones `sought`, which are few of a large archive."""

    def __init__(self, accounts: pl.DataFrame, tenures: pl.DataFrame, sought: Collection[Marks]) -> None:
        self.marks = marks_of(accounts.filter(_could_be(sought)), tenures)
        self._equal: dict[Marks, list[int]] = defaultdict(list)
        self._with_mark: dict[object, list[int]] = defaultdict(list)
        self._sparse = [account for account, marks in self.marks.items() if len(_powers(marks.seats)) < 2]
        for account, marks in self.marks.items():
            self._equal[marks].append(account)
            for mark in (*_clues(marks), *marks.seats):
                self._with_mark[mark].append(account)

    def equal(self, marks: Marks) -> list[int]:
        return self._equal.get(marks._replace(twin=False), [])

    def alike(self, marks: Marks) -> Iterator[int]:
        """Of the many that may share a name or a chart, only those are compared that could have the same players."""
        near: list[list[int]] = [self._with_mark.get(clue, []) for clue in _clues(marks)]
        seated = [*(self._with_mark.get(seat, []) for seat in marks.seats), self._sparse]
        if len(_powers(marks.seats)) >= len(POWERS):
            near = min(near, seated, key=lambda lists: sum(map(len, lists)))
        return (account for account in chain(*near) if is_alike(marks, self.marks[account]))


def marks_of(accounts: pl.DataFrame, tenures: pl.DataFrame) -> dict[int, Marks]:
    seat = pl.concat_str(pl.col("power").cast(pl.String), surname_key(pl.col("player")), separator=" ")
    own = tenures.filter(pl.col("account").is_in(accounts["account"].implode())).select("account", seat=seat)
    seats = own.drop_nulls().unique().sort("seat").group_by("account").agg("seat")
    names = pl.concat_list(_names()).list.drop_nulls().list.unique().list.sort()
    rows = accounts.join(seats, on="account", how="left", maintain_order="left")
    return {
        account: Marks(number, tuple(filter(None, names)), ended, chart or None, tuple(seats or ()))
        for account, number, names, ended, chart, seats in rows.select(
            "account", "number", names.alias("names"), "ended_on", "chart", "seat"
        ).iter_rows()
    }


def is_alike(then: Marks, now: Marks) -> bool:
    """A source may be edited, gain a number or be joined by later issues, but its players and its number stay."""
    number, ended, chart = (_agree(getattr(then, mark), getattr(now, mark)) for mark in ("number", "ended", "chart"))
    players, named = _same_players(then, now, bool(number)), number or _same_name(then, now)
    if False in (number, players) or (then.twin and (not named or ended is False)):
        return False
    facts = (ended, chart)
    borne_out = True in facts and False not in facts
    if players:
        return number or borne_out or (named and facts != (False, False))
    return named and (borne_out or (number is True and ended is not False))


def _agree(one: object, other: object) -> bool | None:
    return None if one is None or other is None else one == other


def _same_name(then: Marks, now: Marks) -> bool:
    """Twins may share one of their names, such as the board's."""
    kept = set(then.names).intersection(now.names)
    return bool(kept) and (len(kept) == len(then.names) or not then.twin)


def _same_players(then: Marks, now: Marks, same_number: bool) -> bool | None:
    """None where fewer than two powers have a named player in both."""
    compared = len(_powers(then.seats) & _powers(now.seats))
    shared = len(_powers(set(then.seats).intersection(now.seats)))
    return None if compared < 2 else shared >= 2 and (same_number or 2 * shared > compared)


def _powers(seats: Iterable[str]) -> set[str]:
    return {seat.rpartition(" ")[0] for seat in seats}


def _names() -> list[pl.Expr]:
    """A ledger's `game` cell is no name where it only spells the number."""
    cell = pl.when(folded(pl.col("ledger_id")).ne_missing(folded(pl.col("number")))).then("ledger_id")
    return [folded(name) for name in (pl.col("name"), cell, board_name())]


def _clues(marks: Marks) -> list[object]:
    """What a game must share with another to be compared with it at all."""
    return [clue for clue in (marks.number, *marks.names, marks.ended, marks.chart) if clue]


def _could_be(sought: Collection[Marks]) -> pl.Expr:
    names = [name for marks in sought for name in marks.names]
    values = {"number": pl.String, "ended_on": pl.Date, "chart": pl.Int64}
    wanted = pl.DataFrame([(one.number, one.ended, one.chart) for one in sought], values, orient="row")
    shared = [pl.col(mark).cast(kind).is_in(wanted[mark].implode()) for mark, kind in values.items()]
    named = [name.is_in(names) for name in _names()] if names else []
    bare = pl.all_horizontal(pl.col("number", "name", "ledger_id", "board", "ended_on").is_null())
    return pl.any_horizontal(*shared, *named, bare)
