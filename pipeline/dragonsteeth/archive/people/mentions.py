"""Seats reduced to their distinct mentions, so that each name is worked on once."""

from typing import NamedTuple

import polars as pl

from dragonsteeth.decisions.register import GM
from dragonsteeth.hobby.contacts import REMOVED
from dragonsteeth.hobby.name_shape import misshapen
from dragonsteeth.hobby.names import key_of_words, name_words, surname_of_words


class Roll(NamedTuple):
    seats: pl.DataFrame  # the tenures, then each game's GM: row, game, power, seq, mention
    mentions: pl.DataFrame  # numbered by `mention`: spelling, words, key, surname, lone, address, stated, seats

    def seats_where(self, of_mention: pl.Expr, *columns: str) -> pl.DataFrame:
        """The seats whose mention meets a condition, with some columns of that mention."""
        chosen = self.mentions.select(of_mention.fill_null(False)).to_series().gather(self.seats["mention"])
        seats = self.seats.filter(chosen)
        return seats.hstack(self.mentions.select(columns)[seats["mention"]])

    def reassigned(self, moves: pl.DataFrame) -> Roll:
        """With single seats (row, mention, person) given to other people. Each gets a mention of its own."""
        if moves.is_empty():
            return self
        copies = self.mentions[moves["mention"]].with_columns(moves["person"], by_name=False)
        mentions = pl.concat([self.mentions, copies]).drop("mention").with_row_index("mention")
        numbers = self.seats["mention"].clone().scatter(moves["row"], mentions["mention"].tail(moves.height))
        counts = numbers.value_counts(name="seats")
        seats = pl.zeros(mentions.height, pl.UInt32, eager=True).scatter(counts["mention"], counts["seats"])
        return Roll(self.seats.with_columns(numbers), mentions.with_columns(seats=seats))


def call_roll(games: pl.DataFrame, tenures: pl.DataFrame) -> Roll:
    seats = _seats(games, tenures).with_row_index("row")
    first_row = seats.select(pl.col("row").first().over("player", "address", "person")).to_series()
    is_first = first_row == seats["row"]
    numbers = (is_first.cum_sum() - 1).gather(first_row).alias("mention")
    mentions = seats.filter(is_first).select("player", "address", stated=_as_id(pl.col("person")))
    mentions = mentions.with_columns(seats=numbers.unique_counts()).with_row_index("mention")
    names = _names(mentions.select(pl.col("player").unique()))
    mentions = mentions.join(names, on="player", how="left", maintain_order="left").drop("player")
    return Roll(seats.select("row", "game", "power", "seq", numbers), mentions.rechunk())


def _seats(games: pl.DataFrame, tenures: pl.DataFrame) -> pl.DataFrame:
    held = ~pl.col("vacant").fill_null(False)
    types = {"power": pl.Categorical(), "seq": pl.Int16(), "player": pl.String(), "address": pl.UInt64()}
    players = tenures.select("game", "power", "seq", pl.when(held).then(pl.col("player", "address", "person")))
    gms = games.select("game", power=pl.lit(GM), seq=0, player="gm", address="gm_address", person=None)
    typed = [pl.col(name).cast(dtype) for name, dtype in (types | {"person": pl.String()}).items()]
    return pl.concat([players.with_columns(typed), gms.with_columns(typed)], rechunk=True)


def _names(players: pl.DataFrame) -> pl.DataFrame:
    words = pl.col("words")
    return (
        players.with_columns(spelling=pl.col("player").replace(misshapen(players["player"])))  # as in a correction
        .with_columns(words=name_words(pl.col("spelling")))
        .with_columns(key=key_of_words(words), surname=surname_of_words(words))
        .with_columns(lone=words == pl.col("surname"))
    )


def _as_id(stated: pl.Expr) -> pl.Expr:
    cleaned = stated.str.replace(f"{pl.escape_regex(REMOVED)}.*", "")
    return cleaned.str.to_lowercase().str.replace_all(r"[\W_]+", "-").str.strip_chars("-").replace("", None)
