"""What a mistyped word may have been meant for."""

from collections.abc import Iterable

lazy from rapidfuzz import distance, process

_LEAST_LIKENESS = 0.72  # one slip in four letters, or two in eight


def nearest(typed: str, known: Iterable[str]) -> list[str]:
    """The few that are a slip away, the likeliest first."""
    likeness = distance.OSA.normalized_similarity
    found = process.extract(typed, sorted(known), scorer=likeness, processor=str.lower, score_cutoff=_LEAST_LIKENESS)
    return [word for word, _, _ in found]


def did_you_mean(close: Iterable[str]) -> str:
    """A sentence to follow another, or nothing."""
    return f" Did you mean {meant}?" if (meant := " or ".join(close)) else ""
