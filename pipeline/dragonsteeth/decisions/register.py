"""The register of people: whose ids are pinned, and what the custodian has decided about them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import polars as pl

from dragonsteeth.decisions.files import DecisionFile, Entry
from dragonsteeth.decisions.marks import Marks, marks_in
from dragonsteeth.hobby.contacts import text_without_contacts
from dragonsteeth.hobby.name_shape import misshapen
from dragonsteeth.hobby.names import keys_of
from dragonsteeth.workspace import Workspace

GM = "GM"  # in place of a power, the seat of a game's GM
BETWEEN_NUMBERS = "; "  # in the `numbers` and `registers` of the table `people`

_HEADER = """
The register of people. `dragonsteeth people` and publishing write it; the build only reads it.
Edit it by hand if you like, and delete a [[decision]] to undo it. Keep it private if anyone is withheld.

A [[person]] pins an `id` to the `names` and outside `numbers` that stand for it, whatever files are added.
A [[decision]] has an `action`, the id of a `person`, perhaps a `reason` and a `date`, and:
  action = "merge"     into = "ann-example"   the two are one person, who keeps that id
  action = "apart"     from = "ann-example"   the two are not the same person
  action = "split"     id = "ann-example-2"   a second person, who takes any of:
                       names = ["A. Example"], numbers = ["wdr 12"], seats = [{game = "1990B", power = "Italy"}]
  action = "rename"    name = "Annie E."      the name to show; or id = "annie", a new id; or both
  action = "withhold"  id = "withheld-1"      no name is shown, and this is the id
"""
_KEYS_OF_ACTION = {
    "merge": ("into",),
    "apart": ("from",),
    "split": ("id", "names", "numbers", "seats"),
    "rename": ("name", "id"),
    "withhold": ("id",),
}


class Seat(NamedTuple):
    game_id: str
    power: str
    marks: Marks | None = None  # of the game

    def __str__(self) -> str:
        return f"{self.game_id} {self.power}"


class Pin(NamedTuple):
    person: str
    names: list[str]
    numbers: list[str]  # in outside registers, such as `wdr 12`
    entry: Entry


class Decision(NamedTuple):
    action: str
    person: str
    other: str | None  # whom the person is merged into, or is apart from
    new_id: str | None
    name: str | None
    names: list[str]
    numbers: list[str]
    seats: list[Seat]
    entry: Entry

    def __str__(self) -> str:
        link = {"merge": "into", "apart": "from", "split": "to make", "rename": "to", "withhold": "as"}[self.action]
        details = filter(None, (self.other, self.name, self.new_id, *self.names, *self.numbers, *map(str, self.seats)))
        return f"{self.action} {self.person} {link} {', '.join(details)}"


@dataclass(frozen=True)
class Register:
    """Entries name people by their *pinned* ids. `current_id` gives the id that the warehouse shows."""

    pins: list[Pin]
    decisions: list[Decision]

    def decided(self, *actions: str) -> list[Decision]:
        return [decision for decision in self.decisions if decision.action in actions]

    def current_id(self, person: str) -> str:
        """What an id, perhaps of an old edition, has become through merging, renaming and withholding."""
        survivor = self.survivor(person)
        return self._new_ids.get(survivor, survivor)

    def survivor(self, person: str) -> str:
        """The pinned id of the person whom any id now stands for."""
        return follow(self._merged_into, self.pinned_id(person))

    def pinned_id(self, person: str) -> str:
        """Sees through an id given by renaming or withholding, and one that merely spells a pinned name."""
        person = self._old_ids.get(person, person)
        return person if person in self.ids else self.owner_of_key.get(key_of_id(person), person)

    @cached_property
    def ids(self) -> set[str]:
        return {pin.person for pin in self.pins} | {str(split.new_id) for split in self.decided("split")}

    @cached_property
    def taken_ids(self) -> set[str]:
        """The ids that no newcomer may get."""
        return {*self.owner_of_name.values(), *(decision.new_id for decision in self.decisions if decision.new_id)}

    @cached_property
    def owner_of_name(self) -> dict[str, str]:
        pinned = {name: pin.person for pin in self.pins for name in pin.names}
        owners = pinned | {name: str(split.new_id) for split in self.decided("split") for name in split.names}
        cut = misshapen(pl.Series(list(owners), dtype=pl.String))  # a pin may have more than the name that is stored
        return owners | {name: owners[text] for text, name in cut.items() if name and name not in owners}

    @cached_property
    def owner_of_number(self) -> dict[str, str]:
        pinned = {number: pin.person for pin in self.pins for number in pin.numbers}
        return pinned | {number: str(split.new_id) for split in self.decided("split") for number in split.numbers}

    @cached_property
    def concerned(self) -> set[str]:
        """The pinned ids of all whom a decision names."""
        return {self.pinned_id(one) for entry in self.decisions for one in (entry.person, entry.other) if one}

    @cached_property
    def names_of(self) -> dict[str, list[str]]:
        """The pinned names of each current id."""
        names: dict[str, list[str]] = {}
        for name, owner in self.owner_of_name.items():
            names.setdefault(self.current_id(owner), []).append(name)
        return names

    @cached_property
    def owner_of_key(self) -> dict[str, str]:
        """The owner of each name's `name_key`. Of several, the first in the file."""
        owners = zip(keys_of(self.owner_of_name), self.owner_of_name.values(), strict=True)
        return {key: owner for key, owner in reversed(list(owners)) if key}

    @cached_property
    def withheld(self) -> dict[str, str]:
        """The nameless id of each withheld survivor."""
        return {self.survivor(entry.person): str(entry.new_id) for entry in reversed(self.decided("withhold"))}

    @cached_property
    def display_names(self) -> dict[str, str]:
        """What to show in place of the printed names, by current id."""
        own_last = sorted(self.decided("rename"), key=self._is_about_survivor)
        names = {self.current_id(rename.person): rename.name for rename in own_last if rename.name}
        return names | {person: person.replace("-", " ").capitalize() for person in self.withheld.values()}

    @cached_property
    def apart(self) -> set[frozenset[str]]:
        """Pairs of current ids that are known to be two people."""
        pairs = ((decision.person, decision.other or decision.new_id) for decision in self.decided("apart", "split"))
        return {frozenset((self.current_id(one), self.current_id(str(other)))) for one, other in pairs}

    @cached_property
    def _old_ids(self) -> dict[str, str]:
        old_ids: dict[str, str] = {}
        for decision in self.decided("rename", "withhold"):
            if decision.new_id:
                old_ids[decision.new_id] = old_ids.get(decision.person, decision.person)
        return old_ids

    @cached_property
    def _new_ids(self) -> dict[str, str]:
        renames = filter(self._is_about_survivor, self.decided("rename"))
        return {self.survivor(rename.person): rename.new_id for rename in renames if rename.new_id} | self.withheld

    @cached_property
    def _merged_into(self) -> dict[str, str]:
        merged_into: dict[str, str] = {}
        for merge in self.decided("merge"):
            person, into = (follow(merged_into, self.pinned_id(str(one))) for one in (merge.person, merge.other))
            if person != into:
                merged_into[person] = into
        return merged_into

    def _is_about_survivor(self, decision: Decision) -> bool:
        return self.pinned_id(decision.person) not in self._merged_into


