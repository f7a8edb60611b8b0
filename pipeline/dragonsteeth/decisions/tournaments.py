"""The rules of each tournament, from `decisions/tournaments.toml`."""

import re
from dataclasses import dataclass, field

from dragonsteeth.decisions.files import DecisionFile, Entry
from dragonsteeth.hobby.events import series, year_in
from dragonsteeth.hobby.scoring import SYSTEMS, system_named
from dragonsteeth.workspace import Workspace

FILE = "tournaments.toml"

_HEADER = "How each tournament is scored: one [[tournament]] with its name and its rules."
_FINALS = ("top_board", "second_board")
_KEYS = ("name", "system", "best", "best_of_round", "weights", "unscored", "tie_breaks", *_FINALS)
_KEYS_OF_PLAYERS = ("sit_out_points", "sat_out", "unranked")
_MAX_WEIGHT, _MAX_POINTS = 1000, 1_000_000

EventKey = tuple[str, int | None]  # a series, and a year; rules with no year are for every year


@dataclass(frozen=True)
class TournamentRules:
    line: int | None = None  # None for the default rules
    system: str | None = None
    best: int | None = None
    best_of_round: bool = False
    weights: dict[str, float] = field(default_factory=dict)  # by round; 0 for an unscored one
    tie_breaks: bool = False
    finals: dict[tuple[str, str], str] = field(default_factory=dict)  # `top` or `second`, by round and board
    sit_out_points: float = 0
    sat_out: dict[str, list[str]] = field(default_factory=dict)  # names or ids, by round
    unranked: list[str] = field(default_factory=list)


def label(typed: object) -> str:
    """One spelling of a round or board: `Round 2`, `R2`, `02` and `2.0` are all `2`."""
    plain = " ".join(str(typed or "").casefold().split()).removesuffix(".0")
    return re.sub(r"^(?:round|board|table|rd|r|b)? ?0*(?=\d+$)", "", plain)


def read_tournament_rules(workspace: Workspace) -> dict[EventKey, TournamentRules]:
    rules: dict[EventKey, TournamentRules] = {}
    for entry in DecisionFile(workspace.decisions / FILE, ("tournament",), _HEADER).read():
        entry.allow_only(_KEYS + _KEYS_OF_PLAYERS)
        name = entry.required("name", str)
        if (key := (series(name), year_in(name))) in rules:
            raise entry.error(f"{name} already has rules further up.")
        rules[key] = _rules(entry)
    return rules


def _rules(entry: Entry) -> TournamentRules:
    best = entry.optional("best", int)
    if best is not None and not 1 <= best <= 1000:
        raise entry.error("`best` is the number of games that count, from 1 to 1000.")
    finals = {_place(entry, key): key.removesuffix("_board") for key in _FINALS if key in entry.values}
    if list(finals.values()) == ["second"]:
        raise entry.error("`second_board` needs a `top_board` that is another board.")
    return TournamentRules(
        line=entry.line,
        system=_system(entry),
        best=best,
        best_of_round=entry.optional("best_of_round", bool) or False,
        weights=_weights(entry),
        tie_breaks=entry.optional("tie_breaks", bool) or False,
        finals=finals,
        sit_out_points=_sit_out_points(entry),
        sat_out=_sat_out(entry),
        unranked=entry.texts("unranked"),
    )


def _system(entry: Entry) -> str | None:
    stated = entry.optional("system", str)
    if stated is not None and not system_named(stated):
        raise entry.error(
            f"`{stated}` is not a scoring system that is computed here. They are: {', '.join(SYSTEMS)}. "
            "For any other, leave `system` out and give the ledger a `score` column."
        )
    return system_named(stated or "")


def _weights(entry: Entry) -> dict[str, float]:
    weights = entry.values.get("weights", {})
    if not isinstance(weights, dict) or not all(_is_number(weight, _MAX_WEIGHT) for weight in weights.values()):
        raise entry.error(f"`weights` gives rounds a number from 0 to {_MAX_WEIGHT}, as in {{ 1 = 1, 2 = 1.5 }}.")
    unscored = dict.fromkeys(map(label, entry.optional("unscored", list) or []), 0.0)
    return {label(name): float(weight) for name, weight in weights.items()} | unscored


def _is_number(value: object, most: int) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= most


def _sit_out_points(entry: Entry) -> float:
    points = entry.values.get("sit_out_points", None if "sat_out" in entry.values else 0)
    if not _is_number(points, _MAX_POINTS):
        raise entry.error("`sit_out_points` must be a number: what each player in `sat_out` gets for the round.")
    return float(points or 0)


def _sat_out(entry: Entry) -> dict[str, list[str]]:
    rounds = entry.values.get("sat_out", {})
    if isinstance(rounds, dict):
        lists = {label(name): who if isinstance(who, list) else [who] for name, who in rounds.items()}
        if all(isinstance(player, str) for who in lists.values() for player in who):
            return lists
    raise entry.error('`sat_out` gives the players who sat out each round, as in { 1 = ["Ann Example"] }.')


def _place(entry: Entry, key: str) -> tuple[str, str]:
    place = entry.values[key]
    if not isinstance(place, dict) or set(place) != {"round", "board"}:
        raise entry.error(f"`{key}` names a round and a board, as in {{ round = 4, board = 1 }}.")
    return label(place["round"]), label(place["board"])
