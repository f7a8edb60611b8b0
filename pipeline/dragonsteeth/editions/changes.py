"""Every move in the lists since an edition, with its cause, and the errata of that edition."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

import polars as pl

from dragonsteeth.decisions.register import Register, read_register
from dragonsteeth.editions.causes import AS_OF, NEW_GAME, PEOPLE, SETTING, changed_seats, changed_settings
from dragonsteeth.editions.edition import TABLES, Edition, Heading, draft_edition
from dragonsteeth.editions.games import with_later_game_ids
from dragonsteeth.editions.people import as_shown_now, with_present_ids
from dragonsteeth.editions.shelf import list_editions, read_edition
from dragonsteeth.readers.claims import conform
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth.workspace import Workspace

_PLAYER = ["medium", "person_id"]
_PLACE = [*_PLAYER, "list"]


class Changes(NamedTuple):
    since: Heading
    moves: pl.DataFrame  # of every list; a null rank is off the list
    errata: pl.DataFrame


def changes_since(
    workspace: Workspace, warehouse: Connection, since: Heading | None = None, as_of: date | None = None
) -> Changes | None:
    """From an edition, by default the latest, to the warehouse. None where nothing has been published."""
    since = since or next(reversed(list_editions(workspace)), None)
    if since is None:
        return None
    register = read_register(workspace)
    draft = with_changes(draft_edition(warehouse, register, as_of), read_edition(workspace, since), register)
    return Changes(since, draft.tables["moves"], draft.tables["errata"])


def with_changes(after: Edition, before: Edition, register: Register) -> Edition:
    before = with_later_game_ids(with_present_ids(before, register), after)
    seats = changed_seats(before, after, register)
    changes = {"moves": _moves(before, after, seats), "errata": _errata(seats)}
    shown = {name: as_shown_now(conform(table, TABLES[name]), register) for name, table in changes.items()}
    return Edition(replace(after.heading, previous=before.heading.name), after.tables | shown)


def _errata(seats: pl.DataFrame) -> pl.DataFrame:
    """Points that the last edition had wrong. A seat that only passed to its rightful holder is no erratum."""
    mistaken = ~pl.col("cause").is_in([NEW_GAME, AS_OF, SETTING, PEOPLE]) | (pl.col("cause") == PEOPLE) & (
        pl.col("state") != pl.col("state_before")
    )
    return seats.filter(mistaken, ~pl.col("only_redated")).with_columns(detail="note")


def _moves(before: Edition, after: Edition, seats: pl.DataFrame) -> pl.DataFrame:
    old = _places(before).rename(lambda name: name if name in _PLACE else f"{name}_before")
    places = old.join(_places(after), on=_PLACE, how="full", coalesce=True)
    moved = places.filter(pl.any_horizontal(map(_differs, ("rank", "score", "games", "wins"))))
    for edition, name in ((before, "played_before"), (after, "played")):
        moved = moved.join(edition.tables["points"].group_by(_PLAYER).len(name), on=_PLAYER, how="left")
    causes = pl.concat([_causes_in_games(moved, seats), *_causes_in_lists(moved, before, after)])
    told = causes.group_by(_PLACE).agg(pl.col("cause").unique(maintain_order=True).str.join(", "), _listed("detail"))
    others = pl.when(pl.col("rank") > pl.col("rank_before")).then(pl.lit("overtaken")).otherwise(pl.lit("others fell"))
    return (
        moved.join(told, on=_PLACE, how="left")
        .with_columns(pl.coalesce("player", "player_before"), pl.coalesce("cause", others))
        .sort("medium", "list", "rank", "rank_before", "person_id", nulls_last=True)
    )


def _places(edition: Edition) -> pl.DataFrame:
    return edition.tables["ratings"].drop("points", "counted_from")


def _differs(column: str) -> pl.Expr:
    return pl.col(column).ne_missing(pl.col(f"{column}_before"))


def _listed(column: str) -> pl.Expr:
    return pl.col(column).unique(maintain_order=True).str.join("; ")


def _causes_in_games(moved: pl.DataFrame, seats: pl.DataFrame) -> pl.DataFrame:
    """A date matters only to the current list."""
    old, new = (pl.col(name).round(2).cast(pl.String).str.strip_suffix(".0") for name in ("points_before", "points"))
    change = pl.format("{} to {}", old.fill_null("none"), new.fill_null("none"))
    points = pl.when(pl.col("cause") == NEW_GAME).then(pl.format("scores {}", new)).otherwise(change)
    detail = pl.concat_str("game_id", points, "(" + pl.col("note") + ")", separator=" ", ignore_nulls=True)
    own = seats.with_columns(detail=detail).join(moved.select(_PLACE), on=_PLAYER, maintain_order="left")
    return own.filter((pl.col("list") == "current") | ~pl.col("only_redated")).select(*_PLACE, "cause", "detail")


def _causes_in_lists(moved: pl.DataFrame, before: Edition, after: Edition) -> list[pl.DataFrame]:
    """What moves a player whose games are as they were."""
    old_least, least = (int(edition.heading.settings["minimum_games"]) for edition in (before, after))
    played, played_before = pl.col("played").fill_null(0), pl.col("played_before").fill_null(0)
    current, listed, was_listed = pl.col("list") == "current", pl.col("rank") > 0, pl.col("rank_before") > 0
    dropped = current & listed.is_null() & (played >= least)
    returned = current & was_listed.is_null() & (played_before >= old_least)
    forgotten = played - pl.col("games")
    forgets = current & (forgotten != played_before - pl.col("games_before"))
    barred = played.is_between(min(least, old_least), max(least, old_least), closed="left")
    lapses = changed_settings(before, after, "inactive_after_years", "forget_after_years")
    earlier = (after.heading.as_of or date.max) < (before.heading.as_of or date.min)
    cases = [
        (dropped, "inactivity", pl.lit("too few recent games")),
        (forgets, "inactivity", pl.format("games forgotten after a gap: {}", forgotten)),
        (returned & earlier, AS_OF, pl.lit("active at the earlier date")),
        (dropped | returned | forgets, SETTING, pl.lit(lapses, pl.String)),
        (barred, SETTING, pl.lit(changed_settings(before, after, "minimum_games"), pl.String)),
        (listed & _differs("score"), SETTING, pl.lit(changed_settings(before, after, "exact_factor"), pl.String)),
    ]
    return [
        moved.filter(holds)
        .with_columns(cause=pl.lit(cause), detail=detail)
        .select(*_PLACE, "cause", "detail")
        .drop_nulls()
        for holds, cause, detail in cases
    ]
