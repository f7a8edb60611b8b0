"""Editions on disk: a folder each, with edition.toml and a file of JSON lines for each table."""

import re
import tempfile
import tomllib
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

import polars as pl
import tomlkit

from dragonsteeth.documents.document import decode
from dragonsteeth.editions.edition import TABLES, Columns, Edition, Heading
from dragonsteeth.errors import UserError
from dragonsteeth.workspace import Workspace, write_atomically

FORMAT = 1
_HEADING = "edition.toml"
_REPLACED = "replaced"
_COMMENT = "# A published edition of DragonsTeeth. `dragonsteeth edition` prints it; nothing rewrites it.\n"
_RESTORE = "Restore it from a copy."


def list_editions(workspace: Workspace) -> list[Heading]:
    """The oldest first."""
    paths = (path for path in workspace.editions.glob(f"*/{_HEADING}") if not path.parent.name.startswith("."))
    return sorted(map(_read_heading, paths), key=lambda heading: (heading.number, heading.name))


def find_edition(workspace: Workspace, name: str | None = None) -> Heading:
    """By default the latest."""
    published = list_editions(workspace)
    if not published:
        raise UserError("No edition has been published. `dragonsteeth publish` makes the first.")
    if found := [heading for heading in published if not name or heading.name.lower() == name.strip().lower()]:
        return found[-1]
    raise UserError(f"There is no edition '{name}'. There are: {', '.join(one.name for one in published)}.")


def read_edition(workspace: Workspace, heading: Heading) -> Edition:
    folder = workspace.editions / heading.name
    return Edition(heading, {name: _read_table(folder / f"{name}.jsonl", schema) for name, schema in TABLES.items()})


def check_name(name: str) -> None:
    if not re.fullmatch(r"\w([\w .-]{0,58}\w)?", name) or name.lower() == _REPLACED:
        raise UserError(f"'{name}' cannot name an edition's folder. Use letters, digits and hyphens, as in 1990-Q2.")


def write_edition(workspace: Workspace, edition: Edition) -> Path:
    """The folder appears whole or not at all. One of the same name is moved to `replaced`, never deleted."""
    folder = workspace.editions / edition.heading.name
    stated = {key: value for key, value in asdict(edition.heading).items() if value is not None and key != "name"}
    with tempfile.TemporaryDirectory(dir=workspace.editions, prefix=".writing-") as scratch:
        draft = Path(scratch, folder.name)
        for name, table in edition.tables.items():
            write_atomically(draft / f"{name}.jsonl", table.write_ndjson().encode())
        write_atomically(draft / _HEADING, (_COMMENT + tomlkit.dumps({"format": FORMAT, **stated})).encode())
        if folder.exists():
            _set_aside(folder)
        draft.rename(folder)
    return folder


def _set_aside(folder: Path) -> None:
    attic = folder.with_name(_REPLACED)
    attic.mkdir(exist_ok=True)
    folder.rename(next(path for nth in count(1) if not (path := attic / f"{folder.name}-{nth}").exists()))


def _read_heading(path: Path) -> Heading:
    try:
        stated: dict[str, Any] = {"as_of": None} | tomllib.loads(decode(path.read_bytes()))
        if stated.pop("format", None) != FORMAT:
            raise UserError(f"{path} is not in format {FORMAT}. Upgrade DragonsTeeth to read it.")
        return Heading(path.parent.name, **stated)
    except (OSError, TypeError, tomllib.TOMLDecodeError) as error:
        raise UserError(f"{path} is damaged: {error}. {_RESTORE}") from error


def _read_table(path: Path, schema: Columns) -> pl.DataFrame:
    try:
        content = path.read_bytes()
        return pl.read_ndjson(content, schema=schema) if content.strip() else pl.DataFrame(schema=schema)
    except (OSError, pl.exceptions.PolarsError) as error:
        raise UserError(f"{path} is damaged or missing: {error}. {_RESTORE}") from error
