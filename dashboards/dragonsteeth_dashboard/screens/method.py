"""How the scores are made, and how good the data is."""

from pathlib import Path

import streamlit as st

from dragonsteeth.queries import provenance
from dragonsteeth_dashboard.parts.columns import GAME, Column, number, text, words
from dragonsteeth_dashboard.parts.controls import narrow, tabs
from dragonsteeth_dashboard.parts.layout import figures, note, title
from dragonsteeth_dashboard.parts.markup import link
from dragonsteeth_dashboard.parts.table import long_table, table
from dragonsteeth_dashboard.sections.game_parts import FINDING, decisions_tables
from dragonsteeth_dashboard.store import answer


def show() -> None:
    title("Method and data quality", "How a report becomes a score, and what is known to be doubtful.")
    match tabs({"method": "The method", "quality": "Data quality", "decisions": "Decisions and settings"}):
        case "method":
            st.html(Path(__file__).parents[1] / "assets" / "method.html")
            _rules()
        case "quality":
            _quality()
        case "decisions":
            _decisions()


def _rules() -> None:
    excluded = number("Games excluded", "games_excluded")
    linked = excluded._replace(
        cell=lambda row: link(excluded.cell(row), "games", rule=row["rule"]) if row["games_excluded"] else "0"
    )
    table("The rules", answer(provenance.rules), [text("Rule", "rule"), words("Test", "title"), linked])
    note("A game is counted under the first rule that it fails. Rules 12 and 13 concern players, and exclude no game.")


def _quality() -> None:
    figures(answer(provenance.quality))
    note(
        "A finding is something that could not be read or does not add up. An error holds a game out of the ratings, "
        "or leaves a file unread, until the custodian settles it. A warning or a note changes no score."
    )
    severity = narrow("Kind of finding", "severity", ["error", "warning", "note"])
    long_table("Findings", provenance.findings, [severity], [FINDING[0], GAME, *FINDING[1:]], "There are none.")
    table(
        "What was read", answer(provenance.documents_by_kind), [text("Kind", "kind"), number("Documents", "documents")]
    )


def _decisions() -> None:
    settings = [Column("Setting", lambda row: row["name"].replace("_", " ")), text("Value", "value")]
    table("Settings in force", [{"name": n, "value": v} for n, v in answer(provenance.settings).items()], settings)
    decisions_tables(*answer(provenance.decisions), [GAME])


if __name__ == "__main__":
    show()
