"""Corrections and rulings as the custodian asks for them, checked against the warehouse before they are written."""

import difflib
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from dragonsteeth.decisions.corrections import FACTS, OR, PLACES, Correction
from dragonsteeth.decisions.register import read_register
from dragonsteeth.decisions.rulings import COMPLETE, RESIGNATION, RULES, VERDICTS, Ruling, add_ruling
from dragonsteeth.errors import UserError
from dragonsteeth.hobby.contacts import text_without_contacts
from dragonsteeth.hobby.powers import POWER_SPELLINGS
from dragonsteeth.warehouse.reading import Connection, Row, rows
from dragonsteeth.workspace import Workspace

_TABLES = {"games": "games", "positions": "positions", "counts": "center_counts", "tenures": "tenures"}
_COLUMNS = {"joined": "joined_season", "left": "left_season", "tenure": "player"}
_PERSON_COLUMNS = {"player": "person_id", "tenure": "person_id", "gm": "gm_id"}
DOUBTS = """
    SELECT game_id, message, source, line FROM findings WHERE severity = 'error' AND game_id IS NOT NULL
    UNION ALL SELECT game_id, doubt, source, line FROM games WHERE doubt NOT LIKE 'Held for review%'
"""


class Fix(NamedTuple):
    """A correction that is asked for. `seq` defaults to the starter's."""

    game_id: str
    fact: str
    new: str  # "" is unknown; for `tenure`, it takes the player out
    power: str | None = None
    year: int | None = None
    seq: int | None = None


class Verdict(NamedTuple):
    """A ruling that is asked for."""

    game_id: str
    rule: str
    verdict: str
    power: str | None = None


def correction_for(workspace: Workspace, warehouse: Connection, fix: Fix, reason: str) -> Correction:
    """With its old value filled in, ready for `add_corrections`. Raises UserError if it could not be applied."""
    fact = _one_of(fix.fact.strip().lower().replace("-", "_").replace(" ", "_"), FACTS, "fact")
    fix = _placed(warehouse, fix._replace(fact=fact, new=" ".join(fix.new.split())))
    _check_value(fix)
    row = _row(warehouse, fix)
    if FACTS[fact].part == "tenures":
        _check_tenure(warehouse, fix, row)
    old = "" if fact == "tenure" and fix.new else _old_value(workspace, fact, row)
    return Correction(fix.game_id, fact, fix.power, fix.year, fix.seq, old, fix.new, _given(reason), date.today())


def record_ruling(workspace: Workspace, warehouse: Connection, asked: Verdict, reason: str) -> Ruling:
    """A release notes the doubts that it covers. The ruling takes effect at the next build."""
    rule = _one_of(asked.rule.strip().lower(), RULES, "rule")
    verdict = VERDICTS[_one_of(asked.verdict.strip().lower(), VERDICTS, "verdict")]
    if asked.power and rule != RESIGNATION:
        raise UserError("Only a ruling on a resignation takes a power.")
    power = _resigner(warehouse, asked) if rule == RESIGNATION else None
    doubts = _released_doubts(warehouse, asked.game_id) if (rule, verdict) == (COMPLETE, "pass") else None
    ruling = Ruling(asked.game_id, rule, power, verdict, _given(reason), date.today())
    add_ruling(workspace, ruling, doubts)
    return ruling


def _one_of(typed: str, known: Collection[str], what: str) -> str:
    if typed not in known:
        close = difflib.get_close_matches(typed, known)
        raise UserError(f"There is no {what} '{typed}'. Try: {', '.join(close or known)}.")
    return typed


def _given(reason: str) -> str:
    if not reason.strip():
        raise UserError("Give a reason, for whoever reads the decision after you.")
    return " ".join(reason.split())


