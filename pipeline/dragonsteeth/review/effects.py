"""What a decision did, or would do, to its game and to the points of every other."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from dragonsteeth.archive.assembly import decided, merged
from dragonsteeth.decisions.log import read_decisions
from dragonsteeth.decisions.marks import GameRef
from dragonsteeth.errors import UserError
from dragonsteeth.ratings.rating import rate
from dragonsteeth.review.rebuild import cached_claims
from dragonsteeth.review.records import drafted
from dragonsteeth.review.requests import Fix, Verdict
from dragonsteeth.review.ties import game_index, references
from dragonsteeth.settings import load_settings
from dragonsteeth.warehouse.connection import Connection, Row, rows
from dragonsteeth.warehouse.real_names import shown_text
from dragonsteeth.workspace import Workspace

_POINTS = "SELECT game_id, power::VARCHAR AS power, player, points, why FROM game_points"
_SEAT = ["game_id", "power", "player"]


class Before(NamedTuple):
    """Taken before a decision, and compared after the next build."""

    games: tuple[GameRef, ...]
    points: pl.DataFrame


class Effect(NamedTuple):
    games: list[Row]  # game_id, rated, unrated_because; a game that has gone is not there
    moved: list[Row]  # game_id, power, player, was, points, why; a null is no points
    lapses: list[str]  # why decisions are not applied


def before_deciding(workspace: Workspace, warehouse: Connection, games: Sequence[str | GameRef] = ()) -> Before:
    named = references(workspace, warehouse, [game for game in games if isinstance(game, str)])
    return Before(tuple(named[game] if isinstance(game, str) else game for game in games), warehouse.sql(_POINTS).pl())


def effect_since(workspace: Workspace, warehouse: Connection, before: Before) -> Effect:
    """The games of `before` are followed to whatever ids they have now."""
    located = game_index(workspace, warehouse).locate(before.games)
    renamed = {
        shown_text(workspace, game.game_id): shown_text(workspace, place.game_id)
        for game, place in located.items()
        if place.game_id
    }
    was = before.points.with_columns(pl.col("game_id").replace(renamed) if len(located) == 1 else "game_id")
    moved, ids = _moved(was, warehouse.sql(_POINTS).pl()), list(renamed.values())
    games = rows(warehouse, "SELECT game_id, rated, unrated_because FROM games WHERE game_id IN $ids", ids=ids)
    lapses = rows(warehouse, "FROM findings WHERE fields['decision'] IS NOT NULL ORDER BY source, line")
    return Effect(games, moved, [f"{row['fields']['decision']}: {row['message']}" for row in lapses])


def preview(workspace: Workspace, warehouse: Connection, steps: Sequence[Fix | Verdict]) -> Effect:
    """What corrections and rulings on one game would do. Nothing is stored, and `moved` has every seat."""
    if len({step.game_id for step in steps}) != 1:
        raise UserError("A preview is of one game.")
    shown = steps[0].game_id
    drafts = drafted(workspace, warehouse, [(step, "A preview") for step in steps])
    tried = [draft._replace(id=f"{type(draft).__name__[0].lower()}0{nth}") for nth, draft in enumerate(drafts)]
    stored, real = read_decisions(workspace, "crm"), drafts[0].games[0].game_id
    assembled = decided(merged(cached_claims(workspace), stored), [*stored, *tried], workspace)
    ratings = rate(assembled.archive, assembled.rulings.filter("applied"), load_settings(workspace.settings))
    game = ratings.games.filter(game_id=real)
    seats = ratings.seats.filter(game=game["game"].item()).drop_nulls("points").drop("player")
    seats = seats.join(assembled.people, on="person_id").with_columns(
        pl.col("power").cast(pl.String), game_id=pl.lit(shown)
    )
    was = warehouse.sql(f"{_POINTS} WHERE game_id = $game", params={"game": shown}).pl()
    verdict = game.select("rated", "unrated_because", game_id=pl.lit(shown)).to_dicts()
    return Effect(verdict, _moved(was, seats.select(was.columns), every_seat=True), [])


def _moved(was: pl.DataFrame, now: pl.DataFrame, every_seat: bool = False) -> list[Row]:
    seats = was.select(*_SEAT, was="points").join(now, on=_SEAT, how="full", coalesce=True)
    return seats.filter(pl.col("was").ne_missing(pl.col("points")) | every_seat).sort(_SEAT).to_dicts()
