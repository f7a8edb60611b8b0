"""Who holds a power in one report, and the changes of player that the GM announces."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from dragonsteeth.hobby.lexicon import HOBBY_WORDS
from dragonsteeth.hobby.name_shape import name_in, opens_with_a_forename
from dragonsteeth.hobby.vocabulary import EXITS, MISSED_MOVE, OF_A_CHANGE, VACANT, any_of, cue
from dragonsteeth.readers.report import Tenure
from dragonsteeth.readers.zines.departures import Change, changes_told
from dragonsteeth.readers.zines.entries import UNIT, Entry
from dragonsteeth.readers.zines.names import FULL_NAME, same_surname, surname_of, without_nicknames

_may_tell_a_change = cue(OF_A_CHANGE, VACANT.noted)
_REMARK = re.compile(rf"(?i)(?:^| [-–—] |[,;] ?| )(?:nrr|nbr|ex-|has |\d|{any_of(OF_A_CHANGE)}).*")
_VACANT = re.compile(rf"(?i)\W*{any_of(VACANT.noted)}\b")
_MISSED = re.compile(rf"(?i)\b{any_of(MISSED_MOVE.anywhere)}")
_RESIGNS = re.compile(rf"(?i)\W*{any_of(EXITS['resigned'].anywhere)}\b")
_LISTED = re.compile(rf"[-– ]*({FULL_NAME})(?:[,.\t]| \(| \S+@|$)", re.M)


class Seat(NamedTuple):
    power: str
    line: int
    player: str | None  # None in civil disorder
    successor: str | None  # somebody else, whom the same issue lists for the power


@lru_cache(maxsize=1024)
def holder_named(label: str | None) -> str | None:
    """Whoever gives the orders: in `Smith for Jones`, Smith. Only the whole run shows whether that is for good."""
    text = " ".join(_REMARK.sub("", label or "").partition(" for ")[0].strip(" -–!*").split())
    if len(text) < 2 or _VACANT.match(text) or UNIT.match(text) or _is_a_caption(text):
        return None
    name = name_in(without_nicknames(text))
    return name.title() if name and name.isupper() and len(name) > 3 else name


def _is_a_caption(text: str) -> bool:
    """`End-Game Statement` is nobody, though Drew and Winter may be."""
    return sum(
        word in HOBBY_WORDS for word in re.findall(r"[a-z]{3,}", text.lower())
    ) > 1 and not opens_with_a_forename(text)


def listed_name(entry: Entry) -> str | None:
    """The name in a list of the players, or beside the power in a chart."""
    if entry.label:
        return holder_named(entry.label)
    listed = None if entry.lists_centers or entry.has_units else _LISTED.match(entry.text[:60])
    return holder_named(listed[1]) if listed else None


def missed_move(entry: Entry) -> bool:
    return bool(_MISSED.search(f"{entry.label} {entry.text[:100]}".partition("\n")[0]))


def seats_of(orders: Iterable[Entry], roster: Iterable[Entry]) -> dict[str, Seat]:
    """Each holder under the fullest name that the issue gives. Orders without a name are the listed player's."""
    listed: dict[str, list[str]] = {}
    for entry in roster:
        if name := listed_name(entry):
            listed.setdefault(entry.power, []).append(name)
    seats = {}
    for entry in orders:
        names = listed.get(entry.power, [])
        vacant = bool(_VACANT.match(entry.label or ""))
        if player := None if vacant else holder_named(entry.label) or next(iter(names), None):
            fullest = max([player, *(name for name in names if _may_be(player, name))], key=len)
            others = (name for name in names if not same_surname(name, player))
            seats[entry.power] = Seat(entry.power, entry.place + 1, fullest, next(others, None))
        elif vacant:
            seats[entry.power] = Seat(entry.power, entry.place + 1, None, None)
    return seats


def _may_be(short: str, full: str) -> bool:
    return same_surname(short, full) and full.lower().startswith(short.lower().rpartition(" ")[0].rstrip("."))


def tenures_of(
    orders: Mapping[str, Entry], seats: Mapping[str, Seat], notes: Iterable[str], season: int
) -> list[Tenure]:
    """Each holder, after the player whom they have just replaced if the GM names one."""
    told = [(note, changes_told(note)) for note in notes if _may_tell_a_change(note)]
    tenures = []
    for power, seat in seats.items():
        own = _in_entry(orders[power], seat)
        changes = [*own, *(c for note, some in told if (c := _concerning(seat, seats, note, some)))]
        tenures += _chain(seat, changes[0] if changes else None, season)
    return tenures


def _in_entry(entry: Entry, seat: Seat) -> list[Change]:
    """`ITALY (Ode - replaced by Lind)`, `ITALY (Ode): RESIGNS`, `ITALY (Lind): ANN ODE RESIGNS; A Ven H`."""
    opening = UNIT.split(entry.text[:80].partition("\n")[0], maxsplit=1)[0]
    if not _may_tell_a_change(f"{entry.label} {opening}"):
        return []
    beside = [change for change in changes_told(entry.label or "") if change.successor or change.reason != "replaced"]
    if beside or _RESIGNS.match(opening):
        reason, successor = (beside[0].reason, beside[0].successor) if beside else ("resigned", None)
        return [Change(reason, seat.player, successor, seat.power, None, False, True)]
    return [change for change in changes_told(opening.partition(",")[0]) if change.leaver and change.understood]


def _concerning(seat: Seat, seats: Mapping[str, Seat], note: str, changes: list[Change]) -> Change | None:
    """What one paragraph says of a seat. A leaver who holds no power is known by the power or by the successor."""
    is_heir = any(_is_called(seat.player, change.successor) for change in changes)
    for change in changes:
        leaver = change.leaver if change.understood else None
        named = [other for other in seats.values() if _is_called(other.player, leaver)]
        if leaver and not named and (is_heir or change.power == seat.power):
            return change
        if named == [seat] or (not named and _is_nickname(leaver, seat, note)):
            return replace(change, leaver=seat.player, successor=None)
    return None


def _is_nickname(leaver: str | None, seat: Seat, note: str) -> bool:
    return bool(leaver and " " not in leaver and seat.successor and surname_of(seat.successor) in note)


def _is_called(player: str | None, name: str | None) -> bool:
    return bool(player and name and (same_surname(player, name) or player.split()[0].lower() == name.lower()))


def _chain(seat: Seat, change: Change | None, season: int) -> list[Tenure]:
    power, line, player = seat[:3]
    if not change:
        return [Tenure(power, 1, line, player, vacant=not player)]
    is_holder = _is_called(player, change.leaver)
    if is_holder and not change.successor:
        return [Tenure(power, 1, line, player, exit_reason=change.reason)]
    leaver, heir = (player, change.successor) if is_holder else (holder_named(change.leaver), player)
    return [
        Tenure(power, 1, line, leaver, left=season, exit_reason=change.reason),
        Tenure(power, 2, line, heir, joined=season, vacant=not heir),
    ]
