"""The corrections, rulings and dismissals together: listing them, and taking one back."""

from collections.abc import Callable
from typing import NamedTuple

from dragonsteeth.decisions.corrections import Correction, correction_from, corrections_file
from dragonsteeth.decisions.dismissals import Dismissal, dismissal_from, dismissals_file
from dragonsteeth.decisions.files import DecisionFile, Entry
from dragonsteeth.decisions.rulings import Ruling, ruling_from, rulings_file
from dragonsteeth.errors import UserError
from dragonsteeth.workspace import Workspace

Decision = Correction | Ruling | Dismissal


class _Shelf(NamedTuple):
    letter: str
    file: Callable[[Workspace], DecisionFile]
    parse: Callable[[Entry], Decision]


_SHELVES = {
    Correction: _Shelf("c", corrections_file, correction_from),
    Ruling: _Shelf("r", rulings_file, ruling_from),
    Dismissal: _Shelf("d", dismissals_file, dismissal_from),
}


def list_decisions(workspace: Workspace) -> dict[str, Decision]:
    """By a label that gives the file and the place in it: c1, c2, r1, d1."""
    return {
        f"{shelf.letter}{number}": shelf.parse(entry)
        for shelf in _SHELVES.values()
        for number, entry in enumerate(shelf.file(workspace).read(), 1)
    }


def withdraw(workspace: Workspace, decision: Decision) -> None:
    """Found by what it says, since lines shift as others are withdrawn."""
    shelf = _SHELVES[type(decision)]
    with shelf.file(workspace).editing() as draft:
        alike = [entry for entry in draft.entries if shelf.parse(entry)._replace(line=decision.line) == decision]
        if not alike:
            raise UserError(f"This is no longer in {shelf.file(workspace).path}: {decision}.")
        draft.remove(next((entry for entry in alike if entry.line == decision.line), alike[-1]))
