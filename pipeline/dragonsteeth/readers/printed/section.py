"""The tables under one heading."""

import re
from dataclasses import dataclass, field

from dragonsteeth.hobby.powers import POWER
from dragonsteeth.readers.printed.checks import check_order, is_sorted
from dragonsteeth.readers.printed.countries import awards_in, read_awards, read_country_table
from dragonsteeth.readers.printed.grid import read_grid
from dragonsteeth.readers.printed.header import figure_columns, header_roles
from dragonsteeth.readers.printed.headings import (
    Subject,
    ends_section,
    heads_other_pastime,
    is_caption,
    title_in,
    year_in,
)
from dragonsteeth.readers.printed.lines import plain
from dragonsteeth.readers.printed.lists import read_list
from dragonsteeth.readers.printed.names import power_of_caption
from dragonsteeth.readers.printed.polls import category_of, is_result
from dragonsteeth.readers.printed.ranks import mend_lone_ranks, settle_ranks
from dragonsteeth.readers.printed.runs import assemble, prints_wins, read_run
from dragonsteeth.readers.printed.table import Kind, PrintedTable, Row, Topic
from dragonsteeth.readers.zines.issue import Issue

REACH = 80  # lines from a heading, or from its last table, within which another table may begin
_NEAR = 7  # further than so many lines of text, a list must show by its own form what it is
_LONGEST_HEADER = 3
_KINDS: dict[Topic, Kind] = {"poll": "polls", "rating": "ratings", "tournament": "standings"}
_AWARDS = re.compile(r"best[- ](?:by[- ]|of each )?(?:countr|power)", re.I)
_RESULTS = re.compile(r"results|standings|placings|\brank", re.I)
_NOT_RESULTS = re.compile(r"\b(?:teams?|rules|entrants|registered|attend\w+|winners|fees?|prices?)\b", re.I)
_OTHER_EVENT = re.compile(r"(.+) (?:results|standings|trophies)\b", re.I)


