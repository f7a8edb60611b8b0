"""The players whom a tournament's rules name: those who sat out a round, and those who take no place."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from dragonsteeth.archive.assembly import Assembled
from dragonsteeth.decisions.register import Register, as_id, read_register
from dragonsteeth.decisions.tournaments import FILE, label
from dragonsteeth.findings import cause
from dragonsteeth.findings.columns import CAUSE
from dragonsteeth.hobby.names import keys_of, name_key
from dragonsteeth.ratings.tournaments.events import Event, Row
from dragonsteeth.workspace import Workspace


class _Directory:
    def __init__(self, assembled: Assembled, register: Register) -> None:
        self.register, self.tenures = register, assembled.archive.tenures
        self.ids = set(assembled.people["person_id"])
        self.bearers: dict[str | None, set[str]] = defaultdict(set)
        for person, key in assembled.people.select("person_id", name_key(pl.col("player"))).iter_rows():
            self.bearers[key].add(person)

    def find(self, typed: str, event: Event) -> str | None:
        """By id, or else by a name that only one player of the event bears, or only one person at all."""
        if typed == as_id(typed) and (person := self.register.current_id(typed)) in self.ids:
            return person
        key = keys_of([typed])[0] or ""
        bearers = self.bearers[key] or {self.register.current_id(known) for known in (key, as_id(typed))} & self.ids
        players = self.tenures.filter(pl.col("game").is_in([game["game"] for game in event.games]))["person_id"]
        fitting = bearers.intersection(players) or bearers
        return min(fitting) if len(fitting) == 1 else None


def entrant_tables(events: list[Event], assembled: Assembled, workspace: Workspace) -> dict[str, pl.DataFrame]:
    """`sit_outs`, `unranked_players` and `findings`."""
    named = [(event, *entry) for event in events for entry in _named(event)]
    if not named:
        return {}
    directory = _Directory(assembled, read_register(workspace))
    rows: dict[str, list[Row]] = defaultdict(list)
    for event, typed, table, facts in named:
        if person := directory.find(typed, event):
            rows[table].append({"tournament": event.name, "person_id": person} | facts)
        else:
            unknown = cause("entrant-unknown", tournament=event.name, player=typed)
            cited = {"severity": "warning", "source": f"decisions/{FILE}", "line": event.rules.line}
            rows["findings"].append(cited | {"cause": unknown._asdict()})
    return {table: _frame(table, its_rows) for table, its_rows in rows.items()}


def _named(event: Event) -> Iterator[tuple[str, str, Row]]:
    rules, as_typed = event.rules, {label(game["round"]): game["round"] for game in event.games}
    for typed in rules.unranked:
        yield typed, "unranked_players", {}
    for round_, players in rules.sat_out.items():
        facts = {
            "round": as_typed.get(round_, round_),
            "score": rules.sit_out_points,
            "weight": rules.weights.get(round_, 1.0),
        }
        yield from ((typed, "sit_outs", facts) for typed in players)


def _frame(table: str, rows: list[Row]) -> pl.DataFrame:
    if table == "findings":
        return pl.DataFrame(rows, schema_overrides={"cause": CAUSE})
    return pl.DataFrame(rows).unique(maintain_order=True)
