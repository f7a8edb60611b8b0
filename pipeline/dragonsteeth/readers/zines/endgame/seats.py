"""From chains of players to tenures, with the doubts that bear on a starter's points."""

import re
from collections.abc import Iterator
from typing import cast

from dragonsteeth.hobby.powers import FIRST_YEAR
from dragonsteeth.hobby.seasons import FALL, season_of
from dragonsteeth.readers.report import Exit, Repair, Tenure
from dragonsteeth.readers.zines.endgame.chart import power_of
from dragonsteeth.readers.zines.endgame.glyphs import similar_numbers
from dragonsteeth.readers.zines.endgame.notes import When
from dragonsteeth.readers.zines.endgame.passages import Passage
from dragonsteeth.readers.zines.endgame.pieces import Entry
from dragonsteeth.readers.zines.endgame.players import Chain, Player

Seats = dict[str, Entry]

_TAKEOVER = re.compile(
    r"([A-Z]\w+ [A-Z]\w+) (?:took over (?:for|from)|replaced) ([A-Z]\w+ [A-Z]\w+) in ((?:[A-Z]\w+ )?19\d\d)"
)


def find_seats(passage: Passage) -> Seats:
    """For each power, the entry that says most of its players. A result beside the counts joins it."""
    seats: Seats = {}
    for entry in sorted(
        passage.entries, key=lambda entry: (not entry.chain.named, -len(entry.chain.players), bool(entry.cells))
    ):
        seat = seats.setdefault(power_of(entry), entry)
        if seat is not entry and entry.chain.result and seat.chain.players and not seat.chain.result:
            seat.chain.players[-1].fates[entry.chain.result] = entry.chain.ended
    return {power_of(entry): seats[power_of(entry)] for entry in passage.entries}


def add_takeovers(seats: Seats, text: str) -> None:
    """`Bo Lind took over for Ann Ode in Fall 1906`, in a footnote."""
    for successor, leaver, when in _TAKEOVER.findall(text):
        for seat in seats.values():
            if [player.name for player in seat.chain.players] == [leaver]:
                noted = Entry("", None, f"{leaver} (replaced {when}), {successor}", 0, 0).chain.players
                noted[1].fates = seat.chain.players[0].fates
                seat.chain.players = noted


def mend_years(seats: Seats, years: range) -> Iterator[Repair]:
    """A note's year that lies outside the game, where one misread digit alone would put it inside."""
    for power, seat in seats.items():
        for fates in (player.fates for player in seat.chain.players):
            for fate, when in fates.items():
                inside = [
                    year for year in years if when and when.year > years[-1] + 1 and year in similar_numbers(when.year)
                ]
                if when and len(inside) == 1:
                    fates[fate] = when._replace(year=inside[0])
                    yield Repair(
                        power, inside[0], str(when.year), str(inside[0]), "the only like year of the game", seat.line
                    )


def surnames_of(seats: Seats) -> dict[str, list[str]]:
    names = {power: [player.name for player in seat.chain.players if player.name] for power, seat in seats.items()}
    return {power: [name.partition(",")[0].split()[-1] for name in chain] for power, chain in names.items()}


def left_at(chain: Chain, place: int) -> When | None:
    player = chain.players[place]
    stated = next(filter(None, (player.fates.get(fate) for fate in (player.exit or "", "replaced"))), None)
    if stated or place + 1 == len(chain.players):
        return stated
    successor = chain.players[place + 1].fates
    return successor.get("joined") or successor.get("vacant") or (None if place else player.fates.get("joined"))


def tenures_of(power: str, seat: Entry) -> Iterator[Tenure]:
    for place, player in enumerate(seat.chain.players):
        vacant = "vacant" in player.fates and not player.words
        if player.words or vacant or player.exit:
            when = left_at(seat.chain, place)
            left = season_of(when.year, FALL if when.part is None else when.part) if when else None
            yield Tenure(power, place + 1, seat.line, player.name, None, left, cast(Exit | None, player.exit), vacant)


def doubts_about_starters(seats: Seats, years: range) -> Iterator[tuple[int, str]]:
    """Lines and messages."""
    exits = {power: left_at(seat.chain, 0) for power, seat in seats.items() if seat.chain.players}
    for power, when in exits.items():
        chain = seats[power].chain
        others = [other.year for name, other in exits.items() if other and name != power]
        if doubt := _doubt(chain.players[0], when, years, others, followed=len(chain.players) > 1):
            yield seats[power].line, f"{power}'s starter: {doubt}."


def _doubt(starter: Player, left: When | None, years: range, other_exits: list[int], followed: bool) -> str | None:
    if starter.garbled and not (starter.result or (starter.exit and left)):
        return f"the note '{starter.garbled}' could not be read"
    if "joined" in starter.fates and not (followed or starter.exit):
        return "the note gives a date, but not what happened then"
    if (starter.exit or followed) and not left:
        return "the season of leaving is missing or could not be read"
    if left and years and not FIRST_YEAR - 1 <= left.year <= years[-1] + 1:
        return f"the year of leaving reads as {left.year}, which is outside the game"
    if left and left.part is None and (starter.exit != "dropped" or left.year in (FIRST_YEAR, *other_exits)):
        return f"the points depend on the season of leaving, and only the year {left.year} could be read"
    return None
