"""Editions on disk: a folder each, with edition.toml and a file of JSON lines for each table."""

import json
import re
import tempfile
import tomllib
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path
from typing import Any

import polars as pl
import tomlkit

from dragonsteeth.documents.document import decode
from dragonsteeth.editions.edition import TABLES, Columns, Edition, Heading
from dragonsteeth.editions.integrity import checksum, incomplete_tables
from dragonsteeth.errors import UserError
from dragonsteeth.workspace import Workspace, write_atomically

FORMAT = 1
_HEADING = "edition.toml"
_REPLACED = "replaced"
_COMMENT = "# A published edition of DragonsTeeth. `dragonsteeth edition` prints it; nothing rewrites it.\n"
_FIRST_SETTINGS = ("minimum_games", "inactive_after_years", "forget_after_years", "pool_media")  # the file's last lines
_RESTORE = "Restore it from a copy."


def list_editions(workspace: Workspace) -> list[Heading]:
    """The oldest first."""
    folders = {path.parent for name in (_HEADING, "ratings.jsonl") for path in workspace.editions.glob(f"*/{name}")}
    paths = (folder / _HEADING for folder in folders if not folder.name.startswith("."))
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
    sums = heading.checksums or {}
    tables = {name: _read_table(folder / f"{name}.jsonl", schema, sums.get(name)) for name, schema in TABLES.items()}
    edition = Edition(heading, tables)
    if not sums and (name := next(incomplete_tables(edition), None)):
        raise UserError(f"{folder / name}.jsonl is damaged: it lacks rows that the other files imply. {_RESTORE}")
    return edition


def check_name(name: str) -> None:
    if not re.fullmatch(r"\w([\w .-]{0,58}\w)?", name) or name.lower() == _REPLACED:
        raise UserError(f"'{name}' cannot name an edition's folder. Use letters, digits and hyphens, as in 1990-Q2.")


def write_edition(workspace: Workspace, edition: Edition) -> Path:
    """The folder appears whole or not at all. One of the same name is moved to `replaced`, never deleted."""
    folder = workspace.editions / edition.heading.name
    contents = {name: table.write_ndjson().encode() for name, table in edition.tables.items()}
    sums = {name: checksum(content) for name, content in contents.items()}
    stated = _stated(replace(edition.heading, checksums=sums))
    text = _COMMENT + tomlkit.dumps({"format": FORMAT, "checksum": _checksum_of(stated), **stated})
    with tempfile.TemporaryDirectory(dir=workspace.editions, prefix=".writing-") as scratch:
        draft = Path(scratch, folder.name)
        for name, content in contents.items():
            write_atomically(draft / f"{name}.jsonl", content)
        write_atomically(draft / _HEADING, text.encode())
        if folder.exists():
            _set_aside(folder)
        draft.rename(folder)
    return folder


def _stated(heading: Heading) -> dict[str, Any]:
    return {key: value for key, value in asdict(heading).items() if value is not None and key != "name"}


def _checksum_of(stated: dict[str, Any]) -> str:
    return checksum(json.dumps(stated, sort_keys=True, default=str).encode())


def _set_aside(folder: Path) -> None:
    attic = folder.with_name(_REPLACED)
    attic.mkdir(exist_ok=True)
    folder.rename(next(path for nth in count(1) if not (path := attic / f"{folder.name}-{nth}").exists()))


def _read_heading(path: Path) -> Heading:
    try:
        stated = tomllib.loads(decode(path.read_bytes()))
        if stated.pop("format") != FORMAT:
            raise UserError(f"{path} is not in format {FORMAT}. Upgrade DragonsTeeth to read it.")
        sealed = stated.pop("checksum", None)
        undated: dict[str, Any] = {"as_of": None}
        heading = Heading(path.parent.name, **undated | stated)
    except (OSError, KeyError, TypeError, tomllib.TOMLDecodeError) as error:
        raise UserError(f"{path} is damaged or missing: {error}. {_RESTORE}") from error
    unsealed = not sealed and not heading.checksums and all(name in heading.settings for name in _FIRST_SETTINGS)
    if not unsealed and sealed != _checksum_of(stated):
        raise UserError(f"{path} is damaged: it is not as it was published. {_RESTORE}")
    return heading


def _read_table(path: Path, schema: Columns, published_sum: str | None) -> pl.DataFrame:
    try:
        content = path.read_bytes()
        if published_sum and checksum(content) != published_sum:
            raise UserError(f"{path} is damaged: it is not as it was published. {_RESTORE}")
        return pl.read_ndjson(content, schema=schema) if content.strip() else pl.DataFrame(schema=schema)
    except (OSError, pl.exceptions.PolarsError) as error:
        raise UserError(f"{path} is damaged or missing: {error}. {_RESTORE}") from error
