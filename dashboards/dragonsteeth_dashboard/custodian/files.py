"""The files that the custodian adds to `raw` or takes out of it. None is ever lost: one that goes is set aside."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock

from dragonsteeth.documents.stray import is_stray
from dragonsteeth.errors import UserError
from dragonsteeth.workspace import Workspace, write_atomically

ENTERED = "entered"  # the folder under raw for games typed into the form
_REMOVED = "removed"  # beside raw
_UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f\x7f<>:"|?*#]')  # Windows refuses most, and `#` cites a sheet
_LONGEST_NAME = 200  # bytes


def place_for(workspace: Workspace, name: str, folder: str = "") -> Path:
    """Where a file of this name goes, which is always under `raw`. A browser may send any name at all."""
    parts = [_UNFIT_FOR_A_NAME.sub("-", part).strip() for part in re.split(r"[/\\]", folder) if part.strip()]
    parts.append(_UNFIT_FOR_A_NAME.sub("-", re.split(r"[/\\]", name)[-1]).strip())
    if unfit := [part for part in parts if not part.strip(".") or is_stray(part) or len(part.encode()) > _LONGEST_NAME]:
        raise UserError(f"'{unfit[0]}' cannot name a file or a folder of the archive.")
    path = workspace.raw
    for part in parts:  # some systems take Games.csv for games.csv, so the archive does too
        path = next((held for held in _listed(path) if held.name.casefold() == part.casefold()), path / part)
    if not path.resolve().is_relative_to(workspace.raw.resolve()) or path.is_dir():
        raise UserError(f"{'/'.join(parts)} is a folder, or leads out of the archive. Give another name.")
    return path


def add(workspace: Workspace, path: Path, content: bytes) -> Path:
    """Under a numbered name if the path is taken."""
    with _changing(workspace):
        path = _unused(path)
        write_atomically(path, content)
    return path


def set_aside(workspace: Workspace, path: Path) -> Path:
    """Returns where the file now is."""
    return _move(workspace, path, workspace.root / _REMOVED / path.relative_to(workspace.raw))


def put_back(workspace: Workspace, aside: Path, path: Path) -> None:
    _move(workspace, aside, path)


def _move(workspace: Workspace, path: Path, to: Path) -> Path:
    with _changing(workspace):
        to.parent.mkdir(parents=True, exist_ok=True)
        return path.rename(_unused(to))


def _unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(one for one in numbered if not one.exists() and not one.is_symlink())


def _listed(folder: Path) -> list[Path]:
    return sorted(folder.iterdir()) if folder.is_dir() else []


@contextmanager
def _changing(workspace: Workspace) -> Iterator[None]:
    try:
        with FileLock(workspace.warehouse.with_name(".files.lock")):
            yield
    except OSError as error:
        raise UserError(f"The file could not be stored or moved: {error}") from error
