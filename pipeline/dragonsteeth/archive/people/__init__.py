"""From the names that sources print to people."""

from typing import NamedTuple

import polars as pl

from dragonsteeth.archive.people.by_context import with_blanks_placed, with_lone_words_placed
from dragonsteeth.archive.people.by_decision import Stale, contested_entries, unmatched_entries, with_seats_split
from dragonsteeth.archive.people.by_name import look_up, people_by_name
from dragonsteeth.archive.people.mentions import Roll, call_roll
from dragonsteeth.decisions.register import Register, register_file
from dragonsteeth.findings.columns import CAUSE
from dragonsteeth.workspace import Workspace


class Identified(NamedTuple):
    tenures: pl.DataFrame  # the rows given, in their order, with `person_id`, and `player` as it may be shown
    games: pl.DataFrame  # the rows given, in their order, with `gm_id`, and `gm` as it may be shown
    people: pl.DataFrame  # the warehouse table: person_id, player, spellings, withheld
    findings: pl.DataFrame  # severity, source, line, cause
    names: pl.DataFrame  # person_id and spelling, of hidden people too


def identify_people(games: pl.DataFrame, tenures: pl.DataFrame, workspace: Workspace, register: Register) -> Identified:
    """games: game (UInt32), game_id, medium, gm, gm_address, source, line, ...

    tenures, sorted by game, power and seq: game, power, seq, player, address, person, vacant, source, line, ...
    """
    roll = _with_people(call_roll(games, tenures), register)
    roll, stale = with_seats_split(with_blanks_placed(with_lone_words_placed(roll, register)), games, register)
    seated = pl.col("person").is_not_null() & (pl.col("seats") > 0)
    stale += unmatched_entries(roll.mentions.filter(seated)["person"].unique(), register)
    stale += contested_entries(tenures, register)
    mentions = _as_shown(roll.mentions, register)
    shown = mentions.select("person_id", "player")[roll.seats["mention"]]
    players, gms = shown.head(tenures.height), shown.slice(tenures.height)
    return Identified(
        tenures.with_columns(players).with_columns(person=pl.when(pl.col("person").is_not_null()).then("person_id")),
        games.with_columns(gm_id=gms["person_id"], gm=gms["player"]),
        _people(mentions.filter(seated), register),
        _findings(stale, workspace),
        mentions.filter(seated).drop_nulls("key").select("person_id", "spelling").unique(),
    )


def _with_people(roll: Roll, register: Register) -> Roll:
    """An id that a ledger states outranks the name beside it."""
    pinned_ids = {stated: register.pinned_id(stated) for stated in roll.mentions["stated"].drop_nulls().unique()}
    person = pl.coalesce(look_up("stated", pinned_ids), pl.lit(people_by_name(roll, register)))
    return roll._replace(mentions=roll.mentions.with_columns(person=person, by_name=pl.col("stated").is_null()))


def _as_shown(mentions: pl.DataFrame, register: Register) -> pl.DataFrame:
    current_ids = {person: register.current_id(person) for person in register.concerned}
    return (
        mentions.with_columns(person_id=pl.coalesce(look_up("person", current_ids), "person"))
        .with_columns(display_name=look_up("person_id", register.display_names))
        .with_columns(player=pl.coalesce("display_name", "spelling"))
    )


def _people(mentions: pl.DataFrame, register: Register) -> pl.DataFrame:
    """Each is shown under the full name that most of their seats bear, in mixed case if there is a choice."""
    player, withheld = pl.col("player"), pl.col("person_id").is_in(list(register.withheld.values()))
    names = mentions.group_by("person_id", "player").agg(
        pl.col("seats").sum(),
        full=(~pl.col("lone")).any(),
        not_merged_in=(pl.col("person") == pl.col("person_id")).any(),
        stands_for_them=(pl.col("by_name") & pl.col("key").is_not_null() & pl.col("display_name").is_null()).any(),
    )
    mixed_case = player.str.contains(r"^\p{Lu}.*\p{Ll}")
    merits = [pl.col("full"), pl.col("not_merged_in"), mixed_case, pl.col("seats"), player.str.len_bytes()]
    return (
        names.sort("person_id", *merits, "player", descending=[False, *[True] * len(merits), False], nulls_last=True)
        .group_by("person_id", maintain_order=True)
        .agg(player.first(), spellings=player.filter("stands_for_them"))
        .with_columns(player.fill_null(pl.col("person_id")), withheld=withheld)
    )


def _findings(stale: list[Stale], workspace: Workspace) -> pl.DataFrame:
    source = register_file(workspace).path.relative_to(workspace.root).as_posix()
    columns = {"line": [line for line, _ in stale], "cause": [why._asdict() for _, why in stale]}
    found = pl.DataFrame(columns, {"line": pl.Int32(), "cause": CAUSE})
    return found.with_columns(severity=pl.lit("warning"), source=pl.lit(source))
