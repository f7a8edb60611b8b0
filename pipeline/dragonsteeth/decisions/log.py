"""The corrections, rulings, mends and dismissals together: reading, adding, rewriting and withdrawing them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from dragonsteeth.decisions.corrections import Correction, correction_from, corrections_file
from dragonsteeth.decisions.dismissals import Dismissal, dismissal_from, dismissals_file
from dragonsteeth.decisions.files import DecisionFile, Draft, Entry
from dragonsteeth.decisions.mends import Mend, mend_from, mends_file
from dragonsteeth.decisions.rulings import Ruling, as_merge, ruling_from, rulings_file
from dragonsteeth.errors import UserError
from dragonsteeth.workspace import Workspace

Decision = Correction | Ruling | Mend | Dismissal


class _Shelf(NamedTuple):
    file: Callable[[Workspace], DecisionFile]
    parse: Callable[[Entry], Decision]


# By the first letter of a decision's id.
_SHELVES = {
    "c": _Shelf(corrections_file, correction_from),
    "r": _Shelf(rulings_file, lambda entry: as_merge(ruling := ruling_from(entry)) or ruling),
    "m": _Shelf(mends_file, mend_from),
    "d": _Shelf(dismissals_file, dismissal_from),
}
_LETTERS = {Correction: "c", Ruling: "r", Mend: "m", Dismissal: "d"}


def read_decisions(workspace: Workspace, letters: Iterable[str] = _SHELVES) -> list[Decision]:
    shelves = (_SHELVES[letter] for letter in letters)
    return [shelf.parse(entry) for shelf in shelves for entry in shelf.file(workspace).read()]


def only[D: Decision](kind: type[D], decisions: Iterable[Decision]) -> list[D]:
    return [decision for decision in decisions if isinstance(decision, kind)]


def file_of(workspace: Workspace, decision: Decision) -> str:
    """As findings cite it."""
    return _SHELVES[_letter(decision)].file(workspace).path.relative_to(workspace.root).as_posix()


def add_decisions(workspace: Workspace, decisions: Sequence[Decision]) -> list[Decision]:
    """The decisions with their ids, which no undo changes. Each file is written once."""
    added: list[Decision] = []
    for letter, some in _by_file(decisions):
        file = _SHELVES[letter].file(workspace)
        with file.editing() as draft:
            added += [one._replace(id=f"{letter}{draft.add(file.tables[0], one.written())}") for one in some]
    return added


def rewrite(workspace: Workspace, decisions: Sequence[Decision]) -> None:
    """Store new values under the decisions' ids. A merge that was kept as a ruling moves to the mends."""
    moved = [one for one in decisions if _letter(one) != _LETTERS[type(one)]]
    add_decisions(workspace, [one._replace(id=None) for one in moved])
    withdraw(workspace, moved)
    for letter, some in _by_file([one for one in decisions if one not in moved]):
        with _entries(workspace, letter, some) as (draft, entries):
            for entry, decision in zip(entries, some, strict=True):
                draft.replace(entry, decision.written())


def withdraw(workspace: Workspace, decisions: Sequence[Decision]) -> None:
    for letter, some in _by_file(decisions):
        with _entries(workspace, letter, list({one.id: one for one in some}.values())) as (draft, entries):
            for entry in entries:
                draft.remove(entry)


def _letter(decision: Decision) -> str:
    return decision.id[0] if decision.id else _LETTERS[type(decision)]


def _by_file(decisions: Sequence[Decision]) -> list[tuple[str, list[Decision]]]:
    shelved = ((letter, [one for one in decisions if _letter(one) == letter]) for letter in _SHELVES)
    return [(letter, some) for letter, some in shelved if some]


@contextmanager
def _entries(workspace: Workspace, letter: str, decisions: list[Decision]) -> Iterator[tuple[Draft, list[Entry]]]:
    file = _SHELVES[letter].file(workspace)
    with file.editing() as draft:
        entries = {f"{letter}{entry.number}": entry for entry in draft.entries}
        if gone := [decision for decision in decisions if decision.id not in entries]:
            raise UserError(f"This is no longer in {file.path}: {gone[0]}.")
        yield draft, [entries[str(decision.id)] for decision in decisions]
