"""Finding a person by whatever the custodian calls them."""

import polars as pl
from rapidfuzz import fuzz, process, utils

from dragonsteeth.decisions.register import Register, as_id
from dragonsteeth.errors import UserError
from dragonsteeth.hobby.names import keys_of, name_key


def find_person(people: pl.DataFrame, register: Register, typed: str) -> str:
    """The id in `people` of the one person with this id, former id or name."""
    ids = set(people["person_id"])
    if typed in ids:
        return typed
    names = names_of_people(people, register)
    found = sorted(set(names.filter(name_key(pl.col("name")) == pl.lit(keys_of([typed])[0], pl.String))["person_id"]))
    if (by_id := register.current_id(as_id(typed))) in ids and (typed == as_id(typed) or not found):
        return by_id
    if len(found) > 1:
        raise UserError(f"{typed} is the name of {' and '.join(found)}. Give one of these ids.")
    if not found:
        raise UserError(f"Nobody is called {typed}.{_did_you_mean(typed, names['name'].unique().sort().to_list())}")
    return str(found[0])


def names_of_people(people: pl.DataFrame, register: Register) -> pl.DataFrame:
    """person_id and name, for every name that somebody goes by, hidden ones included."""
    pinned = [(person, name) for person, names in register.names_of.items() for name in names]
    names = [
        people.select("person_id", name=pl.concat_list("player", "spellings")).explode("name"),
        pl.DataFrame(pinned, {"person_id": pl.String, "name": pl.String}, orient="row"),
    ]
    return pl.concat(names).drop_nulls().join(people, on="person_id", how="semi").unique()


def _did_you_mean(typed: str, names: list[str]) -> str:
    close = process.extract(
        typed, names, scorer=fuzz.token_set_ratio, processor=utils.default_process, limit=3, score_cutoff=75
    )
    return f" Did you mean {' or '.join(name for name, _, _ in close)}?" if close else ""
