"""One count for each power and year, from the lists of successive reports."""

from typing import NamedTuple

from dragonsteeth.archive.seasons.installments import Installment, Row, rows_of
from dragonsteeth.hobby.powers import FIRST_YEAR
from dragonsteeth.hobby.seasons import WINTER, season_of
from dragonsteeth.readers.report import CLAIMED, RETREATED


class Chart(NamedTuple):
    counts: list[Row]
    repairs: list[Row]
    out: set[str]


def chart_of(game: list[Installment]) -> Chart:
    """A later report corrects an earlier one."""
    counts = {(row["power"], row["year"]): row for row in rows_of(game, "counts")}
    repairs = _settle_retreats(game, counts)
    last_alive = {power: year for power, year in sorted(counts) if counts[power, year]["centers"]}
    # A power that a faulty list leaves out is not eliminated if it owns centers later.
    counts = {(p, year): row for (p, year), row in counts.items() if row["centers"] or year > last_alive.get(p, 0)}
    out = {power for (power, _), row in counts.items() if not row["centers"]}
    return Chart(_without_undated_zeros(game, counts), repairs, out)


def _without_undated_zeros(game: list[Installment], counts: dict[tuple[str, int], Row]) -> list[Row]:
    """A first 0 dates the elimination, which a power last seen years before does not have."""
    moves = (installment for installment in game if (installment.season or 0) % 4 < WINTER)
    moved = {(row["power"], (move.season or 0) // 4) for move in moves for row in move.parts["tenures"]}
    for power, year in sorted(counts):
        dated = year == FIRST_YEAR or (power, year - 1) in counts or (power, year) in moved
        if not counts[power, year]["centers"] and not dated:
            del counts[power, year]
    return list(counts.values())


def _settle_retreats(game: list[Installment], counts: dict[tuple[str, int], Row]) -> list[Row]:
    """Give each center marked `?` to its owner. Without the Winter report, the counts that hang on it are unknown."""
    notes, seen = rows_of(game, "repairs"), {installment.season for installment in game}
    retreats = {(row["power"], row["year"], row["read_as"]) for row in notes if row["reason"] == RETREATED}
    taken = {(year, center) for _, year, center in retreats}
    settled = []
    for row in notes:
        cell = row["power"], row["year"]
        if row["reason"] == RETREATED or cell not in counts or counts[cell]["report"] != row["report"]:
            continue
        retreated = (*cell, row["read_as"]) in retreats
        if season_of(row["year"], WINTER) not in seen:
            del counts[cell]
        elif retreated or (row["reason"] != CLAIMED and (row["year"], row["read_as"]) not in taken):
            counts[cell] = counts[cell] | {"centers": counts[cell]["centers"] + 1}
            settled.append(row | {"reason": CLAIMED} if retreated else row)
    return settled
