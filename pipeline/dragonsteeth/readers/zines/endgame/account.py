"""Turn one passage into a report."""

import re
from collections.abc import Sequence
from typing import cast

from dragonsteeth.hobby.numbers import MILLER
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, CENTERS_TO_WIN, FIRST_YEAR, POWERS, STANDARD
from dragonsteeth.readers.report import Count, Ending, Finding, Position, Repair, Report, Result, Severity
from dragonsteeth.readers.zines.endgame.chart import Chart, lay_out
from dragonsteeth.readers.zines.endgame.glyphs import similar_numbers
from dragonsteeth.readers.zines.endgame.heading import date_ended, first_gm, own_text_below, read_heading, read_venue
from dragonsteeth.readers.zines.endgame.outcome import Outcome, read_outcome, unplayed_ending
from dragonsteeth.readers.zines.endgame.passages import Passage
from dragonsteeth.readers.zines.endgame.pieces import Entry
from dragonsteeth.readers.zines.endgame.repair import Facts, Reading, read_counts
from dragonsteeth.readers.zines.endgame.seats import (
    add_takeovers,
    doubts_about_starters,
    find_seats,
    left_at,
    mend_years,
    surnames_of,
    tenures_of,
)
from dragonsteeth.readers.zines.issue import Issue

UNNAMED_VARIANT = "unnamed variant"
_SCORE_TABLE = re.compile(r"(?i)\b(?:standings|scores?|ratings?|poll|votes|averages?|wins\s+draws|\d-way\s+\d-way|statistics by)\b")
_FINISHED = re.compile(r"(?i)\bfinal\b|\bend[- ]?(?:of[- ])?game|wrap-?up|game over")
_PROJECTED = re.compile(r"(?i)\bproject(?:ion|ed)\b")
_ORPHANED = re.compile(r"(?i)\borphaned\b[^.\n]{0,30}?(?:19|')([0-4]\d)\b")


