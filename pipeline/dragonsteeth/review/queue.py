"""One queue of everything that waits for the custodian."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import get_args

from dragonsteeth.decisions.dismissals import Dismissal
from dragonsteeth.decisions.log import only, read_decisions, rewrite
from dragonsteeth.review.duplicates import duplicate_games, duplicate_people
from dragonsteeth.review.held import game_items
from dragonsteeth.review.items import Item, Kind
from dragonsteeth.review.omissions import omissions
from dragonsteeth.review.passages import with_passages
from dragonsteeth.review.stakes import stakes_of_games
from dragonsteeth.review.stale import stale_decisions, unread_files
from dragonsteeth.review.ties import game_index, references
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth.warehouse.real_names import real_text
from dragonsteeth.workspace import Workspace


def review_queue(workspace: Workspace, warehouse: Connection) -> list[Item]:
    """Those that would move the list most come first."""
    items = with_passages(warehouse, _undismissed(workspace, warehouse, _items(workspace, warehouse)))
    stakes = stakes_of_games(warehouse, [item.game_id for item in items if item.game_id])
    staked = (item._replace(stake=round(stakes.get(item.game_id or "", item.stake), 2)) for item in items)
    return sorted(staked, key=lambda item: (-item.stake, get_args(Kind).index(item.kind), item.subject, item.id))


def unsettled_decisions(workspace: Workspace, warehouse: Connection) -> list[Item]:
    """Those about games that have lapsed or are ambiguous. Nothing is published while there is one."""
    stale = _undismissed(workspace, warehouse, stale_decisions(workspace, warehouse))
    return [item for item in stale if not {"game", "decision"}.isdisjoint(item.causes[0].fields)]


def dismissals_of(workspace: Workspace, warehouse: Connection, asked: Sequence[tuple[Item, str]]) -> list[Dismissal]:
    """For each item and reason."""
    games = references(workspace, warehouse, {game_id for item, _ in asked for game_id in item.game_ids})

    def dismissal(item: Item, reason: str) -> Dismissal:
        its_games = tuple(games[game_id] for game_id in item.game_ids)
        return Dismissal(item.id, f"{item.kind}: {item.subject}", reason, date.today(), item.facts, its_games)

    return [dismissal(item, reason) for item, reason in asked]


def tie_dismissals(workspace: Workspace, warehouse: Connection) -> None:
    """Those of release 0.1 hold a hash of the item's wording. They get its facts, and the marks of its games."""
    old = {one.item: one for one in only(Dismissal, read_decisions(workspace, "d")) if not one.facts}
    items = _items(workspace, warehouse) if old else []
    found = [(old[key], item) for item in items for key in (item.id, item.id_by_wording) if key in old]
    tied = zip(found, dismissals_of(workspace, warehouse, [(item, "") for _, item in found]), strict=True)
    rewrite(workspace, [one._replace(item=new.item, facts=new.facts, games=new.games) for (one, _), new in tied])


def _items(workspace: Workspace, warehouse: Connection) -> list[Item]:
    return [
        *game_items(warehouse),
        *duplicate_games(warehouse),
        *duplicate_people(workspace, warehouse),
        *stale_decisions(workspace, warehouse),
        *omissions(warehouse),
        *unread_files(warehouse),
    ]


def _undismissed(workspace: Workspace, warehouse: Connection, items: Iterable[Item]) -> list[Item]:
    dismissals = only(Dismissal, read_decisions(workspace, "d"))
    by_id = {dismissal.item for dismissal in dismissals if not dismissal.games}
    games = [game for dismissal in dismissals for game in dismissal.games]
    located = game_index(workspace, warehouse).locate(games) if games else {}
    by_games = {(one.facts, frozenset(located[game].game_id for game in one.games)) for one in dismissals if one.games}

    def is_dismissed(item: Item) -> bool:
        its_games = frozenset(real_text(workspace, game_id) for game_id in item.game_ids)
        return item.id in by_id or item.id_by_wording in by_id or (item.facts, its_games) in by_games

    return list({item.id: item for item in items if not (dismissals and is_dismissed(item))}.values())
