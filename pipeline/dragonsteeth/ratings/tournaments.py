"""Each tournament's boards and rules. The standings are views over these."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import polars as pl

from dragonsteeth.decisions.tournaments import TournamentRules, label

Row = dict[str, Any]


def tournament_tables(games: pl.DataFrame, stated: Mapping[str, TournamentRules]) -> dict[str, pl.DataFrame]:
    """`tournaments` and `tournament_boards`, if any game has a tournament."""
    played = defaultdict(list)
    for game in games.select("game_id", "tournament", "round", "board").drop_nulls("tournament").to_dicts():
        played[label(game["tournament"])].append(game)
    tournaments, boards = [], []
    for key, its_games in sorted(played.items()):
        name, rules = min(game["tournament"] for game in its_games), stated.get(key, TournamentRules())
        its_boards = [_board(game, rules) | {"tournament": name} for game in its_games]
        method = _method(rules, its_boards) + ("" if key in stated else " (the default: it has no rules of its own)")
        tournaments.append(
            {"tournament": name, "system": rules.system, "best": rules.best, "tie_breaks": rules.tie_breaks}
            | {"method": method}
        )
        boards += its_boards
    tables = {"tournaments": tournaments, "tournament_boards": boards}
    return {name: pl.DataFrame(rows, infer_schema_length=None) for name, rows in tables.items() if rows}


def _board(game: Row, rules: TournamentRules) -> Row:
    round_, board = label(game["round"]), label(game["board"])
    return game | {"weight": rules.weights.get(round_, 1.0), "final": rules.finals.get((round_, board))}


def _method(rules: TournamentRules, boards: list[Row]) -> str:
    """The rules in words, marking any that names a round or board without a game."""
    rounds, finals = {label(board["round"]) for board in boards}, {board["final"] for board in boards}
    parts = [rules.system, f"best {rules.best} games" if rules.best else "sum of all games"]
    for name, weight in rules.weights.items():
        parts.append(f"round {name} {f'x {weight:g}' if weight else 'unscored'}{_unless_played(name in rounds)}")
    for (name, board), final in rules.finals.items():
        parts.append(f"{final} board is round {name} board {board}{_unless_played(final in finals)}")
    return ", ".join([*parts, "Grace tie-breaks" if rules.tie_breaks else "ties share a place"])


def _unless_played(played: bool) -> str:
    return "" if played else " (no such game yet)"
