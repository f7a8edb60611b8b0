"""Enter a chart in the report: its counts, its repairs and what stays in doubt."""

from dragonsteeth.hobby.glyphs import similar_numbers
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, FIRST_YEAR, POWERS, STANDARD
from dragonsteeth.readers.report import Count, Repair
from dragonsteeth.readers.zines.endgame.chart import Chart
from dragonsteeth.readers.zines.endgame.draft import Draft
from dragonsteeth.readers.zines.endgame.repair import Facts, Reading, read_counts
from dragonsteeth.readers.zines.endgame.seats import left_at
from dragonsteeth.readers.zines.results import Outcome


def read_chart(draft: Draft, chart: Chart, outcome: Outcome | None) -> None:
    checked = draft.on_standard_map and set(chart.rows) == set(POWERS)
    reading = read_counts(chart, _facts(draft, chart, outcome)) if checked else _as_printed(chart)
    for power, counts in reading.counts.items():
        _record_row(draft, chart, power, counts, reading.damaged)
        _settle_elimination(draft, chart, power, reading)
        draft.finals[power] = counts[-1]
    if checked:
        _judge_reading(draft, chart, reading)
    elif draft.report.variant == STANDARD:
        draft.flag(
            "error", f"The chart has no legible row for {', '.join(sorted(set(POWERS) - set(chart.rows)))}.", chart.line
        )


def _facts(draft: Draft, chart: Chart, outcome: Outcome | None) -> Facts:
    survivors = {power for power, result in draft.results.items() if result not in (None, "out")}
    stated = {(power, chart.years[-1]): seat.chain.centers for power, seat in draft.seats.items() if seat.chain.centers}
    same_game = [
        s
        for s in draft.seasons
        if (s.number and s.number == draft.report.number) or (s.name and s.name == draft.report.name)
    ]
    return Facts(
        {power: year for power, year in draft.out_years.items() if year in chart.years},
        frozenset(survivors | (outcome.powers if outcome else set())) & set(chart.rows),
        {(count.power, count.year): count.centers for season in same_game for count in season.counts} | stated,
        tuple(_resignation_cells(draft)),
        scanned=draft.issue.document.form == "scan",
    )


def _resignation_cells(draft: Draft) -> list[tuple[str, int]]:
    resigned = [
        power for power, seat in draft.seats.items() if seat.chain.players and seat.chain.players[0].exit == "resigned"
    ]
    return [
        (power, when.year - back)
        for power in resigned
        if (when := left_at(draft.seats[power].chain, 0))
        for back in (1, 0)
    ]


def _record_row(draft: Draft, chart: Chart, power: str, counts: list[int | None], damaged: bool) -> None:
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
        draft.report.counts.append(Count(power, year, count, cell.line))
        if damaged and (count != aligned[place] or (place < len(cells) and not cell.clean)):
            printed = cell.printed if intact and place < len(cells) else printed_row
            draft.report.repairs.append(
                Repair(power, year, printed, str(count), "the only reading that fits the game's arithmetic", cell.line)
            )
        if count == 0:
            break


def _settle_elimination(draft: Draft, chart: Chart, power: str, reading: Reading) -> None:
    """The chart's year stands against a note's, as its totals vouch for it."""
    counts = reading.counts[power]
    place = counts.index(0) if 0 in counts else None
    noted = draft.out_years.get(power)
    if place is None or not any(cell.value or not cell.dash for cell in chart.rows[power]):
        return
    year = chart.years[place]
    if place and counts[place - 1] is None and noted != year and (power, year - 1) not in reading.alive:
        draft.flag("error", f"The year of {power}'s elimination could not be settled.", draft.seats[power].line)
    elif noted not in (None, year):
        draft.out_years[power] = year
        draft.report.repairs.append(
            Repair(power, year, f"out {noted}", f"out {year}", "the chart's first 0", draft.seats[power].line)
        )
        draft.flag("warning", f"A note has {power} out in {noted}, the chart in {year}. The chart is followed.")


def _judge_reading(draft: Draft, chart: Chart, reading: Reading) -> None:
    if reading.damaged:
        unknown = sum(row.count(None) for row in reading.counts.values())
        draft.flag(
            "warning",
            f"The chart is damaged. Cells repaired: {len(draft.report.repairs)}; unknown: {unknown}.",
            chart.line,
        )
    if unsettled := [power for power, row in reading.counts.items() if row[-1] is None]:
        draft.flag("error", f"The final count of {', '.join(unsettled)} could not be settled.", chart.line)
    elif chart.years[-1] in reading.odd_years:
        total = sum(row[-1] or 0 for row in reading.counts.values())
        draft.flag(
            "error",
            f"The final counts are in doubt: they add up to {total}, and no one reading fits the chart.",
            chart.line,
        )
    _judge_odd_years(draft, chart, reading)


def _judge_odd_years(draft: Draft, chart: Chart, reading: Reading) -> None:
    """A year that does not add up holds the game only where the points hang on it."""
    for power, year in _resignation_cells(draft):
        if year in chart.years and _in_doubt(reading, chart.years.index(year), power, year):
            draft.flag("error", f"{power}'s count for {year}, which decides a resignation, is in doubt.", chart.line)
    for power, row in reading.counts.items():
        stops = (
            0 in row
            and power not in draft.out_years
            and (not draft.report.medium or all(cell.value for cell in chart.rows[power]))
        )
        if stops and (year := chart.years[row.index(0)]) in reading.odd_years and _gap(reading, row.index(0)) > 0:
            draft.flag(
                "error", f"{power}'s row stops in {year}, which does not add up, so a count may be lost.", chart.line
            )


def _as_printed(chart: Chart) -> Reading:
    return Reading({power: chart.as_printed(power) for power in chart.rows})


def _in_doubt(reading: Reading, place: int, power: str, year: int) -> bool:
    """Whether a misread digit in this very cell would explain a year that does not add up."""
    count = reading.counts[power][place]
    return count is not None and year in reading.odd_years and count + _gap(reading, place) in similar_numbers(count)


def _gap(reading: Reading, place: int) -> int:
    return CENTERS_ON_BOARD - sum(row[place] or 0 for row in reading.counts.values())
