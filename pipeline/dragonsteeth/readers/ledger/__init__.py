"""The custodian's own spreadsheet: one row per player per power."""

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.documents.table import Table
from dragonsteeth.findings import Finding
from dragonsteeth.hobby.contacts import without_contacts
from dragonsteeth.readers.claims import Claims, claims_from_frames, claims_from_reports
from dragonsteeth.readers.ledger.cells import typed, with_dittos_filled
from dragonsteeth.readers.ledger.columns import (
    find_ledger,
    is_for_remarks,
    missing_columns,
    other_columns,
    year_columns,
)
from dragonsteeth.readers.ledger.faults import Faults
from dragonsteeth.readers.ledger.games import reports, rows_by_game
from dragonsteeth.readers.ledger.misplaced import check_other_column, check_players
from dragonsteeth.readers.ledger.positions import check_draw_sizes, counts, positions, tenures
from dragonsteeth.readers.ledger.powers import rows_by_power
from dragonsteeth.readers.ledger.spellings import NO


def read_ledger(document: Document) -> Claims | None:
    """One report for each game; None if the document is no ledger."""
    if (table := find_ledger(document)) is None:
        return None
    if missing := missing_columns(table):
        if table.titles and not document.is_spreadsheet:
            return None  # a zine that prints a table of players near its top
        message = f"This looks like a ledger but was not read, as it has no column headed {' or '.join(missing)}."
        return claims_from_reports([Finding("error", document.source, table.line, message)])
    return claims_from_frames() if table.rows.is_empty() else _claims(table, document.source)


def _claims(table: Table, source: str) -> Claims:
    faults, years = Faults(), year_columns(table)
    _check_layout(table, faults)
    written = rows_by_game(with_dittos_filled(table), faults)
    rows = typed(written, list(years), faults)
    faults.add(rows, ~pl.col("held").str.to_lowercase().is_in([*NO, "0", "-"]), pl.col("held"))
    check_players(rows, faults)
    for heading in other_columns(table):
        check_other_column(rows, heading, faults)
    games = reports(rows, faults)
    played = rows_by_power(rows, games, list(years), faults)
    finishes = positions(played, faults)
    check_draw_sizes(written, finishes, faults)
    frames = {
        "reports": games.with_columns(kind=pl.lit("ledger"), source=pl.lit(source)),
        "positions": finishes,
        "tenures": tenures(played, faults),
        "counts": counts(played, years, finishes, faults),
    }
    findings = pl.concat(faults.frames).join(rows.select("line", "report"), "line", "left").sort("line", "message")
    frames["findings"] = findings.with_columns(without_contacts(pl.col("message")), source=pl.lit(source))
    return claims_from_frames(**{name: frame for name, frame in frames.items() if not frame.is_empty()})


def _check_layout(table: Table, faults: Faults) -> None:
    shifted = "This row has more cells than the header, so some may have shifted. Quote any name with a comma in it."
    faults.add(table.rows, pl.col("line").is_in(table.ragged), shifted)
    lines = pl.DataFrame({"line": [table.line, *(line for line, _ in table.titles)]}, {"line": pl.Int32})
    faults.add(lines, pl.col("line") > table.line, "This line has a single cell, and was read as a heading.", "note")
    if unread := [heading for heading in other_columns(table) if not is_for_remarks(heading)]:
        message = f"These headings are not a ledger's, so their columns were not read: {', '.join(unread)}."
        faults.add(lines, pl.col("line") == table.line, message, "warning")
