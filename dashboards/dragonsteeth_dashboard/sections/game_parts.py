"""The tables of one game, shared by its page and by the form that enters one."""

from collections.abc import Sequence

from markupsafe import Markup

from dragonsteeth.queries.game_record import GameRecord
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import (
    PLAYER,
    POWER,
    RESULT,
    SOURCE,
    Column,
    score,
    signed,
    spare,
    text,
    words,
)
from dragonsteeth_dashboard.parts.layout import note
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections.list_parts import LINE

SEASONS = "S is spring, U summer, F fall and W winter."
_CITED = SOURCE._replace(style="wraps")
FINDING = [signed("Kind", "severity"), words("Cause", "message")._replace(style="words below"), _CITED]
POINTS = [score("Points", "points"), words("Why", "why")]


def chart_table(record: GameRecord) -> None:
    sources = {(row["power"], str(row["year"])): row for row in record.counts}
    repaired = {(row["power"], str(row["year"])) for row in record.repairs}

    def count(row: Row, year: str) -> object:
        if row.get(year) is None:
            return None
        shown = Markup("<mark>{}</mark>").format(row[year]) if (row["power"], year) in repaired else str(row[year])
        return markup.source(sources.get((row["power"], year), row), shown)

    def column(year: str) -> Column:
        return Column(year if len(years) < 16 else f"’{year[-2:]}", lambda row: count(row, year), "count")

    years = record.years()
    rows = [{"power": row["power"]} | {year: row.get(year) for year in years} | row for row in record.chart]
    table("Supply centers", rows, [POWER, *map(column, years), RESULT])
    if years:
        note("Each count leads to its line in the source." + (" The marked ones were repaired." if repaired else ""))


def players_table(record: GameRecord) -> None:
    spell = [text("From", "joined_season"), text("Left", "left_season"), text("How", "exit_reason")]
    points, why = POINTS
    table(
        "Players and points", record.tenures, [POWER, PLAYER, points, *spare(text("Role", "role")), *spell, why, LINE]
    )
    if any(row["joined_season"] or row["left_season"] for row in record.tenures):
        note(f"{SEASONS} Left is the first season that they did not play.")


def verdicts_table(record: GameRecord) -> None:
    grounds = Column("Grounds", lambda row: markup.joined([row["ruled"] and "⚖", row["reason"]], " "), "words below")
    columns = [
        text("Rule", "rule"),
        signed("Verdict", "verdict"),
        text("Test", "title")._replace(style="words wraps"),
        grounds,
    ]
    table("Verdicts", record.criteria, columns)
    note("Each rule names a fault that would keep a game or a player out of the ratings. A pass is to be free of it.")


def findings_table(findings: Sequence[Row]) -> None:
    table("What does not add up", findings, FINDING)


def decisions_tables(corrections: Sequence[Row], rulings: Sequence[Row], lead: Sequence[Column] = ()) -> None:
    applied = Column("Applied", lambda row: "yes" if row["applied"] else "no longer matches")
    why = [words("Reason", "reason"), text("Decided", "decided_on"), applied]
    fact = [text("Fact", "fact"), POWER, text("Year", "year"), text("Was", "old"), text("Is", "new")]
    table("The custodian's corrections", corrections, [*lead, *fact, *why])
    table("The custodian's rulings", rulings, [*lead, text("Rule", "rule"), POWER, signed("Verdict", "verdict"), *why])
