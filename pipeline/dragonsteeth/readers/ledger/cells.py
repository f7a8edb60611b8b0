"""A ledger's text as typed columns. Each distinct spelling is read once, however many rows have it."""

from dataclasses import replace
from functools import partial

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.documents.table import Table
from dragonsteeth.findings.columns import cause_column
from dragonsteeth.hobby.contacts import without_contacts
from dragonsteeth.hobby.dates import day_comes_first
from dragonsteeth.hobby.precision import precision_of
from dragonsteeth.hobby.vocabulary import VACANT, any_of
from dragonsteeth.readers.ledger import spellings
from dragonsteeth.readers.ledger.faults import Faults, severity_of

_LONGEST_SPELLING = 80
_TEXT, _SMALL, _INT = pl.String(), pl.Int16(), pl.Int32()
NOBODY = rf"(?i)^\W*(?:in )?(?:{any_of(VACANT.noted)}|civil[_-]?disorder)\W*$"
_DITTOS = ['"', "''", "”", "“", "〃", "ditto", "Ditto", "do."]
_FAILED_FORMULA = r"^(?:#[¡¿]?[\p{Lu}/_0]{3,}[!?]|#{3,}|Err:\d{3})$"  # #REF!, in any language
_FREE_TEXT = ("player", "person", "gm", "name", "zine", "issue", "judge", "source", "tournament", "round", "board")
_READERS: dict[str, tuple[spellings.Reader, pl.DataType]] = {
    "joined": (spellings.season, _INT),
    "left": (spellings.season, _INT),
    "exit": (spellings.exit_reason, _TEXT),
    "result": (spellings.result, _TEXT),
    "centers": (spellings.count, _SMALL),
    "eliminated": (spellings.game_year, _SMALL),
    "final_year": (spellings.final_year, _SMALL),
    "orphaned": (spellings.game_year, _SMALL),
    "ending": (spellings.ending, _TEXT),
    "variant": (spellings.variant, _TEXT),
    "medium": (spellings.medium, _TEXT),
    "press": (spellings.press, _TEXT),
    "score": (spellings.score, pl.Float64()),
    "codes": (spellings.codes, _TEXT),
}


def with_dittos_filled(table: Table) -> Table:
    marked = [name for name in table.found if table.rows[name].is_in(_DITTOS).any()]
    above = (pl.when(~pl.col(name).is_in(_DITTOS)).then(name).forward_fill() for name in marked)
    filled = (pl.when(pl.col(n).is_in(_DITTOS)).then(cell).otherwise(n) for n, cell in zip(marked, above, strict=True))
    return replace(table, rows=table.rows.with_columns(filled))


def without_failed_formulas(table: Table, years: list[str], document: Document, faults: Faults) -> Table:
    """A spreadsheet's error is a fault, and no value. Only a game keeps it for a name, so that its rows are held."""
    if "#" not in document.text and "Err:" not in document.text:
        return table
    rows = table.rows
    for column in (*sorted(table.found), *years):
        failed = pl.col(column).str.contains(_FAILED_FORMULA)
        faults.add(
            rows, failed, cause_column("failed-formula", column=pl.lit(column), cell=column), severity_of(column)
        )
        rows = rows if column == "game" else rows.with_columns(pl.when(~failed).then(column))
    return replace(table, rows=rows)


def typed(rows: pl.DataFrame, years: list[str], faults: Faults) -> pl.DataFrame:
    """The rows with each cell as what it means, and `vacant`. A cell that means nothing is null, and a fault."""
    ended = partial(spellings.end_date, day_first=day_comes_first(rows["ended"].drop_nulls().unique()))
    readers = _READERS | {"ended": (ended, pl.Date())} | dict.fromkeys(years, _READERS["centers"])
    read = {column: _read(rows, column, reader, dtype, faults) for column, (reader, dtype) in readers.items()}
    read["ended_precision"] = _read(rows, "ended", lambda cell: precision_of(ended(cell)), _TEXT, Faults())
    read["exit"] = pl.coalesce(read["exit"], _read(rows, "result", spellings.exit_in_result, _TEXT, faults))
    read["eliminated"] = pl.coalesce(
        read["eliminated"], _read(rows, "result", spellings.year_in_result, _SMALL, faults)
    )
    rows = rows.with_columns(player=_with_surname()) if rows["surname"].count() else rows
    cells = rows.with_columns(*(_tidied(rows[column]) for column in _FREE_TEXT), **read)
    vacant = pl.col("player").str.contains(NOBODY).fill_null(False) & pl.col("person").is_null()
    return cells.with_columns(vacant=vacant, player=pl.when(~vacant).then("player"), centers=pl.col("centers").clip(0))


def _with_surname() -> pl.Expr:
    """A column of surnames may complete the names, or only be there to sort by."""
    player, surname = pl.col("player"), pl.col("surname")
    whole = player.str.contains(" ") & player.str.to_lowercase().str.contains(surname.str.to_lowercase(), literal=True)
    joined = pl.concat_str(player, surname, separator=" ", ignore_nulls=True)
    return pl.when(whole | surname.is_null()).then(player).otherwise(joined)


def _read(rows: pl.DataFrame, column: str, reader: spellings.Reader, dtype: pl.DataType, faults: Faults) -> pl.Expr:
    meanings, causes = {}, {}
    for cell in rows[column].drop_nulls().unique():
        try:
            meanings[cell] = reader(cell[:_LONGEST_SPELLING])
        except ValueError as error:
            causes[cell] = str(error)
    if causes:
        why = pl.col(column).replace_strict(causes, default=None)
        cause = cause_column("cell-not-understood", column=pl.lit(column), cell=column, why=why)
        faults.add(rows, why.is_not_null(), cause, severity_of(column))
    if not any(meaning is not None for meaning in meanings.values()):
        return pl.lit(None, dtype)
    return pl.col(column).replace_strict(meanings, default=None, return_dtype=dtype)


def _tidied(cells: pl.Series) -> pl.Expr:
    """Single spaces, no contact details, and null for `?` and its like."""
    distinct = cells.drop_nulls().unique()
    spaced = pl.lit(distinct).str.replace_all(r"\s+", " ")
    tidy = pl.select(pl.when(~spaced.str.contains(f"^(?:{spellings.UNKNOWN})$")).then(without_contacts(spaced)))
    changed = distinct.ne_missing(tidy.to_series())
    return pl.col(cells.name).replace(distinct.filter(changed), tidy.to_series().filter(changed))
