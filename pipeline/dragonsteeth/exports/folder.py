"""The folder that an export goes into."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from dragonsteeth.documents.fiction import MARKER, is_fictional
from dragonsteeth.documents.stray import is_stray
from dragonsteeth.errors import UserError
from dragonsteeth.workspace import Workspace


@contextmanager
def exporting(workspace: Workspace, folder: Path, replace: bool) -> Iterator[Path]:
    """A draft folder, whose files move into `folder` once all of them are whole."""
    try:
        _check(workspace, folder, replace)
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".writing-") as scratch:
            if is_fictional(workspace):
                Path(scratch, MARKER).write_bytes((workspace.root / MARKER).read_bytes())
            yield Path(scratch)
            _move_files(Path(scratch), folder)
    except (OSError, duckdb.IOException) as error:
        raise UserError(f"The export could not be written: {error}") from error


def _check(workspace: Workspace, folder: Path, replace: bool) -> None:
    kept = (workspace.raw, workspace.decisions, workspace.editions)
    target = folder.resolve()
    if Workspace(folder).raw.exists() or any(target.is_relative_to(own.resolve()) for own in kept):
        raise UserError(f"{folder} holds the records that a warehouse is built from. Export to another folder.")
    if not folder.exists() or all(is_stray(path.name) for path in folder.iterdir()):
        return
    if not replace:
        raise UserError(f"{folder} is not empty. Give a new folder, or pass --replace to write over files in it.")
    if is_fictional(workspace) != is_fictional(Workspace(folder)):
        raise UserError(f"Fictional and real records would mix in {folder}. Export to another folder.")


def _move_files(draft: Path, folder: Path) -> None:
    for path in [path for path in draft.rglob("*") if path.is_file()]:
        target = folder / path.relative_to(draft)
        target.parent.mkdir(exist_ok=True)
        path.replace(target)
