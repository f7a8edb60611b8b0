"""Apply the custodian's corrections, each only while its old value is still the fact."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

import polars as pl

from dragonsteeth.archive.inference import infer
from dragonsteeth.archive.record import Archive, in_order
from dragonsteeth.decisions.corrections import FACTS, Correction, Part, Value

Row = dict[str, Any]
Rows = dict[tuple[Part, int], list[Row]]  # by part and game

_PARTS: tuple[Part, ...] = get_args(Part)
_CIVIL_DISORDER = "civil disorder"


def correct(archive: Archive, corrections: Sequence[Correction]) -> tuple[Archive, list[Correction]]:
    """The corrected archive, and the corrections that no longer match."""
    if not corrections:
        return archive, []
    named = archive.games.filter(pl.col("game_id").is_in([correction.game_id for correction in corrections]))
    games: dict[str, int] = dict(named.select("game_id", "game").rows())
    concerned = pl.col("game").is_in(named["game"].implode())
    excerpt = replace(archive, **{part: getattr(archive, part).filter(concerned) for part in _PARTS[1:]})  # type: ignore[arg-type]
    stated = _rows(excerpt, concerned)
    pending = list(corrections)
    # One correction can change what is inferred, which is the old value of another.
    while pending:
        shown = _rows(infer(_with_rows(excerpt, stated, concerned)), concerned)
        stale = [c for c in pending if c.game_id not in games or not _apply(c, games[c.game_id], stated, shown)]
        if len(stale) == len(pending):
            break
        pending = stale
    return _with_rows(archive, stated, concerned), pending


def _rows(archive: Archive, concerned: pl.Expr) -> Rows:
    rows: Rows = defaultdict(list)
    for part in _PARTS:
        for row in getattr(archive, part).filter(concerned).to_dicts():
            rows[part, row["game"]].append(row)
    return rows


def _with_rows(archive: Archive, rows: Rows, concerned: pl.Expr) -> Archive:
    frames = {}
    for part in _PARTS:
        frame: pl.DataFrame = getattr(archive, part)
        edited = pl.DataFrame([row for (of, _), some in rows.items() if of == part for row in some], frame.schema)
        frames[part] = in_order(pl.concat([frame.filter(~concerned), edited]))
    return replace(archive, **frames)  # type: ignore[arg-type]


def _apply(correction: Correction, game: int, stated: Rows, shown: Rows) -> bool:
    part = FACTS[correction.fact].part
    rows = stated[part, game]
    if correction.power and not _plays(correction.power, stated["positions", game], part):
        return False
    blank = {"game": game, "report": stated["games", game][0]["report"], "line": None, **_place(correction)}
    if correction.fact == "tenure" or (correction.fact == "player" and not _find(rows, correction)):
        return _change_chain(correction, rows, blank)
    row, seen = _find(rows, correction), _find(shown[part, game], correction)
    old = correction.value(correction.old)
    as_stated = _value(row, correction.fact)
    if old != as_stated and not (old == _value(seen, correction.fact) and as_stated in (None, "solo", "standard")):
        return False
    if row is None and part == "tenures":
        return False
    if row is None:
        rows.append(row := blank)
    _assign(row, correction.fact, correction.value(correction.new))
    if part == "counts" and row["centers"] is None:
        rows.remove(row)
    return True


def _plays(power: str, positions: list[Row], part: Part) -> bool:
    """Only a correction to its result or finish can bring a power into a game."""
    return part == "positions" or any(position["power"] == power for position in positions)


def _place(correction: Correction) -> Row:
    place = {"power": correction.power, "year": correction.year, "seq": correction.seq}
    return {key: value for key, value in place.items() if value is not None}


def _find(rows: list[Row], correction: Correction) -> Row | None:
    return next((row for row in rows if _place(correction).items() <= row.items()), None)


def _value(row: Row | None, fact: str) -> Value:
    if row and fact == "player" and row.get("vacant"):
        return _CIVIL_DISORDER
    return row.get(fact) if row else None


def _assign(row: Row, fact: str, value: Value) -> None:
    row[fact] = value
    if fact == "player":
        vacant = str(value).lower() == _CIVIL_DISORDER
        row |= {"player": None if vacant else value, "vacant": vacant, "address": None, "person": None}
    if fact == "gm":
        row["gm_address"] = None


def _change_chain(correction: Correction, tenures: list[Row], blank: Row) -> bool:
    """Put a player into a power's chain, or take one out."""
    chain = sorted((row for row in tenures if row["power"] == correction.power), key=lambda row: row["seq"])
    place, players = blank["seq"] - 1, [_value(row, "player") or "" for row in chain]
    if not correction.new and players[place : place + 1] == [correction.old]:
        tenures.remove(chain.pop(place))
    elif (
        correction.new and not correction.old and place <= len(chain) and players[place : place + 1] != [correction.new]
    ):
        _assign(blank, "player", correction.new)
        chain.insert(place, blank)
        tenures.append(blank)
    else:
        return False
    for seq, row in enumerate(chain, start=1):
        row["seq"] = seq
    return True
