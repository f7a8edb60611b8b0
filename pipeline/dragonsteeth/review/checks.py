"""Corrections and rulings as the custodian asks for them, checked against the warehouse before they are written."""

from collections.abc import Collection
from datetime import date

from dragonsteeth.archive.game_index import GameIndex
from dragonsteeth.decisions.corrections import FACTS, OR, PLACES, Correction, game_year
from dragonsteeth.decisions.doubts import doubt_of
from dragonsteeth.decisions.marks import GameRef
from dragonsteeth.decisions.register import read_register
from dragonsteeth.decisions.rulings import RESIGNATION, RULES, VERDICTS, Ruling
from dragonsteeth.errors import UserError
from dragonsteeth.hobby.contacts import text_without_contacts
from dragonsteeth.hobby.powers import POWER_SPELLINGS
from dragonsteeth.hobby.seasons import parse_season
from dragonsteeth.review.requests import Fix, Verdict
from dragonsteeth.suggestions import nearest
from dragonsteeth.warehouse.connection import Connection, Row, rows
from dragonsteeth.warehouse.real_names import real_text
from dragonsteeth.workspace import Workspace

_TABLES = {"games": "games", "positions": "positions", "counts": "center_counts", "tenures": "tenures"}
_COLUMNS = {"joined": "joined_season", "left": "left_season", "tenure": "player"}
_PERSON_COLUMNS = {"player": "person_id", "tenure": "person_id", "gm": "gm_id"}


def correction_for(workspace: Workspace, warehouse: Connection, fix: Fix, game: GameRef, reason: str) -> Correction:
    """With its old value filled in. Raises UserError if it could not be applied."""
    fact = _one_of(fix.fact.strip().lower().replace("-", "_").replace(" ", "_"), FACTS, "fact")
    fix = fix._replace(fact=fact, new=" ".join(fix.new.split()))
    _check_values(fix)
    fix = _placed(warehouse, fix)
    row = _row(warehouse, fix)
    if FACTS[fact].part == "tenures":
        _check_tenure(warehouse, fix, row)
    old = "" if fact == "tenure" and fix.new else _old_value(workspace, fact, row)
    new = str(game_year(fix.new)) if fix.new and FACTS[fact].parse is game_year and len(fix.new) <= 2 else fix.new
    change = (fact, fix.power, fix.year, fix.seq, old, real_text(workspace, new))
    return Correction(game.game_id, *change, reason, date.today(), fix.joined, fix.exit_reason, game.marks)


def ruling_for(warehouse: Connection, index: GameIndex, asked: Verdict, game: GameRef, reason: str) -> Ruling:
    """A release notes the doubts that it covers."""
    rule = _one_of(asked.rule.strip().lower(), RULES, "rule")
    verdict = VERDICTS[_one_of(asked.verdict.strip().lower(), VERDICTS, "verdict")]
    if asked.power and rule != RESIGNATION:
        raise UserError("Only a ruling on a resignation takes a power.")
    power = _resigner(warehouse, asked) if rule == RESIGNATION else None
    ruling = Ruling(game.game_id, rule, power, verdict, reason, date.today(), marks=game.marks)
    if not ruling.is_release:
        return ruling
    if missing := rows(warehouse, "SELECT missing FROM games WHERE game_id = $game", game=asked.game_id)[0]["missing"]:
        raise UserError(f"{asked.game_id} cannot be released. {missing}, and that takes a correction.")
    return ruling._replace(covers=tuple(sorted(set(map(doubt_of, index.errors_of(game.game_id))))))


def _one_of(typed: str, known: Collection[str], what: str) -> str:
    if typed not in known:
        raise UserError(f"There is no {what} '{typed}'. Try: {', '.join(nearest(typed, known) or known)}.")
    return typed


def _placed(warehouse: Connection, fix: Fix) -> Fix:
    part = FACTS[fix.fact].part
    for key in ("power", "year", "seq"):
        given, needed = getattr(fix, key) is not None, key in PLACES[part]
        if given != needed and (given or key != "seq"):
            raise UserError(f"A correction to {fix.fact} {'needs a' if needed else 'takes no'} {key}.")
    if fix.year is not None:
        fix = fix._replace(year=_year(warehouse, fix.game_id, fix.year))
    if fix.power is not None:
        may_be_new = part == "positions" and fix.fact != "power"
        fix = fix._replace(power=_power(warehouse, fix.game_id, fix.power, may_be_new))
    return fix._replace(seq=_seq(warehouse, fix)) if part == "tenures" and fix.seq is None else fix


def _year(warehouse: Connection, game_id: str, year: int) -> int:
    """`04` is 1904, unless the game's chart has such small years."""
    if not 0 <= year <= 9999:
        raise UserError(f"{year} is no game year.")
    small = rows(warehouse, "FROM center_counts WHERE game_id = $game AND year < 100 LIMIT 1", game=game_id)
    return year if small and year else game_year(str(year))


def _seq(warehouse: Connection, fix: Fix) -> int:
    if not fix.joined:
        return int((_starter(warehouse, fix.game_id, fix.power) or {"seq": 1})["seq"])
    chain = rows(warehouse, "FROM tenures WHERE game_id = $game AND power = $power", game=fix.game_id, power=fix.power)
    begins = parse_season(fix.joined) or 0
    later = [row["seq"] for row in chain if (parse_season(row["joined_season"] or "") or 0) > begins]
    return int(min(later, default=len(chain) + 1))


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


def _check_values(fix: Fix) -> None:
    if text_without_contacts(fix.new) != fix.new:
        raise UserError("A correction cannot hold an address or a phone number.")
    if (fix.joined or fix.exit_reason) and not (fix.fact == "tenure" and fix.new):
        raise UserError("Only a new tenure takes a season of joining and a reason for the exit before it.")
    if fix.fact == "power" and fix.new:
        raise UserError('A power can only be taken out of a game: give "" as the value.')
    for fact, typed in ((fix.fact, fix.new), ("joined", fix.joined), ("exit_reason", fix.exit_reason)):
        try:
            if typed:
                FACTS[fact].parse(typed)
        except ValueError as error:
            raise UserError(f"{fact} cannot be '{typed}': {error}.") from None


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
    return "" if value is None else real_text(workspace, str(value))


def _resigner(warehouse: Connection, asked: Verdict) -> str:
    if not asked.power:
        raise UserError("A ruling on a resignation needs the power.")
    power = _power(warehouse, asked.game_id, asked.power)
    if not (_starter(warehouse, asked.game_id, power) or {}).get("exit_reason"):
        raise UserError(f"{power}'s starter did not leave {asked.game_id}.")
    return power
