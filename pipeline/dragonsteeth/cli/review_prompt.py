"""Working through the review queue on a terminal, a keystroke at a time."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, field

import typer

from dragonsteeth.cli.options import Format
from dragonsteeth.cli.output import counted, say, say_wrapped, show
from dragonsteeth.errors import UserError
from dragonsteeth.queries.game_record import GameRecord, game_record
from dragonsteeth.review.answers import fit_for_bulk, settle_all
from dragonsteeth.review.items import Choice, Citation, Item
from dragonsteeth.warehouse.connection import Connection, Row
from dragonsteeth.warehouse.originals import original
from dragonsteeth.workspace import Workspace

_LINES_SHOWN = 24  # of all an item's sources together, until the custodian asks for the whole
_CITATIONS_SHOWN = 6
_YEARS_SHOWN = 5
_SKIP = (" ", "\r", "\n", "n")


@dataclass
class Sitting:
    """Each decision is written at once, so stopping loses nothing."""

    workspace: Workspace
    warehouse: Connection
    items: list[Item]
    reason: str | None
    settled: set[str] = field(default_factory=set)

    def work_through(self) -> int:
        """How many items were settled."""
        with suppress(KeyboardInterrupt, EOFError, typer.Abort):
            for place, item in enumerate(self.items):
                if item.id not in self.settled:
                    say(f"\n---- {place + 1} of {len(self.items)} " + "-" * 40)
                    self._ask_about(item, self.items[place:])
        return len(self.settled)

    def _ask_about(self, item: Item, rest: list[Item]) -> None:
        print_item(self.workspace, self.warehouse, item, _LINES_SHOWN)
        say("  [n] next, [?] whole source, [q] quit. A capital letter settles all like this one.")
        choices = {choice.action[0]: choice for choice in item.choices}
        while item.id not in self.settled and (key := typer.getchar()) not in _SKIP:
            if key.lower() == "q":
                raise typer.Abort
            if key == "?":
                print_item(self.workspace, self.warehouse, item)
            elif choice := choices.get(key.lower()):
                self._choose(choice, self._alike(item, choice, rest) if key.isupper() and not choice.asks else [item])

    def _alike(self, item: Item, choice: Choice, rest: list[Item]) -> list[Item]:
        alike = [
            other
            for other in rest
            if other.id not in self.settled
            and _likeness(other) == _likeness(item)
            and choice.action in (offered.action for offered in other.choices)
            and (other == item or fit_for_bulk(other, choice.action))
        ]
        subjects = "; ".join(other.title for other in alike[:10]) + ("; ..." if alike[10:] else "")
        say_wrapped(f"{counted(len(alike), 'item')}: {subjects}")
        return alike if typer.confirm(f"Settle them all with '{choice.action}'?") else []

    def _choose(self, choice: Choice, items: list[Item]) -> None:
        value = typer.prompt(choice.asks, default="", show_default=False) if choice.asks else ""
        try:
            settle_all(self.workspace, self.warehouse, items, choice.action, value, self.reason)
            self.settled.update(item.id for item in items)
            say(f"=> {choice.label}." if items else "Choose again.")
        except UserError as error:
            say_wrapped(f"{error} Choose again.")


def _likeness(item: Item) -> tuple[str, str | None]:
    """Pairs of people are alike only on the same evidence."""
    return item.kind, item.causes[0].fields.get("evidence") if item.causes else None


def print_item(workspace: Workspace, warehouse: Connection, item: Item, most_lines: int | None = None) -> None:
    say(f"{item.title}  ({item.kind}, stake {item.stake:.2f}, id {item.id})")
    citations = item.citations[: most_lines and _CITATIONS_SHOWN]
    for citation in citations:
        _print_source(workspace, warehouse, citation, item, most_lines and most_lines // len(citations))
    if item.game_id == item.subject:
        _print_board(game_record(warehouse, item.subject))
    say()
    for words in (*item.problems, *item.background):
        say_wrapped(words)
    for choice in item.choices:
        say(f"  [{choice.action[0]}] {choice.action}: {choice.label}")


def _print_board(record: GameRecord) -> None:
    say(f"\nAs it stands: {record.game['variant']}, {record.game['ending']}")
    years = record.years()[-_YEARS_SHOWN:]
    players = {
        row["power"]: ", ".join(_spell(one) for one in record.tenures if one["power"] == row["power"])
        for row in record.chart
    }
    board = [dict.fromkeys(years) | row | {"players": players[row["power"]]} for row in record.chart]
    show(board, ["power", *years, "result", "players"], Format.TABLE)


def _spell(tenure: Row) -> str:
    ends = (tenure["joined_season"] and f"from {tenure['joined_season']}", tenure["exit_reason"], tenure["left_season"])
    return (tenure["player"] or "?") + (f" ({told})" if (told := " ".join(filter(None, ends))) else "")


def _print_source(
    workspace: Workspace, warehouse: Connection, citation: Citation, item: Item, most_lines: int | None
) -> None:
    say(f"\n{citation}")
    try:
        lines = original(workspace, warehouse, *citation.span)
    except UserError as error:
        say_wrapped(str(error), "  ")
        return
    marked = [mark.first for mark in item.marks if mark.source == citation.source]
    nearest = sorted(lines, key=lambda line: min((abs(line[0] - (mark or 0)) for mark in marked), default=0))
    width = shutil.get_terminal_size().columns - 9 if most_lines else None
    for number, text in sorted([line for line in nearest if line[1].strip()][:most_lines]):
        mark, room = (">", None) if number in marked else (" ", width)
        say(f"{mark}{number:6}  {text.expandtabs().rstrip()[:room]}")
