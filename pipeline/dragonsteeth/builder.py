"""Build the warehouse, unless nothing has changed since the last build."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from filelock import FileLock, Timeout

from dragonsteeth.documents.fiction import is_fictional
from dragonsteeth.documents.inputs import list_inputs
from dragonsteeth.errors import UserError
from dragonsteeth.fingerprint import build_fingerprint
from dragonsteeth.warehouse.connection import connect, rows, stored_fingerprint
from dragonsteeth.warehouse.placement import end_waiting
from dragonsteeth.workspace import Workspace
lazy from dragonsteeth.stages import run_stages  # polars and pandera take a second to import

Progress = Callable[[str, float], None]  # the work in hand, and the share of the build that is done


@dataclass(frozen=True)
class BuildReport:
    warehouse: Path
    written: bool  # false where nothing had changed
    files: int
    games: int
    rated: int
    documents: dict[str, int]  # by kind
    findings: dict[str, int]  # by severity


_TOTALS = """
    SELECT (SELECT count(*) FROM inputs) AS files, count(*) AS games, count(*) FILTER (rated) AS rated,
        (SELECT coalesce(histogram(kind), MAP {}) FROM documents) AS documents,
        (SELECT coalesce(histogram(severity), MAP {}) FROM findings) AS findings
    FROM games
"""


def build_report(workspace: Workspace, written: bool) -> BuildReport:
    with connect(workspace.root) as warehouse:
        return BuildReport(workspace.warehouse, written, **rows(warehouse, _TOTALS)[0])


def build(
    workspace: Workspace,
    as_of: date | None = None,
    fresh: bool = False,
    progress: Progress = lambda work, share: None,
) -> bool:
    """Whether a new warehouse was written. `fresh` reads every file again."""
    if not workspace.raw.is_dir():
        raise UserError(f"There is no folder {workspace.raw}. Start one with `dragonsteeth init`, or pass --data.")
    try:
        with _alone(workspace, progress):
            progress("Looking for changes", 0)
            inputs = list_inputs(workspace.raw, is_fictional(workspace))
            fingerprint = build_fingerprint(workspace, inputs, as_of)
            if (
                not fresh
                and fingerprint == stored_fingerprint(workspace)
                and workspace.game_index(fingerprint).exists()
            ):
                end_waiting(workspace)
                return False

            run_stages(workspace, inputs, fingerprint, as_of, fresh, progress)
            return True
    except OSError as error:
        raise UserError(f"The build stopped, and the last warehouse stays as it was: {error}") from error


@contextmanager
def _alone(workspace: Workspace, progress: Progress) -> Iterator[None]:
    workspace.warehouse.parent.mkdir(exist_ok=True)
    lock = FileLock(workspace.warehouse.with_name(".build.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        progress("Waiting for another build to finish", 0)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
