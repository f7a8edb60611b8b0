"""Printed rating lists, country tables, poll results and standings, from zine text or entered by hand."""

from dragonsteeth.documents.document import Document
from dragonsteeth.readers.claims import Claims
from dragonsteeth.readers.printed.entered import entered_tables
from dragonsteeth.readers.printed.headings import lines_on_topic
from dragonsteeth.readers.printed.issues import tables_in
from dragonsteeth.readers.printed.table import claims_from_tables
from dragonsteeth.readers.zines.issue import Issues


def read_printed_tables(issues: Issues) -> Claims:
    candidates = lines_on_topic(issues.lines)
    return claims_from_tables([table for n, places in candidates.items() for table in tables_in(issues[n], places)])


def read_entered_table(document: Document) -> Claims | None:
    """None if the document is not a sheet of printed tables."""
    tables = entered_tables(document)
    return None if tables is None else claims_from_tables(tables)
