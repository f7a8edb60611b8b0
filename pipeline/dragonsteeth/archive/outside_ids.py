"""Who is who, where a source gives each player a number in a register of its own."""

from dataclasses import replace

import polars as pl

from dragonsteeth.archive.record import POSITION, Archive
from dragonsteeth.hobby.names import key_of_words, name_words, surname_key
from dragonsteeth.hobby.powers import UNNAMED_POWER
from dragonsteeth.readers.claims import Claims

_NUMBER = ["register", "outside_id"]
_ANSWER = ["person", "register", "time_played"]


def with_outside_ids(archive: Archive, claims: Claims) -> Archive:
    """States the `person` of each tenure that a register numbers, whichever account of the game the tenure is from."""
    if "outside_seats" not in claims:
        return archive
    seats = claims["outside_seats"].join(claims["tenures"], on=["report", "power", "seq"]).drop("person")
    seats = seats.rename({"report": "claim"}).join(archive.reports.select("claim", "report", "game"), on="claim")
    seats = seats.drop_nulls("outside_id").join(_people(seats.drop_nulls("outside_id")), on=_NUMBER)
    tenures = archive.tenures.with_row_index("row")
    concerned = tenures.filter(pl.col("game").is_in(seats["game"].implode()), ~pl.col("vacant"))
    found = _matched(_with_chains(concerned.drop("person"), POSITION), _with_chains(seats, ["report", "power"]))
    tenures = tenures.join(found.rename({"person": "numbered"}), on="row", how="left", maintain_order="left")
    return replace(
        archive, tenures=tenures.with_columns(person=pl.coalesce("person", "numbered")).drop("row", "numbered")
    )


def _people(seats: pl.DataFrame) -> pl.DataFrame:
    """An id for each number. The lowest number of a full name gets the id that the name alone would get."""
    names = seats.group_by(*_NUMBER, "player").len().with_columns(words=name_words(pl.col("player")))
    names = names.sort(pl.col("words").is_null(), "len", "words", descending=[False, True, False])
    words, number = pl.col("words"), pl.col("outside_id")
    slug = words.str.replace_all(" ", "-", literal=True)
    first = words.str.contains(" ", literal=True) & (number == number.min().over("register", key_of_words(words)))
    return names.unique(_NUMBER, keep="first").select(
        *_NUMBER,
        person=pl.when(first).then(slug).otherwise(pl.concat_str(slug, *_NUMBER, separator="-", ignore_nulls=True)),
    )


def _with_chains(tenures: pl.DataFrame, chain: list[str]) -> pl.DataFrame:
    names = tenures.select(pl.col("player").unique()).with_columns(surname=surname_key(pl.col("player")))
    return tenures.join(names, on="player", how="left").with_columns(length=pl.len().over(chain))


def _matched(tenures: pl.DataFrame, seats: pl.DataFrame) -> pl.DataFrame:
    """Each way of matching takes only the tenures and seats that the surer ways have left, and only where one fits."""
    unnamed = pl.col("power").cast(pl.String).str.starts_with(UNNAMED_POWER)
    ways = [
        (["report", "power", "seq", "player"], pl.lit(True)),
        ([*POSITION, "surname"], pl.lit(True)),
        (["game", "surname"], unnamed),
        ([*POSITION, "seq", "length"], ~pl.col("report").is_in(tenures["report"].implode())),
    ]
    seats, found = seats.with_row_index("seat"), []
    for keys, fit in ways:
        pairs = tenures.select("row", *keys).join(seats.filter(fit), on=keys, nulls_equal="player" in keys)
        pairs = pairs.filter(pl.col("person").n_unique().over("row") == 1).sort("row", "seat")
        # Several spells of one player share the time that the register gives them.
        spells = pl.col("time_played") / pl.len().over("seat")
        found.append(pairs.with_columns(spells).group_by("row").agg(pl.col(_ANSWER[:2]).first(), _total("time_played")))
        tenures, seats = tenures.join(pairs, on="row", how="anti"), seats.join(pairs, on="seat", how="anti")
    return pl.concat(found)


def _total(column: str) -> pl.Expr:
    return pl.when(pl.col(column).null_count() == 0).then(pl.col(column).sum())


def with_registers(people: pl.DataFrame, tenures: pl.DataFrame) -> pl.DataFrame:
    """Each person's `registers`. Two people of one register are not the same, however alike their names."""
    if "register" not in tenures:
        return people.with_columns(registers=pl.lit([], pl.List(pl.String)))
    known = tenures.drop_nulls("register").group_by("person_id").agg(registers=pl.col("register").unique().sort())
    return people.join(known, on="person_id", how="left", maintain_order="left").with_columns(
        pl.col("registers").fill_null([])
    )
