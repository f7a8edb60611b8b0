"""One queue of everything that waits for the custodian."""

from typing import get_args

from dragonsteeth.decisions.dismissals import dismissed_items
from dragonsteeth.review.duplicates import duplicate_games, duplicate_people
from dragonsteeth.review.held import game_items
from dragonsteeth.review.items import Item, Kind
from dragonsteeth.review.stakes import read_careers, stakes_of_games
from dragonsteeth.review.stale import stale_decisions, unread_files
from dragonsteeth.warehouse.reading import Connection
from dragonsteeth.workspace import Workspace


def review_queue(workspace: Workspace, warehouse: Connection) -> list[Item]:
    """Those that would move the list most come first."""
    careers = read_careers(warehouse)
    items = [
        *game_items(workspace, warehouse),
        *duplicate_games(warehouse),
        *duplicate_people(workspace, warehouse, careers),
        *stale_decisions(workspace, warehouse),
        *unread_files(warehouse),
    ]
    stakes = stakes_of_games(warehouse, careers, [item.game_id for item in items if item.game_id])
    dismissed = dismissed_items(workspace)
    staked = {item.id: item._replace(stake=round(stakes.get(item.game_id or "", item.stake), 2)) for item in items}
    waiting = (item for item_id, item in staked.items() if item_id not in dismissed)
    return sorted(waiting, key=lambda item: (-item.stake, get_args(Kind).index(item.kind), item.subject, item.id))
