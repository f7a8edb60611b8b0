"""People who may be one person. Nothing is merged until the custodian says so."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, product

import polars as pl

from dragonsteeth.archive.people.likeness import Name, as_ocr_sees, formal_names, likeness, of_two_generations
from dragonsteeth.decisions.register import BETWEEN_NUMBERS, Register, read_register
from dragonsteeth.hobby.names import name_words, words_of
from dragonsteeth.workspace import Workspace

_STRONGEST_FIRST = (
    *("same name", "word order", "middle name", "nickname", "OCR or typing slip"),
    *("longer form", "suffix", "initial", "surname alone"),
)
_LARGEST_BLOCK = 40  # a trait that more names share singles nobody out
_MOST_BEARERS = 3  # of a surname, for the surname alone to suggest them

Bearer = tuple[str, Name]  # a person's id, and one of their names


def suggest_merges(workspace: Workspace, people: pl.DataFrame) -> pl.DataFrame:
    """person_id, player, other_id, other_player and evidence, the strongest first, from the warehouse's `people`."""
    register = read_register(workspace)
    names = _names(people, register)
    bearers = [(register.current_id(person), Name.of(words)) for person, words in names.iter_rows()]
    suffixed = _by_person([bearer for bearer in bearers if bearer[1].suffix])
    numbered = people.filter(pl.col("registers") != "").select(
        "person_id", pl.col("registers").str.split(BETWEEN_NUMBERS)
    )
    registers = defaultdict(set, {person: set(its) for person, its in numbered.rows()})
    pairs = [
        (person, other, evidence)
        for (person, name), (other, other_name) in _worth_comparing(bearers)
        if (evidence := likeness(name, other_name)) in _STRONGEST_FIRST
        and frozenset((person, other)) not in register.apart
        and registers[person].isdisjoint(registers[other])
        and not any(of_two_generations(*pair) for pair in product(suffixed[person], suffixed[other]))
    ]
    return _as_table(pairs, people)


def look_alikes(names: Iterable[str], others: Iterable[str]) -> list[tuple[str, str, str]]:
    """Each of the names with each of the others that it may be a form of, and the evidence."""
    by_trait: dict[str, list[Bearer]] = defaultdict(list)
    for bearer in _parsed(names):
        for trait in set(_traits(bearer[1])):
            by_trait[trait].append(bearer)
    candidates = _parsed(others) if by_trait else []
    pairs = {(one, other) for other in candidates for trait in _traits(other[1]) for one in by_trait.get(trait, ())}
    compared = ((one, other, likeness(name, other_name)) for (one, name), (other, other_name) in pairs)
    return sorted((one, other, str(evidence)) for one, other, evidence in compared if evidence in _STRONGEST_FIRST)


def _names(people: pl.DataFrame, register: Register) -> pl.DataFrame:
    """person_id, and the words of every name that they go by, hidden ones included."""
    pinned = [(person, name) for person, names in register.names_of.items() for name in names]
    hidden = pl.DataFrame(pinned, {"person_id": pl.String, "name": pl.String}, orient="row")
    shown = people.select("person_id", name=pl.concat_list("player", "spellings")).explode("name")
    names = pl.concat([shown, hidden.join(people, on="person_id", how="semi")])
    return names.with_columns(name=name_words(pl.col("name"))).drop_nulls().unique()


def _parsed(texts: Iterable[str]) -> list[Bearer]:
    names = list(texts)
    return [(name, Name.of(words)) for name, words in zip(names, words_of(names), strict=True) if words]


def _by_person(bearers: list[Bearer]) -> dict[str, list[Name]]:
    names = defaultdict(list)
    for person, name in bearers:
        names[person].append(name)
    return names


def _worth_comparing(bearers: list[Bearer]) -> set[tuple[Bearer, Bearer]]:
    """Only names that share a trait are compared, so the work grows with the people and not with their pairs."""
    blocks: dict[str, list[Bearer]] = defaultdict(list)
    for bearer in sorted(set(bearers), key=lambda bearer: bearer[0]):
        for trait in set(_traits(bearer[1])):
            blocks[trait].append(bearer)
    small = (block for trait, block in blocks.items() if 1 < len(block) <= _largest_block(trait))
    return {(one, other) for block in small for one, other in combinations(block, 2) if one[0] != other[0]}


def _largest_block(trait: str) -> int:
    return _MOST_BEARERS + 1 if trait.startswith("surname:") else _LARGEST_BLOCK


def _traits(name: Name) -> Iterator[str]:
    forename, surname = name.given[0] if name.given else "", name.surname
    yield f"surname:{surname}"
    yield f"words:{sorted(name.words)}"
    yield f"initial:{forename[:1]} {surname}"
    yield f"seen:{as_ocr_sees(forename)} {as_ocr_sees(surname)}"
    yield from (f"forename:{formal} {surname}" for formal in formal_names(forename))
    if len(name.given) > 1:
        yield from (f"forename:{name.given[1]} {surname}", f"forename:{forename} {name.given[-1]}")
    yield from (f"slip:{forename[:2]} {shortened}" for shortened in _less_a_letter(surname))
    yield from (f"slip:{shortened} {surname}" for shortened in _less_a_letter(forename))


def _less_a_letter(word: str) -> list[str]:
    """Two words that one slip separates have one of these in common."""
    return [word[:place] + word[place + 1 :] for place in range(min(len(word), 30) + 1)]


def _as_table(pairs: list[tuple[str, str, str]], people: pl.DataFrame) -> pl.DataFrame:
    schema = {"person_id": pl.String(), "other_id": pl.String(), "evidence": pl.Enum(_STRONGEST_FIRST)}
    return (
        pl.DataFrame(pairs, schema, orient="row")
        .join(people.select("person_id", "player"), on="person_id")
        .join(people.select(other_id="person_id", other_player="player"), on="other_id")
        .sort("evidence", "person_id", "other_id")
        .unique(["person_id", "other_id"], keep="first", maintain_order=True)
        .select("person_id", "player", "other_id", "other_player", pl.col("evidence").cast(pl.String))
    )
