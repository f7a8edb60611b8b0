"""Whether a spreadsheet holds ballots, and in which of the two layouts."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.documents.table import SUMS, Table, find_table, heading_key
from dragonsteeth.readers.ballots.questions import Question, about_the_voter, find_questions

_COLUMNS = {
    "voter": ("voter name", "voter id", "voter no", "respondent", "your name", "what is your name"),
    "name": ("full name",),
    "email": ("email address", "your email", "your email address", "voter email", "username"),
    "sent": ("timestamp", "completion time", "submitted", "submitted at", "date submitted", "received", "date", "time"),
    "ballot": ("ballot id", "ballot no", "ballot number", "ballot #", "response id", "respondent id", "id"),
    "own": ("own zine", "your zine", "your own zine", "editor of"),
    "poll": (),
    "year": ("poll year",),
    "category": ("section", "award", "question"),
    "entry": ("nominee", "candidate", "title", "zine", "zine title", "zine name", "subzine", "gm", "choice"),
    "place": ("rank", "ranking", "position", "preference"),
    "grade": ("score", "rating", "points"),
    "mark": ("vote", "value"),
}
_WHO = ("voter", "name", "email", "sent", "ballot")
_MARKS = ("place", "grade", "mark")
_OF_STANDINGS = {"total", "votes", "games", "wins", "player", "tournament", "list", "power"}
_TYPED = ("text", "sheet")
_MOST_TITLES = 10
_MOST_TITLES_ON_A_PAGE = 2
_A_CHOICE = re.compile(r"(?i)\b(?:choice|preference)\b")
_FULL_NAME = r"^\p{Lu}\S* \p{Lu}"


class BallotSheet(NamedTuple):
    table: Table
    questions: list[Question]  # none where each row is one vote

    def seems_turned(self) -> bool:
        """Whether people head the columns, while the rows under `name` are not people."""
        if self.table.found.intersection(_WHO) != {"name"} or not self.questions:
            return False
        headings, names = pl.Series([question.column for question in self.questions]), self.table.rows["name"]
        return headings.str.contains(_FULL_NAME).all() and 2 * names.str.contains(_FULL_NAME).sum() < names.count()

    def is_plain(self) -> bool:
        """Whether the sheet itself speaks of votes. Names beside columns of figures may be anything."""
        asks = (question.asks != "entry" or question.category for question in self.questions)
        return bool(self.table.found & {"voter", "email"}) or not self.questions or any(asks)

    def unread_columns(self) -> list[str]:
        read = {column for question in self.questions for column in (question.column, question.grades)}
        unread = [heading for heading in self.table.others if heading not in read and not about_the_voter(heading)]
        return [heading for heading in unread if self.table.rows[heading].count()]


def find_ballots(document: Document, ignore: Collection[str] = ()) -> BallotSheet | None:
    """`ignore` has the headings of columns that hold no votes."""
    table = find_table(document, _COLUMNS, _WHO, may_lack=len(_WHO) - 1)
    if table is None or _is_something_else(table, document):
        return None
    ignored = set(map(heading_key, ignore))
    others = [heading for heading in table.others if heading_key(heading) not in ignored]
    is_sum = pl.any_horizontal(pl.col(*_WHO).str.contains(SUMS))
    table = replace(table, rows=table.rows.remove(is_sum), others=others)
    if "entry" in table.found and table.found.intersection(_MARKS):
        return BallotSheet(table, [])
    if "place" in table.found or (table.found.intersection(_WHO) == {"name"} and "grade" in table.found):
        return None
    questions = find_questions(table.rows[table.others]) if table.others else []
    sheet = BallotSheet(table, questions)
    return sheet if _are_enough(questions) and (document.form in _TYPED or sheet.is_plain()) else None


def _are_enough(questions: list[Question]) -> bool:
    return len(questions) > 1 or any(q.asks == "list" or _A_CHOICE.search(q.column) for q in questions)


def _is_something_else(table: Table, document: Document) -> bool:
    """Standings have a `name` too, and any text may have a line that starts with `Date`."""
    if len(table.titles) > max(len(table.rows), _MOST_TITLES):
        return True
    if "voter" in table.found:
        return False
    if document.form not in _TYPED and table.titles[_MOST_TITLES_ON_A_PAGE:]:
        return True
    dated = table.rows["sent"].str.contains(r"\d[-/.:]\d|\d{4}").sum()
    falsely_dated = 2 * dated < table.rows["sent"].count()
    return falsely_dated or not _OF_STANDINGS.isdisjoint(map(heading_key, table.others))
