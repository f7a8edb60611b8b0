"""Lines of a source as they may be shown. They are read from `raw` on demand, and never stored."""

import hashlib
import re

import polars as pl

from dragonsteeth.archive.privacy import as_shown
from dragonsteeth.decisions.register import Register, read_register
from dragonsteeth.documents.fetch import fetch_document
from dragonsteeth.documents.table import Table
from dragonsteeth.errors import UnreadableError, UserError
from dragonsteeth.hobby.contacts import REMOVED
from dragonsteeth.hobby.names import name_key, surname_key
from dragonsteeth.readers.ledger.columns import find_ledger
from dragonsteeth.warehouse.reading import connect, rows
from dragonsteeth.workspace import Workspace

_CONTACT_HEADING = re.compile(r"mail|addr|phone|mobile|contact|post ?code|zip|^tel", re.IGNORECASE)
_AS_BUILT = """
    SELECT kind, file, sha256 FROM documents, inputs
    WHERE source = $source
        AND ($source = file OR starts_with($source, file || '/') OR starts_with($source, file || '#'))
    ORDER BY length(file) DESC LIMIT 1
"""


def excerpt(workspace: Workspace, source: str, first: int, last: int) -> list[tuple[int, str]]:
    """Lines `first` to `last` with their numbers, and a ledger's header above them.

    Raises UserError, saying why, where they cannot be shown.
    """
    kind = _kind_if_unchanged(workspace, source)
    try:
        document = fetch_document(workspace, source)
    except UnreadableError as error:
        raise UserError(f"{source} cannot be shown: {error}") from error
    lines = document.text.removesuffix("\n").split("\n")
    ledger = find_ledger(document) if kind == "ledger" else None
    header = [ledger.line] if ledger and ledger.line < first else []
    numbers = [*header, *range(max(first, 1), min(last, len(lines)) + 1)]
    hidden = (_contact_cells(ledger, first, last) if ledger else {}) | names_to_hide(read_register(workspace))
    text = pl.DataFrame({"text": [lines[number - 1] for number in numbers]}, {"text": pl.String})
    return list(zip(numbers, text.select(as_shown(pl.col("text"), hidden))["text"], strict=True))


def _kind_if_unchanged(workspace: Workspace, source: str) -> str:
    """The line numbers in the warehouse are only good for the file that was read."""
    with connect(workspace.root) as warehouse:
        built = next(iter(rows(warehouse, _AS_BUILT, source=source)), None)
    if built is None:
        raise UserError(f"{source} is not among the documents that the last build read.")
    if built["kind"] == "poll":
        raise UserError(f"{source} belongs to a poll, and ballots are never shown.")
    try:
        content = (workspace.raw / built["file"]).read_bytes()
    except OSError as error:
        raise UserError(f"{built['file']} is no longer under raw, so its lines cannot be shown.") from error
    if hashlib.sha256(content).hexdigest() != built["sha256"]:
        raise UserError(f"{built['file']} has changed since the last build. Run `dragonsteeth build` to see its lines.")
    return str(built["kind"])


def _contact_cells(table: Table, first: int, last: int) -> dict[str, str]:
    """Whatever stands under a heading such as `address` is a contact detail, in any shape."""
    shown = table.rows.filter(pl.col("line").is_between(first, last))
    cells = {cell for heading in filter(_CONTACT_HEADING.search, table.others) for cell in shown[heading].drop_nulls()}
    return dict.fromkeys(sorted(cells, key=len, reverse=True), REMOVED)


def names_to_hide(register: Register) -> dict[str, str]:
    """A withheld person's surname goes wherever it stands, since sources also print it alone or with a nickname."""
    names = {
        name: shown for person, shown in register.display_names.items() for name in register.names_of.get(person, [])
    }
    withheld = [name for person in register.withheld.values() for name in register.names_of.get(person, [])]
    words = (
        pl.DataFrame({"name": withheld}, {"name": pl.String})
        .with_columns(word=pl.col("name").str.extract_all(r"[\p{L}'’]{2,}"))
        .explode("word")
        .filter(name_key(pl.col("word")) == surname_key(pl.col("name")))
    )
    hidden = dict.fromkeys(words["word"], REMOVED) | names
    return {name: hidden[name] for name in sorted(hidden, key=len, reverse=True) if hidden[name] != name}
