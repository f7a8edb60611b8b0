"""The columns of a ledger, under their usual headings."""

import re
from dataclasses import replace

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.documents.table import Table, find_table, heading_key

COLUMNS = {
    "game": (
        *("game id", "boardman number", "boardman", "boardman no", "boardman #", "bn", "miller number"),
        *("game number", "game no", "game num", "game #", "number"),
    ),
    "power": ("country", "nation", "great power", "country played", "power played", "powers"),
    "player": ("player name", "players", "played by", "first name", "forename", "given name"),
    "surname": ("last name", "family name"),
    "joined": ("joined season", "season joined", "joined in", "join", "from", "took over", "entered", "season in"),
    "left": ("left season", "season left", "left in", "until", "to", "departed", "season out", "when left"),
    "exit": (
        "exit reason",
        "reason",
        "reason left",
        "reason for leaving",
        "left because",
        "how left",
        "departure",
        "why left",
    ),
    "result": ("outcome", "results", "final result", "power result", "fate", "finish"),
    "centers": (
        *("centres", "final centers", "final centres", "supply centers", "supply centres", "center count"),
        *("centre count", "final count", "sc", "scs", "sc count", "final sc", "final scs", "dots"),
    ),
    "eliminated": ("eliminated year", "year eliminated", "eliminated in", "elimination year", "elim", "year out"),
    "final_year": ("last year", "final game year", "last game year", "end year", "game year"),
    "ending": ("game ending", "end type", "how ended", "game result"),
    "ended": ("ended on", "end date", "date ended", "finished", "finished on", "finish date", "date finished", "date"),
    "gm": ("gamemaster", "gamesmaster", "gm name", "referee"),
    "zine": ("magazine", "fanzine", "publication"),
    "issue": ("issue number", "issue no", "issue #"),
    "variant": ("variant name", "map"),
    "medium": ("media", "played via"),
    "press": ("press type",),
    "judge": (),
    "orphaned": ("orphaned in", "year orphaned", "orphaned year"),
    "source": ("citation", "reference", "sources"),
    "name": ("game name", "title"),
    "person": ("person id", "player id"),
    "codes": ("game codes", "irregular", "irregularities"),
    "tournament": ("event",),
    "round": ("round number", "round no"),
    "board": ("board number", "board no", "table"),
    "held": ("held for review",),
    "chart": (),
}
_REQUIRED = ("game", "power", "player", "result")
_REMARKS = re.compile(r"(note|comment|remark|email|address|phone|point|score|total|unnamed)s?\d*|id|row|index|#|")
_YEAR = re.compile(
    r"(?:f|fall|a|autumn|w|winter|y|year|x|scs?|cent(?:er|re)s)?(\d{1,4})(?:scs?|cent(?:er|re)s|fall|winter)?"
)
_COPY_OR_DECIMAL = re.compile(r"(?:[.,]0+)?(?: \(\d+\))?$")


def find_ledger(document: Document) -> Table | None:
    """The table of a ledger, or of a spreadsheet that is one column short of being one."""
    may_lack = int(document.form in ("text", "sheet"))
    table = find_table(document, COLUMNS, _REQUIRED, may_lack)
    if table is None or "name" not in table.found:
        return table
    for column in {"game", "player"} - table.found:  # a lone `name` heads whichever is missing
        rows = table.rows.with_columns(pl.col("name").alias(column), name=pl.lit(None, pl.String))
        return replace(table, rows=rows, found=table.found - {"name"} | {column})
    return table


def year_columns(table: Table) -> dict[str, int]:
    """The game year of each column of counts. `01` is 1901, and so is `1` unless other years are in full."""
    matches = {heading: _YEAR.fullmatch(heading_key(_COPY_OR_DECIMAL.sub("", heading))) for heading in table.others}
    digits = {heading: match[1] for heading, match in matches.items() if match}
    in_full = any(len(year) > 2 for year in digits.values())
    return {
        heading: int(year) + (1900 if len(year) <= 2 and (not in_full or year[:-1] == "0") else 0)
        for heading, year in digits.items()
    }


def missing_columns(table: Table) -> list[str]:
    missing = [f"`{name}`" for name in _REQUIRED if name not in table.found]
    has_centers = table.found & {"centers", "chart"} or year_columns(table)
    return missing if has_centers else [*missing, "`centers` (or `1901`, `1902`, ...)"]


def other_columns(table: Table) -> list[str]:
    """Those with content that are neither ours nor a year's."""
    years = year_columns(table)
    return [heading for heading in table.others if heading not in years and table.rows[heading].count()]


def is_for_remarks(heading: str) -> bool:
    return bool(_REMARKS.fullmatch(heading_key(heading)))
