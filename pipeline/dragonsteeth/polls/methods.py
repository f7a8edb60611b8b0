"""The three ways to count a poll. A ballot is its marks by entry: places or grades."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, groupby, permutations
from operator import or_
from typing import NamedTuple

Marks = Mapping[str, float]


class Preference(NamedTuple):
    entry: str
    opponent: str
    preferred: int
    opposed: int
    level: int

    @property
    def points(self) -> float:
        return 0.5 if self.preferred == self.opposed else float(self.preferred > self.opposed)


def points_by_place(places: Marks, scale: Sequence[float]) -> dict[str, float]:
    """Tied entries share the points of the places they span, whether written 1, 1, 3 or 1, 1, 2."""
    points: dict[str, float] = {}
    taken = 0
    for place, group in groupby(sorted(places, key=places.__getitem__), key=places.__getitem__):
        tied = list(group)
        first = max(taken, int(place) - 1)
        taken = first + len(tied)
        points |= dict.fromkeys(tied, sum(scale[first:taken]) / len(tied))
    return points


def trimmed_mean(grades: Sequence[float], trim: float) -> float:
    """The mean without the top and bottom share of the grades, rounded down to whole grades."""
    dropped = int(len(grades) * Fraction(str(trim)))
    kept = sorted(grades)[dropped : len(grades) - dropped]
    return math.fsum(kept) / len(kept)


def damped_mean(grades: Sequence[float]) -> float:
    return math.fsum(grades) / (len(grades) + 1)


def preference_matrix(ballots: Sequence[Marks], entries: Iterable[str]) -> list[Preference]:
    """Each entry against each other, on the ballots that grade both."""
    scale = sorted({grade for ballot in ballots for grade in ballot.values()})
    # Sets of ballots are the bits of an integer, so a pair costs a few operations however many people voted.
    giving: dict[str, dict[float, int]] = {entry: defaultdict(int) for entry in entries}
    for number, ballot in enumerate(ballots):
        for entry in ballot.keys() & giving.keys():
            giving[entry][ballot[entry]] |= 1 << number
    below = {
        entry: dict(zip(scale, accumulate((own.get(grade, 0) for grade in scale), or_, initial=0), strict=False))
        for entry, own in giving.items()
    }

    def count(entry: str, others: Mapping[float, int]) -> int:
        return sum((voters & others.get(grade, 0)).bit_count() for grade, voters in giving[entry].items())

    return [
        Preference(one, other, count(one, below[other]), count(other, below[one]), count(one, giving[other]))
        for one, other in permutations(sorted(giving), 2)
    ]
