"""The files under `raw`, each with the hash of its content."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dragonsteeth.documents.stray import is_stray

MAX_FILE_BYTES = 512 * 2**20


class Input(NamedTuple):
    file: str
    size: int = 0
    sha256: str | None = None
    fault: str | None = None  # why it cannot be read


def list_inputs(raw: Path) -> list[Input]:
    return sorted(_walk(raw, "", visited=set()), key=lambda listed: listed.file)


def _walk(folder: Path, prefix: str, visited: set[Path]) -> Iterator[Input]:
    if folder.resolve() in visited:  # a link may lead in a circle
        return
    visited.add(folder.resolve())
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if is_stray(entry.name):
            continue
        name = prefix + os.fsencode(entry.name).decode(errors="backslashreplace")
        try:
            yield from _walk(Path(entry), f"{name}/", visited) if entry.is_dir() else [_describe(entry, name)]
        except OSError as error:
            yield Input(name, fault=f"It cannot be opened: {error.strerror}.")


def _describe(entry: os.DirEntry[str], name: str) -> Input:
    size = entry.stat().st_size
    if not entry.is_file():
        return Input(name, fault="It is not an ordinary file.")
    if not name.endswith(entry.name):
        return Input(name, size, fault="Its name is not valid Unicode. Rename it.")
    if size > MAX_FILE_BYTES:
        return Input(name, size, fault=f"It is larger than the limit of {MAX_FILE_BYTES // 2**20} MB. Split it.")
    return Input(name, size, hashlib.sha256(Path(entry).read_bytes()).hexdigest())
