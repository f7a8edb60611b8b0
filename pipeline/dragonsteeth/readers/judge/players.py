"""A seat's text as a name without contact details, and a hash of its address."""

from functools import lru_cache
from hashlib import blake2b

import polars as pl

from dragonsteeth.hobby.contacts import REMOVED, without_contacts
from dragonsteeth.hobby.names import name_words
from dragonsteeth.readers.judge.columns import read_each

_LONGEST_NAME = 100
_NO_ADDRESS = "someone@somewhere"  # what a judge prints for a player whom it does not reveal

# What mail programs and web forms left in the names that players registered.
_MAIL_DEBRIS = {f"={code:02{case}}": chr(code) for code in range(0xC0, 0x100) for case in "Xx"} | dict.fromkeys(
    ("=20", "=09", "=0D", "=A0", "&nbsp;", "<BR>", "<br>", "<br />", "NAME:", "¡@"), " "
)


def read_players(held_by: pl.Series) -> pl.DataFrame:
    """`player`, `address` and `vacant` for each text that follows a seat's label."""
    text, last_word = pl.col("text"), pl.col("last_word")
    addressed = last_word.str.contains("@", literal=True)
    seats = held_by.to_frame("text").with_columns(last_word=text.str.extract("[^ ]*$", 0))
    seats = seats.select(
        name=pl.when(addressed).then(text.str.strip_suffix(last_word).str.strip_chars_end()).otherwise(text),
        address=pl.when(addressed & (last_word != _NO_ADDRESS)).then(last_word),
        vacant=last_word == "*",  # DPjudge's dummy, a power that nobody plays
    )
    names = seats.select(pl.col("name").unique()).with_columns(player=_cleaned(pl.col("name")))
    names = names.with_columns(player=pl.when(name_words(pl.col("player")).is_not_null()).then("player"))
    seats = seats.join(names, "name", "left", maintain_order="left")
    return seats.select("player", "vacant", address=read_each(seats["address"], _hashed, pl.UInt64()))


def _cleaned(name: pl.Expr) -> pl.Expr:
    # A login on the judge's own machine has no `@`, and stands in the address column.
    name = name.str.slice(0, _LONGEST_NAME).str.replace(r" {2,}[a-z0-9_.!%*-]+$", "")
    name = without_contacts(name.str.replace_many(_MAIL_DEBRIS)).str.replace_all(REMOVED, " ", literal=True)
    name = name.str.replace_all(r"\S*@\S*|.\x08|\p{Cc}|[(<\[] *[)>\]]", "")
    return name.str.replace_all(r"\s+", " ").str.strip_chars(" *†,;:=")


@lru_cache(maxsize=2**16)
def _hashed(addresses: str) -> int:
    """Of the first address, where a player gave several."""
    first = addresses.casefold().lstrip(",").partition(",")[0].strip("<>()")
    return int.from_bytes(blake2b(first.encode(), digest_size=8).digest())
