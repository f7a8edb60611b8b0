"""The result of one category of one year's poll."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import polars as pl

from dragonsteeth.findings import Finding, cause
from dragonsteeth.polls.description import DAMPED, GRADED, RANKED, Description, Rules
from dragonsteeth.polls.methods import Marks, Preference, damped_mean, points_by_place, preference_matrix, trimmed_mean
from dragonsteeth.polls.scrutiny import Ballot, own_entries, valid_ballots
from dragonsteeth.polls.titles import lookalikes, title_key, usual_spellings
from dragonsteeth.readers.ballots.papers import Paper

MOST_ENTRIES = 1000
_LISTED = "listed"
_EQUAL_TO_DECIMALS = 9  # scores that are equal but for floating point share a rank


class Tally(NamedTuple):
    results: list[dict[str, Any]]
    preferences: list[dict[str, Any]]


def tally_category(papers: list[Paper], poll: Description, rules: Rules, findings: list[Finding]) -> Tally:
    ballots = valid_ballots(papers, poll, rules, findings)
    titles = _titles(ballots, poll, rules)
    if len(titles) > MOST_ENTRIES:
        findings.append(Finding("error", poll.source, None, cause("too-many-entries", most=MOST_ENTRIES)))
        return Tally([], [])
    findings.extend(_doubtful_titles(titles, poll, rules))
    marks = _counted_marks(ballots, poll, rules, titles, findings)
    by_entry: dict[str, list[float]] = defaultdict(list)
    for ballot in marks:
        for entry, mark in ballot.items():
            by_entry[entry].append(mark)
    standing = {entry: _eligibility(entry, len(given), poll, rules) for entry, given in by_entry.items()}
    listed = [entry for entry in standing if standing[entry] == _LISTED]
    matrix = preference_matrix(marks, listed) if rules.method == GRADED else []
    shared = {"ballots": len(ballots), "method": rules.method, "settings": _settings(rules)}
    results = [
        {"entry": titles[entry], "votes": len(by_entry[entry]), "eligibility": standing[entry], **shared}
        | (scores if len(by_entry[entry]) >= rules.minimum_votes else {})  # or it would give a voter's grade away
        for entry, scores in _scores(by_entry, matrix, rules).items()
    ]
    named = [pair._replace(entry=titles[pair.entry], opponent=titles[pair.opponent]) for pair in matrix]
    return Tally(results, [pair._asdict() | {"points": pair.points} for pair in named])


def rank() -> pl.Expr:
    """Within a category, among the listed entries; equal scores share a rank."""
    score = pl.when(pl.col("eligibility") == _LISTED).then(pl.col("score").round(_EQUAL_TO_DECIMALS))
    return score.rank("min", descending=True).over("poll", "year", "category")


def _titles(ballots: list[Ballot], poll: Description, rules: Rules) -> dict[str, str]:
    """By key, each entry voted for: as the description spells it, or else as most voters do."""
    spellings = usual_spellings(vote.entry for ballot in ballots for vote in ballot.paper.votes if vote.entry)
    spellings |= {title_key(title): title for title in (*rules.ineligible, *rules.entries, *poll.spellings.values())}
    return {key: spellings[key] for ballot in ballots for key in ballot.marks if key not in ballot.remarks}


def _doubtful_titles(titles: dict[str, str], poll: Description, rules: Rules) -> Iterator[Finding]:
    settled = {*poll.spellings.values(), *rules.entries}
    for one, other in lookalikes({*titles.values(), *rules.ineligible}):
        if not settled.issuperset((one, other)):
            yield Finding("warning", poll.source, None, cause("titles-alike", one=one, other=other))


def _counted_marks(
    ballots: list[Ballot], poll: Description, rules: Rules, titles: dict[str, str], findings: list[Finding]
) -> list[Marks]:
    """Points or grades. Striking a vote for one's own entry leaves the others in the places they were given."""
    marks: list[Marks] = [
        points_by_place(ballot.marks, rules.scale) if rules.method == RANKED else ballot.marks for ballot in ballots
    ]
    marks = [{entry: mark for entry, mark in ballot.items() if entry in titles} for ballot in marks]
    if rules.own_votes:
        return marks
    owned = list(zip(marks, own_entries(ballots, poll, titles), strict=True))
    struck = sum(len(own & ballot.keys()) for ballot, own in owned)
    findings.append(Finding("note", poll.source, None, cause("own-votes-struck", count=struck)))
    return [{entry: mark for entry, mark in ballot.items() if entry not in own} for ballot, own in owned]


def _eligibility(entry: str, votes: int, poll: Description, rules: Rules) -> str:
    if entry in map(poll.key, rules.ineligible) or (rules.entries and entry not in map(poll.key, rules.entries)):
        return "ineligible"
    return _LISTED if votes >= rules.minimum_votes else "too few votes"


def _scores(by_entry: dict[str, list[float]], matrix: list[Preference], rules: Rules) -> dict[str, dict[str, float]]:
    if rules.method != GRADED:
        total = damped_mean if rules.method == DAMPED else math.fsum
        return {entry: {"score": total(marks)} for entry, marks in by_entry.items()}
    means = {entry: trimmed_mean(grades, rules.trim) for entry, grades in by_entry.items()}
    scores = {entry: {"score": mean, "mean": mean} for entry, mean in means.items()}
    won: dict[str, float] = defaultdict(float)
    for pair in matrix:
        won[pair.entry] += pair.points
    lowest, highest = rules.grades
    for entry, points in won.items():
        as_grade = lowest + (highest - lowest) * points / (len(won) - 1)
        blend = means[entry] + rules.matrix_weight * (as_grade - means[entry])
        scores[entry] |= {"score": blend, "matrix_points": points}
    return scores


def _settings(rules: Rules) -> str:
    if rules.method == RANKED:
        parts = [f"points {'-'.join(f'{points:g}' for points in rules.scale)}, ties sharing"]
    else:
        parts = ["grades {:g} to {:g}".format(*rules.grades)]
    if rules.method == GRADED:
        parts += [f"top and bottom {rules.trim * 100:g}% dropped", f"matrix weight {rules.matrix_weight:g}"]
    if rules.method == DAMPED:
        parts += ["sum / (voters + 1)"]
    own = f"own votes {'count' if rules.own_votes else 'struck'}"
    repeated = f"of two ballots {'' if rules.second_ballot == 'neither' else 'the '}{rules.second_ballot} counts"
    return "; ".join([*parts, f"minimum votes {rules.minimum_votes}", own, repeated])
