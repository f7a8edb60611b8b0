"""A workspace made from a warehouse: the ledger, with the settings and rulings that its ratings rest on."""

from datetime import date

import tomlkit

from dragonsteeth.archive.privacy import withholding_of
from dragonsteeth.decisions.log import add_decisions
from dragonsteeth.decisions.register import read_register
from dragonsteeth.decisions.rulings import COMPLETE, Ruling
from dragonsteeth.documents.document import decode
from dragonsteeth.documents.fiction import NOTICE, is_fictional
from dragonsteeth.exports.ledger import ledger_of
from dragonsteeth.exports.tables import write_csv
from dragonsteeth.queries.names import bearers
from dragonsteeth.settings import DEFAULTS
from dragonsteeth.warehouse.connection import Connection, rows
from dragonsteeth.workspace import Workspace, write_atomically

_RULINGS = "SELECT game_id, rule, power, verdict, reason, decided_on FROM rulings WHERE applied ORDER BY line"
_STANDINGS = """SELECT tournament, year, rank, player, score FROM tournament_standings WHERE origin <> 'computed'
                ORDER BY ALL"""
# In one ledger, a record of the finish and another source's later counts would look like the chart of an orphan.
_SEEMING_ORPHANS = """
    SELECT game_id FROM center_counts
    SEMI JOIN (FROM games WHERE standard_map AND rated_standbys IS NOT NULL AND doubt IS NULL) USING (game_id)
    ANTI JOIN (FROM rulings WHERE rule = 'complete') USING (game_id)
    WHERE centers > 0 GROUP BY game_id HAVING min(year) > 1901 AND max(year) > min(year) ORDER BY game_id
"""
_NO_ORPHAN = "Its chart begins late, but the record that it was exported from names its starters"


def write_workspace(warehouse: Connection, origin: Workspace, copy: Workspace) -> None:
    copy.raw.mkdir()
    standings = warehouse.sql(_STANDINGS).pl()
    sheets = {"ledger.csv": ledger_of(warehouse)} | ({"standings.csv": standings} if len(standings) else {})
    for name, sheet in sheets.items():
        with (copy.raw / name).open("wb") as file:
            file.write(f"{NOTICE}\n".encode() if is_fictional(origin) else b"")
            write_csv(sheet, file)
    _write_settings(warehouse, copy)
    _write_rulings(warehouse, copy)
    for scoring in origin.decisions.glob("tournaments.toml"):
        others = [name for name, _ in bearers(warehouse)]
        lines = withholding_of(read_register(origin), others).texts(decode(scoring.read_bytes()).split("\n"))
        write_atomically(copy.decisions / scoring.name, "\n".join(lines).encode())


def _write_settings(warehouse: Connection, copy: Workspace) -> None:
    """Those in force at the build, in the usual commented file."""
    settings = tomlkit.parse(DEFAULTS.read_bytes())
    for name, value in warehouse.execute("SELECT name, value FROM settings").fetchall():
        settings[name] = value if isinstance(settings[name], str) else tomlkit.value(value)
    write_atomically(copy.settings, tomlkit.dumps(settings).encode())


def _write_rulings(warehouse: Connection, copy: Workspace) -> None:
    orphans = (game["game_id"] for game in rows(warehouse, _SEEMING_ORPHANS))
    releases = [Ruling(game_id, COMPLETE, None, "pass", _NO_ORPHAN, date.today()) for game_id in orphans]
    add_decisions(copy, [*(Ruling(**ruling) for ruling in rows(warehouse, _RULINGS)), *releases])
