"""Hand each file to the reader that recognises its content, and account for every one."""

from collections.abc import Callable, Sequence
from pathlib import Path

import polars as pl

from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.documents.forms import open_files
from dragonsteeth.errors import UnreadableError
from dragonsteeth.findings import Cause, Finding, cause
from dragonsteeth.readers.ballots import recognise_poll_file
from dragonsteeth.readers.citations import pages_of, with_file_lines
from dragonsteeth.readers.claims import SCHEMAS, Claims, claims_from_frames, claims_from_reports, concat_claims, conform
from dragonsteeth.readers.judge import is_summary, read_summaries
from dragonsteeth.readers.ledger import read_ledger
from dragonsteeth.readers.printed import read_entered_table
from dragonsteeth.readers.screen import screened
from dragonsteeth.readers.services import read_dbn_games, read_diptv_game, read_diptv_tournament, read_jdpr_data
lazy from dragonsteeth.readers.zines.contents import read_issues  # its many patterns are slow to compile

# By the kind of document that each reads, in the order in which they are asked. None means "not mine".
READERS: dict[str, Callable[[Document], Claims | None]] = {
    "DipTV tournament": read_diptv_tournament,
    "DipTV game": read_diptv_game,
    "DBN game": read_dbn_games,
    "JDPR data": read_jdpr_data,
    "ledger": read_ledger,
    "printed table": read_entered_table,
    "poll": recognise_poll_file,
}


def read_files(files: Sequence[RawFile], cache: Path) -> Claims:
    """A reader that breaks on one file costs that file only."""
    try:
        return _read(files, cache)
    except MemoryError, OSError:
        raise
    except (Exception, pl.exceptions.PanicException) as error:
        if len(files) == 1:
            return _unread(files[0].source, cause("reader-fault", error=type(error).__name__))
    half = len(files) // 2
    return concat_claims([read_files(files[:half], cache), read_files(files[half:], cache)])


def unreadable(source: str, error: UnreadableError) -> Claims:
    return _unread(source, error.cause, error.line)


def _unread(source: str, why: Cause, line: int | None = None) -> Claims:
    return claims_from_reports([Finding("error", source, line, why)]) | _catalogued([source], "unreadable")


def _read(files: Sequence[RawFile], cache: Path) -> Claims:
    summaries: list[RawFile] = []
    others: list[RawFile] = []
    issues: list[Document] = []
    sheets: list[Document] = []
    claims: list[Claims] = []

    def refuse(source: str, error: UnreadableError) -> None:
        claims.append(unreadable(source, error))

    for file in files:
        (summaries if is_summary(file.content) else others).append(file)
    documents = list(open_files(others, cache, refuse))
    for document in documents:
        if document.findings:
            claims.append(claims_from_reports(document.findings))
        try:
            if recognised := _recognised(document):
                claims.append(recognised)
                sheets.append(document)
            else:
                issues.append(document)
        except UnreadableError as error:
            refuse(document.source, error)
    if summaries:
        claims.append(read_summaries(summaries) | _catalogued([file.source for file in summaries], "judge summary"))
    if issues:
        claims += read_issues(issues)
    read = screened(concat_claims(claims), issues, sheets)
    return with_file_lines(read, [*summaries, *documents]) | {"pages": pages_of(documents)}


def _recognised(document: Document) -> Claims | None:
    for kind, read in READERS.items():
        if (claims := read(document)) is not None:
            return claims_from_frames(**claims | _catalogued([document.source], kind))
    return None


def _catalogued(sources: Sequence[str], kind: str) -> Claims:
    documents = pl.DataFrame({"source": sources}).with_columns(kind=pl.lit(kind))
    return {"documents": conform(documents, SCHEMAS["documents"])}
