"""A typed game as a ledger: written out, tried by the stages of the build, and saved."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from dragonsteeth.archive.assembly import assemble
from dragonsteeth.documents.document import RawFile
from dragonsteeth.errors import UserError
from dragonsteeth.hobby.powers import FIRST_YEAR
from dragonsteeth.ratings.rating import rate
from dragonsteeth.readers.claims import concat_claims
from dragonsteeth.readers.dispatch import read_files
from dragonsteeth.settings import load_settings
from dragonsteeth.warehouse.frames import archive_tables, other_tables, rating_tables
from dragonsteeth.warehouse.reading import Row
from dragonsteeth.warehouse.spreadsheets import as_csv
from dragonsteeth.workspace import Workspace, write_atomically

_TRIAL = "the form"
_LEADING = ("game", "power", "player", "joined", "left", "exit", "result", "centers")


class Change(NamedTuple):
    """The holder of a power leaves, and another follows."""

    power: str
    left: str
    exit: str
    successor: str


class Trial(NamedTuple):
    game: Row | None
    seats: list[Row]  # with their points, or why they have none
    findings: list[Row]


def yearly(typed: str) -> dict[str, str]:
    """`4 5 ? 7` as a ledger's year columns."""
    counts = typed.replace(",", " ").replace(";", " ").split()
    return {str(year): "" if count in ("?", "-") else count for year, count in enumerate(counts, FIRST_YEAR)}


def as_ledger(facts: Row, starters: Sequence[Row], changes: Sequence[Change]) -> bytes:
    """`facts` and `starters` are cells by their ledger headings."""
    ledger: list[Row] = []
    for starter in starters:
        ledger.append(facts | starter)
        for change in (change for change in changes if change.power == starter["power"]):
            ledger[-1] |= {"left": change.left, "exit": change.exit}
            ledger.append(facts | {"power": change.power, "player": change.successor, "joined": change.left})
    filled = dict.fromkeys(heading for row in ledger for heading, cell in row.items() if cell)
    headings = dict.fromkeys([*_LEADING, *(h for h in filled if not h.isdigit()), *sorted(filter(str.isdigit, filled))])
    return as_csv(list(headings), ledger).encode()


def try_out(workspace: Workspace, ledger: bytes) -> Trial:
    """What a build would make of the ledger on its own, under the workspace's settings and decisions."""
    assembled = assemble(concat_claims([read_files([RawFile(_TRIAL, ledger)], workspace.cache)]), workspace)
    ratings = rate(assembled.archive, assembled.rulings.filter("applied"), load_settings(workspace.settings))
    tables = archive_tables(assembled) | rating_tables(assembled, ratings) | other_tables(assembled, [])
    seats = [
        row
        for name in ("game_points", "uncounted_seats")
        for row in tables[name].select("power", "player", "points", "why").to_dicts()
    ]
    powers = {row["line"]: row["power"] for row in tables["tenures"].to_dicts()}
    findings = [row | {"power": powers.get(row["line"])} for row in tables["findings"].filter(source=_TRIAL).to_dicts()]
    return Trial(next(iter(tables["games"].to_dicts()), None), sorted(seats, key=lambda row: row["power"]), findings)


def save(workspace: Workspace, game_id: str, ledger: bytes) -> Path:
    """In a file of its own, which is never one that is there already."""
    stem = re.sub(r"[^A-Za-z0-9]+", "-", game_id).strip("-")[:60]
    try:
        with FileLock(workspace.warehouse.with_name(".entering.lock")):
            names = (f"game-{stem}{f'-{nth}' if nth > 1 else ''}.csv" for nth in range(1, 10_000))
            path = next(path for name in names if not (path := workspace.raw / "entered" / name).exists())
            write_atomically(path, ledger)
    except OSError as error:
        raise UserError(f"The game could not be saved: {error}") from error
    return path
