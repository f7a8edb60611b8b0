"""A sheet of ballots as what each voter sent for each category. Nothing here is ever stored."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

import polars as pl

from dragonsteeth.documents.table import Table
from dragonsteeth.hobby.dates import day_comes_first, parse_moment
from dragonsteeth.hobby.names import name_key
from dragonsteeth.readers.ballots.layout import BallotSheet
from dragonsteeth.readers.ballots.questions import Question, entries_in, is_blank

_Row = dict[str, Any]
_THEN = re.compile(r"[;\n]")
_SHIFTED = "it has more cells than the header, so some may have shifted"


class Vote(NamedTuple):
    entry: str | None
    place: str | None
    grade: str | None  # both, where the sheet does not say which its marks are
    line: int


@dataclass
class Paper:
    """One voter's ballot in one category."""

    source: str
    line: int
    voter: str  # the same on all of a voter's ballots
    name: str | None  # as `name_key` folds it
    own: str | None  # the zine that the voter says is theirs
    sent: datetime | None
    poll: str | None
    year: str | None
    category: str | None
    votes: list[Vote] = field(default_factory=list)
    flaw: str | None = None


def read_papers(sheet: BallotSheet, source: str, key: Callable[[str], str]) -> list[Paper]:
    """`key` is equal for the spellings of one category."""
    if not sheet.questions:
        return _from_row_per_vote(sheet.table, source, key)
    ragged = set(sheet.table.ragged)
    spelled = {key(question.category): question.category for question in sheet.questions if question.category}
    papers = []
    for row in _with_voters(sheet.table.rows).iter_rows(named=True):
        by_category: dict[str | None, list[Vote]] = {}
        for question in sheet.questions:
            if not is_blank(row[question.column]):
                category = spelled[key(question.category)] if question.category else row["category"]
                by_category.setdefault(category, []).extend(_answers(question, row))
        flaw = _SHIFTED if row["line"] in ragged else None
        papers += [_paper(source, row, category, votes, flaw) for category, votes in by_category.items()]
    return papers


def _answers(question: Question, row: _Row) -> list[Vote]:
    cell, line = row[question.column], row["line"]
    if question.asks == "entry":
        return [Vote(question.subject, cell, cell, line)]
    places = (
        enumerate(filter(str.strip, _THEN.split(cell)), 1) if question.asks == "list" else [(question.subject, cell)]
    )
    grade = row[question.grades] if question.grades else None
    return [Vote(entry, str(place), grade, line) for place, cell in places for entry in entries_in(cell)]


def _paper(source: str, row: _Row, category: str | None, votes: list[Vote], flaw: str | None) -> Paper:
    voter = row["who"] or f"{source}:{row['line']}"
    facts = {column: row[column] for column in ("line", "name", "own", "poll", "year")}
    return Paper(source=source, voter=voter, sent=row["moment"], category=category, votes=votes, flaw=flaw, **facts)


def _with_voters(rows: pl.DataFrame) -> pl.DataFrame:
    """`who` is the address where there is one, else the name or number; `moment` is when the ballot was sent."""
    written = pl.coalesce("voter", "name")
    names = rows.select(written.unique().alias("written")).with_columns(key=name_key(pl.col("written")))
    name = written.replace_strict(names["written"], names["key"], default=None, return_dtype=pl.String)
    address = pl.when(pl.col("email").str.to_lowercase() != "anonymous").then(pl.col("email").str.to_lowercase())
    rows = rows.with_columns(name=name, email=address, voter=pl.when(written.str.contains(r"\d")).then(written))
    only_address = pl.when(pl.col("name").is_not_null() & (pl.col("email").drop_nulls().n_unique().over("name") == 1))
    who = pl.coalesce("email", only_address.then(pl.col("email").max().over("name")), "name", "voter")
    moments = _moments(rows["sent"].drop_nulls().unique().to_list())
    return rows.with_columns(
        who=who, moment=pl.col("sent").replace_strict(moments, default=None, return_dtype=pl.Datetime)
    )


def _moments(stamps: list[str]) -> dict[str, datetime]:
    """A time that cannot be read is unknown, and matters only between two ballots of one voter."""
    day_first, moments = day_comes_first(stamps), {}
    for stamp in stamps:
        try:
            moments[stamp] = parse_moment(stamp, day_first)
        except ValueError:
            continue
    return moments


def _from_row_per_vote(table: Table, source: str, key: Callable[[str], str]) -> list[Paper]:
    rows = _with_voters(_filled_down(table.rows))
    one_vote_each = [name for name in ("ballot", "sent") if not rows.select("who", name).is_duplicated().any()]
    stamp = pl.coalesce(*(name for name in ("ballot", "sent") if name not in one_vote_each), pl.lit(""))
    contest = [
        pl.col(column).replace({text: key(text) for text in rows[column].drop_nulls().unique()})
        for column in ("poll", "year", "category")
    ]
    rows = rows.with_columns(
        pl.coalesce("place", "mark"),
        pl.coalesce("grade", "mark"),
        paper=pl.struct("who", *contest, stamp.alias("stamp")).rank("dense"),
        flaw=_flaw(table, known=pl.col("who").is_not_null() | (stamp != "")),
    )
    return [
        _paper(source, part[0], part[0]["category"], _votes(part), next(filter(None, (r["flaw"] for r in part)), None))
        for part in _ballots(rows)
    ]


def _votes(rows: list[_Row]) -> list[Vote]:
    return [Vote(row["entry"], row["place"], row["grade"], row["line"]) for row in rows]


def _flaw(table: Table, known: pl.Expr) -> pl.Expr:
    no_category = pl.col("category").is_null() & pl.col("category").is_not_null().any()
    return pl.coalesce(
        pl.when(pl.col("line").is_in(table.ragged)).then(pl.lit(_SHIFTED)),
        pl.when(~known).then(pl.lit("it names no voter")),
        pl.when(no_category).then(pl.lit("it names no category")),
    )


def _filled_down(rows: pl.DataFrame) -> pl.DataFrame:
    """Where each voter is named once, over their votes, the blank cells below mean the same."""
    voter = pl.coalesce("voter", "name", "email", "ballot")
    if rows.select((voter == voter.shift()).any()).item():
        return rows
    above = pl.col("voter", "name", "email", "ballot", "sent", "own", "poll", "year", "category")
    return rows.with_columns(above.forward_fill().over(voter.is_not_null().cum_sum()))


def _ballots(rows: pl.DataFrame) -> Iterator[list[_Row]]:
    """In a sheet typed ballot by ballot, a voter who comes up again and starts over has sent a second one."""
    runs: dict[int, list[list[_Row]]] = {}
    for paper, run in groupby(rows.iter_rows(named=True), key=lambda row: row["paper"]):
        runs.setdefault(paper, []).append(list(run))
    ballot_by_ballot = 2 * sum(len(parts) == 1 for parts in runs.values()) >= len(runs)
    for parts in runs.values():
        if ballot_by_ballot and _starts_over(parts):
            yield from parts
        else:
            yield [row for part in parts for row in part]


def _starts_over(parts: list[list[_Row]]) -> bool:
    entries = Counter(entry for part in parts for entry in {(row["entry"] or "").lower() for row in part})
    return max(entries.values()) > 1 or all(len(part) > 1 and part[0]["place"] == "1" for part in parts)
