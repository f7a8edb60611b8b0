"""Make the fictional workspace: write its files, build it, and publish its editions."""

from datetime import date
from random import Random

from dragonsteeth.builder import Progress, build
from dragonsteeth.demo.ballots import poll_files
from dragonsteeth.demo.hobby import YEARS, Hobby
from dragonsteeth.demo.ledgers import ledger_files
from dragonsteeth.demo.zines import zine_files
from dragonsteeth.documents.fiction import MARKER, NOTICE, is_fictional
from dragonsteeth.documents.stray import is_stray
from dragonsteeth.editions.publication import publish
from dragonsteeth.editions.shelf import list_editions
from dragonsteeth.errors import UserError
from dragonsteeth.settings import DEFAULTS
from dragonsteeth.workspace import Workspace, write_atomically

_SEED = 1901
_EDITION_DAYS = (date(YEARS[-1], 3, 31), date(YEARS[-1], 6, 30), date(YEARS[-1], 9, 30))


def make_demo(workspace: Workspace, progress: Progress = lambda work, share: None) -> None:
    """An earlier demo in the folder is completed, and keeps what was tried out in it."""
    try:
        _claim(workspace)
        progress("Inventing a hobby", 0)
        _write_absent_files(workspace)
    except OSError as error:
        raise UserError(f"The demo could not be written: {error}") from error
    for day in _EDITION_DAYS[len(list_editions(workspace)) :]:
        publish(workspace, as_of=day, progress=progress)
    build(workspace, progress=progress)


def fictional_files() -> dict[str, str]:
    """The text of each file, by its path under `raw`."""
    hobby = Hobby(Random(_SEED))
    return dict([*zine_files(hobby), *ledger_files(hobby), *poll_files(hobby)])


def _claim(workspace: Workspace) -> None:
    workspace.root.mkdir(parents=True, exist_ok=True)
    if not is_fictional(workspace) and not all(is_stray(path.name) for path in workspace.root.iterdir()):
        raise UserError(
            f"{workspace.root} holds other files, and fictional records are never put among them. "
            "Give a new or empty folder, or leave out --data."
        )
    (workspace.root / MARKER).write_text(f"{NOTICE}\nPut no real record in this folder. It is safe to delete.\n")


def _write_absent_files(workspace: Workspace) -> None:
    contents = {workspace.raw / name: text.encode() for name, text in fictional_files().items()}
    for path, content in (contents | {workspace.settings: DEFAULTS.read_bytes()}).items():
        if not path.exists():
            write_atomically(path, content)
