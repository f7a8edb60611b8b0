"""A GM's announcement that the game is over. A proposal, a failed vote or a prediction is none."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from dragonsteeth.hobby.vocabulary import ABANDONED, CONCEDED, RESULTS, SHARED_WIN, cue
from dragonsteeth.readers.report import Ending
from dragonsteeth.readers.zines.results import Outcome, results_told


class Finish(NamedTuple):
    ending: Ending | None  # None where the GM's words only seem to tell of the end
    powers: list[str]  # that won or drew; empty where the announcement leaves them in doubt
    place: int


_OF_AN_END = (words.anywhere for words in (RESULTS["won"], RESULTS["draw"], SHARED_WIN, CONCEDED, ABANDONED))
_has_word_of_an_end = cue(*_OF_AN_END, ["game is yours", "the honours", "the honors"])


def _may_tell_the_end(text: str) -> bool:
    return _has_word_of_an_end(text) or bool(re.search(r"way(?<=\w[- ]...)\b(?! [a-z])", text.lower()))


def announced_finish(
    notes: list[tuple[int, str]], holders: Mapping[str, str | None], alive: Collection[str]
) -> Finish | None:
    """The first announcement that names the winners, or else the first."""
    players = {power: [name] if name else [] for power, name in holders.items()}
    cued = [(place, note) for place, note in notes if _may_tell_the_end(note)]
    told = [(place, outcome) for place, note in cued for outcome in results_told(note, players, _may_tell_the_end)]
    finishes = [
        Finish(outcome.ending, _winners(outcome, alive), place)
        for place, outcome in told
        if outcome.announced and outcome.ending != "time limit"
    ]
    named = [finish for finish in finishes if finish.powers and finish.ending == finishes[0].ending]
    seeming = [Finish(None, [], place) for place, outcome in told if not outcome.understood]
    return next(iter(named + finishes + seeming), None)


def _winners(outcome: Outcome, alive: Collection[str]) -> list[str]:
    if not outcome.powers and (outcome.all_survivors or outcome.size == len(alive)):
        return sorted(alive)
    return sorted(outcome.powers) if outcome.is_complete and outcome.size in (None, len(outcome.powers)) else []