class Account:
    """The reading of one passage."""

    def __init__(self, passage: Passage, issue: Issue, lines: Sequence[str], seasons: Sequence[Report]) -> None:
        self.passage, self.issue, self.lines, self.seasons = passage, issue, lines, seasons
        self.seats = find_seats(passage)
        self.surnames = surnames_of(self.seats)
        self.heading = read_heading(passage, lines, self.surnames)
        self.opening = "\n".join(text.text for text in (*self.heading.texts, *passage.within))
        self.text = "\n".join([self.opening, *(text.text[:400] for text in own_text_below(passage))])
        add_takeovers(self.seats, self.text)
        noted = [when.year for seat in self.seats.values() if (when := seat.chain.ended)]
        self.chart = lay_out(passage.charts, noted) if passage.charts else None
        self.report = Report("endgame", issue.document.source, self.heading.line, passage.last_line)
        if self.chart:
            self.report.repairs += mend_years(self.seats, self.chart.years)
        self.results = {power: seat.chain.result for power, seat in self.seats.items()}
        self.finals = {power: _final_centers(seat) for power, seat in self.seats.items() if not self.chart}
        self.out_years = {
            power: when.year for power, seat in self.seats.items() if seat.chain.result == "out" and (when := seat.chain.ended)
        }

    def read(self) -> Report | Finding | None:
        if not self._is_diplomacy():
            return None
        self._describe()
        if self.chart and self.report.variant == STANDARD and len(self.seats) < len(POWERS) - 2:
            return Finding("warning", self.report.source, self.passage.line, "This looks like a center chart, but it could not be read.")
        outcome = None if _PROJECTED.search(self.opening) else read_outcome(self.text, self.surnames)
        if self.chart:
            self._read_chart(self.chart, outcome)
        self._settle_results(outcome)
        self._seat_players()
        return self.report

    def _flag(self, severity: Severity, message: str, line: int | None = None) -> None:
        self.report.findings.append(Finding(severity, self.report.source, line or self.passage.line, message))

    def _is_diplomacy(self) -> bool:
        standard = sum(power in POWERS for power in self.seats)
        caption = " ".join(text.text[-100:] for text in self.passage.above[-2:] if text.line >= self.passage.line - 2)
        decided = any(self.results.values())
        if self.heading.other_game or (self.chart and not self.passage.charts[0].years and not self._opens_like_a_game()):
            return False
        if not self.chart:
            return standard > 1 and not any(season.line <= self.passage.line <= season.last_line for season in self.seasons)
        if standard >= len(self.seats) - 1 and standard > 2:
            return decided or self._opens_like_a_game() or not _SCORE_TABLE.search(caption)
        is_variant = self.heading.variant or re.match(MILLER, self.heading.number or "") or standard > 1
        return bool(is_variant and self.passage.charts[0].years and (decided or not _SCORE_TABLE.search(caption)))

    def _opens_like_a_game(self) -> bool:
        firsts = [row[0].value for row in self.chart.rows.values() if row] if self.chart else []
        return sum(2 <= (count or 0) <= 7 for count in firsts) >= 5

    def _describe(self) -> None:
        report, heading = self.report, self.heading
        report.zine, report.issue, report.issued_on = self.issue.zine, self.issue.number, self.issue.issued_on
        report.number, report.name, report.variant = heading.number, heading.name, heading.variant or self._map()
        report.gm, report.ended_on = first_gm(self.text), date_ended(self.text)
        if heading.illegible and report.variant == STANDARD:
            self._flag("error", "The title is illegible, so this may be a variant.", heading.line)
        if orphaned := _ORPHANED.search(self.text):
            report.orphaned = 1900 + int(orphaned[1])
        venue = read_venue(self.passage, heading, self.lines)
        report.medium = "face-to-face" if venue.face_to_face else None
        if venue.tournament is not None:
            issue = f"{self.issue.zine} {self.issue.number}" if self.issue.zine and self.issue.number else report.source
            report.tournament = venue.tournament or f"Tournament in {issue}"
            report.round, report.board, report.name = venue.round, venue.board, None

    def _map(self) -> str:
        if re.match(MILLER, self.heading.number or ""):
            return "gunboat" if (self.heading.number or "").endswith("rb32") else UNNAMED_VARIANT
        other_board = self.chart and (self.chart.overflows or not FIRST_YEAR - 1 <= self.chart.years[0] < FIRST_YEAR + 40)
        return UNNAMED_VARIANT if other_board or not set(self.seats) <= set(POWERS) else STANDARD

    def _read_chart(self, chart: Chart, outcome: Outcome | None) -> None:
        checked = self.report.variant in (STANDARD, "gunboat") and set(chart.rows) == set(POWERS)
        reading = read_counts(chart, self._facts(chart, outcome)) if checked else _as_printed(chart)
        self.alive = reading.alive
        for power, counts in reading.counts.items():
            self._record_row(chart, power, counts, reading.damaged)
            self._settle_elimination(chart, power, counts)
            self.finals[power] = counts[-1]
        if checked:
            self._judge_reading(chart, reading)
        elif self.report.variant == STANDARD:
            self._flag("error", f"The chart has no legible row for {', '.join(sorted(set(POWERS) - set(chart.rows)))}.", chart.line)

    def _facts(self, chart: Chart, outcome: Outcome | None) -> Facts:
        survivors = {power for power, result in self.results.items() if result not in (None, "out")}
        stated = {(power, chart.years[-1]): seat.chain.centers for power, seat in self.seats.items() if seat.chain.centers}
        same_game = [s for s in self.seasons if (s.number and s.number == self.report.number) or (s.name and s.name == self.report.name)]
        return Facts(
            {power: year for power, year in self.out_years.items() if year in chart.years},
            frozenset(survivors | (outcome.powers if outcome else set())) & set(chart.rows),
            {(count.power, count.year): count.centers for season in same_game for count in season.counts} | stated,
            tuple(self._resignation_cells()),
            scanned=self.issue.document.form == "scan",
        )

    def _resignation_cells(self) -> list[tuple[str, int]]:
        resigned = [power for power, seat in self.seats.items() if seat.chain.players and seat.chain.players[0].exit == "resigned"]
        return [(power, when.year - back) for power in resigned if (when := left_at(self.seats[power].chain, 0)) for back in (1, 0)]

    def _record_row(self, chart: Chart, power: str, counts: list[int | None], damaged: bool) -> None:
        cells = chart.rows[power]
        if not cells or all(cell.dash for cell in cells):
            return
        aligned = chart.as_printed(power)
        intact = len(cells) >= len(counts) or all(count in (None, was) for count, was in zip(counts, aligned, strict=True))
        printed_row = " ".join(cell.printed for cell in cells)
        opening = chart.years[0] == FIRST_YEAR - 1
        for place, (year, count) in enumerate(zip(chart.years, counts, strict=True)):
            cell = cells[min(place, len(cells) - 1)]
            if count is None or (opening and not place):
                continue
            self.report.counts.append(Count(power, year, count, cell.line))
            if damaged and (count != aligned[place] or (place < len(cells) and not cell.clean)):
                printed = cell.printed if intact and place < len(cells) else printed_row
                self.report.repairs.append(Repair(power, year, printed, str(count), "the only reading that fits the game's arithmetic", cell.line))
            if count == 0:
                break

    def _settle_elimination(self, chart: Chart, power: str, counts: list[int | None]) -> None:
        """The chart's year stands against a note's, as its totals vouch for it."""
        place = counts.index(0) if 0 in counts else None
        noted = self.out_years.get(power)
        if place is None or not any(cell.value or not cell.dash for cell in chart.rows[power]):
            return
        year = chart.years[place]
        if place and counts[place - 1] is None and noted != year and (power, year - 1) not in self.alive:
            self._flag("error", f"The year of {power}'s elimination could not be settled.", self.seats[power].line)
        elif noted not in (None, year):
            self.out_years[power] = year
            self.report.repairs.append(Repair(power, year, f"out {noted}", f"out {year}", "the chart's first 0", self.seats[power].line))
            self._flag("warning", f"A note has {power} out in {noted}, the chart in {year}. The chart is followed.")

    def _judge_reading(self, chart: Chart, reading: Reading) -> None:
        if reading.damaged:
            unknown = sum(row.count(None) for row in reading.counts.values())
            self._flag("warning", f"The chart is damaged: {len(self.report.repairs)} cells were repaired and {unknown} are unknown.", chart.line)
        if unsettled := [power for power, row in reading.counts.items() if row[-1] is None]:
            self._flag("error", f"The final count of {', '.join(unsettled)} could not be settled.", chart.line)
        elif chart.years[-1] in reading.odd_years:
            total = sum(row[-1] or 0 for row in reading.counts.values())
            self._flag("error", f"The final counts are in doubt: they add up to {total}, and no one reading fits the chart.", chart.line)
        for power, year in self._resignation_cells():
            if year in chart.years and _in_doubt(reading, chart.years.index(year), power, year):
                self._flag("error", f"{power}'s count for {year}, which decides a resignation, is in doubt.", chart.line)
        for power, row in reading.counts.items():
            stops = 0 in row and power not in self.out_years and (not self.report.medium or all(cell.value for cell in chart.rows[power]))
            if stops and (year := chart.years[row.index(0)]) in reading.odd_years and _gap(reading, row.index(0)) > 0:
                self._flag("error", f"{power}'s row stops in {year}, which does not add up, so a count may be lost.", chart.line)

    def _settle_results(self, outcome: Outcome | None) -> None:
        alive = {power for power, result in self.results.items() if result != "out" and self.finals.get(power) != 0}
        if outcome:
            self._apply(outcome, alive)
        top = max(alive, key=lambda power: self.finals.get(power) or 0, default="")
        if self.report.variant in (STANDARD, "gunboat") and (self.finals.get(top) or 0) >= CENTERS_TO_WIN:
            self.results[top] = self.results[top] or "won"
        if self.report.tournament and not {"won", "draw"} & set(self.results.values()):
            self.results |= dict.fromkeys(alive, "draw")
        self._check_draw_size(outcome)
        self._settle_ending(outcome)

    def _apply(self, outcome: Outcome, alive: set[str]) -> None:
        noted = {power for power, result in self.results.items() if result in ("won", "draw")}
        whole_board = outcome.all_survivors or outcome.size == len(alive) or (outcome.result == "draw" and len(alive) == 2)
        powers = alive if whole_board and outcome.powers <= alive else set(outcome.powers) & set(self.results)
        if powers and (not noted <= powers or any(self.results[power] not in (None, outcome.result) for power in powers)):
            if len(powers) > 1 or outcome.result == "won":
                self._flag("error", "The sentence that gives the result disagrees with the notes on the players.")
        else:
            self.results |= dict.fromkeys(powers, outcome.result)

    def _check_draw_size(self, outcome: Outcome | None) -> None:
        drawn = list(self.results.values()).count("draw")
        sizes = {seat.chain.draw_size for seat in self.seats.values()} | {outcome.size if outcome else None}
        if drawn and (others := sizes - {None, drawn}):
            self._flag("error", f"The draw is given as {others.pop()}-way, but {drawn} powers could be read as sharing it.")
        for power, seat in self.seats.items():
            last = seat.chain.players[-1] if seat.chain.players else None
            if drawn and sizes == {None} and last and last.garbled and not self.results[power] and self.finals.get(power) != 0:
                self._flag("error", f"Whether {power} shared the draw could not be read.", seat.line)

    def _settle_ending(self, outcome: Outcome | None) -> None:
        report, results = self.report, set(self.results.values())
        played = "solo" if "won" in results else "draw" if "draw" in results else None
        unplayed = unplayed_ending(self.text)
        ending = played if played and unplayed == "abandoned" else unplayed or played
        if not ending and _PROJECTED.search(self.opening):
            ending = "time limit"
            self._flag("warning", "The finish is projected, not played, so it is no result.")
        elif not ending and (outcome or "survived" in results or _FINISHED.search(self.opening)):
            self._flag("error", "The game has ended, but who won or drew could not be read.")
        report.ending = cast(Ending | None, ending)
        if ending:
            report.final_year = self.chart.years[-1] if self.chart else self._last_noted_year()

    def _last_noted_year(self) -> int | None:
        ends = [when for seat in self.seats.values() if seat.chain.result != "out" and (when := seat.chain.ended)]
        return max((when.year - (when.part in (0, 1)) for when in ends), default=None)

    def _seat_players(self) -> None:
        for power, seat in self.seats.items():
            stated = None if self.chart else self.finals[power]
            result = cast(Result | None, self.results[power])
            self.report.positions.append(Position(power, seat.line, result, stated, self.out_years.get(power)))
            self.report.tenures.extend(tenures_of(power, seat))
        if self.report.variant == STANDARD and not self.report.medium:
            for line, doubt in doubts_about_starters(self.seats, self.chart.years if self.chart else range(0)):
                self._flag("error", doubt, line)


def _as_printed(chart: Chart) -> Reading:
    return Reading({power: chart.as_printed(power) for power in chart.rows})


def _final_centers(seat: Entry) -> int | None:
    """Without a chart: a number beside the player, or the length of a list of centers."""
    listed = re.findall(r"\b[A-Za-z]{3}\b(?<!has|bld|rem)", seat.text.partition(":")[2])
    if "(has" in seat.text and listed:
        return len(listed)
    bracketed = re.search(r"\((\d\d?)\)", seat.text)
    return seat.chain.centers or (int(bracketed[1]) if bracketed else seat.cells[-1].value if seat.cells else None)


def _in_doubt(reading: Reading, place: int, power: str, year: int) -> bool:
    """Whether a misread digit in this very cell would explain a year that does not add up."""
    count = reading.counts[power][place]
    return count is not None and year in reading.odd_years and count + _gap(reading, place) in similar_numbers(count)


def _gap(reading: Reading, place: int) -> int:
    return CENTERS_ON_BOARD - sum(row[place] or 0 for row in reading.counts.values())
