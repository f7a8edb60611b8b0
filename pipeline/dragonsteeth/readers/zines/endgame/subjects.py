"""Whom a sentence near a report is about: its players, their powers, or someone whom no chain names."""

import re

from dragonsteeth.hobby.powers import POWER, POWER_SPELLINGS
from dragonsteeth.hobby.provinces import CENTER_SPELLINGS
from dragonsteeth.readers.zines.endgame.draft import Draft
from dragonsteeth.readers.zines.endgame.players import Player
from dragonsteeth.readers.zines.terms import fate_spelled, part_of_year, power_in_prose

_TWO_CAPITALS = re.compile(r"(?=\b([A-Z][a-z]+) ([A-Z][a-z'’][\w'’-]+))")
_NO_PERSON = re.compile(
    r"(?i)the|an?|in|on|by|at|as|and|but|then|when|after|with|for|my|our|his|her|it|so|if|game|end|final|supply|report"
    r"|cent(?:er|re)s?|chart|diplomacy|regular|boardman|congratulations|thanks|sea|ocean|gulf|channel|north|south"
    r"|east(?:ern)?|west(?:ern)?|mid|st|great|low|civil|triple|alliance|concession|way|home"
)


def played_by_those_named(draft: Draft, text: str) -> frozenset[str]:
    """By surname or, failing that, by forename."""
    words = set(re.findall(r"[\w-]+(?:['’](?!s\b)\w+)?", text.lower()))
    by_surname = {power for power, names in draft.surnames.items() if words & {name.lower() for name in names}}
    capitalised = set(re.findall(r"\b[A-Z][a-z]+\b(?! [A-Z][a-z])", text))
    players = ((power, player) for power, seat in draft.seats.items() for player in seat.chain.players)
    return frozenset(by_surname or {power for power, player in players if capitalised.intersection(player.words[:1])})


def subjects(draft: Draft, text: str) -> frozenset[str]:
    named = {POWER_SPELLINGS[power.lower()] for power in re.findall(rf"\b{POWER}\b", text)}
    named = named or set(filter(None, map(power_in_prose, re.findall(r"\b[A-Z]\w{4,}", text))))
    return played_by_those_named(draft, text) or frozenset(named.intersection(draft.seats))


def names_stranger(draft: Draft, text: str) -> bool:
    known = " ".join([draft.report.name or "", draft.report.gm or "", draft.report.zine or ""]).lower().split()
    known += [word.lower() for seat in draft.seats.values() for player in seat.chain.players for word in player.words]
    return any(
        all(_may_be_name(word) and re.sub(r"['’]s$", "", word.lower()) not in known for word in pair)
        for pair in _TWO_CAPITALS.findall(text)
    )


def is_called(player: Player, name: str) -> bool:
    return name.split()[-1].lower() in (word.lower().strip(",.") for word in player.words)


def _may_be_name(word: str) -> bool:
    is_term = _NO_PERSON.fullmatch(word) or fate_spelled(word) or (len(word) > 4 and power_in_prose(word))
    is_place = word.lower() in CENTER_SPELLINGS
    return not (is_term or is_place) and (len(word) < 4 or part_of_year(word) is None)
