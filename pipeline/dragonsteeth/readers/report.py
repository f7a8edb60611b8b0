"""What one source claims about one game, for readers that work a passage at a time. None is unknown."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from dragonsteeth.findings import Finding
from dragonsteeth.hobby.precision import precision_of

Ending = Literal["solo", "concession", "draw", "time limit", "abandoned", "running"]
Result = Literal["won", "draw", "survived", "out"]
Exit = Literal["dropped", "resigned", "excused", "replaced"]

# Reasons for a `Repair` of a center that hangs on a retreat.
KEPT = "kept, as no unit retreated there"
CLAIMED = "taken by a retreat"
RETREATED = "a unit retreated there"


class Position(NamedTuple):
    power: str
    line: int
    result: Result | None = None
    final_centers: int | None = None  # only where stated apart from the chart
    eliminated_year: int | None = None
    score: float | None = None  # as the tournament's director published it


class Tenure(NamedTuple):
    power: str
    seq: int  # from 1, in playing order
    line: int
    player: str | None
    joined: int | None = None  # None: from the start, or from the predecessor's `left`
    left: int | None = None  # None: until the successor's `joined`, or to the end
    exit_reason: Exit | None = None
    vacant: bool = False  # civil disorder
    address: int | None = None  # a hash of the e-mail address
    person: str | None = None  # a register id that the source states


class Count(NamedTuple):
    power: str
    year: int
    centers: int
    line: int


class Owners(NamedTuple):
    year: int
    letters: str  # as `hobby.ownership.owner_letters` gives them
    line: int


class Repair(NamedTuple):
    """A fact that the game's arithmetic settled, beside what was printed."""

    power: str | None
    year: int | None
    printed: str
    read_as: str
    reason: str
    line: int


class Opening(NamedTuple):
    power: str
    orders: str  # Spring 1901 in one spelling and order: `A Bud-Ser, A Vie-Gal, F Tri-Alb`
    line: int


class MissedMove(NamedTuple):
    power: str
    season: int
    line: int


@dataclass
class Report:
    kind: str  # `ledger`, `judge`, `endgame`, `season`, or another reader's own word
    source: str
    line: int
    last_line: int
    number: str | None = None  # Boardman or Miller, as `game_number` spells it
    name: str | None = None
    ledger_id: str | None = None  # a ledger's `game` cell
    variant: str | None = None  # `standard`, or the variant's name
    medium: str | None = None  # postal, judge, online or face-to-face
    press: str | None = None  # full, broadcast, none or real time
    judge: str | None = None
    zine: str | None = None
    issue: str | None = None
    issued_on: date | None = None
    citation: str | None = None  # a ledger's `source` column
    gm: str | None = None  # the first GM
    gm_address: int | None = None
    season: int | None = None  # the season that a season report adjudicates
    ending: Ending | None = None
    final_year: int | None = None
    read_at: int | None = None  # `line` as the reader counted it, which `citations` fills in
    started_on: date | None = None
    judge_unrated: bool | None = None
    ended_on: date | None = None
    orphaned: int | None = None
    codes: str | None = None  # irregularity letters, upper case
    tournament: str | None = None
    round: str | None = None
    board: str | None = None
    scoring_system: str | None = None  # that of the director's scores, if it is one of `hobby.scoring.SYSTEMS`
    victory: int | None = None  # the centers needed to win
    jdpr_weight: float | None = None  # press weight times variant weight, as Massey states them
    positions: list[Position] = field(default_factory=list)
    tenures: list[Tenure] = field(default_factory=list)
    counts: list[Count] = field(default_factory=list)
    owners: list[Owners] = field(default_factory=list)
    repairs: list[Repair] = field(default_factory=list)
    openings: list[Opening] = field(default_factory=list)
    missed_moves: list[MissedMove] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @property
    def issued_precision(self) -> str | None:
        return precision_of(self.issued_on)

    @property
    def ended_precision(self) -> str | None:
        return precision_of(self.ended_on)
