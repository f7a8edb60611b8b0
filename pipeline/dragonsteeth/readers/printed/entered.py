"""Printed tables that someone typed into a spreadsheet. What cannot be read is unknown; nothing typed is repaired."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.documents.table import SUMS, Table, find_table, heading_key
from dragonsteeth.findings import cause
from dragonsteeth.hobby.powers import POWER_SPELLINGS
from dragonsteeth.readers.printed.checks import check_country_totals, check_order
from dragonsteeth.readers.printed.figures import value_of
from dragonsteeth.readers.printed.headings import Subject, subject_at, title_in, year_in
from dragonsteeth.readers.printed.names import is_name
from dragonsteeth.readers.printed.polls import calls_it_result
from dragonsteeth.readers.printed.table import COUNTS, DRAWS_BY_SIZE, Kind, PrintedTable, Row, mostly

_COLUMNS = {
    "list": ("rating list", "rating system"),
    "poll": ("poll name",),
    "tournament": ("event", "convention"),
    "year": (),
    "category": (),
    "zine": ("printed in",),
    "issue": ("issue number",),
    "rank": ("place", "position", "pos", "ranking", "#"),
    "power": ("country",),
    "player": ("name", "player name"),
    "forename": ("first name", "given name"),
    "surname": ("last name", "family name"),
    "entry": ("title", "nominee", "candidate", "choice", "gm", "subzine"),
    "score": ("rating", "points", "total", "average"),
    "games": ("n", "games played", "played"),
    "wins": ("win", "won", "w"),
    "votes": (),
    "draws": ("total draws",),
    **{column: (f"{size}D", f"{size}-way", f"{size}-way draws") for column, size in DRAWS_BY_SIZE.items()},
    "repair": ("repairs",),
}
_TITLES = {"list": "rating", "poll": "poll", "tournament": "tournament"}
_OF_LEDGERS_AND_BALLOTS = {"game", "gameid", "result", "board", "centers", "voter", "ballot", "timestamp", "email"}
_EDITOR = re.compile(r"editor|publisher", re.I)  # any other person beside an entry may have voted for it
_EVENT = re.compile(r"\w \b(?:open|cup|trophy|league|classic)\b(?!.*\b(?:vot|ballot))", re.I)
_MOST_TITLES = 3
_IS_A_SUM = pl.any_horizontal(pl.col(*_TITLES, "rank", "player", "entry").str.contains(SUMS))
Cells = dict[str, Any]

_UNKNOWN = {"?", "-", "–", "n/a", "unknown"}
_WHOLE_NUMBER = re.compile(r"[=#T]?(\d{1,6})(?:[.,]0*|st|nd|rd|th)?=?", re.I)
_SCORE = re.compile(r"([-−+]?\d{1,6}(?:[.,]\d{1,6})?)\d*")


def entered_tables(document: Document) -> list[PrintedTable] | None:
    """None unless the document is a sheet of printed tables."""
    if document.form in ("html", "pdf", "scan") and _is_mostly_text(document.text):
        return None
    sheet = find_table(document, _COLUMNS, ("rank", "score", "wins"), may_lack=2)
    if not sheet or _OF_LEDGERS_AND_BALLOTS & set(map(heading_key, sheet.others)):
        return None
    if not document.is_spreadsheet and len(sheet.titles) > _MOST_TITLES:
        return None  # a zine that prints a table near its top
    sheet = _with_whole_names(sheet)
    if _may_be_ballots(sheet):
        return None
    subject = _subject(document, sheet)
    kind = _kind(sheet, subject.topic, _captions(document, sheet)) if subject else None
    if not subject or not kind:
        return None
    tables: dict[tuple[object, ...], PrintedTable] = {}
    rows = sheet.rows.with_columns(pl.selectors.string().str.replace_all("\xa0", " "))
    rows = rows if kind == "country_ratings" else rows.remove(_IS_A_SUM)
    scores, ambiguous = _plain_scores(rows["score"])
    for cells in _filled_down(replace(sheet, rows=rows.with_columns(scores, pl.col("issue").str.strip_suffix(".0")))):
        table = _table_of(cells, kind, subject, document.source)
        table = tables.setdefault((table.title, table.year, table.category, table.zine, table.issue), table)
        _add_row(table, cells, ragged=cells["line"] in sheet.ragged)
    for table in tables.values():
        _check(table)
        if ambiguous:
            table.doubt(sheet.line, cause("entered-commas"))
    return list(tables.values())


def _is_mostly_text(text: str) -> bool:
    untabbed = (line for line in text[:5000].split("\n") if line and "\t" not in line)
    return any(islice(untabbed, 2 * _MOST_TITLES, None))


def _captions(document: Document, sheet: Table) -> list[str]:
    stem = PurePosixPath(document.source).stem
    return [*(text for line, text in sheet.titles if line < sheet.line), stem.replace("-", " ").replace("_", " ")]


def _subject(document: Document, sheet: Table) -> Subject | None:
    """A column names the table; in a spreadsheet, a title above the header or the file's name may instead."""
    titles = _captions(document, sheet)
    named = next(filter(None, (subject_at([title.title() if title.islower() else title], 0) for title in titles)), None)
    if not (named and named.title) and (event := next(filter(_EVENT.search, titles), None)):
        named = Subject(named.topic if named else "tournament", title_in(event), year_in(event))
    title = (named and named.title) or PurePosixPath(document.source).stem
    if "poll" in sheet.found:
        return Subject("poll", title, None)
    if "list" in sheet.found or "tournament" in sheet.found:
        return Subject("rating" if "list" in sheet.found else "tournament", title, None)
    return named._replace(title=title) if named and document.is_spreadsheet else None


