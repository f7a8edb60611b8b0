"""The files that a new workspace starts with."""

from pathlib import Path

from dragonsteeth.errors import UserError
from dragonsteeth.settings import DEFAULTS
from dragonsteeth.workspace import Workspace, write_atomically

_FACTS = ("game", "power", "player", "joined", "left", "exit", "result", "ending", "ended", "gm", "variant", "source")
_LEDGER = ",".join([*_FACTS, *map(str, range(1901, 1921))]) + "\n"


def start_workspace(workspace: Workspace) -> dict[Path, bool]:
    """For each file, whether it was written; one that is already there is kept."""
    contents = {workspace.settings: DEFAULTS.read_bytes(), workspace.raw / "ledger.csv": _LEDGER.encode()}
    absent = {path: not path.exists() for path in contents}
    try:
        for path in filter(absent.get, contents):
            write_atomically(path, contents[path])
    except OSError as error:
        raise UserError(f"The workspace could not be started: {error}") from error
    return absent
