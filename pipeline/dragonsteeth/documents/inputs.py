"""The files under `raw`, each with the hash of its content."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dragonsteeth.documents.fiction import bears_notice
from dragonsteeth.documents.stray import is_stray
from dragonsteeth.findings import Cause, cause

MAX_FILE_BYTES = 512 * 2**20


class Input(NamedTuple):
    file: str
    size: int = 0
    sha256: str | None = None
    cause: Cause | None = None  # why it cannot be read

    @property
    def fault(self) -> str | None:
        return self.cause.sentence if self.cause else None


def list_inputs(raw: Path, fictional: bool = False) -> list[Input]:
    """Unless the workspace is `fictional`, a file that says it is gets a fault, and is reported instead of read."""
    return sorted(_walk(raw, "", set(), fictional), key=lambda listed: listed.file)


def _walk(folder: Path, prefix: str, visited: set[Path], fictional: bool) -> Iterator[Input]:
    if folder.resolve() in visited:  # a link may lead in a circle
        return
    visited.add(folder.resolve())
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if is_stray(entry.name):
            continue
        name = prefix + os.fsencode(entry.name).decode(errors="backslashreplace")
        try:
            if entry.is_dir():
                yield from _walk(Path(entry), f"{name}/", visited, fictional)
            else:
                yield _describe(entry, name, fictional)
        except OSError as error:
            yield Input(name, cause=cause("unopened", why=error.strerror))


def _describe(entry: os.DirEntry[str], name: str, fictional: bool) -> Input:
    size = entry.stat().st_size
    if not entry.is_file():
        return Input(name, cause=cause("irregular-file"))
    if not name.endswith(entry.name):
        return Input(name, size, cause=cause("unspellable-name"))
    if size > MAX_FILE_BYTES:
        return Input(name, size, cause=cause("large-file", limit=MAX_FILE_BYTES >> 20))
    content = Path(entry).read_bytes()
    if not fictional and bears_notice(content):
        return Input(name, size, cause=cause("fictional-file"))
    return Input(name, size, hashlib.sha256(content).hexdigest())
