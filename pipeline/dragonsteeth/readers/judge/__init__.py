"""Summaries of games played on the e-mail judges, njudge and DPjudge."""

from collections.abc import Sequence

from dragonsteeth.documents.document import Document, RawFile, decode
from dragonsteeth.documents.garbled import with_names_mended
from dragonsteeth.findings import Finding, cause
from dragonsteeth.readers.claims import Claims, claims_from_frames, claims_from_reports, concat_claims
from dragonsteeth.readers.judge.sections import Sections, cut_summaries, is_summary
lazy from dragonsteeth.readers.judge.summaries import read_sections  # numpy is slow to import, and zines need none

__all__ = ["is_summary", "read_quoted_summaries", "read_summaries"]

_NO_TITLE = cause("untitled-summary")


def read_summaries(files: Sequence[RawFile]) -> Claims:
    """Every file yields a report or a finding."""
    found = [cut_summaries(file.source, decode(file.content)) for file in files]
    findings = [Finding("error", f.source, None, _NO_TITLE) for f, cut in zip(files, found, strict=True) if not cut]
    claims = _read([each if each.seats.isascii() else _mended(each, findings) for cut in found for each in cut])
    return concat_claims([claims, claims_from_reports(findings)]) if findings else claims


def _mended(summary: Sections, findings: list[Finding]) -> Sections:
    seats, found = with_names_mended(summary.seats, summary.source, summary.line)
    findings += found
    return summary._replace(seats=seats)


def read_quoted_summaries(documents: Sequence[Document]) -> Claims:
    """The summaries that zines or web pages print among other matter. Most have none, which is no finding."""
    summaries = [summary for document in documents for summary in cut_summaries(document.source, document.text)]
    return _read([summary for summary in summaries if summary.parameters or summary.chart])


def _read(summaries: Sequence[Sections]) -> Claims:
    return read_sections(summaries) if summaries else claims_from_frames()
