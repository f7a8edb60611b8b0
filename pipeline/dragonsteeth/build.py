"""Build the warehouse, unless nothing has changed since the last build."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date

from filelock import FileLock, Timeout

from dragonsteeth.documents.fiction import is_fictional
from dragonsteeth.documents.listing import list_inputs
from dragonsteeth.errors import UserError
from dragonsteeth.fingerprint import build_fingerprint
from dragonsteeth.warehouse.reading import stored_fingerprint
from dragonsteeth.workspace import Workspace

Progress = Callable[[str, float], None]  # the work in hand, and the share of the build that is done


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
            if not fresh and fingerprint == stored_fingerprint(workspace):
                return False
            from dragonsteeth.stages import run_stages  # polars and pandera take a second to import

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
