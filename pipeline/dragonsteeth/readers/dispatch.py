"""Hand each file to the reader that recognises its content, and account for every one."""

from collections.abc import Callable, Sequence
from pathlib import Path

import polars as pl

from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.documents.opening import open_files
from dragonsteeth.errors import UnreadableError
from dragonsteeth.findings import Cause, Finding, cause
from dragonsteeth.findings.columns import in_fields
from dragonsteeth.hobby.contacts import without_contacts
from dragonsteeth.readers.ballots import recognise_poll_file
from dragonsteeth.readers.claims import SCHEMAS, Claims, claims_from_frames, claims_from_reports, concat_claims, conform
from dragonsteeth.readers.judge import is_summary, read_summaries
from dragonsteeth.readers.ledger import read_ledger
from dragonsteeth.readers.printed import read_entered_table

# By the kind of document that each reads, in the order in which they are asked. None means "not mine".
READERS: dict[str, Callable[[Document], Claims | None]] = {
    "ledger": read_ledger,
    "printed table": read_entered_table,
    "poll": recognise_poll_file,
}
_OUR_OWN_WORDS = ("source", "kind", "result", "exit_reason", "ending", "medium", "severity")


def read_files(files: Sequence[RawFile], cache: Path) -> Claims:
    """A reader that breaks on one file costs that file only."""
    try:
        return _scrubbed(concat_claims(_read(files, cache)))
    except (MemoryError, OSError):
        raise
    except (Exception, pl.exceptions.PanicException) as error:
        if len(files) == 1:
            return _unread(files[0].source, cause("reader-fault", error=type(error).__name__))
    half = len(files) // 2
    return concat_claims([read_files(files[:half], cache), read_files(files[half:], cache)])


def unreadable(source: str, why: str, line: int | None = None) -> Claims:
    return _unread(source, cause("unreadable", why=why), line)


def _unread(source: str, why: Cause, line: int | None = None) -> Claims:
    return claims_from_reports([Finding("error", source, line, why)]) | _catalogued([source], "unreadable")


def _scrubbed(claims: Claims) -> Claims:
    """No contact detail gets as far as the cache, whatever field it was typed in."""
    text = pl.selectors.string() - pl.selectors.by_name(*_OUR_OWN_WORDS, require_all=False)
    scrubbed = {table: frame.with_columns(without_contacts(text)) for table, frame in claims.items()}
    return {
        table: frame.with_columns(in_fields(without_contacts)) if "cause" in frame else frame
        for table, frame in scrubbed.items()
    }


def _read(files: Sequence[RawFile], cache: Path) -> list[Claims]:
    summaries: list[RawFile] = []
    others: list[RawFile] = []
    issues: list[Document] = []
    claims: list[Claims] = []

    def refuse(source: str, error: UnreadableError) -> None:
        claims.append(unreadable(source, str(error), error.line))

    for file in files:
        (summaries if is_summary(file.content) else others).append(file)
    for document in open_files(others, cache, refuse):
        try:
            if recognised := _recognised(document):
                claims.append(recognised)
            else:
                issues.append(document)
        except UnreadableError as error:
            refuse(document.source, error)
    if summaries:
        claims.append(read_summaries(summaries) | _catalogued([file.source for file in summaries], "judge summary"))
    if issues:
        from dragonsteeth.readers.zines.reading import read_issues  # its many patterns are slow to compile

        claims += read_issues(issues)
    return claims


def _recognised(document: Document) -> Claims | None:
    for kind, read in READERS.items():
        if (claims := read(document)) is not None:
            return claims_from_frames(**claims | _catalogued([document.source], kind))
    return None


def _catalogued(sources: Sequence[str], kind: str) -> Claims:
    documents = pl.DataFrame({"source": sources}).with_columns(kind=pl.lit(kind))
    return {"documents": conform(documents, SCHEMAS["documents"])}
