"""Whom each name stands for, wherever it is printed."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations, count, product

import polars as pl

from dragonsteeth.archive.people.likeness import Name, likeness, told_apart
from dragonsteeth.archive.people.mentions import Roll
from dragonsteeth.decisions.register import Register, key_of_id

MOST_NAMES_AT_AN_ADDRESS = 30  # more is a club's or a judge's address, which says nothing about anyone

Link = tuple[str, str]  # two name keys


def people_by_name(roll: Roll, register: Register) -> pl.Series:
    """For each mention, the id that its name alone gives: the pinned one, or else a slug of the usual spelling."""
    names = _usual_spellings(roll.mentions)
    owners = _owners(roll.mentions, register)
    groups = _groups(_links(roll, names), owners, register)
    names = (
        names.with_columns(group=pl.col("key").replace(groups), owner=look_up("key", owners))
        .with_columns(pl.col("owner").fill_null(pl.col("owner").min().over("group")))
        .with_columns(slug=pl.col("words").first().over("group").str.replace_all(" ", "-", literal=True))
    )
    people = names.select("key", person=pl.coalesce("owner", pl.col("slug").replace(_spare_ids(names, register))))
    mentions = roll.mentions.join(people, on="key", how="left", maintain_order="left")
    return mentions.select(person=pl.coalesce(look_up("spelling", register.owner_of_name), "person")).to_series()


def look_up(column: str, mapping: dict[str, str]) -> pl.Expr:
    if not mapping:
        return pl.lit(None, pl.String)
    return pl.col(column).replace_strict(mapping, default=None, return_dtype=pl.String)


def spare_id(slug: str, taken: set[str], first: int = 2) -> str:
    return next(person for number in count(first) if (person := f"{slug}-{number}") not in taken)


def _usual_spellings(mentions: pl.DataFrame) -> pl.DataFrame:
    """One row per name key, the most used first."""
    used = mentions.drop_nulls("key").group_by("key", "words").agg(pl.col("seats").sum())
    order = [pl.col("seats").sum().over("key"), "seats", pl.col("words").str.len_bytes(), "words"]
    return used.sort(order, descending=[True, True, True, False]).unique("key", keep="first", maintain_order=True)


def _owners(mentions: pl.DataFrame, register: Register) -> dict[str, str]:
    """Pinned ids by name key. An id that a ledger or a decision uses without a pin owns the name that it spells."""
    in_use = register.concerned.union(map(register.pinned_id, mentions["stated"].drop_nulls().unique()))
    return {key_of_id(person): person for person in sorted(in_use - register.taken_ids)} | register.owner_of_key


def _spare_ids(names: pl.DataFrame, register: Register) -> dict[str, str]:
    clashes = names.filter(pl.col("owner").is_null(), pl.col("slug").is_in(register.taken_ids))["slug"]
    taken = register.taken_ids.union(names["slug"]) if len(clashes) else set()
    return {slug: spare_id(slug, taken) for slug in clashes}


def _links(roll: Roll, names: pl.DataFrame) -> dict[Link, tuple[Name, Name]]:
    """Compatible full names that share a judge address, or follow one another in a judge seat."""
    full = roll.mentions.filter(~pl.col("lone"), pl.col("address").is_not_null())
    pairs = pl.concat([_sharing_an_address(full), _handing_over(roll.seats, full)]).unique()
    words = names.select("key", "words")
    pairs = pairs.join(words, on="key").join(words, left_on="key_right", right_on="key").sort("key", "key_right")
    named = {(key, other): (Name.of(one), Name.of(two)) for key, other, one, two in pairs.iter_rows()}
    return {link: pair for link, pair in named.items() if likeness(*pair)}


def _sharing_an_address(full: pl.DataFrame) -> pl.DataFrame:
    used = full.select("address", "key").unique()
    shared = used.filter(pl.len().over("address").is_between(2, MOST_NAMES_AT_AN_ADDRESS))
    return shared.join(shared, on="address").filter(pl.col("key") < pl.col("key_right")).drop("address")


def _handing_over(seats: pl.DataFrame, full: pl.DataFrame) -> pl.DataFrame:
    """A judge lists a player who changes address as their own replacement."""
    handovers = seats.select("mention", "seq", before=pl.col("mention").shift()).filter(pl.col("seq") > 1)
    names = full.select("mention", "key", "surname")
    return (
        handovers.join(names, on="mention")
        .join(names, left_on=["before", "surname"], right_on=["mention", "surname"])
        .filter(pl.col("key") != pl.col("key_right"))
        .select(key=pl.min_horizontal("key", "key_right"), key_right=pl.max_horizontal("key", "key_right"))
    )


def _groups(links: dict[Link, tuple[Name, Name]], owners: dict[str, str], register: Register) -> dict[str, str]:
    """The first key of each linked key's group. No chain of links joins relatives, or two pinned people."""
    names = {key: name for link, pair in links.items() for key, name in zip(link, pair, strict=True)}
    groups = {key: [key] for key in names}
    for one, other in _unambiguous(links, names):
        if groups[one] is groups[other]:
            continue
        together = sorted(groups[one] + groups[other])
        pinned = {register.survivor(owners[key]) for key in together if key in owners}
        if len(pinned) < 2 and not any(told_apart(names[a], names[b]) for a, b in product(groups[one], groups[other])):
            groups |= dict.fromkeys(together, together)
    return {key: group[0] for key, group in groups.items()}


def _unambiguous(links: Iterable[Link], names: dict[str, Name]) -> list[Link]:
    """D. Ditter, linked to both Dave and Don, is neither."""
    linked: dict[str, list[str]] = defaultdict(list)
    for one, other in links:
        linked[one].append(other)
        linked[other].append(one)
    ambiguous = {
        frozenset((key, rival))
        for key, others in linked.items()
        for rivals in combinations(others, 2)
        if told_apart(names[rivals[0]], names[rivals[1]])
        for rival in rivals
    }
    return [link for link in links if frozenset(link) not in ambiguous]
