"""A GM's announcement that the game is over. A proposal, a failed vote or a prediction is none."""

from collections.abc import Collection, Mapping
from itertools import chain
from typing import NamedTuple

from dragonsteeth.readers.report import Ending
from dragonsteeth.readers.zines.results import Outcome, results_told


class Finish(NamedTuple):
    ending: Ending
    powers: list[str]  # that won or drew; empty where the announcement leaves them in doubt
    place: int


def announced_finish(
    news: list[tuple[int, str]], holders: Mapping[str, str | None], alive: Collection[str]
) -> Finish | None:
    """The first announcement that names the winners, or else the first."""
    players = {power: [name] if name else [] for power, name in holders.items()}
    finishes = [
        Finish(outcome.ending, _winners(outcome, alive), place)
        for place, paragraph in news
        for outcome in results_told(paragraph, players)
        if outcome.announced and outcome.ending != "time limit"
    ]
    named = (finish for finish in finishes if finish.powers and finish.ending == finishes[0].ending)
    return next(chain(named, finishes), None)


def _winners(outcome: Outcome, alive: Collection[str]) -> list[str]:
    if not outcome.powers and (outcome.all_survivors or outcome.size == len(alive)):
        return sorted(alive)
    return sorted(outcome.powers) if outcome.is_complete and outcome.size in (None, len(outcome.powers)) else []
