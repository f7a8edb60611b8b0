"""Which ballots count. A finding names a ballot by its line and never says who sent it or how they voted."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from dragonsteeth.findings import Finding, cause
from dragonsteeth.hobby.names import name_key
from dragonsteeth.polls.description import RANKED, Description, Rules
from dragonsteeth.readers.ballots.papers import Paper, Vote
from dragonsteeth.readers.ballots.questions import is_blank, is_title, mark_of


class Ballot(NamedTuple):
    paper: Paper
    marks: dict[str, float]  # by the key of each entry
    remarks: frozenset[str] = frozenset()  # the keys that hold a place but are no entries


class _SpoiltError(Exception):
    """Its arguments are the line and the cause."""


def valid_ballots(papers: list[Paper], poll: Description, rules: Rules, findings: list[Finding]) -> list[Ballot]:
    """At most one ballot for each voter, in one category. A spoilt ballot replaces nothing."""
    by_voter: dict[str, list[Ballot]] = defaultdict(list)
    for paper in papers:
        try:
            if marks := _marks(paper, poll, rules):
                by_voter[paper.voter].append(Ballot(paper, marks))
        except _SpoiltError as spoilt:
            line, why = spoilt.args
            findings.append(Finding("warning", paper.source, line, cause("spoilt-ballot", why=why)))
    counted = [ballot for own in by_voter.values() for ballot in _one_per_voter(own, rules, findings)]
    findings.extend(_namesakes(counted))
    return _without_remarks(counted, poll, rules, findings)


def _without_remarks(ballots: list[Ballot], poll: Description, rules: Rules, findings: list[Finding]) -> list[Ballot]:
    """What one voter alone wrote, not as a title and not as the description spells one, may be a private remark."""
    voters = Counter(entry for ballot in ballots for entry in ballot.marks)
    known = set(map(poll.key, (*rules.entries, *rules.ineligible, *poll.spellings.values(), *poll.editors)))
    kept = []
    for paper, marks, _ in ballots:
        written = [(poll.key(vote.entry), vote.line) for vote in paper.votes if vote.entry and not is_title(vote.entry)]
        remarks = {key: line for key, line in written if voters[key] == 1 and key in marks and key not in known}
        findings.extend(Finding("warning", paper.source, line, cause("remark-for-entry")) for line in remarks.values())
        kept.append(Ballot(paper, marks, frozenset(remarks)))
    return kept


def _marks(paper: Paper, poll: Description, rules: Rules) -> dict[str, float]:
    if paper.flaw:
        raise _SpoiltError(paper.line, paper.flaw)
    marks: dict[str, float] = {}
    for vote in paper.votes:
        if (mark := _place(vote, rules) if rules.method == RANKED else _grade(vote, rules)) is None:
            continue
        if not vote.entry:
            raise _SpoiltError(vote.line, "it gives a mark to no entry")
        if (entry := poll.key(vote.entry)) in marks:
            raise _SpoiltError(vote.line, "it names one entry twice")
        marks[entry] = mark
    if rules.method == RANKED and len(marks) > len(rules.scale):
        raise _SpoiltError(paper.line, f"it names more than {len(rules.scale)} entries")
    return marks


def _place(vote: Vote, rules: Rules) -> float | None:
    if is_blank(vote.entry) or (is_blank(vote.place) and is_blank(vote.grade) and vote.place):
        return None
    if not vote.place:
        raise _SpoiltError(vote.line, "an entry has no place (a ranked poll needs a column headed `place` or `rank`)")
    if (place := mark_of(vote.place)) not in range(1, len(rules.scale) + 1):
        raise _SpoiltError(vote.line, f"a place is not a whole number from 1 to {len(rules.scale)}")
    return place


def _grade(vote: Vote, rules: Rules) -> float | None:
    if not vote.grade and vote.place:
        raise _SpoiltError(vote.line, "it gives places where the poll's method needs a column headed `grade`")
    if not vote.grade or is_blank(vote.grade):
        return None
    lowest, highest = rules.grades
    if (grade := mark_of(vote.grade)) is None or not lowest <= grade <= highest:
        raise _SpoiltError(vote.line, f"a grade is not a number from {lowest:g} to {highest:g}")
    return grade


def _one_per_voter(ballots: list[Ballot], rules: Rules, findings: list[Finding]) -> list[Ballot]:
    if len(ballots) == 1:
        return ballots
    ordered, evidence = _in_order_sent(ballots)
    if rules.second_ballot == "neither" or not evidence:
        kept, why = [], "none of them counts" if evidence else "nothing says which came last, so none of them counts"
    else:
        kept = [ordered[-1 if rules.second_ballot == "last" else 0]]
        why = f"the {rules.second_ballot} {evidence} counts, on line {kept[0].paper.line} of {kept[0].paper.source}"
    surplus = cause("second-ballot", count=len(ballots), why=why)
    set_aside = [ballot.paper for ballot in ballots if not kept or ballot is not kept[0]]
    findings.extend(Finding("note" if kept else "warning", paper.source, paper.line, surplus) for paper in set_aside)
    return kept


def _in_order_sent(ballots: list[Ballot]) -> tuple[list[Ballot], str | None]:
    """The ballots, and what puts them in that order."""
    by_line = sorted(ballots, key=lambda ballot: (ballot.paper.source, ballot.paper.line))
    times = [ballot.paper.sent for ballot in ballots]
    one_file = len({ballot.paper.source for ballot in ballots}) == 1
    if all(times) and (one_file or len(set(times)) == len(times)):
        return sorted(by_line, key=lambda ballot: str(ballot.paper.sent)), "to be sent"
    copies = all(ballot.marks == ballots[0].marks for ballot in ballots)
    return by_line, "in the file" if one_file or copies else None


def _namesakes(ballots: list[Ballot]) -> Iterator[Finding]:
    first: dict[str, Paper] = {}
    for paper, *_ in ballots:
        if paper.name and (other := first.setdefault(paper.name, paper)) is not paper:
            why = cause("voter-namesake", other_line=other.line, other_source=other.source)
            yield Finding("warning", paper.source, paper.line, why)


def own_entries(ballots: list[Ballot], poll: Description, titles: dict[str, str]) -> list[set[str]]:
    """For each ballot, the keys of the voter's own zines, and of the voter as a GM."""
    owners = list(titles.items())
    owners += [(poll.key(title), editor) for title, editors in poll.editors.items() for editor in editors]
    names = pl.select(name_key(pl.lit(pl.Series([owner for _, owner in owners], dtype=pl.String)))).to_series()
    owned: dict[str | None, set[str]] = defaultdict(set)
    for (key, owner), name in zip(owners, names, strict=True):
        owned[name or owner].add(key)
        owned[owner.lower()].add(key)
    return [
        owned[paper.name] | owned[paper.voter] | ({poll.key(paper.own)} if paper.own else set())
        for paper, *_ in ballots
    ]
