"""The people of an old edition, as the register knows and shows them now."""

from collections.abc import Callable

import polars as pl

from dragonsteeth.archive.privacy import withholding_of
from dragonsteeth.decisions.register import Register
from dragonsteeth.editions.edition import Edition


def with_present_ids(edition: Edition, register: Register) -> Edition:
    """Whoever has been merged into another keeps the old id, so that the merge shows as a move."""

    def present_id(person: str) -> str:
        absorbed = register.survivor(person) != register.pinned_id(person)
        return person if absorbed else register.current_id(person)

    def renamed(table: pl.DataFrame) -> pl.DataFrame:
        return table.with_columns(person_id=_mapped(table, present_id)) if "person_id" in table else table

    return Edition(edition.heading, {name: renamed(table) for name, table in edition.tables.items()})


def as_shown_now(table: pl.DataFrame, register: Register) -> pl.DataFrame:
    """Somebody withheld or given a display name since is not named, by an id or in a reason either."""
    if "person_id" not in table or not register.display_names:
        return table
    table = table.with_columns(present=_mapped(table, register.current_id))
    shown = pl.col("present").replace_strict(register.display_names, default=None, return_dtype=pl.String)
    others = table.filter(shown.is_null())["player"].drop_nulls()
    table = table.with_columns(
        player=pl.coalesce(shown, "player"), person_id=pl.when(shown.is_null()).then("person_id").otherwise("present")
    )
    return withholding_of(register, others).frame(table.drop("present"))


def _mapped(table: pl.DataFrame, new_id: Callable[[str], str]) -> pl.Expr:
    changed = {person: new for person in table["person_id"].unique().to_list() if (new := new_id(person)) != person}
    return pl.col("person_id").replace(changed)
