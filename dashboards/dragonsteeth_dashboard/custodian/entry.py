"""A typed game as a ledger: written out, and tried by the stages of the build."""

import csv
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dragonsteeth.archive.assembly import assemble
from dragonsteeth.documents.document import RawFile
from dragonsteeth.findings import sentences
from dragonsteeth.hobby.powers import FIRST_YEAR
from dragonsteeth.ratings.rating import rate
from dragonsteeth.readers.claims import concat_claims
from dragonsteeth.readers.dispatch import read_files
from dragonsteeth.settings import load_settings
from dragonsteeth.warehouse.connection import Row
from dragonsteeth.warehouse.frames import archive_tables, other_tables, rating_tables
from dragonsteeth.warehouse.spreadsheets import as_csv
from dragonsteeth.workspace import Workspace

# What the form calls each of a ledger's columns.
LABELS = {
    "game": "Boardman number or name",
    "name": "Name beside the number",
    "ended": "Ended",
    "ending": "Ending",
    "final_year": "Last game year",
    "medium": "Medium",
    "variant": "Variant",
    "gm": "GM",
    "zine": "Zine",
    "source": "Where it was reported",
    "power": "Power",
    "player": "Player",
    "result": "Result",
    "centers": "Final centers",
    "eliminated": "Year out",
    "left": "First season not played",
    "joined": "First season not played",
    "exit": "How they left",
}
_OF_ROWS_ALONE = ("power-on-two-rows",)  # on the form, they only follow from another fault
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
    rows = dict(enumerate(csv.DictReader(ledger.decode().splitlines()), 2))
    findings = [_as_on_the_form(finding, rows) for finding in tables["findings"].filter(source=_TRIAL).to_dicts()]
    findings = [finding for finding in findings if finding["code"] not in _OF_ROWS_ALONE] or findings
    return Trial(next(iter(tables["games"].to_dicts()), None), sorted(seats, key=lambda row: row["power"]), findings)


def _as_on_the_form(finding: Row, rows: Mapping[int, Row]) -> Row:
    """The form has labels and powers, where the ledger that it makes has headings and lines."""
    fields = {name: value or "?" for name, value in finding["fields"].items()}
    if other := rows.get(int(fields.get("other_line", 0))):
        fields["other_row"] = f"{other['player'] or other['power']}'s row"
    sentence = sentences()[finding["code"]].replace("line {other_line}", "{other_row}").format_map(fields)
    message = re.sub(r"`(\w+)`", lambda heading: f"“{LABELS.get(heading[1], heading[1])}”", sentence)
    return finding | {"message": message, "power": rows.get(finding["line"], {}).get("power")}


def file_name(game_id: str) -> str:
    return f"game-{re.sub(r'[^A-Za-z0-9]+', '-', game_id).strip('-')[:60]}.csv"
