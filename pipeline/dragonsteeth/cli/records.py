"""One game, one player, and the findings."""

from typing import Annotated

import typer

from dragonsteeth.cli.options import DEFAULT_DATA, DataOption, Format, FormatOption
from dragonsteeth.cli.output import counted, say, say_wrapped, show, show_json
from dragonsteeth.cli.querying import open_warehouse
from dragonsteeth.queries import players, provenance, search
from dragonsteeth.queries.game_record import GameRecord, game_record
from dragonsteeth.warehouse.reading import Row

_STATEMENT = ["game_id", "medium", "ended_on", "power", "points", "why", "rulings", "source", "line"]
_STATEMENT += ["factor", "score", "ended"]
_TENURE = ["power", "player", "joined_season", "left_season", "exit_reason", "points", "why"]


def game(
    name: Annotated[str, typer.Argument(help="Its id, number or name.")],
    data: DataOption = DEFAULT_DATA,
    form: FormatOption = Format.TABLE,
) -> None:
    """Print one game: its chart, its players and the verdict of each rule."""
    warehouse = open_warehouse(data)
    record = game_record(warehouse, search.find_game(warehouse, name))
    if form is Format.JSON:
        show_json(record._asdict())
    elif form is Format.CSV:
        charts = {row["power"]: row for row in record.chart}
        verdicts = {f"rule_{row['rule']}": row["verdict"] for row in record.criteria}
        flat = [record.game | verdicts | charts.get(row["power"], {}) | row for row in record.tenures]
        show(flat, ["game_id", *_TENURE, "result", *record.years(), "rated", *verdicts, "source", "line"], form)
    else:
        _print_game(record)


def _print_game(record: GameRecord) -> None:
    facts = record.game
    say(" ".join(dict.fromkeys(filter(None, (facts["game_id"], facts["name"])))))
    labels = {"variant": "", "medium": "", "ending": "", "final_year": "last year ", "ended": "ended ", "gm": "GM "}
    say(", ".join(f"{label}{facts[fact]}" for fact, label in labels.items() if facts[fact]))
    say("Rated." if facts["rated"] else f"Not rated: {facts['unrated_because']}.")
    say(f"Source: {_cite(facts)}" + (f" ({facts['citation']})" if facts["citation"] else ""))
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


def player(
    name: Annotated[str, typer.Argument(help="Their name or id.")],
    data: DataOption = DEFAULT_DATA,
    form: FormatOption = Format.TABLE,
) -> None:
    """Print one player's statement: each game, its points and why, and how they make the score."""
    warehouse = open_warehouse(data)
    person_id = search.find_person(warehouse, name)
    person = {"person_id": person_id, "player": players.person(warehouse, person_id)["player"]}
    games, scores = players.statement(warehouse, person_id), players.ratings(warehouse, person_id)
    if form is Format.JSON:
        show_json(person | {"ratings": scores, "games": games})
    elif form is Format.CSV:
        all_time = {row["medium"]: row for row in scores if row["list"] == "all-time"}
        totals = [{key: all_time.get(row["medium"], {}).get(key) for key in ("factor", "score")} for row in games]
        show(
            [row | total for row, total in zip(games, totals, strict=True)],
            _STATEMENT,
            form,
        )
    else:
        _print_statement(person, games, scores)


def _print_statement(person: Row, games: list[Row], scores: list[Row]) -> None:
    table = [row | {"game": row["game_id"], "source": _cite(row)} for row in games]
    show(
        table,
        ["game", "ended", "power", "points", "why", "source"],
        Format.TABLE,
        f"{person['player']} ({person['person_id']})",
    )
    say()
    for game_id, rulings in {row["game_id"]: row["rulings"] for row in games if row["rulings"]}.items():
        say_wrapped(f"{game_id}: {rulings}")
    for score in scores:
        since = (
            f", counting from {score['counted_from']}" if score["list"] == "current" and score["counted_from"] else ""
        )
        sum_up = f"{score['points']:.2f} points / {counted(score['games'], 'game')} x factor {score['factor']:.4g}"
        which = f"{score['medium'].capitalize()}, {score['list']}"
        say(f"{which}: {sum_up} = {score['printed']}, rank {score['rank']}{since}")
    if not scores:
        say("Not listed: too few rated games by the date of the list.")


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
        say(f"{indent}{_cite(finding)}: {finding['severity']}: {about}{finding['message']}")


def _cite(row: Row) -> str:
    return f"{row['source']}:{row['line']}" if row["line"] else str(row["source"])
