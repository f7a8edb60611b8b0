"""Every name that a person goes by."""

import polars as pl

from dragonsteeth.decisions.register import Register


def names_of_people(people: pl.DataFrame, register: Register) -> pl.DataFrame:
    """person_id and name, for every name that somebody goes by, hidden ones included."""
    pinned = [(person, name) for person, names in register.names_of.items() for name in names]
    names = [
        people.select("person_id", name=pl.concat_list("player", "spellings")).explode("name"),
        pl.DataFrame(pinned, {"person_id": pl.String, "name": pl.String}, orient="row"),
    ]
    return pl.concat(names).drop_nulls().join(people, on="person_id", how="semi").unique()
