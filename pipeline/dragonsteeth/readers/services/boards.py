"""What the services' boards have in common."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from dragonsteeth.hobby.events import ROUND_AND_BOARD
from dragonsteeth.hobby.ownership import CENTERS, owner_letters
from dragonsteeth.hobby.powers import CENTERS_TO_WIN
from dragonsteeth.hobby.provinces import CENTER_SPELLINGS, plain_spelling
from dragonsteeth.readers.report import Ending, Result


def round_and_board(name: str) -> tuple[str | None, str]:
    """A name that gives no round stands for the board."""
    place = re.search(ROUND_AND_BOARD, name)
    return (place[1], place[2]) if place else (None, name)


def finish(centers: Mapping[str, int], sharers: Collection[str] | None) -> tuple[Ending, dict[str, Result]]:
    """A finished board's ending and results. With no `sharers` agreed on, it was stopped, and the survivors share."""
    soloists = [power for power, count in centers.items() if count >= CENTERS_TO_WIN]
    winners = soloists or sharers or [power for power, count in centers.items() if count]
    ending: Ending = "solo" if len(winners) == 1 else "draw" if sharers else "time limit"
    prize: Result = "won" if len(winners) == 1 else "draw"
    return ending, {
        power: prize if power in winners else "survived" if count else "out" for power, count in centers.items()
    }


def owners(held: Mapping[str, Collection[str] | None]) -> str:
    """From each power's centers. The rest are neutral, unless a name is not understood or stands twice."""
    listed = [(CENTER_SPELLINGS.get(plain_spelling(name)), power) for power in held for name in held[power] or ()]
    times = Counter(center for center, _ in listed)
    sure = {center: power for center, power in listed if center and times[center] == 1}
    neutral = dict.fromkeys(CENTERS) if listed and len(sure) == len(listed) else {}
    return owner_letters(neutral | sure)
