"""The tables under one heading."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.readers.printed.countries import awards_in, read_award, read_country_rows
from dragonsteeth.readers.printed.header import figure_columns, header_roles
from dragonsteeth.readers.printed.headings import Topic, ends_section
from dragonsteeth.readers.printed.lines import plain
from dragonsteeth.readers.printed.lists import read_list, report_losses
from dragonsteeth.readers.printed.names import power_of_caption
from dragonsteeth.readers.printed.order import check_order, follows_score
from dragonsteeth.readers.printed.pieces import assemble, prints_wins
from dragonsteeth.readers.printed.polls import category_of, is_result
from dragonsteeth.readers.printed.runs import read_run
from dragonsteeth.readers.printed.table import Kind, PrintedTable, Row
from dragonsteeth.readers.printed.totals import check_country_totals

REACH = 80  # lines from a heading, or from its last table, within which another table may begin
_NEAR = 7  # further than so many lines of text, a list must show by its own form what it is
_LONGEST_HEADER = 3
_KINDS: dict[Topic, Kind] = {"poll": "polls", "rating": "ratings", "tournament": "standings"}
_AWARDS = re.compile(r"best[- ](?:by[- ]|of each )?(?:countr|power)", re.I)
_RESULTS = re.compile(r"results|standings|placings|\brank", re.I)
_NOT_RESULTS = re.compile(r"\b(?:teams?|rules|entrants|registered|attend\w+|winners|fees?|prices?)\b", re.I)


@dataclass
class Section:
    lines: Sequence[str]
    topic: Topic
    title: str
    place: int  # the index of the heading, and then of the next line to read
    stop: int
    context: list[str]  # the headings that lead up to this one
    in_a_zine: bool
    tables: list[PrintedTable] = field(default_factory=list)
    above: list[str] = field(default_factory=list)  # the text since the heading or the last table

    def read(self) -> list[PrintedTable]:
        self.above = [plain(self.lines[self.place])]
        self.place = last = self.place + 1
        while self.place < min(self.stop, last + REACH):
            text = plain(self.lines[self.place])
            if ends_section(self.lines[self.place], text):
                break
            if text and (end := self._award(text) or self._country_table() or self._list(text)):
                self.place = last = end
            else:
                self.above += [text] if re.search(r"\w", text) else []
                self.place += 1
        return self.tables

    def _roles(self) -> list[str]:
        """The header just above, whose cells may wrap over a few lines."""
        tries = (" ".join(self.above[-count:]) for count in range(1, _LONGEST_HEADER + 1))
        return next(filter(None, map(header_roles, tries)), [])

    def _award(self, text: str) -> int | None:
        if self.topic == "poll":
            return None
        award = read_award(text, self.place + 1, announced=any(map(_AWARDS.search, self.above[-2:])))
        if award:
            self._add_best(PrintedTable("best_by_country", self.title, [award]))
            self.above = self.above[-2:]
        return award.line if award else None

    def _country_table(self) -> int | None:
        if self.topic != "rating" or not any(power.lower() in self.lines[self.place].lower() for power in POWERS):
            return None
        columns = figure_columns(self._roles())
        found = read_country_rows(self.lines, self.place, columns) if columns or len(self.above) <= _NEAR else None
        if not found:
            return None
        rows, totals = found
        table = PrintedTable("country_ratings", self.title, rows)
        scores = [row.score for row in rows if row.score is not None]
        if len(scores) == len(POWERS) and follows_score(rows) and [row.power for row in rows] != list(POWERS):
            check_order(table, mend=False)
            _rank_in_order(rows)
        if len(rows) < len(POWERS):
            table.doubt(rows[0].line, f"only {len(rows)} powers of the country table are legible.")
        check_country_totals(table, totals)
        report_losses(table, scored=bool(scores))
        self.tables.append(table)
        self.above = []
        return (totals or rows[-1]).line

    def _list(self, text: str) -> int | None:
        if not re.search(r"\d", text) or header_roles(text):
            return None
        pieces, end = read_run(self.lines, self.place, self.stop)
        if not pieces:
            return None
        roles, caption = self._roles(), self.above[-1] if self.above else ""
        power = power_of_caption(caption) if self.topic != "poll" else None
        table = PrintedTable(
            "best_by_country" if power else _KINDS[self.topic],
            self.title,
            assemble(pieces, of_people=self.topic != "poll"),
        )
        table.category = category_of(self._captions()) if self.topic == "poll" else None
        speaks_for_itself = ("name" in roles and "rank" in roles) or prints_wins(table.rows) or power
        in_place = (len(self.above) <= _NEAR or speaks_for_itself) and not _NOT_RESULTS.search(caption[-60:])
        if in_place and read_list(table, figure_columns(roles), bool(_RESULTS.search(" ".join(self.above[-2:])))):
            if self.topic == "poll" and not is_result(table.rows, [*self.context, *self.above], self.in_a_zine):
                table.lead = "nothing shows that it is a result, and not a ballot or a list of nominees"
            self.context += self.above
            self._add_list(table, power)
            return end
        # Rows that are no table are passed over whole, so that time stays linear.
        return end if len(pieces) > _NEAR else None

    def _captions(self) -> list[str]:
        return [self.title, *(text for text in self.above if not header_roles(text))]

    def _add_list(self, table: PrintedTable, power: str | None) -> None:
        self.above = []
        for row in table.rows:
            row.power = power
        if power:
            self._add_best(table)
            return
        self.tables.append(table)
        if table.kind == "standings" and (awards := awards_in(table.rows)):
            self._add_best(PrintedTable("best_by_country", self.title, awards))

    def _add_best(self, part: PrintedTable) -> None:
        """The seven powers' lists are one table."""
        whole = next((table for table in self.tables if table.kind == "best_by_country"), None)
        if whole:
            whole.rows += part.rows
            whole.doubts += part.doubts
        else:
            self.tables.append(part)


def _rank_in_order(rows: list[Row]) -> None:
    for place, row in enumerate(rows):
        row.rank = rows[place - 1].rank if place and row.score == rows[place - 1].score else place + 1
