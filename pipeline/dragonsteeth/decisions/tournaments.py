"""The rules of each tournament, from `decisions/tournaments.toml`."""

import re
from dataclasses import dataclass, field

from dragonsteeth.decisions.files import DecisionFile, Entry
from dragonsteeth.hobby.scoring import SYSTEMS
from dragonsteeth.workspace import Workspace

_HEADER = "How each tournament is scored: one [[tournament]] with its name and system."
_KEYS = ("name", "system", "best", "weights", "unscored", "tie_breaks", "top_board", "second_board")
_MAX_WEIGHT = 1000


@dataclass(frozen=True)
class TournamentRules:
    system: str = "sum-of-squares"
    best: int | None = None
    weights: dict[str, float] = field(default_factory=dict)  # by round; 0 for an unscored one
    tie_breaks: bool = False
    finals: dict[tuple[str, str], str] = field(default_factory=dict)  # `top` or `second`, by round and board


def label(typed: object) -> str:
    """One spelling of a name, round or board: `Round 2`, `R2` and `02` are all `2`."""
    return re.sub(r"^(?:round|board|rd|r|b)? ?0*(?=\d+$)", "", " ".join(str(typed or "").casefold().split()))


def read_tournament_rules(workspace: Workspace) -> dict[str, TournamentRules]:
    """By the label of the tournament's name."""
    rules: dict[str, TournamentRules] = {}
    for entry in DecisionFile(workspace.decisions / "tournaments.toml", ("tournament",), _HEADER).read():
        entry.allow_only(_KEYS)
        if label(name := entry.required("name", str)) in rules:
            raise entry.error(f"{name} already has rules further up.")
        rules[label(name)] = _rules(entry)
    return rules


def _rules(entry: Entry) -> TournamentRules:
    system, best = label(entry.required("system", str)).replace(" ", "-"), entry.optional("best", int)
    if system not in SYSTEMS:
        raise entry.error(f"`{system}` is not a scoring system. They are: {', '.join(SYSTEMS)}.")
    if best is not None and not 1 <= best <= 1000:
        raise entry.error("`best` is the number of games that count, from 1 to 1000.")
    finals = {_place(entry, key): key.removesuffix("_board") for key in _KEYS[-2:] if key in entry.values}
    if list(finals.values()) == ["second"]:
        raise entry.error("`second_board` needs a `top_board` that is another board.")
    return TournamentRules(system, best, _weights(entry), entry.optional("tie_breaks", bool) or False, finals)


def _weights(entry: Entry) -> dict[str, float]:
    weights = entry.values.get("weights", {})
    if not isinstance(weights, dict) or not all(map(_is_weight, weights.values())):
        raise entry.error(f"`weights` gives rounds a number from 0 to {_MAX_WEIGHT}, as in {{ 1 = 1, 2 = 1.5 }}.")
    unscored = dict.fromkeys(map(label, entry.optional("unscored", list) or []), 0.0)
    return {label(name): float(weight) for name, weight in weights.items()} | unscored


def _is_weight(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= _MAX_WEIGHT


def _place(entry: Entry, key: str) -> tuple[str, str]:
    place = entry.values[key]
    if not isinstance(place, dict) or set(place) != {"round", "board"}:
        raise entry.error(f"`{key}` names a round and a board, as in {{ round = 4, board = 1 }}.")
    return label(place["round"]), label(place["board"])
