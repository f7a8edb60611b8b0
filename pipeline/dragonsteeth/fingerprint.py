"""Hashes that tell whether work already done still stands."""

import hashlib
import shutil
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from importlib.metadata import version
from pathlib import Path

from dragonsteeth.documents.inputs import Input
from dragonsteeth.workspace import Workspace

_PACKAGE = Path(__file__).parent


def reader_version() -> str:
    """Changes with anything that could read the same file differently."""
    return _digest([], _reading_code(), bool(shutil.which("tesseract")))


@cache
def _reading_code() -> str:
    code = (
        path for stage in ("hobby", "findings", "documents", "readers") for path in (_PACKAGE / stage).rglob("*.py")
    )
    return _digest(code, version("polars"))


@cache
def code_version() -> str:
    code = (path for pattern in ("*.py", "*.sql", "*.toml") for path in _PACKAGE.rglob(pattern))
    return _digest(code, version("duckdb"))


def build_fingerprint(workspace: Workspace, inputs: Sequence[Input], as_of: date | None) -> str:
    decided = {workspace.settings, *workspace.decisions.glob("*.toml")} - {workspace.dismissals}
    return _digest(filter(Path.is_file, decided), code_version(), reader_version(), inputs, as_of)


def _digest(files: Iterable[Path], *facts: object) -> str:
    digest = hashlib.sha256(repr(facts).encode())
    for path in sorted(files):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()
