"""Who is who, where a source gives each player a number in a register of its own."""

from dataclasses import replace

import polars as pl

from dragonsteeth.archive.people.by_name import look_up
from dragonsteeth.archive.record import POSITION, Archive
from dragonsteeth.decisions.register import BETWEEN_NUMBERS, Register, key_of_id
from dragonsteeth.hobby.names import name_words, surname_keys
from dragonsteeth.hobby.powers import UNNAMED_POWER
from dragonsteeth.readers.claims import Claims

_NUMBER = ["register", "outside_id"]
_ANSWER = ["person", "outside_number", "contested"]


def with_outside_ids(archive: Archive, claims: Claims, decided: Register) -> Archive:
    """States the `person` of each tenure that a register numbers, whichever account of the game the tenure is from."""
    if "outside_seats" not in claims:
        return archive
    seats = claims["outside_seats"].join(claims["tenures"], on=["report", "power", "seq"]).drop("person")
    seats = seats.rename({"report": "claim"}).join(archive.reports.select("claim", "report", "game"), on="claim")
    seats = seats.drop_nulls("outside_id").join(_people(seats.drop_nulls("outside_id"), decided), on=_NUMBER)
    tenures = archive.tenures.with_row_index("row")
    concerned = tenures.filter(pl.col("game").is_in(seats["game"].implode()), ~pl.col("vacant"))
    found = _matched(_with_chains(concerned.drop("person"), POSITION), _with_chains(seats, ["report", "power"]))
    tenures = tenures.join(found.rename({"person": "numbered"}), on="row", how="left", maintain_order="left")
    return replace(
        archive, tenures=tenures.with_columns(person=pl.coalesce("person", "numbered")).drop("row", "numbered")
    )


def _people(seats: pl.DataFrame, decided: Register) -> pl.DataFrame:
    """An id for each number: the one pinned to it, or else the lowest number of a full name gets that name's id.

    Where a decision was made on the name alone, nothing says which number it meant. They stay one, and `contested`.
    """
    names = seats.group_by(*_NUMBER, "player").len().with_columns(words=name_words(pl.col("player")))
    names = names.sort(pl.col("words").is_null(), "len", "words", descending=[False, True, False])
    names = names.unique(_NUMBER, keep="first").with_columns(
        outside_number=pl.concat_str(_NUMBER, separator=" "), slug=pl.col("words").str.replace_all(" ", "-")
    )
    survivors = {slug: decided.survivor(slug) for slug in names["slug"].drop_nulls().unique()}
    names = names.with_columns(
        pinned=look_up("outside_number", decided.owner_of_number),
        bearer=look_up("slug", {slug: key_of_id(person) for slug, person in survivors.items()}),
    )
    numbered = [
        f"{number.partition(' ')[0]} {key_of_id(decided.survivor(owner))}"
        for number, owner in decided.owner_of_number.items()
    ]
    has_a_number = pl.concat_str("register", "bearer", separator=" ").is_in(numbered)
    competes = pl.col("pinned").is_null() & pl.col("words").str.contains(" ") & ~has_a_number
    rivals = pl.col("outside_id").filter(competes)
    decided_on = pl.col("bearer").is_in([key_of_id(decided.survivor(person)) for person in decided.concerned])
    contested = competes & decided_on & (rivals.len().over("register", "bearer") > 1)
    goes_by_name = contested | (competes & (pl.col("outside_id") == rivals.min().over("register", "bearer")))
    own_id = pl.concat_str("slug", *_NUMBER, separator="-", ignore_nulls=True)
    person = pl.coalesce("pinned", pl.when(goes_by_name).then("slug"), own_id)
    return names.select(*_NUMBER, "outside_number", person=person, contested=contested)


def _with_chains(tenures: pl.DataFrame, chain: list[str]) -> pl.DataFrame:
    return tenures.with_columns(surname=surname_keys(tenures["player"]), length=pl.len().over(chain))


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
        found.append(pairs.with_columns(spells).group_by("row").agg(pl.col(_ANSWER).first(), _total("time_played")))
        tenures, seats = tenures.join(pairs, on="row", how="anti"), seats.join(pairs, on="seat", how="anti")
    return pl.concat(found)


def _total(column: str) -> pl.Expr:
    return pl.when(pl.col(column).null_count() == 0).then(pl.col(column).sum())


def with_numbers(people: pl.DataFrame, tenures: pl.DataFrame, decided: Register) -> pl.DataFrame:
    """Each person's `registers` and `numbers`. A number would give a hidden name away."""
    if "outside_number" not in tenures:
        return people.with_columns(registers=pl.lit(""), numbers=pl.lit(""))
    number = pl.col("outside_number")
    numbered = tenures.select("person_id", number).drop_nulls().unique().sort(number)
    known = numbered.group_by("person_id").agg(
        registers=number.str.extract(r"\w+", 0).unique(maintain_order=True),
        numbers=number.filter(~pl.col("person_id").is_in(list(decided.display_names))),
    )
    people = people.join(known, on="person_id", how="left", maintain_order="left")
    return people.with_columns(pl.col("registers", "numbers").list.join(BETWEEN_NUMBERS).fill_null(""))
