"""An item of the review queue, and the choices that settle it."""

import hashlib
from collections.abc import Iterable
from typing import Literal, NamedTuple

from dragonsteeth.decisions.doubts import doubt_of, gist
from dragonsteeth.findings import Cause
from dragonsteeth.review.requests import Deletion, Step, Verdict
from dragonsteeth.warehouse.connection import Row

Kind = Literal[
    "stale",
    "held",
    "missing",
    "disagreement",
    "duplicate-game",
    "stopped",
    "unrecorded",
    "lead",
    "unread",
    "chartless",
    "gap",
    "duplicate-person",
]


class Citation(NamedTuple):
    source: str
    first: int | None
    last: int | None

    @property
    def span(self) -> tuple[str, int, int]:
        """A whole file is shown from its first line."""
        return self.source, self.first or 1, self.last or self.first or 1

    def __str__(self) -> str:
        lines = "-".join(str(line) for line in dict.fromkeys((self.first, self.last)) if line)
        return f"{self.source}:{lines}" if lines else self.source


class Choice(NamedTuple):
    action: str  # its first letter is its key
    label: str  # also the reason on record, unless the custodian gives one
    steps: tuple[Step, ...] = ()  # a choice that neither takes a step nor asks dismisses the item
    asks: str | None = None  # the prompt, if it needs a value


class Item(NamedTuple):
    kind: Kind
    subject: str
    causes: tuple[Cause, ...]
    choices: tuple[Choice, ...]
    citations: tuple[Citation, ...] = ()
    game_ids: tuple[str, ...] = ()
    stake: float = 0  # roughly, the points of score that hang on it, over all the players concerned
    marks: tuple[Citation, ...] = ()  # the very lines in question
    background: tuple[str, ...] = ()  # helps the choice, and may change without making it a new item

    @property
    def game_id(self) -> str | None:
        return self.game_ids[-1] if self.game_ids else None

    @property
    def title(self) -> str:
        """The subject, with names in place of people's ids."""
        return str(self.causes[0].fields["subject"]) if self.kind == "duplicate-person" else self.subject

    @property
    def problems(self) -> tuple[str, ...]:
        return tuple(cause.sentence for cause in self.causes)

    @property
    def facts(self) -> str:
        """The same until the problem itself changes, however it is worded and whatever its games are called."""
        return _digest(self.kind, *sorted(repr(doubt_of(cause)) for cause in self.causes))

    @property
    def id(self) -> str:
        return self.kind[0] + _digest(self.facts, self.subject)

    @property
    def id_by_wording(self) -> str:
        """Its id in release 0.1, which dismissals of that time hold."""
        return self.kind[0] + _digest(self.kind, self.subject, *sorted(map(gist, self.problems)))


DISMISS = Choice("dismiss", "Leave it as it is, and ask no more")
CORRECT = Choice(
    "correct",
    "Correct a fact",
    asks="Corrections, such as: Italy result draw; Italy 1905 centers 6; Italy tenure Sam Stand from F1903, dropped",
)
WON = Choice("won", "It ended in a win or a draw", asks="The power that won, or those that drew, with commas between")


def exclusion(game_id: str) -> Choice:
    return Choice("exclude", "Leave the game unrated", (Verdict(game_id, "complete", "fail"),))


def phantom(game_id: str) -> Choice:
    return Choice("phantom", "It is no game: delete the record", (Deletion(game_id),))


def cause_in(finding: Row) -> Cause:
    return Cause(finding["code"], finding["fields"])


def without_overlaps(citations: Iterable[Citation]) -> tuple[Citation, ...]:
    kept: list[Citation] = []
    for citation in citations:
        if not any(_within(citation, other) for other in kept):
            kept.append(citation)
    return tuple(kept)


def _within(inner: Citation, outer: Citation) -> bool:
    return inner.source == outer.source and (outer.first or 0) <= (inner.first or 0) <= (outer.last or 0)


def _digest(*facts: str) -> str:
    return hashlib.sha256("\n".join(facts).encode()).hexdigest()[:7]
