"""What a step could not settle, and the doubts about a starter, on which points hang."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from dragonsteeth.findings import Cause, Severity, cause
from dragonsteeth.hobby.names import PARTICLES, SUFFIXES
from dragonsteeth.hobby.powers import FIRST_YEAR
from dragonsteeth.readers.zines.endgame.game.seats import Seats, left_at
from dragonsteeth.readers.zines.endgame.parts.chains import Chain
from dragonsteeth.readers.zines.terms import OPENING, When

_LONGEST_QUOTE = 140


class Doubt(NamedTuple):
    cause: Cause
    line: int | None = None  # None: the passage's first
    severity: Severity = "error"  # which holds the game


def quoted(text: str) -> str:
    """Whole words, as the public is shown a quote word by word, and few enough to stand near the line cited."""
    return textwrap.shorten(text, _LONGEST_QUOTE, placeholder="", break_long_words=False, break_on_hyphens=False)


def doubts_about_starters(seats: Seats, years: range) -> Iterator[Doubt]:
    exits = {power: left_at(seat.chain, 0) for power, seat in seats.items() if seat.chain.players}
    for power, left in exits.items():
        chain = seats[power].chain
        others = [other.year for name, other in exits.items() if other and name != power]
        if why := _of_who_started(chain) or _of_note(chain, left) or _of_season(chain, left, years, others):
            yield Doubt(cause(why.code, power=power, **why.fields), seats[power].line)


def _of_who_started(chain: Chain) -> Cause | None:
    first, *later = chain.players
    if first.stood_in and first.fates.get("joined") != OPENING:
        return cause("starter-is-standby", player=first.name)
    proper = [word for word in first.words if word.lower() not in (*SUFFIXES, *PARTICLES.anywhere)]
    if sum(bool(re.fullmatch(r"[A-Z][^.]+", word)) for word in proper) > 3:
        return cause("starter-is-two", player=first.name)
    has_no_reason = first.exit in (None, "replaced")
    if has_no_reason and later and later[0].exit in ("resigned", "excused") and not later[0].fates[later[0].exit]:
        return cause("starter-or-standby-left", player=first.name, standby=later[0].name)
    return None


def _of_note(chain: Chain, left: When | None) -> Cause | None:
    first = chain.players[0]
    if first.garbled and not ((first.result and not first.garbled.islower()) or (first.exit and left)):
        return cause("starter-note-unread", note=first.garbled)
    return _of_lone_player(chain) if len(chain.players) == 1 else None


def _of_lone_player(chain: Chain) -> Cause | None:
    [player] = chain.players
    if player.exit == "replaced" and player.words:
        return cause("starter-lacks-successor")
    if chain.unread and not (player.exit or player.result):
        return cause("starter-note-unread", note=quoted(chain.unread))
    if player.only_missed:
        return cause("starter-missed-move")
    if not player.exit and player.fates.get("joined", OPENING) not in (OPENING, When(FIRST_YEAR)):
        return cause("starter-date-unexplained")
    return None


def _of_season(chain: Chain, left: When | None, years: range, other_exits: list[int]) -> Cause | None:
    starter = chain.players[0]
    if not left:
        return cause("starter-season-unknown") if starter.exit or len(chain.players) > 1 else None
    if years and not FIRST_YEAR - 1 <= left.year <= years[-1] + 1:
        return cause("starter-left-outside-game", year=left.year)
    if left.part is None and (starter.exit != "dropped" or left.year in (FIRST_YEAR, *other_exits)):
        return cause("starter-year-alone", year=left.year)
    return None