@dataclass
class Section:
    issue: Issue
    subject: Subject
    place: int  # the index of the heading, and then of the next line to read
    stop: int
    said: list[str]  # the text that leads up to the last table, under earlier headings too
    above: list[str] = field(default_factory=list)  # the text since the heading or the last table
    tables: list[PrintedTable] = field(default_factory=list)

    def read(self) -> list[PrintedTable]:
        lines = self.issue.document.lines
        self.above = [plain(lines[self.place])] if self.place >= 0 else []
        self.place = last = self.place + 1
        while self.place < min(self.stop, last + REACH):
            if not (text := plain(lines[self.place])):
                self.place += 1
            elif ends_section(lines[self.place], self.issue.kinds[self.place]) or self._turns_away(text):
                break
            elif end := self._awards(text) or self._country_table(text) or self._grid() or self._list(text):
                self.place = last = end
            else:
                self._pass(text)
        self.said = self.said + self.above
        return self.tables

    def _turns_away(self, text: str) -> bool:
        """A zine goes on to another game. A convention's page may only name that game's winner, and come back."""
        if self.issue.zine:
            return heads_other_pastime(text)
        return bool(re.match(r"1\W", text) or header_roles(text)) and any(map(heads_other_pastime, self.above[-1:]))

    def _pass(self, text: str) -> None:
        """After standings, a caption such as `Fenland Results` turns to another event."""
        self.above += [text] if re.search(r"\w", text) else []
        self.place += 1
        named = _OTHER_EVENT.match(text) if any(table.kind == "standings" for table in self.tables) else None
        if named and is_caption(text) and (title := title_in(named[1])):
            self.subject = Subject("tournament", title, year_in(text))

    def _table(self, kind: Kind, rows: list[Row]) -> PrintedTable:
        return PrintedTable(kind, self.subject.title or "", rows, self.subject.year, topic=self.subject.topic)

    def _roles(self) -> list[str]:
        """The header just above, whose cells may wrap over a few lines."""
        tries = (" ".join(self.above[-count:]) for count in range(1, _LONGEST_HEADER + 1))
        return next(filter(None, map(header_roles, tries)), [])

    def _awards(self, text: str) -> int | None:
        awards = read_awards(text, self.place + 1, announced=any(map(_AWARDS.search, self.above[-2:])))
        if not awards or self.subject.topic == "poll":
            return None
        self._add_best(self._table("best_by_country", awards))
        self.above = self.above[-2:]
        return self.place + 1

    def _country_table(self, text: str) -> int | None:
        if self.subject.topic != "rating" or not re.search(POWER, text):
            return None
        table, columns = self._table("country_ratings", []), figure_columns(self._roles())
        if not columns and len(self.above) > _NEAR:
            return None
        if end := read_country_table(table, self.issue.document.lines, self.place, columns):
            self._add(table)
        return end

    def _grid(self) -> int | None:
        if self.subject.topic != "tournament":
            return None
        rows, end = read_grid(self.issue.document.lines, self.place)
        table, ranked = self._table("standings", rows), any(row.printed_rank for row in rows)
        if not rows or not (ranked or is_sorted(rows)) or re.search(r"(?i)\bteams?\b", "".join(self.above[-1:])[-60:]):
            return end if rows else None
        check_order(table, mend=False)
        if not ranked:
            settle_ranks(table)
        elif self.issue.document.form != "html":  # it may have been scanned
            mend_lone_ranks(table)
        self._add(table)
        return end

    def _list(self, text: str) -> int | None:
        if not re.search(r"\d", text) or header_roles(text):
            return None
        pieces, end = read_run(self.issue.document.lines, self.place, self.stop)
        if not pieces:
            return None
        table, roles = self._list_of(pieces), self._roles()
        speaks_for_itself = {"name", "rank"} <= {*roles} or prints_wins(table.rows) or table.kind == "best_by_country"
        in_place = (len(self.above) <= _NEAR or speaks_for_itself) and not _NOT_RESULTS.search(
            "".join(self.above[-1:])[-60:]
        )
        if in_place and read_list(table, roles, bool(_RESULTS.search(" ".join(self.above[-2:])))):
            self._add(table)
            return max(row.line for row in table.rows)  # a caption below may have passed for a name
        # Rows that are no table are passed over whole, so that time stays linear.
        return end if len(pieces) > _NEAR else None

    def _list_of(self, pieces: list[Row]) -> PrintedTable:
        topic = self.subject.topic
        table = self._table(_KINDS[topic], assemble(pieces, of_people=topic != "poll"))
        if topic == "poll":
            table.category = category_of([table.title, *(text for text in self.above if not header_roles(text))])
        elif self.above and (power := power_of_caption(self.above[-1])):
            table.kind = "best_by_country"
            for row in table.rows:
                row.power = power
        return table

    def _add(self, table: PrintedTable) -> None:
        if table.kind == "standings" and any(
            (other.kind, other.title) == (table.kind, table.title) for other in self.tables
        ):
            self._turn_to_next_event(table)
        self.said, self.above = self.said + self.above, []
        if table.kind in ("polls", "ratings") and not is_result(table, self.said, self.issue):
            table.lead = "nothing shows that it is a result, and not a ballot or a list of nominees"
        if table.kind == "best_by_country":
            self._add_best(table)
            return
        self.tables.append(table)
        if table.kind == "standings" and (awards := awards_in(table.rows)):
            self._add_best(self._table("best_by_country", awards))

    def _turn_to_next_event(self, table: PrintedTable) -> None:
        """A second first place belongs to whatever the next caption names, or else to a fuller list of the same."""
        caption = self.above[0] if self.above and ":" not in self.above[0] and is_caption(self.above[0]) else ""
        if (
            not _RESULTS.search(" ".join(self.above[:1]))
            and (title := title_in(caption))
            and len(self.above) <= _LONGEST_HEADER
        ):
            self.subject = Subject("tournament", title, year_in(caption))
            table.title, table.year = title, self.subject.year

    def _add_best(self, part: PrintedTable) -> None:
        """The seven powers' lists are one table."""
        whole = next((table for table in self.tables if (table.kind, table.title) == (part.kind, part.title)), None)
        if whole:
            whole.rows += part.rows
            whole.doubts += part.doubts
        else:
            self.tables.append(part)
