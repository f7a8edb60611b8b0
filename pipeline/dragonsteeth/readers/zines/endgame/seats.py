"""From chains of players to tenures, with the doubts that bear on a starter's points."""

import re
from collections.abc import Iterator
from typing import cast

from dragonsteeth.hobby.glyphs import similar_numbers
from dragonsteeth.hobby.powers import FIRST_YEAR
from dragonsteeth.hobby.seasons import FALL, SPRING, season_of
from dragonsteeth.readers.report import Exit, Repair, Tenure
from dragonsteeth.readers.zines.endgame.chart import Chart, power_of
from dragonsteeth.readers.zines.endgame.passages import Passage
from dragonsteeth.readers.zines.endgame.pieces import Entry
from dragonsteeth.readers.zines.endgame.players import Chain, Player, read_chain
from dragonsteeth.readers.zines.endgame.prose import players_told
from dragonsteeth.readers.zines.terms import When

Seats = dict[str, Entry]

_NAME_OR_DATE = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]|\b(?:19|[SFAW]'?)[0-4]\d\b")
_SURNAME_FIRST = re.compile(r"\b([A-Z][\w'’-]+), ([A-Z][a-z]+)\b(?= *(?:[(\[;\t]|$))")


def find_seats(passage: Passage) -> Seats:
    """For each power, the entry that says most of its players. A result beside the counts joins it."""
    seats: Seats = {}
    for entry in sorted(
        passage.entries, key=lambda entry: (not entry.chain.named, -len(entry.chain.players), bool(entry.cells))
    ):
        seat = seats.setdefault(power_of(entry), entry)
        if seat is not entry and entry.chain.result and seat.chain.players and not seat.chain.result:
            seat.chain.players[-1].fates[entry.chain.result] = entry.chain.ended
    _turn_surnames(seats)
    return {power_of(entry): seats[power_of(entry)] for entry in passage.entries}


def _turn_surnames(seats: Seats) -> None:
    """`Ode, Ann` is one player where every power is listed so."""
    if all(_SURNAME_FIRST.match(seat.text.lstrip(" :-\t(")) for seat in seats.values()):
        for seat in seats.values():
            seat.chain = read_chain(_SURNAME_FIRST.sub(r"\2 \1", seat.text))


def drop_last_dates(seats: Seats, chart: Chart) -> None:
    """In `Ann Ode (1901-1907)` the second date is no departure if the power or the game ended then."""
    for power, seat in seats.items():
        if seat.chain.players and (last := seat.chain.players[-1]).exit == "replaced" and "joined" in last.fates:
            until = last.fates["replaced"]
            live_years = (
                sum(count != 0 for count in chart.as_printed(power)) if power in chart.rows else len(chart.years)
            )
            if until and until.year >= min(chart.years[0] + live_years, chart.years[-1]):
                del last.fates["replaced"]


def seat_players_told(seats: Seats, text: str) -> None:
    """Fill the seats that no list names from running text. Of two players, the one who left came first."""
    chains: dict[str, dict[str, str]] = {power: {} for power, seat in seats.items() if not seat.chain.named}
    for power, name, rest in players_told(text) if chains else ():
        if power in chains:
            chains[power][name] = f"{chains[power].get(name, name)} {rest}"
    for power, told in chains.items():
        if told:
            seat = seats[power]
            leavers_first = sorted(told.values(), key=lambda note: not read_chain(note).players[0].exit)
            seat.text = f"{'; '.join(leavers_first)} {seat.text}"
            seat.chain = read_chain(seat.text)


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
    if place + 1 == len(chain.players):
        return stated
    successor = chain.players[place + 1].fates
    if stated and player.exit == "replaced" and "joined" in player.fates:  # a range ends with the last season played
        return successor.get("joined") or stated
    return (
        stated or successor.get("joined") or successor.get("vacant") or (None if place else player.fates.get("joined"))
    )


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
        if doubt := _doubt_of_chain(chain) or _doubt(chain.players[0], when, years, others, len(chain.players) > 1):
            yield seats[power].line, f"{power}'s starter: {doubt}."


def _doubt_of_chain(chain: Chain) -> str | None:
    """Signs that the first player named is not the starter, or that the chain tells more than was read."""
    first, alone = chain.players[0], len(chain.players) == 1
    if first.stood_in and (first.fates.get("joined") or When(0)) != When(FIRST_YEAR, SPRING):
        return f"{first.name} is named first, but seems to be a standby"
    if (
        sum(
            bool(re.fullmatch(r"[A-Z][^.]+", word)) and word not in ("II", "III", "Jr", "Sr", "Van", "De")
            for word in first.words
        )
        > 3
    ):
        return f"'{first.name}' may be two people"
    if first.exit in (None, "replaced") and not alone and chain.players[1].exit in ("resigned", "excused"):
        second = chain.players[1]
        if not second.fates[second.exit or ""]:
            return f"it is unclear whether {first.name} or {second.name} left with good reason"
    if alone and first.exit == "replaced" and first.words:
        return "the note gives a change of player, but no reason or successor"
    if alone and not first.exit and not first.result and _NAME_OR_DATE.search(chain.unread):
        return f"the note '{chain.unread[:60]}' could not be read"
    return None


def _doubt(starter: Player, left: When | None, years: range, other_exits: list[int], followed: bool) -> str | None:
    if starter.garbled and not (starter.result or (starter.exit and left)):
        return f"the note '{starter.garbled}' could not be read"
    if starter.only_missed and not followed:
        return "the note gives a missed move, but not whether they dropped"
    from_the_start = starter.fates.get("joined") in (When(FIRST_YEAR), When(FIRST_YEAR, SPRING))
    if "joined" in starter.fates and not (followed or starter.exit or from_the_start):
        return "the note gives a date, but not what happened then"
    if (starter.exit or followed) and not left:
        return "the season of leaving is missing or could not be read"
    if left and years and not FIRST_YEAR - 1 <= left.year <= years[-1] + 1:
        return f"the year of leaving reads as {left.year}, which is outside the game"
    if left and left.part is None and (starter.exit != "dropped" or left.year in (FIRST_YEAR, *other_exits)):
        return f"the points depend on the season of leaving, and only the year {left.year} could be read"
    return None
