"""The columns of a ledger, under their usual headings."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.documents.table import Table, find_table, heading_key
from dragonsteeth.hobby.numbers import game_number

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
    "medium": ("media", "played via", "platform"),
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
    "score": ("board score", "game score", "tournament score"),
    "held": ("held for review",),
    "chart": (),
}
UNNAMED_SHEET = re.compile(r"(?i)(?:sheet|tabelle|feuille|feuil|blad|hoja|foglio|table) ?\d*")
REQUIRED = ("game", "power", "player", "result")
_REMARKS = re.compile(r"(note|comment|remark|email|address|phone|point|score|total|unnamed)s?\d*|id|row|index|#|")
_YEAR = re.compile(
    r"(?:f|fall|a|autumn|w|winter|y|year|x|scs?|cent(?:er|re)s)?(\d{1,4})(?:scs?|cent(?:er|re)s|fall|winter)?"
)
_COPY_OR_DECIMAL = re.compile(r"(?:[.,]0+)?(?: \(\d+\))?$")


def find_ledger(document: Document) -> Table | None:
    """The table of a ledger, or of a spreadsheet that is one column short of being one."""
    if (table := find_table(document, COLUMNS, REQUIRED, may_lack=1)) is None:
        return None
    if "name" in table.found and (lacking := {"game", "player"} - table.found):  # a lone `name` heads it
        rows = table.rows.with_columns(pl.col("name").alias(*lacking), name=pl.lit(None, pl.String))
        table = replace(table, rows=rows, found=table.found - {"name"} | lacking)
    if "game" not in table.found and (game := _only_game(table, document)):
        table = replace(table, rows=table.rows.with_columns(game=pl.lit(game)), found=table.found | {"game"})
    is_whole = table.found.issuperset(REQUIRED) and (table.found & {"centers", "chart"} or year_columns(table))
    in_a_zine = not document.is_spreadsheet and (table.titles or document.form in ("pdf", "scan"))
    return None if in_a_zine and not is_whole else table


def captions(table: Table, document: Document) -> list[str]:
    """What the whole table is called: by its sheet, the lines above its header, and its file."""
    stem = PurePosixPath(document.source.partition("#")[0]).stem.replace("_", " ")
    above = [text for line, text in table.titles if line < table.line]
    return [*filter(None, [document.sheet]), *above, stem]


def _only_game(table: Table, document: Document) -> str | None:
    """A sheet for each game is called by its number or its name."""
    if table.titles and not document.is_spreadsheet:
        return None
    named = captions(table, document)
    numbers = (game_number(text) for caption in named for text in (caption, *re.findall(r"\b\d{4}[A-Z]\w*", caption)))
    is_named = document.form == "sheet" and not UNNAMED_SHEET.fullmatch(named[0])
    return next(filter(None, numbers), named[0] if is_named else None)


def year_columns(table: Table) -> dict[str, int]:
    """The game year of each column of counts. `01` is 1901, and so is `1` unless other years are in full."""
    matches = {heading: _YEAR.fullmatch(heading_key(_COPY_OR_DECIMAL.sub("", heading))) for heading in table.others}
    digits = {heading: match[1] for heading, match in matches.items() if match}
    in_full = any(len(year) > 2 for year in digits.values())
    return {
        heading: int(year) + (1900 if len(year) <= 2 and (not in_full or year[:-1] == "0") else 0)
        for heading, year in digits.items()
    }


def other_columns(table: Table) -> list[str]:
    """Those with content that are neither ours nor a year's."""
    years = year_columns(table)
    return [heading for heading in table.others if heading not in years and table.rows[heading].count()]


def is_for_remarks(heading: str) -> bool:
    return bool(_REMARKS.fullmatch(heading_key(heading)))
