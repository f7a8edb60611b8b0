"""One chain of players for each power, from who was seen holding it season by season."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import OSA

from dragonsteeth.archive.seasons.installments import Installment, Row, rows_of
from dragonsteeth.archive.timeline import FIRST_SEASON
from dragonsteeth.hobby.names import SUFFIXES


class Chains(NamedTuple):
    tenures: list[Row]
    unsettled: list[Row]  # the tenures of those who score, and left at a time or for a reason that is not known


@dataclass
class _Stint:
    row: Row
    first: int | None
    last: int | None
    notice: tuple[int | None, str] | None = None  # the season and reason of an announced departure

    def hear(self, row: Row, season: int | None) -> None:
        if len(row["player"] or "") > len(self.row["player"] or ""):
            self.row = self.row | {"player": row["player"], "words": row["words"]}
        if row["exit_reason"]:
            self.notice = self.notice or (season, row["exit_reason"])
        elif self.notice and season and season - (self.notice[0] or 0) >= 2:
            self.notice = None  # they played on after all


def chains_of(game: list[Installment]) -> Chains:
    played = [installment for installment in game if installment.season is not None] or game
    seen = {installment.season for installment in played if installment.season is not None}
    missed = {(row["power"], row["season"]) for row in rows_of(played, "missed_moves")}
    chains = Chains([], [])
    for power, stints in _stints(played).items():
        rows, unsettled = _chain(stints, {season for other, season in missed if other == power}, seen)
        chains.tenures.extend(row | {"seq": seq} for seq, row in enumerate(_from_the_start(rows, stints[0].first), 1))
        chains.unsettled.extend(unsettled)
    return chains


def _chain(stints: list[_Stint], missed: set[int], seen: set[int]) -> Chains:
    chain, joined = Chains([], []), None
    for place, (stint, successor) in enumerate(zip(stints, [*stints[1:], None], strict=True)):
        left, reason, settled = _departure(stint, successor, missed, seen)
        row = stint.row | {"joined": joined, "left": left, "exit_reason": None if stint.row["vacant"] else reason}
        chain.tenures.append(row)
        joined = left
        if not settled and _may_score(place, stint, successor) and not row["vacant"]:
            chain.unsettled.append(row | {"last": stint.last})
    return chain


def _may_score(place: int, stint: _Stint, successor: _Stint | None) -> bool:
    """A starter, or a standby of 1901 who stayed. Whoever gave way before the first move never played."""
    if not successor:
        return place == 0 or (stint.first or 0) < FIRST_SEASON + 4
    return (place == 0 or (stint.first or 0) <= FIRST_SEASON) and (successor.first or FIRST_SEASON + 1) > FIRST_SEASON


def _from_the_start(rows: list[Row], first: int | None) -> list[Row]:
    """Whoever is first seen in mid-game may follow somebody unknown."""
    if first is not None and FIRST_SEASON - 4 <= first <= FIRST_SEASON:
        return rows
    joined = first if rows[0]["left"] != first else None
    unknown = {"player": None, "vacant": False, "joined": None, "left": joined, "exit_reason": None}
    return [rows[0] | unknown, rows[0] | {"joined": joined}, *rows[1:]]


def _stints(game: list[Installment]) -> dict[str, list[_Stint]]:
    stints: dict[str, list[_Stint]] = defaultdict(list)
    for installment in game:
        for row in installment.parts["tenures"]:
            chain, season = stints[row["power"]], installment.season
            if row["left"] is not None and len(chain) > 1 and same_holder(chain[-2].row, row):
                chain[-2].hear(row, season)  # a departure that is told again
                continue
            if _is_back(chain, row, season):
                chain.pop()
            elif not chain or not same_holder(chain[-1].row, row):
                chain.append(_Stint(row, season, season))
            chain[-1].hear(row, season)
            chain[-1].last = season
    return stints


def _is_back(chain: list[_Stint], row: Row, season: int | None) -> bool:
    """After one move that somebody else made for them."""
    if len(chain) < 2 or chain[-2].notice or not same_holder(chain[-2].row, row):
        return False
    return sum(between % 2 == 0 for between in range((chain[-2].last or 0) + 1, season or 0)) <= 1


def same_holder(one: Row, other: Row) -> bool:
    """A surname, an initial or a slip of one letter is the same player; another forename is not."""
    if one["words"] == other["words"] or not one["words"] or not other["words"]:
        return bool(one["words"] == other["words"] and one["vacant"] == other["vacant"])
    first, second = ([word for word in row["words"].split() if word not in SUFFIXES] or [""] for row in (one, other))
    slips = 1 if min(len(first[-1]), len(second[-1])) >= 5 else 0
    if OSA.distance(first[-1], second[-1]) > slips:
        return False
    return len(first) == 1 or len(second) == 1 or _same_forename(first[0], second[0])


def _same_forename(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return long.startswith(short[:3]) or (len(short) > 3 and OSA.distance(one, other) <= 1)


def _departure(
    stint: _Stint, successor: _Stint | None, missed: set[int], seen: set[int]
) -> tuple[int | None, str | None, bool]:
    """When and why a player left, and whether the reports seen settle that."""
    if stint.notice and stint.notice[1] != "replaced":
        told, reason = stint.notice
        return (
            min(filter(None, (told, successor.first if successor else None)), default=None),
            reason,
            True,
        )  # it may be told late
    if successor is None or stint.last is None or successor.first is None:
        last_move = (stint.last or 0) // 2 * 2
        return None, None, not {last_move - 2, last_move} <= missed  # silent to the end, they may have dropped
    unbroken = all(season in seen for season in range(stint.last, successor.first) if season % 2 == 0)
    last_move = min(stint.last, successor.first - 1) // 2 * 2
    if not (misses := [season for season in missed if last_move <= season <= stint.last]):
        return successor.first, "replaced", False
    return _first_of_the_run(min(misses), missed, stint.first or 0), "dropped", unbroken


def _first_of_the_run(miss: int, missed: set[int], joined: int) -> int:
    while miss - 2 in missed and miss - 2 >= joined:
        miss -= 2
    return miss
