"""One game, and the findings."""

from enum import StrEnum
from typing import Annotated

import typer

from dragonsteeth.cli.connection import open_warehouse
from dragonsteeth.cli.options import DEFAULT_DATA, DataOption, Format, FormatOption
from dragonsteeth.cli.output import say, show, show_json
from dragonsteeth.exports.report import end_game_report
from dragonsteeth.queries import provenance, search
from dragonsteeth.queries.game_record import GameRecord, game_record
from dragonsteeth.warehouse.connection import Row

_TENURE = ["power", "player", "joined_season", "left_season", "exit_reason", "points", "why"]
_FORMS = "How to print it. `report` is the end-game report that a GM would print."


class GameFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    REPORT = "report"


def game(
    name: Annotated[str, typer.Argument(help="Its id, number or name.")],
    data: DataOption = DEFAULT_DATA,
    form: Annotated[GameFormat, typer.Option("--format", case_sensitive=False, help=_FORMS)] = GameFormat.TABLE,
) -> None:
    """Print one game: its chart, its players and the verdict of each rule."""
    warehouse = open_warehouse(data)
    record = game_record(warehouse, search.find_game(warehouse, name))
    if form is GameFormat.JSON:
        show_json(record._asdict())
    elif form is GameFormat.CSV:
        charts = {row["power"]: row for row in record.chart}
        verdicts = {f"rule_{row['rule']}": row["verdict"] for row in record.criteria}
        flat = [record.game | verdicts | charts.get(row["power"], {}) | row for row in record.tenures]
        show(flat, ["game_id", *_TENURE, "result", *record.years(), "rated", *verdicts, "source", "line"], Format.CSV)
    elif form is GameFormat.REPORT:
        say(end_game_report(record))
    else:
        _print_game(record)


def _print_game(record: GameRecord) -> None:
    facts = record.game
    say(" ".join(dict.fromkeys(filter(None, (facts["game_id"], facts["name"])))))
    labels = {"variant": "", "medium": "", "ending": "", "final_year": "last year ", "ended": "ended ", "gm": "GM "}
    say(", ".join(f"{label}{facts[fact]}" for fact, label in labels.items() if facts[fact]))
    say("Rated." if facts["rated"] else f"Not rated: {facts['unrated_because']}.")
    say(f"Source: {cite(facts)}" + (f" ({facts['citation']})" if facts["citation"] else ""))
    tenures = [
        row | {"joined": row["joined_season"], "left": row["left_season"], "exit": row["exit_reason"]}
        for row in record.tenures
    ]
    sections = [
        (record.chart, ["power", *record.years(), "result"]),
        (tenures, ["power", "player", "joined", "left", "exit", "points", "why", "line"]),
        (record.criteria, ["rule", "verdict", "reason"]),
        (record.repairs, ["power", "year", "printed", "read_as", "reason", "line"]),
        (record.corrections, ["fact", "power", "year", "old", "new", "reason", "applied"]),
    ]
    for table, columns in sections:
        if table:
            say()
            show(table, columns, Format.TABLE)
    if record.findings:
        say()
        print_findings(record.findings)


def findings(
    data: DataOption = DEFAULT_DATA,
    severity: Annotated[str | None, typer.Option(help="Only this kind: error, warning or note.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Print what could not be read or does not add up, with file and line."""
    found = provenance.findings(open_warehouse(data), severity)
    if form is not Format.TABLE:
        show(found, ["severity", "source", "line", "game_id", "message"], form)
    elif found:
        print_findings(found)
    else:
        say("No findings.")


def print_findings(found: list[Row], indent: str = "") -> None:
    for finding in found:
        about = f"{finding['game_id']}: " if finding["game_id"] else ""
        say(f"{indent}{cite(finding)}: {finding['severity']}: {about}{finding['message']}")


def cite(row: Row) -> str:
    return f"{row['source']}:{row['line']}" if row["line"] else str(row["source"])
