"""Dismissals: items of the review queue that the custodian has seen and leaves as they are."""

from datetime import date
from typing import NamedTuple

from dragonsteeth.decisions.files import DecisionFile, Entry
from dragonsteeth.workspace import Workspace

_HEADER = """
Dismissals. Each keeps one item out of the review queue until its facts change. None changes a score.
  item   the item's id in `dragonsteeth review`
  about  what it was, for the reader
  reason, date
"""


class Dismissal(NamedTuple):
    item: str
    about: str | None
    reason: str | None
    decided_on: date | None
    line: int | None = None

    def __str__(self) -> str:
        return self.about or self.item


def dismissals_file(workspace: Workspace) -> DecisionFile:
    return DecisionFile(workspace.decisions / "dismissals.toml", ("dismissal",), _HEADER)


def dismissed_items(workspace: Workspace) -> set[str]:
    return {dismissal_from(entry).item for entry in dismissals_file(workspace).read()}


def add_dismissal(workspace: Workspace, item: str, about: str, reason: str) -> None:
    with dismissals_file(workspace).editing() as draft:
        draft.add("dismissal", {"item": item, "about": about, "reason": reason, "date": date.today()})


def dismissal_from(entry: Entry) -> Dismissal:
    entry.allow_only(("item", "about", "reason", "date"))
    about, reason = entry.optional("about", str), entry.optional("reason", str)
    return Dismissal(entry.required("item", str).strip(), about, reason, entry.optional("date", date), entry.line)
