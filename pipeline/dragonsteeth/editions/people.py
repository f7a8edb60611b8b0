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
    """For a comparison with today: with the display names given since, too."""
    return _with_names(table, register, register.display_names)


def as_published(table: pl.DataFrame, register: Register) -> pl.DataFrame:
    """Unchanged, but that somebody withheld since is not named, by an id or in a reason either."""
    return _with_names(
        table, register, {person: register.display_names[person] for person in register.withheld.values()}
    )


def _with_names(table: pl.DataFrame, register: Register, names: dict[str, str]) -> pl.DataFrame:
    if "person_id" not in table or not names:
        return table
    table = table.with_columns(present=_mapped(table, register.current_id))
    shown = pl.col("present").replace_strict(names, default=None, return_dtype=pl.String)
    others = table.filter(shown.is_null())["player"].drop_nulls()
    table = table.with_columns(
        player=pl.coalesce(shown, "player"), person_id=pl.when(shown.is_null()).then("person_id").otherwise("present")
    )
    return withholding_of(register, others).frame(table.drop("present"))


def _mapped(table: pl.DataFrame, new_id: Callable[[str], str]) -> pl.Expr:
    changed = {person: new for person in table["person_id"].unique().to_list() if (new := new_id(person)) != person}
    return pl.col("person_id").replace(changed)
