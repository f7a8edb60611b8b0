"""Recording the custodian's decisions about people. They take effect at the next build.

`people` is the warehouse table of that name, and each person is given by their id in it.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

import polars as pl

from dragonsteeth.archive.people.by_name import spare_id
from dragonsteeth.decisions.files import Draft
from dragonsteeth.decisions.marks import GameRef, written_games
from dragonsteeth.decisions.register import (
    BETWEEN_NUMBERS,
    Decision,
    Register,
    Seat,
    as_id,
    follow,
    outside_number,
    register_file,
    register_from,
)
from dragonsteeth.errors import UserError
from dragonsteeth.hobby.contacts import text_without_contacts
from dragonsteeth.hobby.names import keys_of, name_words
from dragonsteeth.workspace import Workspace


@dataclass(frozen=True)
class _Desk:
    """The register, open for a change."""

    draft: Draft
    register: Register
    people: pl.DataFrame

    def record(self, action: str, person: str, details: dict[str, object], reason: str | None) -> None:
        decision = {"action": action, "person": self.register.survivor(person), **details}
        self.draft.add("decision", decision | {"reason": reason, "date": date.today()})

    def ids_in_use(self) -> set[str]:
        return self.register.ids | self.register.taken_ids | set(self.people["person_id"])

    def unused_id(self, wanted: str) -> str:
        if not (person := as_id(wanted)) or person in self.ids_in_use() or text_without_contacts(wanted) != wanted:
            raise UserError(f"{wanted} cannot be the new id: it must have a letter or digit, and be nobody's id yet.")
        return person


def pin(workspace: Workspace, people: pl.DataFrame, person_ids: Iterable[str]) -> None:
    """Keep these people's ids the same from now on, whatever files are added."""
    with _desk(workspace, people, *person_ids):
        pass


def merge(workspace: Workspace, people: pl.DataFrame, person: str, into: str, reason: str | None = None) -> None:
    """The two are one person, who keeps the id `into`."""
    decide_pairs(workspace, people, [(person, into, True, reason)])


def keep_apart(workspace: Workspace, people: pl.DataFrame, person: str, other: str, reason: str | None = None) -> None:
    """The two are not the same person: they are never joined or suggested again."""
    decide_pairs(workspace, people, [(person, other, False, reason)])


def decide_pairs(
    workspace: Workspace, people: pl.DataFrame, pairs: Sequence[tuple[str, str, bool, str | None]]
) -> None:
    """Each is a person, another, whether they are the same, and the reason. The register is opened once for all."""
    with _desk(workspace, people, *(person for pair in pairs for person in pair[:2])) as desk:
        merged_into: dict[str, str] = {}
        for person, other, same, reason in pairs:
            one, another = (follow(merged_into, desk.register.survivor(name)) for name in (person, other))
            if one != another:
                desk.record("merge" if same else "apart", one, {"into" if same else "from": another}, reason)
                merged_into |= {one: another} if same else {}
            elif not same:
                raise UserError(f"Both are {desk.register.current_id(one)} at present. Split them, or undo the merge.")


def split(
    workspace: Workspace,
    people: pl.DataFrame,
    person: str,
    names: Sequence[str] = (),
    seats: Sequence[Seat] = (),
    new_id: str | None = None,
    reason: str | None = None,
    numbers: Sequence[str] = (),
) -> str:
    """Give some of a person's names, seats or outside numbers to somebody new, and return the newcomer's id."""
    if not (names or seats or numbers):
        raise UserError("A split needs a name, a seat or a number to take away.")
    with _desk(workspace, people, person) as desk:
        taken = _names_to_take(desk, person, names)
        if not (seats or numbers) and (merged := _merge_that_brought(desk.register, taken)):
            desk.draft.remove(merged.entry)
            desk.record("apart", person, {"from": merged.person}, reason)
            return merged.person
        newcomer = desk.unused_id(new_id) if new_id else _id_for_newcomer(desk, person, taken)
        listed = [written_games(GameRef(game_id, marks)) | {"power": power} for game_id, power, marks in seats]
        parts = {"names": taken, "numbers": _numbers_to_take(desk, person, numbers), "seats": listed}
        desk.record("split", person, {"id": newcomer} | {key: part for key, part in parts.items() if part}, reason)
        return newcomer


def rename(
    workspace: Workspace,
    people: pl.DataFrame,
    person: str,
    name: str | None = None,
    new_id: str | None = None,
    reason: str | None = None,
) -> None:
    """Show a person under a display name, give them another id, or both. The old id still leads to them."""
    name = " ".join(name.split()) if name else None
    if not name and not new_id:
        raise UserError("A rename needs a name to show or a new id.")
    if name and text_without_contacts(name) != name:
        raise UserError("A display name cannot hold an address or a phone number.")
    with _desk(workspace, people, person) as desk:
        if desk.register.survivor(person) in desk.register.withheld:
            raise UserError(f"{person} is withheld, so no name would be shown. Undo that first.")
        desk.record("rename", person, {"name": name, "id": new_id and desk.unused_id(new_id)}, reason)


def withhold(workspace: Workspace, people: pl.DataFrame, person: str, reason: str | None = None) -> str:
    """Show a person's results under no name, and return their nameless id."""
    with _desk(workspace, people, person) as desk:
        if nameless := desk.register.withheld.get(desk.register.survivor(person)):
            return nameless
        nameless = spare_id("withheld", desk.ids_in_use(), first=1)
        desk.record("withhold", person, {"id": nameless}, reason)
        return nameless


