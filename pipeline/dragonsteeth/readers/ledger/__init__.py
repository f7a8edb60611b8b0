"""The custodian's own spreadsheet: one row per player per power, or one per game with columns for each power."""

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.documents.table import Table
from dragonsteeth.findings import Finding, cause
from dragonsteeth.findings.columns import CODE, cause_column
from dragonsteeth.readers.claims import Claims, claims_from_frames, claims_from_reports
from dragonsteeth.readers.ledger.boards import find_boards, with_boards_settled
from dragonsteeth.readers.ledger.cells import typed, with_dittos_filled, without_failed_formulas
from dragonsteeth.readers.ledger.columns import REQUIRED, find_ledger, is_for_remarks, other_columns, year_columns
from dragonsteeth.readers.ledger.faults import Faults
from dragonsteeth.readers.ledger.games import reports, rows_by_game
from dragonsteeth.readers.ledger.misplaced import check_other_column, check_players, check_short_rows, check_variants
from dragonsteeth.readers.ledger.positions import check_draw_sizes, counts, positions, tenures
from dragonsteeth.readers.ledger.powers import rows_by_power
from dragonsteeth.readers.ledger.spellings import NO
from dragonsteeth.readers.ledger.wide import as_ledger, find_wide_sheet


def read_ledger(document: Document) -> Claims | None:
    """One report for each game; None if the document is no ledger."""
    faults = Faults()
    table = find_ledger(document)
    if whole := table if table and table.found.issuperset(REQUIRED) else find_boards(document):
        table = with_boards_settled(whole)
    elif table:
        missing = [f"`{name}`" for name in REQUIRED if name not in table.found]
        why = cause("ledger-lacks-column", columns=" or ".join(missing))
        return claims_from_reports([Finding("error", document.source, table.line, why)])
    elif (sheet := find_wide_sheet(document)) is None:
        return None
    elif (table := as_ledger(sheet, document, faults)) is None:
        return claims_from_reports(
            [Finding("error", document.source, sheet.table.line, cause("sheet-without-players"))]
        )
    return claims_from_frames() if table.rows.is_empty() else _claims(table, document, faults)


def _claims(table: Table, document: Document, faults: Faults) -> Claims:
    years = year_columns(table)
    _check_layout(table, faults)
    table = without_failed_formulas(with_dittos_filled(table), list(years), document, faults)
    written = rows_by_game(table, faults)
    rows = typed(written, list(years), faults)
    held = ~pl.col("held").str.to_lowercase().is_in([*NO, "0", "-"])
    faults.add(rows, held, cause_column("held-in-ledger", reason="held"))
    check_players(rows, faults)
    for heading in other_columns(table):
        check_other_column(rows, heading, faults)
    games = reports(rows, faults)
    check_variants(rows, games, table, document, faults)
    played = rows_by_power(rows, games, list(years), faults)
    finishes = positions(played, faults)
    check_draw_sizes(written, finishes, faults)
    frames = {
        "reports": games.with_columns(kind=pl.lit("ledger"), source=pl.lit(document.source)),
        "positions": finishes,
        "tenures": tenures(played, faults),
        "counts": counts(played, years, finishes, faults),
    }
    check_short_rows(played, frames["counts"], table.short, faults)
    if faults.frames:
        found = pl.concat(faults.frames).unique(maintain_order=True).sort("line", CODE, maintain_order=True)
        found = found.join(rows.select("line", "report").unique(), "line", "left", maintain_order="left")
        frames["findings"] = found.with_columns(source=pl.lit(document.source))
    return claims_from_frames(**{name: frame for name, frame in frames.items() if not frame.is_empty()})


def _check_layout(table: Table, faults: Faults) -> None:
    faults.add(table.rows, pl.col("line").is_in(table.ragged), cause_column("long-row"))
    lines = pl.DataFrame({"line": [table.line, *(line for line, _ in table.titles)]}, {"line": pl.Int32})
    faults.add(lines, pl.col("line") > table.line, cause_column("lone-cell"), "note")
    if unread := [heading for heading in other_columns(table) if not is_for_remarks(heading)]:
        why = cause_column("unread-columns", headings=pl.lit(", ".join(unread)))
        faults.add(lines, pl.col("line") == table.line, why, "warning")
