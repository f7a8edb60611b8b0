"""Each power's chain of players, from a list, the chart or running text, and the tenures that it gives."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import cast

from dragonsteeth.hobby.glyphs import similar_numbers
from dragonsteeth.hobby.seasons import FALL, season_of
from dragonsteeth.readers.report import Exit, Repair, Tenure
from dragonsteeth.readers.zines.clauses import Cast
from dragonsteeth.readers.zines.endgame.chart.rows import Chart, power_of
from dragonsteeth.readers.zines.endgame.layout.passages import Passage
from dragonsteeth.readers.zines.endgame.layout.pieces import Entry
from dragonsteeth.readers.zines.endgame.parts.chains import Chain, Player, players_told, read_chain
from dragonsteeth.readers.zines.terms import When

_SURNAME_FIRST = re.compile(r"\b([A-Z][\w'’-]+), ([A-Z][a-z]+)\b(?= *(?:[(\[;\t]|$))")


@dataclass(frozen=True)
class Seat:
    entry: Entry  # the one that says most of the power's players
    chain: Chain
    told: bool = False  # in running text

    @property
    def line(self) -> int:
        return self.entry.line

    def held_by(self, *players: Player) -> Seat:
        return replace(self, chain=replace(self.chain, players=list(players)))


Seats = Mapping[str, Seat]


def find_seats(passage: Passage) -> Seats:
    """A result beside the counts joins the chain in the list of players."""
    seats: dict[str, Seat] = {}
    for entry in sorted(
        passage.entries, key=lambda row: (not row.chain.named, -len(row.chain.players), bool(row.cells))
    ):
        seat = seats.setdefault(power_of(entry), Seat(entry, entry.chain))
        if entry.chain.result and seat.chain.players and not seat.chain.result:
            *earlier, last = seat.chain.players
            seats[power_of(entry)] = seat.held_by(*earlier, last.with_fate(entry.chain.result, entry.chain.ended))
    return _with_surnames_last({power_of(entry): seats[power_of(entry)] for entry in passage.entries})


def _with_surnames_last(seats: Seats) -> Seats:
    """`Ode, Ann` is one player where every power is listed so."""
    entries = {power: seat.entry for power, seat in seats.items()}
    if not all(_SURNAME_FIRST.match(entry.text.lstrip(" :-\t(")) for entry in entries.values()):
        return seats
    return {power: Seat(row, read_chain(_SURNAME_FIRST.sub(r"\2 \1", row.text))) for power, row in entries.items()}


def with_players_told(seats: Seats, text: str) -> Seats:
    """Fill the seats that no list names from running text. Of two players, the one who left came first."""
    notes: dict[str, dict[str, str]] = {}
    for power, name, rest in players_told(text):
        if power in seats and not seats[power].chain.named:
            told = notes.setdefault(power, {})
            told[name] = f"{told.get(name, name)} {rest}"
    filled = dict(seats)
    for power, told in notes.items():
        leavers_first = sorted(told.values(), key=lambda note: not read_chain(note).players[0].exit)
        entry = replace(seats[power].entry, text=f"{'; '.join(leavers_first)} {seats[power].entry.text}")
        filled[power] = Seat(entry, entry.chain, told=True)
    return filled


def cast_of(seats: Seats) -> Cast:
    return {power: [player.name for player in seat.chain.players if player.name] for power, seat in seats.items()}


def fitted_to_chart(seats: Seats, chart: Chart) -> tuple[Seats, list[Repair]]:
    """Mend a note's year that lies outside the game, where one misread digit alone would put it inside."""
    fitted, repairs = {}, []
    for power, seat in seats.items():
        players = list(seat.chain.players)
        for place, player in enumerate(players):
            for fate, when in player.fates.items():
                if when and (year := _like_year(when.year, chart.years)):
                    players[place] = players[place].with_fate(fate, when._replace(year=year))
                    reason = "the only like year of the game"
                    repairs.append(Repair(power, year, str(when.year), str(year), reason, seat.line))
        fitted[power] = seat.held_by(*players[:-1], *(_to_the_end(last, power, chart) for last in players[-1:]))
    return fitted, repairs


def _like_year(year: int, years: range) -> int | None:
    inside = similar_numbers(year).intersection(years) if year > years[-1] + 1 else set()
    return inside.pop() if len(inside) == 1 else None


def _to_the_end(last: Player, power: str, chart: Chart) -> Player:
    """In `Ann Ode (1901-1907)` the second date is no departure if the power or the game ended then."""
    until = last.fates.get("replaced") if last.exit == "replaced" and "joined" in last.fates else None
    live_years = sum(count != 0 for count in chart.as_printed(power)) if power in chart.rows else len(chart.years)
    if until and until.year >= min(chart.years[0] + live_years, chart.years[-1]):
        return replace(last, fates={fate: when for fate, when in last.fates.items() if fate != "replaced"})
    return last


def left_at(chain: Chain, place: int) -> When | None:
    player = chain.players[place]
    stated = player.fates.get(player.exit or "") or player.fates.get("replaced")
    if place + 1 == len(chain.players):
        return stated
    successor = chain.players[place + 1].fates
    if stated and player.exit == "replaced" and "joined" in player.fates:  # a range ends with the last season played
        return successor.get("joined") or stated
    return (
        stated or successor.get("joined") or successor.get("vacant") or (None if place else player.fates.get("joined"))
    )


def tenures_of(power: str, seat: Seat) -> Iterator[Tenure]:
    for place, player in enumerate(seat.chain.players):
        vacant = "vacant" in player.fates and not player.words
        if player.words or vacant or player.exit:
            when = left_at(seat.chain, place)
            left = season_of(when.year, FALL if when.part is None else when.part) if when else None
            yield Tenure(power, place + 1, seat.line, player.name, None, left, cast(Exit | None, player.exit), vacant)
