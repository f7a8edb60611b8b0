"""The counts that a report claims, with their repairs and what stays in doubt."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field

from dragonsteeth.findings import cause
from dragonsteeth.hobby.glyphs import similar_numbers
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, FIRST_YEAR, POWERS, STANDARD
from dragonsteeth.readers.report import Count, Repair, Report
from dragonsteeth.readers.zines.endgame.chart.repair import Facts, Reading, read_counts
from dragonsteeth.readers.zines.endgame.chart.rows import Chart
from dragonsteeth.readers.zines.endgame.game.doubts import Doubt
from dragonsteeth.readers.zines.endgame.game.heading import on_standard_map
from dragonsteeth.readers.zines.endgame.game.seats import Seat, Seats, left_at


@dataclass(frozen=True)
class Centers:
    finals: dict[str, int | None]
    out_years: dict[str, int]  # of the powers that a note has eliminated
    counts: list[Count] = field(default_factory=list)
    repairs: list[Repair] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    stated: dict[str, int | None] = field(default_factory=dict)  # the final counts, where no chart has them


def centers_noted(seats: Seats) -> Centers:
    """Without a chart."""
    finals = {power: _final_centers(seat) for power, seat in seats.items()}
    return Centers(finals, _out_years(seats), stated=finals)


def _final_centers(seat: Seat) -> int | None:
    """A number beside the player, or the length of a list of centers."""
    text, cells = seat.entry.text, seat.entry.cells
    listed = re.findall(r"\b[A-Za-z]{3}\b(?<!has|bld|rem)", text.partition(":")[2])
    if "(has" in text and listed:
        return len(listed)
    bracketed = re.search(r"\((\d\d?)\)", text)
    return seat.chain.centers or (int(bracketed[1]) if bracketed else cells[-1].value if cells else None)


def _out_years(seats: Seats) -> dict[str, int]:
    return {
        power: when.year for power, seat in seats.items() if seat.chain.result == "out" and (when := seat.chain.ended)
    }


def known_apart(chart: Chart, seats: Seats, winners: Set[str], seasons: Sequence[Report], scanned: bool) -> Facts:
    """What the notes, the result and the game's season reports say of the chart."""
    survivors = {power for power, seat in seats.items() if seat.chain.result not in (None, "out")}
    stated = {(power, chart.years[-1]): seat.chain.centers for power, seat in seats.items() if seat.chain.centers}
    return Facts(
        {power: year for power, year in _out_years(seats).items() if year in chart.years},
        frozenset(survivors | winners).intersection(chart.rows),
        {(count.power, count.year): count.centers for season in seasons for count in season.counts} | stated,
        tuple(_resignation_cells(seats)),
        scanned,
    )


def _resignation_cells(seats: Seats) -> Iterator[tuple[str, int]]:
    for power, seat in seats.items():
        if seat.chain.players and seat.chain.players[0].exit == "resigned" and (when := left_at(seat.chain, 0)):
            yield from ((power, when.year - 1), (power, when.year))


def centers_charted(chart: Chart, seats: Seats, facts: Facts, game: Report) -> Centers:
    checked = on_standard_map(game) and set(chart.rows) == set(POWERS)
    reading = (
        read_counts(chart, facts) if checked else Reading({power: chart.as_printed(power) for power in chart.rows})
    )
    out_years, counts, repairs, doubts = _out_years(seats), list[Count](), list[Repair](), list[Doubt]()
    for power in chart.rows:
        counts += (row := list(_counts_of(chart, power, reading)))
        repairs += _repairs_of(chart, row, reading) if reading.damaged else ()
        noted, year, line = out_years.get(power), _first_zero(chart, power, reading), seats[power].line
        if year and noted != year and _may_be_earlier(chart, power, year, reading):
            doubts.append(Doubt(cause("elimination-unsettled", power=power), line))
        elif year and noted not in (None, year):  # the chart's totals vouch for its year
            out_years[power] = year
            repairs.append(Repair(power, year, f"out {noted}", f"out {year}", "the chart's first 0", line))
            doubts.append(Doubt(cause("elimination-differs", power=power, noted=noted, year=year), None, "warning"))
    if checked:
        doubts += _doubts_of_reading(chart, reading, len(repairs))
        doubts += _doubts_of_odd_years(chart, reading, facts, out_years.keys(), game.medium == "face-to-face")
    elif game.variant == STANDARD:
        doubts.append(Doubt(cause("chart-lacks-rows", powers=", ".join(sorted({*POWERS} - {*chart.rows}))), chart.line))
    finals = dict.fromkeys(seats) | {power: row[-1] for power, row in reading.counts.items()}
    return Centers(finals, out_years, counts, repairs, doubts)


