"""How the scores are made, and how good the data is."""

import streamlit as st

from dragonsteeth.queries import provenance
from dragonsteeth_dashboard.parts.columns import GAME, number, spare, text, words
from dragonsteeth_dashboard.parts.controls import narrow, tabs
from dragonsteeth_dashboard.parts.layout import ASSETS, figures, note, title
from dragonsteeth_dashboard.parts.markup import link
from dragonsteeth_dashboard.parts.table import long_table, table
from dragonsteeth_dashboard.sections.game_parts import FINDING, decisions_tables
from dragonsteeth_dashboard.store import answer

_VIEWS = {
    "method": "The method",
    "systems": "Other systems",
    "words": "The hobby's words",
    "quality": "Data quality",
    "decisions": "Decisions and settings",
}
# What each setting does, with its value in place of the braces. A switch has a sentence for true and one for false.
_SETTINGS: dict[str, str | tuple[str, str]] = {
    "require_boardman_number": ("Only games with a Boardman number are rated.", "A game needs no Boardman number."),
    "unexplained_exit": "A player who was replaced with no reason on record counts as {}.",
    "trust_resignations": (
        "A report's word that a player resigned is taken.",
        "A resignation counts as a drop until the custodian rules it valid.",
    ),
    "orphaning_excuses_resignation": (
        "A player may resign without loss in the year that the game lost its GM.",
        "Losing the GM is no excuse for resigning a poor position.",
    ),
    "tied_exits": "Starters who go out together each take the {} of the places that they span.",
    "exact_factor": ("The factor for experience is not rounded.", "The factor for experience has two decimals."),
    "minimum_games": "Rated games that a player needs to be listed: {}.",
    "inactive_after_years": "Years without a rated finish before a player leaves the current list: {}.",
    "forget_after_years": "Years of absence after which the current list forgets a player's earlier games: {}.",
    "pool_media": ("All media share one list.", "Each medium has a list of its own."),
}


def show() -> None:
    title("Method and data quality", "How a report becomes a score, and what is known to be doubtful.")
    match view := tabs(_VIEWS):
        case "quality":
            _quality()
        case "decisions":
            _decisions()
        case _:
            st.html(ASSETS / f"{view}.html")
    if view == "method":
        _rules()


def _rules() -> None:
    excluded = number("Excluded", "games_excluded")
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
    settings = [
        {"setting": name, "value": value, "meaning": _explained(name, value)}
        for name, value in answer(provenance.settings).items()
    ]
    table(
        "Settings in force",
        settings,
        [words("Meaning", "meaning"), *spare(text("Setting", "setting"), text("Value", "value"))],
    )
    decisions_tables(*answer(provenance.decisions), [GAME])


def _explained(name: str, value: str) -> str:
    sentence = _SETTINGS[name]
    return sentence.format(value) if isinstance(sentence, str) else sentence[value.lower() != "true"]


if __name__ == "__main__":
    show()