def _with_whole_names(sheet: Table) -> Table:
    if "player" in sheet.found or "surname" not in sheet.found:
        return sheet
    player = pl.concat_str("forename", "surname", separator=" ", ignore_nulls=True).replace("", None)
    return replace(sheet, rows=sheet.rows.with_columns(player=player), found=sheet.found | {"player"})


def _may_be_ballots(sheet: Table) -> bool:
    """A person beside an entry is a voter. So is one beside a zine, unless a column names the list that it printed."""
    return "player" in sheet.found and (
        "entry" in sheet.found or ("zine" in sheet.found and not sheet.found & _TITLES.keys())
    )


def _is_poll_result(sheet: Table, captions: list[str]) -> bool:
    """One voter's ballot has the shape of a result, which must therefore say what it is, and name each entry once."""
    entry = next((column for column in ("entry", "player", "zine") if column in sheet.found), None)
    people = (h for h in sheet.others if mostly(map(is_name, sheet.rows[h].drop_nulls())) and not _EDITOR.search(h))
    says_so = sheet.found & {"poll", "votes"} or (calls_it_result(captions) and not any(people))
    if not entry or not says_so or ({"player", "zine"} <= sheet.found and sheet.rows["zine"].n_unique() > 2):
        return False
    count = pl.struct(pl.col("poll", "year", "category").forward_fill())
    begins_again = (pl.col("rank") == "1") & pl.col("rank").shift().ne_missing("1")
    repeats = pl.struct(count.alias("count"), entry).is_duplicated() & pl.col(entry).is_not_null()
    return not sheet.rows.select((repeats.mean() > 0.25) | (begins_again.sum().over(count) > 1).any()).item()


def _kind(sheet: Table, topic: str, captions: list[str]) -> Kind | None:
    if topic == "poll":
        return "polls" if _is_poll_result(sheet, captions) else None
    if "power" in sheet.found and "player" not in sheet.found:
        return "country_ratings"
    powers = sheet.rows["power"].drop_nulls().str.to_lowercase()
    if "player" in sheet.found and 10 * powers.is_in(list(POWER_SPELLINGS)).sum() > 9 * len(sheet.rows):
        return "best_by_country"
    return None if "player" not in sheet.found else "ratings" if topic == "rating" else "standings"


