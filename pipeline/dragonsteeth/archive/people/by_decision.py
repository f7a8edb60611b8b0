"""The register's word on single seats, and the entries of the register that match nothing."""

from collections.abc import Iterable, Iterator

import polars as pl

from dragonsteeth.archive.people.mentions import Roll
from dragonsteeth.decisions.register import Register
from dragonsteeth.findings import Cause, cause

Stale = tuple[int, Cause]  # a line of the register, and what is wrong with it

_SPLIT_SEATS = {"line": pl.Int32, **dict.fromkeys(("game_id", "wanted", "new_id"), pl.String), "holder": pl.String}


def with_seats_split(roll: Roll, games: pl.DataFrame, register: Register) -> tuple[Roll, list[Stale]]:
    wanted = pl.DataFrame(
        [
            (split.entry.line, seat.game_id, seat.power, split.new_id, split.person)
            for split in register.decided("split")
            for seat in split.seats
        ],
        schema=_SPLIT_SEATS,
        orient="row",
    )
    if wanted.is_empty():
        return roll, []
    seats = roll.seats.join(wanted.join(games.select("game", "game_id"), on="game_id"), on="game")
    seats = seats.filter(pl.col("power").cast(pl.String).str.to_lowercase() == pl.col("wanted").str.to_lowercase())
    moved = _moved(seats.with_columns(roll.mentions["person"].gather(seats["mention"])).sort("line"), register)
    missed = wanted.join(moved, on=["line", "game_id", "wanted"], how="anti").sort("line", "game_id", "wanted")
    stale = [
        (line, cause("split-unmatched", person=register.current_id(holder), power=power, game=game_id))
        for line, game_id, power, _, holder in missed.iter_rows()
    ]
    return roll.reassigned(moved.unique("row", keep="last").select("row", "mention", person="new_id")), stale


def unmatched_entries(people: Iterable[str], register: Register) -> Iterator[Stale]:
    """people: the pinned or derived ids that hold a seat. A spelling that was merged away may well be gone."""
    entries = [(pin.entry.line, pin.person) for pin in register.pins]
    for decision in register.decisions:
        named = (decision.person, decision.other, decision.new_id if decision.names or decision.numbers else None)
        entries += [(decision.entry.line, register.pinned_id(person)) for person in named if person]
    seated = {*people, *register.withheld} if entries else set()  # one may be withheld from printed tables alone
    for line, person in entries:
        if person not in seated and register.survivor(person) not in seated:
            seated.add(person)
            yield line, cause("register-unmatched", person=register.current_id(person))


def contested_entries(tenures: pl.DataFrame, register: Register) -> Iterator[Stale]:
    """The first decision on each person whom an outside register has since turned out to number twice."""
    if "contested" not in tenures:
        return
    numbers: dict[str, set[str]] = {}
    for person, number in tenures.filter("contested").select("person", "outside_number").unique().iter_rows():
        numbers.setdefault(register.survivor(person), set()).add(number)
    for decision in register.decisions:
        for person in filter(None, (decision.person, decision.other)):
            if own := numbers.pop(register.survivor(person), None):
                fields = {"decision": f"p{decision.entry.number}", "person": register.current_id(person)}
                yield decision.entry.line, cause("numbers-contested", **fields, count=len(own))


def _moved(seats: pl.DataFrame, register: Register) -> pl.DataFrame:
    """The seats that the person being split holds when the split's turn comes."""
    holders: dict[int, str | None] = {}
    moves = []
    for row, person, holder, new_id in seats.select("row", "person", "holder", "new_id").iter_rows():
        present = holders.get(row, person)
        moves.append(present is not None and register.survivor(present) in map(register.survivor, (holder, new_id)))
        holders[row] = new_id if moves[-1] else present
    return seats.filter(pl.Series(moves, dtype=pl.Boolean))
