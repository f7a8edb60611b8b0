"""An item of the review queue, and the choices that settle it."""

import hashlib
from collections.abc import Iterable
from typing import Literal, NamedTuple

from dragonsteeth.decisions.corrections import Correction
from dragonsteeth.decisions.rulings import Ruling, gist
from dragonsteeth.review.requests import Fix, Verdict

Kind = Literal["held", "missing", "disagreement", "duplicate-game", "stale", "unread", "chartless", "duplicate-person"]


class Citation(NamedTuple):
    source: str
    first: int | None
    last: int | None

    def __str__(self) -> str:
        lines = "-".join(str(line) for line in dict.fromkeys((self.first, self.last)) if line)
        return f"{self.source}:{lines}" if lines else self.source


class Pair(NamedTuple):
    """Two people, who are one or are not. If one, `other` keeps their id."""

    person: str
    other: str
    same: bool


class Withdrawal(NamedTuple):
    decision: Correction | Ruling


Step = Fix | Verdict | Pair | Withdrawal


class Choice(NamedTuple):
    action: str  # its first letter is its key
    label: str  # also the reason on record, unless the custodian gives one
    steps: tuple[Step, ...] = ()  # a choice that neither takes a step nor asks dismisses the item
    asks: str | None = None  # the prompt, if it needs a value


class Item(NamedTuple):
    kind: Kind
    subject: str
    problems: tuple[str, ...]
    choices: tuple[Choice, ...]
    citations: tuple[Citation, ...] = ()
    game_id: str | None = None
    stake: float = 0  # roughly, the points of score that hang on it, over all the players concerned
    marks: tuple[Citation, ...] = ()  # the very lines in question
    background: tuple[str, ...] = ()  # helps the choice, and may change without making it a new item

    @property
    def id(self) -> str:
        """The same from build to build, until the problem itself changes."""
        facts = "\n".join([self.kind, self.subject, *sorted(map(gist, self.problems))])
        return self.kind[0] + hashlib.sha256(facts.encode()).hexdigest()[:7]


DISMISS = Choice("dismiss", "Leave it as it is, and ask no more")
CORRECT = Choice("correct", "Correct a fact", asks="Corrections, such as: Italy result draw; Italy 1905 centers 6")


def exclusion(game_id: str, label: str = "Leave the game unrated", action: str = "exclude") -> Choice:
    return Choice(action, label, (Verdict(game_id, "complete", "fail"),))


def without_overlaps(citations: Iterable[Citation]) -> tuple[Citation, ...]:
    kept: list[Citation] = []
    for citation in citations:
        if not any(_within(citation, other) for other in kept):
            kept.append(citation)
    return tuple(kept)


def _within(inner: Citation, outer: Citation) -> bool:
    return inner.source == outer.source and (outer.first or 0) <= (inner.first or 0) <= (outer.last or 0)
