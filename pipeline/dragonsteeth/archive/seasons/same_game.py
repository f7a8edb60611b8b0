"""Which season reports tell of the same game."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from dragonsteeth.archive.seasons.installments import Installment

_DAYS_BETWEEN_SEASONS = 2 * 365  # at most, for reports that share only a name
_SEATS_THAT_IDENTIFY = 4


@dataclass(eq=False)
class _Game:
    installments: list[Installment] = field(default_factory=list)
    numbers: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    seats: set[tuple[str, str]] = field(default_factory=set)


class _Likeness(NamedTuple):
    same_players: bool
    strangers: bool
    named_alike: bool
    untitled: bool  # one of the two


def games_among(installments: list[Installment]) -> list[list[Installment]]:
    """Each report, in the order of play, goes to the game that it fits best."""
    games: list[_Game] = []
    by_clue: dict[object, dict[_Game, None]] = defaultdict(dict)
    for installment in installments:
        number, name, seats = installment.facts["number"], _folded(installment.facts["name"]), installment.surnames
        part = installment.facts.get("part")  # what the custodian has split off is one game, and joins no other
        clues: list[object] = [part] if part else [clue for clue in (number, name, *sorted(seats)) if clue]
        fits = {game: part or _fit(game, installment, name, seats) for game in _candidates(clues, by_clue)}
        game = max(fits, key=fits.__getitem__) if any(fits.values()) else _Game()
        if not game.installments:
            games.append(game)
        game.installments.append(installment)
        game.numbers.update(filter(None, [number]))
        game.names.update(filter(None, [name]))
        game.seats |= seats
        for clue in clues:
            by_clue[clue][game] = None
    return [game.installments for game in games]


def _candidates(clues: list[object], by_clue: dict[object, dict[_Game, None]]) -> dict[_Game, None]:
    return {game: None for clue in clues for game in by_clue[clue]}


def _folded(name: str | None) -> str:
    return re.sub(r"[\W_]+", "", (name or "").lower())


def _fit(game: _Game, installment: Installment, name: str, seats: set[tuple[str, str]]) -> int:
    """0 for another game; higher for better evidence."""
    number, shared = installment.facts["number"], len(seats & game.seats)
    likeness = _Likeness(
        same_players=shared >= 2 and 2 * shared > len(seats),
        strangers=min(len(seats), len(game.seats)) >= 3 and not shared,
        named_alike=any(Levenshtein.normalized_similarity(name, other) >= 0.85 for other in game.names),
        untitled=not name or not game.names,
    )
    if number in game.numbers:
        return 0 if likeness.strangers and not likeness.named_alike else 4
    if number and game.numbers:
        slipped = any(Levenshtein.distance(number, other) <= 1 for other in game.numbers)
        return 3 * (slipped and likeness.same_players and (likeness.named_alike or likeness.untitled))
    return _fit_without_numbers(game, installment, seats, likeness)


def _fit_without_numbers(
    game: _Game, installment: Installment, seats: set[tuple[str, str]], likeness: _Likeness
) -> int:
    last, shared = game.installments[-1], len(seats & game.seats)
    is_sequel = _is_sequel(last, installment)
    if likeness.named_alike:
        rotated = len({name for _, name in seats} & {name for _, name in game.seats}) > _SEATS_THAT_IDENTIFY
        return 2 * (likeness.same_players or ((rotated or not likeness.strangers) and is_sequel))
    if shared == len(seats) >= 3 and _is_another_copy(last, installment):
        return 1
    is_renamed = is_sequel and 0 < (installment.season or 0) - (last.season or 0) <= 4
    return int((likeness.untitled or is_renamed) and likeness.same_players and shared >= _SEATS_THAT_IDENTIFY)


def _is_another_copy(one: Installment, other: Installment) -> bool:
    """The same season in two files of one issue, whose titles OCR may have read differently."""
    same = all(one.facts[fact] == other.facts[fact] for fact in ("zine", "issue", "season"))
    return same and one.facts["issue"] is not None and one.facts["source"] != other.facts["source"]


def _is_sequel(earlier: Installment, later: Installment) -> bool:
    dates = earlier.facts["issued_on"], later.facts["issued_on"]
    near = None in dates or abs((dates[1] - dates[0]).days) <= _DAYS_BETWEEN_SEASONS
    return bool(near and earlier.facts["zine"] == later.facts["zine"])
