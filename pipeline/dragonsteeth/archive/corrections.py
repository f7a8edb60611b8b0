"""Apply the custodian's corrections, each only while its old value is still the fact."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, get_args

import polars as pl

from dragonsteeth.archive.inference import infer
from dragonsteeth.archive.record import POSITION, Archive, in_order
from dragonsteeth.decisions.corrections import FACTS, OR, Correction, Part, Value
from dragonsteeth.hobby.contacts import without_contacts
from dragonsteeth.hobby.names import name_words
from dragonsteeth.hobby.precision import precision_of

Row = dict[str, Any]
Game = dict[Part, list[Row]]

_PARTS: tuple[Part, ...] = get_args(Part)
_CIVIL_DISORDER = "civil disorder"
_NAMES = ("player", "tenure", "gm")


def correct(archive: Archive, corrections: Sequence[Correction]) -> tuple[Archive, list[Correction]]:
    """The corrected archive, and the corrections that no longer match. Each names its game by its present id."""
    if not corrections:
        return archive, []
    named = archive.games.filter(pl.col("game_id").is_in([correction.game_id for correction in corrections]))
    numbers: dict[str, int] = dict(named.select("game_id", "game").rows())
    stale = []
    stated = _games(archive, list(numbers.values()))
    at_first = _inferred(archive, stated)
    # One correction can change what is inferred, which is the old value of the next.
    for turn in _turns(corrections):
        now = _inferred(archive, {game: stated[game] for game in (numbers[c.game_id] for c in turn)})
        for correction in turn:
            game = numbers[correction.game_id]
            if not _apply(correction, stated[game], now[game], at_first[game]):
                stale.append(correction)
    removed = [(numbers[one.game_id], one.power) for one in corrections if one.fact == "power"]
    return _without_moves_of(_with_games(archive, stated), removed), stale


def _without_moves_of(archive: Archive, powers: list[tuple[int, str | None]]) -> Archive:
    gone = pl.DataFrame(powers, archive.positions.select(POSITION).schema, orient="row")
    frames: dict[str, Any] = {
        part: getattr(archive, part).join(gone, on=POSITION, how="anti", maintain_order="left")
        for part in ("repairs", "openings", "missed_moves")
    }
    return replace(archive, **frames)


def _turns(corrections: Sequence[Correction]) -> list[list[Correction]]:
    """Every game's first correction, then every game's second, and so on."""
    of_game = defaultdict(list)
    for correction in corrections:
        of_game[correction.game_id].append(correction)
    return [[correction for correction in turn if correction] for turn in zip_longest(*of_game.values())]


def _games(archive: Archive, numbers: list[int]) -> dict[int, Game]:
    games: dict[int, Game] = {number: {part: [] for part in _PARTS} for number in numbers}
    for part in _PARTS:
        for row in getattr(archive, part).filter(pl.col("game").is_in(numbers)).to_dicts():
            games[row["game"]][part].append(row)
    return games


def _frame(archive: Archive, games: dict[int, Game], part: Part) -> pl.DataFrame:
    return pl.DataFrame([row for game in games.values() for row in game[part]], getattr(archive, part).schema)


def _inferred(archive: Archive, games: dict[int, Game]) -> dict[int, Game]:
    """The games as the warehouse would show them, worked out in an archive of their own."""
    own_numbers = pl.col("game").replace(list(games), range(len(games)))
    frames: dict[str, Any] = {part: in_order(_frame(archive, games, part).with_columns(own_numbers)) for part in _PARTS}
    inferred = _games(infer(replace(archive, **frames)), list(range(len(games))))
    return dict(zip(games, inferred.values(), strict=True))


def _with_games(archive: Archive, games: dict[int, Game]) -> Archive:
    untouched = ~pl.col("game").is_in(list(games))
    frames: dict[str, Any] = {
        part: in_order(pl.concat([getattr(archive, part).filter(untouched), _frame(archive, games, part)]))
        for part in _PARTS
    }
    return replace(archive, **frames)


def _apply(correction: Correction, stated: Game, now: Game, at_first: Game) -> bool:
    part, place = FACTS[correction.fact].part, _place(correction)
    if part in ("counts", "tenures") and not _has_power(stated, correction.power):
        return False  # only a correction to its result or finish can bring a power into a game
    if correction.fact == "power":
        return _remove_power(correction, stated)
    row = _find(stated[part], place)
    if correction.fact == "tenure" or (correction.fact == "player" and not row):
        at_first["tenures"] = []  # its places in the chain no longer hold
        return _change_chain(correction, stated)
    if (not row and part == "tenures") or not _has_old_value(correction, stated, now, at_first):
        return False
    _change_fact(correction, stated, now["games"][0]["final_year"])
    return True


def _change_fact(correction: Correction, game: Game, final_year: int | None) -> None:
    part, place = FACTS[correction.fact].part, _place(correction)
    if not (row := _find(game[part], place)):
        game[part].append(row := _blank(game, place))
    _assign(row, correction.fact, correction.value(correction.new))
    _keep_finish_and_chart_together(correction, game, final_year)
    game["counts"] = [count for count in game["counts"] if count["centers"] is not None]


def _has_power(game: Game, power: str | None) -> bool:
    return any(row["power"] == power for row in game["positions"])


def _has_old_value(correction: Correction, stated: Game, now: Game, at_first: Game) -> bool:
    """The old value may have been read from the source, or from the warehouse before or after earlier corrections."""
    part, place = FACTS[correction.fact].part, _place(correction)
    in_source, shown, first = (_find(game[part], place) for game in (stated, now, at_first))
    rows = [shown, *([first] if first or part != "tenures" else [])]
    values = [_value(row, correction.fact) for row in rows]
    if (as_stated := _value(in_source, correction.fact)) is not None:
        values.append(as_stated)
    return any(_is_old(correction, value) for value in values)


def _is_old(correction: Correction, value: Value) -> bool:
    if correction.fact not in _NAMES:
        return value == correction.value(correction.old) or str(value) == correction.old
    if value == correction.old:
        return True
    names = pl.DataFrame({"name": [value, *correction.old.split(OR)]}, {"name": pl.String})
    words, *spellings = names.select(name_words(without_contacts(pl.col("name"))))["name"]
    return words in spellings


def _keep_finish_and_chart_together(correction: Correction, game: Game, final_year: int | None) -> None:
    """A power's final count and the last cell of its chart are one fact."""
    if correction.fact == "final_centers":
        twin, fact = _find(game["counts"], {"power": correction.power, "year": final_year}), "centers"
    elif correction.fact == "centers" and correction.year == final_year:
        twin, fact = _find(game["positions"], {"power": correction.power}), "final_centers"
    else:
        return
    if twin and twin.get(fact) is not None and twin[fact] == correction.value(correction.old):
        twin[fact] = correction.value(correction.new)