def _counts_of(chart: Chart, power: str, reading: Reading) -> Iterator[Count]:
    """Up to the first 0, and without the opening year's."""
    cells = chart.rows[power]
    for place, (year, count) in enumerate(zip(chart.years, reading.counts[power], strict=True)):
        if count is not None and (place or year != FIRST_YEAR - 1) and not all(cell.dash for cell in cells):
            yield Count(power, year, count, cells[min(place, len(cells) - 1)].line)
            if count == 0:
                return


def _repairs_of(chart: Chart, row: list[Count], reading: Reading) -> Iterator[Repair]:
    for power, year, count, line in row:
        cells, aligned, place = chart.rows[power], chart.as_printed(power), chart.years.index(year)
        as_printed = all(read in (None, was) for read, was in zip(reading.counts[power], aligned, strict=True))
        if count != aligned[place] or (place < len(cells) and not cells[place].clean):
            intact = place < len(cells) and (as_printed or len(cells) >= len(aligned))
            printed = cells[place].printed if intact else " ".join(cell.printed for cell in cells)
            yield Repair(power, year, printed, str(count), "the only reading that fits the game's arithmetic", line)


def _first_zero(chart: Chart, power: str, reading: Reading) -> int | None:
    is_printed = any(cell.value or not cell.dash for cell in chart.rows[power])
    return chart.years[reading.counts[power].index(0)] if is_printed and 0 in reading.counts[power] else None


def _may_be_earlier(chart: Chart, power: str, year: int, reading: Reading) -> bool:
    place = chart.years.index(year)
    return place > 0 and reading.counts[power][place - 1] is None and (power, year - 1) not in reading.alive


def _doubts_of_reading(chart: Chart, reading: Reading, repaired: int) -> Iterator[Doubt]:
    if reading.damaged:
        unknown = sum(row.count(None) for row in reading.counts.values())
        yield Doubt(cause("chart-damaged", repaired=repaired, unknown=unknown), chart.line, "warning")
    if unsettled := [power for power, row in reading.counts.items() if row[-1] is None]:
        yield Doubt(cause("chart-final-unsettled", powers=", ".join(unsettled)), chart.line)
    elif chart.years[-1] in reading.odd_years:
        yield Doubt(cause("chart-final-misfit", total=CENTERS_ON_BOARD - _gap(reading, -1)), chart.line)


def _doubts_of_odd_years(
    chart: Chart, reading: Reading, facts: Facts, noted_out: Set[str], at_a_table: bool
) -> Iterator[Doubt]:
    """A year that does not add up holds the game only where the points hang on it."""
    for power, year in facts.needed:
        count = reading.counts[power][chart.years.index(year)] if year in reading.odd_years else None
        if count is not None and count + _gap(reading, chart.years.index(year)) in similar_numbers(count):
            yield Doubt(cause("chart-resignation-in-doubt", power=power, year=year), chart.line)
    for power, row in reading.counts.items():
        stops = (
            0 in row and power not in noted_out and (not at_a_table or all(cell.value for cell in chart.rows[power]))
        )
        if stops and (year := chart.years[row.index(0)]) in reading.odd_years and _gap(reading, row.index(0)) > 0:
            yield Doubt(cause("chart-row-stops", power=power, year=year), chart.line)


def _gap(reading: Reading, place: int) -> int:
    return CENTERS_ON_BOARD - sum(row[place] or 0 for row in reading.counts.values())
