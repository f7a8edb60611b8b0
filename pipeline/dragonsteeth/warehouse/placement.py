"""Putting a new warehouse in the place of the last, which Windows refuses while any program has that one open."""

from contextlib import suppress
from pathlib import Path

from dragonsteeth.workspace import Workspace


def put_in_place(draft: Path, workspace: Workspace) -> None:
    """Where the usual name is not to be had, the draft waits under a numbered one, which our own readers prefer."""
    if not workspace.waiting_warehouses():
        with suppress(PermissionError):
            _replace(workspace.usual_warehouse, draft)
            return
    draft.replace(workspace.next_waiting_warehouse())
    end_waiting(workspace)


def end_waiting(workspace: Workspace) -> None:
    """The older ones go first, so that whenever this stops, the newest is still the one that is read."""
    if waiting := workspace.waiting_warehouses():
        with suppress(PermissionError):
            for older in waiting[:-1]:
                older.unlink()
            _replace(workspace.usual_warehouse, waiting[-1])


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")


def _replace(old: Path, new: Path) -> None:
    log_of(old).unlink(missing_ok=True)  # another client's log would make the new file unopenable
    new.replace(old)
