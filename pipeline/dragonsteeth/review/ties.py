"""Between the warehouse's ids and the marks by which decisions know their games."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from dragonsteeth.archive.game_index import GameIndex
from dragonsteeth.decisions.dismissals import Dismissal
from dragonsteeth.decisions.doubts import doubt_of, is_among
from dragonsteeth.decisions.log import Decision, read_decisions, rewrite
from dragonsteeth.decisions.marks import GameRef
from dragonsteeth.decisions.mends import Mend
from dragonsteeth.decisions.rulings import Ruling
from dragonsteeth.errors import UserError
from dragonsteeth.queries.provenance import build
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth.warehouse.real_names import real_text
from dragonsteeth.workspace import Workspace


def game_index(workspace: Workspace, warehouse: Connection) -> GameIndex:
    """That of the very build which wrote this warehouse."""
    path = workspace.game_index(build(warehouse)["fingerprint"])
    if not path.is_file():
        raise UserError("The archive has changed meanwhile. Build it, and decide again.")
    return _read(path)


def references(workspace: Workspace, warehouse: Connection, game_ids: Iterable[str]) -> dict[str, GameRef]:
    """By their ids as the warehouse shows them."""
    real = {shown: real_text(workspace, shown) for shown in game_ids}
    found = game_index(workspace, warehouse).references(real.values()) if real else {}
    if unknown := [shown for shown in real if real[shown] not in found]:
        raise UserError(f"There is no game '{unknown[0]}'.")
    return {shown: found[game_id] for shown, game_id in real.items()}


def with_games(decision: Decision, replaced: Mapping[GameRef, GameRef]) -> Decision:
    games = tuple(replaced.get(game, game) for game in decision.games)
    if isinstance(decision, Mend | Dismissal):
        return decision._replace(games=games)
    return decision._replace(game_id=games[0].game_id, marks=games[0].marks)


def tie_decisions(workspace: Workspace, warehouse: Connection) -> None:
    """Give marks to the decisions that were typed, or stored by release 0.1, while their ids still hold."""
    index, decisions = game_index(workspace, warehouse), read_decisions(workspace, "crm")
    located = index.locate(game for decision in decisions for game in decision.games if game.marks is None)
    sure = {game: place.game_id for game, place in located.items() if place.game_id and not place.rivals}
    by_id, unmerged = index.references(set(sure.values())), index.former_references(game.game_id for game in sure)
    marked = {game: by_id[game_id] for game, game_id in sure.items()}

    def tied(decision: Decision) -> Decision:
        return _with_codes(with_games(decision, unmerged if isinstance(decision, Mend) else marked), index)

    rewrite(workspace, [new for old in decisions if (new := tied(old)) != old])


def _with_codes(decision: Decision, index: GameIndex) -> Decision:
    """A release that holds sentences gets the codes and fields of the findings that they word."""
    if not isinstance(decision, Ruling) or not any(isinstance(one, str) for one in decision.covers or ()):
        return decision
    game_id = index.locate(decision.games)[decision.games[0]].game_id
    covered = {doubt_of(cause) for cause in index.errors_of(game_id or "") if is_among(cause, decision.covers or ())}
    return decision._replace(covers=tuple(sorted(covered))) if covered else decision


@lru_cache(maxsize=1)
def _read(path: Path) -> GameIndex:
    return GameIndex.read(path)
