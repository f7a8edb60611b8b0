"""Each tournament's boards, rules and published figures. The standings are views over these."""

import polars as pl

from dragonsteeth.archive.assembly import Assembled
from dragonsteeth.decisions.tournaments import label, read_tournament_rules
from dragonsteeth.ratings.completeness import ruled_out
from dragonsteeth.ratings.tournaments.directors import (
    director_scores,
    director_standings,
    latest_standings,
    rival_figures,
)
from dragonsteeth.ratings.tournaments.entrants import entrant_tables
from dragonsteeth.ratings.tournaments.events import Event, Row, events_of
from dragonsteeth.readers.claims import Claims
from dragonsteeth.workspace import Workspace

_DEFAULT_SYSTEM = "sum-of-squares"
_OF_A_BOARD = ("game", "game_id", "tournament", "round", "board", "scoring_system", "ended_on", "started_on")


def tournament_tables(assembled: Assembled, claims: Claims, workspace: Workspace) -> dict[str, pl.DataFrame]:
    archive, rules = assembled.archive, read_tournament_rules(workspace)
    scores, standings = director_scores(archive, claims), director_standings(assembled, claims)
    boards = archive.games.filter(pl.col("tournament").is_not_null(), ~ruled_out(assembled.rulings.filter("applied")))
    boards = boards.select(*_OF_A_BOARD, published=pl.col("game").is_in(scores["game"].implode()))
    events = events_of(boards.to_dicts(), standings["tournament"].unique().to_list(), rules)
    if not events:
        return {"director_scores": scores}
    names = {stated: event.name for event in events for stated in event.standings}
    standings = standings.with_columns(pl.col("tournament").replace(names))
    rows = {
        "tournaments": [_tournament(event) for event in events],
        "tournament_boards": [_board(event, game) for event in events for game in event.games],
    }
    tables = {name: pl.DataFrame(its_rows, infer_schema_length=None) for name, its_rows in rows.items() if its_rows}
    tables |= entrant_tables(events, assembled, workspace)
    found = [rival_figures(archive, claims, scores, standings), tables.get("findings", pl.DataFrame())]
    return tables | {
        "director_scores": scores,
        "director_standings": latest_standings(standings),
        "findings": pl.concat(found, how="diagonal_relaxed"),
    }


def _tournament(event: Event) -> Row:
    rules = event.rules
    systems = {_system(event, game) for game in event.games}
    system = systems.pop() if len(systems) == 1 else None
    options = {"best": rules.best, "best_of_round": rules.best_of_round, "tie_breaks": rules.tie_breaks}
    return {"tournament": event.name, "year": event.year, "system": system, "method": _method(event, system)} | options


def _system(event: Event, game: Row) -> str | None:
    """The default is never mixed with a director's scores, which may be on another scale."""
    return event.rules.system or game["scoring_system"] or (None if event.published else _DEFAULT_SYSTEM)


def _board(event: Event, game: Row) -> Row:
    place, rules = (label(game["round"]), label(game["board"])), event.rules
    weight, final = rules.weights.get(place[0], 1.0), rules.finals.get(place)
    return game | {"tournament": event.name, "system": _system(event, game), "weight": weight, "final": final}


def _method(event: Event, system: str | None) -> str:
    if event.standings:
        return "the director's own scores and places"
    rules = event.rules
    parts = [
        "the director's scores" if event.published else system or "each board's own system",
        "best game of a round" if rules.best_of_round else None,
        f"best {rules.best} {'rounds' if rules.best_of_round else 'games'}" if rules.best else None,
        None if rules.best else f"sum of all {'rounds' if rules.best_of_round else 'games'}",
        f"{rules.sit_out_points:g} for sitting out" if rules.sat_out else None,
        *_of_rounds(event),
        "Grace tie-breaks" if rules.tie_breaks else "ties share a place",
    ]
    return ", ".join(filter(None, parts)) + ("" if rules.line else " (the default: it has no rules of its own)")


def _of_rounds(event: Event) -> list[str]:
    """The rules about single rounds and boards, marking any that has no game."""
    places = event.places()
    rounds, unplayed = {round_ for round_, _ in places}, " (no such game yet)"
    weights = [
        f"round {name} {f'x {weight:g}' if weight else 'unscored'}{unplayed * (name not in rounds)}"
        for name, weight in event.rules.weights.items()
    ]
    return weights + [
        f"{final} board is round {place[0]} board {place[1]}{unplayed * (place not in places)}"
        for place, final in event.rules.finals.items()
    ]