def _place(correction: Correction) -> Row:
    place = {"power": correction.power, "year": correction.year, "seq": correction.seq}
    return {key: value for key, value in place.items() if value is not None}


def _blank(game: Game, place: Row) -> Row:
    return {key: game["games"][0][key] for key in ("game", "report")} | place


def _find(rows: list[Row], place: Row) -> Row | None:
    return next((row for row in rows if place.items() <= row.items()), None)


def _value(row: Row | None, fact: str) -> Value:
    if row and fact == "player" and row.get("vacant"):
        return _CIVIL_DISORDER
    return row.get(fact) if row else None


def _assign(row: Row, fact: str, value: Value) -> None:
    row[fact] = value
    if fact == "player":
        vacant = str(value).lower() == _CIVIL_DISORDER
        row |= {"player": None if vacant else value, "vacant": vacant, "address": None, "person": None}
    if fact == "ended_on":
        row["ended_precision"] = precision_of(value)
    if fact == "gm":
        row["gm_address"] = None


def _remove_power(correction: Correction, game: Game) -> bool:
    for part in ("positions", "counts", "tenures"):
        game[part] = [row for row in game[part] if row["power"] != correction.power]
    return True


def _hand_over(correction: Correction, chain: list[Row]) -> None:
    """The last of the chain is new."""
    if correction.joined:
        chain[-1]["joined"] = FACTS["joined"].parse(correction.joined)
    if correction.exit_reason and chain[:-1]:
        chain[-2]["exit_reason"] = FACTS["exit_reason"].parse(correction.exit_reason)


def _change_chain(correction: Correction, game: Game) -> bool:
    """Put a player into a power's chain, or take one out."""
    chain = sorted((row for row in game["tenures"] if row["power"] == correction.power), key=lambda row: row["seq"])
    place = (correction.seq or 1) - 1
    holder = _value(chain[place], "player") if place < len(chain) else None
    if not correction.new and place < len(chain) and _is_old(correction, holder):
        game["tenures"].remove(chain.pop(place))
    elif correction.new and not correction.old and place <= len(chain) and holder != correction.new:
        chain.insert(place, _blank(game, _place(correction)))
        _assign(chain[place], "player", correction.value(correction.new))
        _hand_over(correction, chain[: place + 1])
        game["tenures"].append(chain[place])
    else:
        return False
    for seq, row in enumerate(chain, start=1):
        row["seq"] = seq
    return True