def _filled_down(sheet: Table) -> Iterator[Cells]:
    """What describes a table may stand on its first row alone."""
    described = ("year", "category", "zine", "issue", *_TITLES)
    zine_is_entry = not sheet.found & {"entry", "player", "power"}
    above: Cells = {}
    for cells in sheet.rows.iter_rows(named=True):
        if zine_is_entry:
            cells["entry"], cells["zine"] = cells["zine"], None
        if not any(cells[column] for column in _TITLES):
            cells |= {column: cells[column] or above.get(column) for column in described}
        yield (above := cells)


def _table_of(cells: Cells, kind: Kind, subject: Subject, source: str) -> PrintedTable:
    title = next(filter(None, (cells[column] for column in _TITLES)), subject.title or "")
    category = (cells["category"] or "zines") if kind == "polls" else None
    year = _year_of(cells) or subject.year
    return PrintedTable(kind, title, [], year, category, source, cells["zine"], cells["issue"], entered=True)


def _add_row(table: PrintedTable, cells: Cells, ragged: bool) -> None:
    if ragged:
        table.doubt(cells["line"], cause("entered-long-row"), "error")
    else:
        table.rows.append(_entered_row(table, cells))


def _check(table: PrintedTable) -> None:
    if table.kind in ("country_ratings", "best_by_country"):
        totals = next((row for row in table.rows if not row.power and row.unplaced), None)
        table.rows = [row for row in table.rows if row.power]
        check_country_totals(table, totals)
    elif all(row.rank for row in table.rows):
        table.rows.sort(key=lambda row: row.rank or 0)
        check_order(table, mend=False)


def _plain_scores(scores: pl.Series) -> tuple[pl.Series, bool]:
    """A column's scores with a point for decimals and no other mark, and whether its commas can be read both ways."""
    grouped = scores.str.contains(r"^[-−+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$")
    if (scores.str.contains(r"\d,\d") & ~grouped).any():
        return scores.str.replace(r"^([-−+]?\d{1,3})\.(\d{3},)", "${1}${2}").str.replace(",", "."), False
    plain = scores.zip_with(~grouped.fill_null(False), scores.str.replace_all(",", ""))
    return plain, grouped.any() and not scores.str.contains(r"\d\.\d|,.*,").any()


def _entered_row(table: PrintedTable, cells: Cells) -> Row:
    row = Row(cells["line"], repairs=list(filter(None, [cells["repair"]])))
    row.name = " ".join((cells["entry"] or cells["player"] or "").split()) or None
    row.rank = int(_number(table, cells, "rank") or 0) or None
    row.score = _number(table, cells, "score")
    counts = {column: _number(table, cells, column) for column in COUNTS if cells[column]}
    row.counts = {column: None if count is None else int(count) for column, count in counts.items()}
    if table.kind in ("country_ratings", "best_by_country"):
        row.power, row.unplaced = _power_or_total(table, row.line, cells["power"] or "")
    if cells["year"] and not _year_of(cells):
        table.doubt(row.line, cause("entered-no-year", cell=cells["year"]))
    return row


def _power_or_total(table: PrintedTable, line: int, cell: str) -> tuple[str | None, bool]:
    power, is_total = POWER_SPELLINGS.get(cell.lower()), cell.lower().startswith("total")
    if not power and not is_total:
        table.doubt(line, cause("entered-no-power", cell=cell), "error")
    return power, is_total


def _year_of(cells: Cells) -> int | None:
    return year_in(cells["year"] or "")


def _number(table: PrintedTable, cells: Cells, column: str) -> float | None:
    text = cells[column]
    if text is None or text.lower() in _UNKNOWN:
        return None
    if match := (_SCORE if column == "score" else _WHOLE_NUMBER).fullmatch(text):
        return value_of(match[1])
    expected = "a number" if column == "score" else "a whole number"
    table.doubt(cells["line"], cause("entered-no-number", column=column, cell=text, expected=expected))
    return None