def _placed(warehouse: Connection, fix: Fix) -> Fix:
    part = FACTS[fix.fact].part
    for key in ("power", "year", "seq"):
        given, needed = getattr(fix, key) is not None, key in PLACES[part]
        if given != needed and (given or key != "seq"):
            raise UserError(f"A correction to {fix.fact} {'needs a' if needed else 'takes no'} {key}.")
    if fix.year is not None and not 1 <= fix.year <= 9999:
        raise UserError(f"{fix.year} is no game year.")
    if fix.power is not None:
        fix = fix._replace(power=_power(warehouse, fix.game_id, fix.power, may_be_new=part == "positions"))
    if part == "tenures" and fix.seq is None:
        return fix._replace(seq=(_starter(warehouse, fix.game_id, fix.power) or {"seq": 1})["seq"])
    return fix


def _power(warehouse: Connection, game_id: str, typed: str, may_be_new: bool = False) -> str:
    playing = rows(warehouse, "SELECT power FROM positions WHERE game_id = $game ORDER BY power", game=game_id)
    powers = {row["power"].lower(): str(row["power"]) for row in playing}
    standard = {spelt: power for spelt, power in POWER_SPELLINGS.items() if may_be_new or power.lower() in powers}
    if power := (standard | powers).get(typed.strip().lower()):
        return power
    raise UserError(f"{game_id} has no power '{typed}'. It has {', '.join(powers.values()) or 'none'}.")


def _starter(warehouse: Connection, game_id: str, power: str | None) -> Row | None:
    query = "FROM tenures WHERE game_id = $game AND power = $power AND role = 'starter'"
    return next(iter(rows(warehouse, query, game=game_id, power=power)), None)


def _check_value(fix: Fix) -> None:
    if text_without_contacts(fix.new) != fix.new:
        raise UserError("A correction cannot hold an address or a phone number.")
    try:
        if fix.new:
            FACTS[fix.fact].parse(fix.new)
    except ValueError as error:
        raise UserError(f"{fix.fact} cannot be '{fix.new}': {error}.") from None


def _row(warehouse: Connection, fix: Fix) -> Row:
    part = FACTS[fix.fact].part
    place = {key: getattr(fix, key) for key in ("game_id", *PLACES[part])}
    query = f"FROM {_TABLES[part]} WHERE {' AND '.join(f'{key} = ${key}' for key in place)}"
    return next(iter(rows(warehouse, query, **place)), {})


def _check_tenure(warehouse: Connection, fix: Fix, row: Row) -> None:
    query = "SELECT count(*) AS players FROM tenures WHERE game_id = $game AND power = $power"
    players = rows(warehouse, query, game=fix.game_id, power=fix.power)[0]["players"]
    appends = fix.fact in ("player", "tenure") and fix.new and fix.seq == players + 1
    if not row and not appends:
        raise UserError(f"{fix.power} has no player {fix.seq} in {fix.game_id}: its chain has {players}.")


def _old_value(workspace: Workspace, fact: str, row: Row) -> str:
    """Behind a display name, the warehouse does not say which spelling the source has."""
    if person := row.get(_PERSON_COLUMNS.get(fact, "")):
        register = read_register(workspace)
        if person in register.display_names:
            return OR.join(register.names_of.get(person, []))
    value = row.get(_COLUMNS.get(fact, fact))
    return "" if value is None else str(value)


def _resigner(warehouse: Connection, asked: Verdict) -> str:
    if not asked.power:
        raise UserError("A ruling on a resignation needs the power.")
    power = _power(warehouse, asked.game_id, asked.power)
    if not (_starter(warehouse, asked.game_id, power) or {}).get("exit_reason"):
        raise UserError(f"{power}'s starter did not leave {asked.game_id}.")
    return power


def _released_doubts(warehouse: Connection, game_id: str) -> list[str]:
    if missing := rows(warehouse, "SELECT missing FROM games WHERE game_id = $game", game=game_id)[0]["missing"]:
        raise UserError(f"{game_id} cannot be released. {missing}, and that takes a correction.")
    return [row["message"] for row in rows(warehouse, f"FROM ({DOUBTS}) WHERE game_id = $game", game=game_id)]
