"""Whom a blank or one-word name stands for, going by its judge address or its game."""

import polars as pl

from dragonsteeth.archive.people.by_name import MOST_NAMES_AT_AN_ADDRESS
from dragonsteeth.archive.people.likeness import Name, likeness
from dragonsteeth.archive.people.mentions import Roll
from dragonsteeth.decisions.register import Register

_IS_PLAYER = pl.col("seq") > 0


def with_lone_words_placed(roll: Roll, register: Register) -> Roll:
    split_off = [name for split in register.decided("split") for name in split.names]
    open_to_doubt = pl.col("lone") & pl.col("by_name") & ~pl.col("spelling").is_in(split_off)
    seats = roll.seats_where(open_to_doubt, "surname", "person")
    placed = (
        seats.join(_at_their_address(roll.mentions, open_to_doubt), on="mention", how="left")
        .join(_in_their_game(roll, seats), on="row", how="left")
        .with_columns(placed=pl.coalesce("at_address", "in_game"))
    )
    would_lose_pin = pl.col("person").is_in(register.ids) & pl.col("placed").is_not_null().all().over("person")
    return roll.reassigned(placed.filter(~would_lose_pin).select("row", "mention", person="placed").drop_nulls())


def with_blanks_placed(roll: Roll) -> Roll:
    """A seat with no name is that of the person who holds most of the named seats at its address."""
    blank = pl.col("spelling").is_null() & pl.col("person").is_null()
    named = roll.mentions.drop_nulls(["address", "person"]).join(roll.mentions.filter(blank), on="address", how="semi")
    holders = (
        named.group_by("address", "person")
        .agg(pl.col("seats").sum())
        .filter(pl.col("seats") * 2 > pl.col("seats").sum().over("address"))
        .select("address", holder="person")
    )
    mentions = roll.mentions.join(holders, on="address", how="left", maintain_order="left")
    placed = mentions.with_columns(person=pl.when(blank).then("holder").otherwise("person"))
    return roll._replace(mentions=placed.drop("holder"))


def _at_their_address(mentions: pl.DataFrame, open_to_doubt: pl.Expr) -> pl.DataFrame:
    lone = mentions.filter(open_to_doubt).select("mention", "address", "words")
    full = mentions.filter(~pl.col("lone")).join(lone, on="address", how="semi").select("address", "words", "person")
    pairs = lone.join(full.unique().filter(pl.len().over("address") <= MOST_NAMES_AT_AN_ADDRESS), on="address")
    fits = [bool(likeness(*map(Name.of, pair))) for pair in pairs.select("words", "words_right").iter_rows()]
    return _only_candidate(pairs.filter(pl.Series(fits, dtype=pl.Boolean)), "mention", "at_address")


def _in_their_game(roll: Roll, lone: pl.DataFrame) -> pl.DataFrame:
    """The one player of that surname, in the same power if there is one. Two who start a game are two people."""
    bears_surname = ~pl.col("lone") & pl.col("surname").is_in(lone["surname"].unique().implode())
    full = roll.seats_where(bears_surname, "surname", "person").filter(_IS_PLAYER)
    same_power = pl.col("power") == pl.col("power_right")
    pairs = (
        lone.filter(_IS_PLAYER)
        .drop("person")
        .join(full, on=["game", "surname"])
        .filter((pl.col("seq") > 1) | (pl.col("seq_right") > 1))
        .filter(same_power | ~same_power.any().over("row"))
    )
    return _only_candidate(pairs, "row", "in_game")


def _only_candidate(candidates: pl.DataFrame, of: str, name: str) -> pl.DataFrame:
    return candidates.select(of, pl.col("person").alias(name)).unique().unique(of, keep="none")
