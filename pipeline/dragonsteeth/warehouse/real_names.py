"""The texts that withholding changed, so that the custodian can still reach a game or file that bears a name.

They are kept in the cache, which is private, and never in the warehouse.
"""

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from dragonsteeth.workspace import Workspace, write_atomically


def keep_real_texts(workspace: Workspace, real_by_shown: Mapping[str, str]) -> None:
    if real_by_shown:
        write_atomically(_path(workspace), json.dumps(real_by_shown, sort_keys=True).encode())
    else:
        _path(workspace).unlink(missing_ok=True)


def real_text(workspace: Workspace, shown: str) -> str:
    """What a cell of the warehouse would be if nobody were withheld."""
    return _real_texts(workspace).get(shown, shown)


def shown_text(workspace: Workspace, real: str) -> str:
    """A game's id or a file's name, in any case, as the warehouse has it."""
    wanted = real.casefold()
    return next((shown for shown, text in _real_texts(workspace).items() if text.casefold() == wanted), real)


def _real_texts(workspace: Workspace) -> dict[str, str]:
    try:
        status = _path(workspace).stat()
        return _read(_path(workspace), status.st_mtime_ns, status.st_size)
    except OSError, ValueError:
        return {}


@lru_cache(maxsize=1)
def _read(path: Path, *_stamp: int) -> dict[str, str]:
    return dict(json.loads(path.read_bytes()))


def _path(workspace: Workspace) -> Path:
    return workspace.cache / "real-names.json"