def register_file(workspace: Workspace) -> DecisionFile:
    return DecisionFile(workspace.decisions / "people.toml", ("person", "decision"), _HEADER, numbered="decision")


def read_register(workspace: Workspace) -> Register:
    return register_from(register_file(workspace).read())


def register_from(entries: list[Entry]) -> Register:
    pins = [_pin(entry) for entry in entries if entry.table == "person"]
    decisions = [_decision(entry) for entry in entries if entry.table == "decision"]
    _refuse_shared_names(pins)
    _refuse_shared_ids(pins, decisions)
    return Register(pins, decisions)


def as_id(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.lower()).strip("-")


def outside_number(text: str) -> str:
    if not (parts := re.fullmatch(r"\s*([a-z]+)[ :#-]*([0-9]{1,18})\s*", text.lower())):
        raise ValueError(f"'{text}' must be a register and a number in it, like \"wdr 12\".")
    return f"{parts[1]} {int(parts[2])}"


def key_of_id(person: str) -> str:
    """The `name_key` of the name that an id spells."""
    return person.replace("-", "")


def follow(merged_into: dict[str, str], person: str) -> str:
    """Whom a chain of merges ends in."""
    while person in merged_into:
        person = merged_into[person]
    return person


def _pin(entry: Entry) -> Pin:
    entry.allow_only(("id", "names", "numbers"))
    return Pin(as_id(entry.required("id", str)), entry.texts("names"), _numbers(entry), entry)


def _numbers(entry: Entry) -> list[str]:
    try:
        return list(map(outside_number, entry.texts("numbers")))
    except ValueError as error:
        raise entry.error(str(error)) from None


def _decision(entry: Entry) -> Decision:
    action = entry.required("action", str).strip().lower()
    if action not in _KEYS_OF_ACTION:
        raise entry.error(f"`action` must be one of {', '.join(_KEYS_OF_ACTION)}.")
    keys = _KEYS_OF_ACTION[action]
    entry.allow_only(("action", "person", *keys, "reason", "date"))
    other = as_id(entry.required(keys[0], str)) if action in ("merge", "apart") else None
    new_id = entry.required("id", str) if action in ("split", "withhold") else entry.optional("id", str)
    name, names, seats = entry.optional("name", str), entry.texts("names"), _seats(entry)
    if action == "split" and not any((names, seats, entry.texts("numbers"))):
        raise entry.error("a split needs `names`, `numbers` or `seats`.")
    if action == "rename" and not (name or new_id):
        raise entry.error("a rename needs `name` or `id`.")
    if action == "withhold" and not re.fullmatch(r"withheld-\d+", str(new_id)):
        raise entry.error("the `id` of a withheld person must be like withheld-1.")
    person = as_id(entry.required("person", str))
    name = name and text_without_contacts(name)
    return Decision(action, person, other, new_id and as_id(new_id), name, names, _numbers(entry), seats, entry)


def _seats(entry: Entry) -> list[Seat]:
    try:
        return [
            Seat(seat["game"].strip(), seat["power"].strip(), marks_in(replace(entry, values=seat)))
            for seat in entry.optional("seats", list) or []
        ]
    except KeyError, TypeError, AttributeError:
        raise entry.error('each of `seats` must be like {game = "1990B", power = "Italy"}.') from None


def _refuse_shared_names(pins: Iterable[Pin]) -> None:
    first_pin: dict[str, Pin] = {}
    for pin in pins:
        for name in (*pin.names, *pin.numbers):
            if (first := first_pin.setdefault(name, pin)).person != pin.person:
                raise pin.entry.error(f"{name} already stands for {first.person} (line {first.entry.line}).")


def _refuse_shared_ids(pins: Iterable[Pin], decisions: Iterable[Decision]) -> None:
    """Giving somebody an id that is in use would merge two people unasked."""
    holders = {pin.person: pin.person for pin in pins}
    for decision in decisions:
        if decision.new_id:
            holder = decision.new_id if decision.action == "split" else holders.get(decision.person, decision.person)
            if holders.setdefault(decision.new_id, holder) != holder:
                raise decision.entry.error(f"the id {decision.new_id} already belongs to somebody else.")
