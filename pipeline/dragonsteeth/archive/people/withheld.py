"""Whose names a build hides, under which spellings, and where."""

from collections.abc import Iterable

import polars as pl

from dragonsteeth.archive.people.hidden_names import hidden_names
from dragonsteeth.archive.people.suggestions import look_alikes
from dragonsteeth.archive.privacy import Withholding
from dragonsteeth.archive.record import Archive
from dragonsteeth.decisions.register import Register
from dragonsteeth.readers.claims import Claims

_SURELY_THE_SAME = ("same name", "word order", "middle name", "initial", "surname alone")


def withholding_for(register: Register, names: pl.DataFrame, archive: Archive, claims: Claims) -> Withholding:
    """`names` has person_id and spelling, for everybody who holds a seat."""
    shown, nameless = register.display_names, set(register.withheld.values())
    if not shown:
        return Withholding(hidden_names({}, {}, nameless, ()))
    is_hidden = pl.col("person_id").is_in(list(shown))
    spellings = {person: set(register.names_of.get(person, [])) for person in shown}
    for person, spelling in names.filter(is_hidden).iter_rows():
        spellings[person].add(spelling)
    others = {*names.filter(~is_hidden)["spelling"], *(shown[person] for person in shown.keys() - nameless)}
    printed = (
        set(claims["printed_rows"].filter(pl.col("kind") != "polls")["name"]) if "printed_rows" in claims else set()
    )
    outvoted = {*claims["tenures"]["player"].unique(), *claims["reports"]["gm"].unique()}
    strays = {name for name in printed | outvoted if name} - others
    strays -= _claim_strays(spellings, strays, printed, others)
    withholding = Withholding(
        hidden_names({person: sorted(own) for person, own in spellings.items()}, shown, nameless, others | strays),
        _places(archive, nameless),
    )
    files = [claims["documents"]["source"], *([claims["origins"]["file"]] if "origins" in claims else [])]
    withholding.keep_distinct(pl.concat([archive.games["game_id"], names["person_id"], *files]))
    return withholding


def _claim_strays(spellings: dict[str, set[str]], strays: set[str], printed: set[str], others: set[str]) -> set[str]:
    """A name that holds no seat is a hidden person's if it is like theirs, and like nobody else's.

    Where a source was outvoted, a slip is enough. A printed table has many strangers, so there it is not.
    """
    owners = {name: person for person, own in spellings.items() for name in own}
    alike = [
        (stray, name, evidence)
        for stray, name, evidence in look_alikes(strays, owners)
        if stray not in printed or evidence in _SURELY_THE_SAME
    ]
    contested = {stray for stray, _, _ in look_alikes({stray for stray, _, _ in alike}, others)}
    for stray, name, evidence in alike:
        if stray not in contested and evidence != "surname alone":
            spellings[owners[name]].add(stray)
    return {stray for stray, _, evidence in alike if stray not in contested or evidence == "same name"}


def _places(archive: Archive, nameless: Iterable[str]) -> dict[str, frozenset[str]]:
    """The withheld people of each game, and of each source that reports it."""
    seats = pl.concat([archive.tenures.select("game", "person_id"), archive.games.select("game", person_id="gm_id")])
    seats = seats.filter(pl.col("person_id").is_in(list(nameless)))
    in_games = seats.select("person_id", place=archive.of_game("game_id"))
    in_sources = seats.join(archive.reports, on="game").select("person_id", place="source")
    places = pl.concat([in_games, in_sources]).group_by("place").agg(pl.col("person_id").unique())
    return {place: frozenset(people) for place, people in places.iter_rows()}
