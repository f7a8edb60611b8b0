"""What the custodian can ask for. `decide` checks each against the warehouse, and stores it as a decision."""

import re
from typing import NamedTuple

from dragonsteeth.decisions.log import Decision


class Fix(NamedTuple):
    """A correction. `seq` defaults to the starter's, or for a player who `joined` to the place in time."""

    game_id: str
    fact: str
    new: str  # "" is unknown; for `tenure` and `power`, it takes the player or the power out
    power: str | None = None
    year: int | None = None
    seq: int | None = None
    joined: str | None = None  # with a new `tenure`: the first season played
    exit_reason: str | None = None  # with a new `tenure`: why the player before left


class Verdict(NamedTuple):
    """A ruling."""

    game_id: str
    rule: str
    verdict: str
    power: str | None = None


class Merge(NamedTuple):
    """Two games are one."""

    game_id: str
    other: str
    prefer: bool = False  # whether `other` is used where they differ, whatever the ranks of their sources


class Deletion(NamedTuple):
    """A record is no game."""

    game_id: str


class Place(NamedTuple):
    """The report that takes in a line, or every report of a source."""

    source: str
    line: int | None = None

    @classmethod
    def typed(cls, text: str) -> Place:
        """`FILE`, `FILE:LINE` or `FILE:FIRST-LAST`."""
        cited = re.fullmatch(r"(.+):(\d{1,9})(?:-\d+)?", text.strip())
        return cls(cited[1], int(cited[2])) if cited else cls(text.strip())


class Reading(NamedTuple):
    """How reports are to be taken: `split` off as one game, `ignore`d, as the sole `authority`, or `promote`d."""

    action: str
    places: tuple[Place, ...]
    game_id: str | None = None  # only this game's reports are meant


class Pair(NamedTuple):
    """Two people, who are one or are not. If one, `other` keeps their id."""

    person: str
    other: str
    same: bool


class Withdrawal(NamedTuple):
    decision: Decision


class Transfer(NamedTuple):
    """A decision that names a game as `former` is about `game_id`."""

    decision: Decision
    former: str
    game_id: str


Step = Fix | Verdict | Merge | Deletion | Reading | Pair | Withdrawal | Transfer
