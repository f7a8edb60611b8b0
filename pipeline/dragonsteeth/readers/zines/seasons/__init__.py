"""Season reports: what each adjudication in an issue says of its game."""

import re

from dragonsteeth.readers.report import Report
from dragonsteeth.readers.zines.issue import Issue, Issues
from dragonsteeth.readers.zines.seasons.adjudications import find_adjudications
from dragonsteeth.readers.zines.seasons.reports import report_of


def read_season_reports(issues: Issues) -> list[Report]:
    return [report for issue in issues for report in _read_issue(issue)]


def _read_issue(issue: Issue) -> list[Report]:
    reports = [report for found in find_adjudications(issue) if (report := report_of(found, issue))]
    numbers = {report.number for report in reports}
    for report in reports:
        if report.number and issue.document.form != "html":
            report.number = _restored(report.number, issue.document.text, numbers)
    return reports


def _restored(number: str, text: str, taken: set[str | None]) -> str:
    """`1978 M` is `1978IM` with a letter lost, if the issue prints only that one elsewhere, and repeatedly."""
    year, letters = number[:4], number[4:]
    if number in text or text.count(f"{year} {letters}") != 1:
        return number
    fuller = re.findall(rf"{year}[A-Z]{letters}\b", text)
    return str(fuller[0]) if len(fuller) > 1 and len(set(fuller)) == 1 and fuller[0] not in taken else number
