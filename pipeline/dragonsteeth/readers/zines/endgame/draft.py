"""A report in the making, with the parts of the passage that it is made from."""

from collections.abc import Sequence

from dragonsteeth.findings import Finding, Severity
from dragonsteeth.hobby.powers import STANDARD
from dragonsteeth.readers.report import Report
from dragonsteeth.readers.zines.endgame.chart import lay_out
from dragonsteeth.readers.zines.endgame.heading import own_text_below, read_heading
from dragonsteeth.readers.zines.endgame.passages import Passage
from dragonsteeth.readers.zines.endgame.seats import find_seats, seat_players_told, surnames_of
from dragonsteeth.readers.zines.issue import Issue


class Draft:
    def __init__(self, passage: Passage, issue: Issue, lines: Sequence[str], seasons: Sequence[Report]) -> None:
        self.passage, self.issue, self.lines, self.seasons = passage, issue, lines, seasons
        self.seats = find_seats(passage)
        self.heading = read_heading(passage, lines, surnames_of(self.seats))
        self.opening = "\n".join(text.text for text in (*self.heading.texts, *passage.within))
        self.text = "\n".join([self.opening, "", *(text.text[:400] for text in own_text_below(passage))])
        seat_players_told(self.seats, self.text)
        self.surnames = surnames_of(self.seats)
        noted_years = [when.year for seat in self.seats.values() if (when := seat.chain.ended)]
        self.chart = lay_out(passage.charts, noted_years) if passage.charts else None
        self.report = Report("endgame", issue.document.source, self.heading.line, passage.last_line)
        self.results: dict[str, str | None] = {}
        self.finals: dict[str, int | None] = {}
        self.out_years: dict[str, int] = {}

    @property
    def on_standard_map(self) -> bool:
        return self.report.variant in (STANDARD, "gunboat")

    def flag(self, severity: Severity, message: str, line: int | None = None) -> None:
        self.report.findings.append(Finding(severity, self.report.source, line or self.passage.line, message))