def withhold_name(workspace: Workspace, people: pl.DataFrame, name: str, reason: str | None = None) -> str:
    """`withhold` for somebody who has no seat of their own: a name in a printed table or a poll, or a co-GM."""
    with _desk(workspace, people) as desk:
        person = desk.register.owner_of_key.get(str(keys_of([name])[0])) or _id_for_newcomer(desk, name, [name])
        if nameless := desk.register.withheld.get(desk.register.survivor(person)):
            return nameless
        if person not in desk.register.ids:
            desk.draft.add("person", {"id": person, "names": [name]})
        nameless = spare_id("withheld", desk.ids_in_use(), first=1)
        desk.record("withhold", person, {"id": nameless}, reason)
        return nameless


def undo(workspace: Workspace, number: int | None = None) -> Decision:
    """Take back the decision of this number, which no other undo changes; by default the latest."""
    with register_file(workspace).editing() as draft:
        register = register_from(draft.entries)
        decision = next((one for one in reversed(register.decisions) if number in (None, one.entry.number)), None)
        if not decision:
            raise UserError(
                f"There is no decision {number}." if register.decisions else "There is no decision to undo."
            )
        if decision.action == "split":
            _unmake_newcomer(draft, register, str(decision.new_id))
        draft.remove(decision.entry)
        return decision


@contextmanager
def _desk(workspace: Workspace, people: pl.DataFrame, *person_ids: str) -> Iterator[_Desk]:
    """Deciding about people pins them."""
    concerned = people.filter(pl.col("person_id").is_in(list(person_ids))).sort("person_id")
    if unknown := set(person_ids).difference(concerned["person_id"]):
        raise UserError(f"Nobody has the id {min(unknown)}.")
    with register_file(workspace).editing() as draft:
        register = register_from(draft.entries)
        _pin(draft, register, concerned)
        yield _Desk(draft, register, people)


def _pin(draft: Draft, register: Register, people: pl.DataFrame) -> None:
    pins = {pin.person: pin for pin in register.pins}
    spellings = people["spellings"].explode().drop_nulls()
    key_owners = dict(zip(spellings, map(register.owner_of_key.get, map(str, keys_of(spellings))), strict=True))
    for person_id, names, listed in people.select("person_id", "spellings", "numbers").iter_rows():
        person = register.pinned_id(person_id)
        new = [name for name in names if name not in register.owner_of_name and key_owners[name] in (None, person)]
        numbers = _numbers_to_pin(_parted(listed), register)
        if (new or numbers) and (old := pins.get(person)):
            draft.replace(old.entry, {"id": person, "names": old.names + new, "numbers": old.numbers + numbers or None})
        elif new or numbers or person not in register.ids:
            draft.add("person", {"id": person, "names": new, "numbers": numbers or None})


def _parted(numbers: str) -> list[str]:
    return numbers.split(BETWEEN_NUMBERS) if numbers else []


def _numbers_to_pin(numbers: list[str], register: Register) -> list[str]:
    """Two new ones of one outside register are contested, which only the custodian can settle."""
    new = {number: number.partition(" ")[0] for number in numbers if number not in register.owner_of_number}
    return [number for number, outside in new.items() if list(new.values()).count(outside) == 1]


def _numbers_to_take(desk: _Desk, person: str, typed: Sequence[str]) -> list[str]:
    """A hidden person's numbers are not in the warehouse, so the build checks those."""
    try:
        numbers = list(map(outside_number, typed))
    except ValueError as error:
        raise UserError(str(error)) from None
    own = _parted(desk.people.filter(person_id=person)["numbers"][0])
    if person not in desk.register.display_names and (strange := set(numbers).difference(own)):
        raise UserError(f"{min(strange)} is not one of the numbers of {person}: {', '.join(own) or 'there are none'}.")
    return numbers


def _names_to_take(desk: _Desk, person: str, typed: Sequence[str]) -> list[str]:
    """A name takes its other cases and accents along, unless they are all that tells the two people apart."""
    printed = desk.people.filter(person_id=person)["spellings"][0]
    own = sorted({*printed, *desk.register.names_of.get(desk.register.current_id(person), [])})
    keys, wanted = dict(zip(own, keys_of(own), strict=True)), keys_of(typed)
    if strange := [name for name, key in zip(typed, wanted, strict=True) if key not in keys.values()]:
        raise UserError(f"{strange[0]} is not one of the names of {person}: {', '.join(own) or 'there are none'}.")
    for taken in ([name for name in own if keys[name] in wanted], [name for name in own if name in typed]):
        if not typed or 0 < len(taken) < len(own):
            return taken
    raise UserError(f"That would leave {person} no name. To part two people of one name, give the seats of one.")


def _merge_that_brought(register: Register, names: list[str]) -> Decision | None:
    owners = {pin.person for pin in register.pins if sorted(pin.names) == names}
    return next((merge for merge in register.decided("merge") if merge.person in owners), None)


def _id_for_newcomer(desk: _Desk, person: str, names: list[str]) -> str:
    slug = as_id(pl.select(name_words(pl.lit(names[0]))).item()) if names else desk.register.survivor(person)
    return spare_id(slug, desk.ids_in_use()) if slug in desk.ids_in_use() else slug


def _unmake_newcomer(draft: Draft, register: Register, newcomer: str) -> None:
    for decision in register.decisions:
        if newcomer in (decision.person, decision.other):
            raise UserError(
                f"Decision {decision.entry.number} is about {newcomer}, who comes of this split. Undo that first."
            )
    for pinned in register.pins:
        if pinned.person == newcomer:
            draft.remove(pinned.entry)
