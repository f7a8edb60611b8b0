"""The steps from one passage to its report. Each takes what the ones before it returned."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from dragonsteeth.findings import Finding, cause
from dragonsteeth.hobby.numbers import MILLER
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, FIRST_YEAR, POWERS, STANDARD
from dragonsteeth.hobby.variants import UNNAMED_VARIANT, variant_numbered
from dragonsteeth.readers.report import Position, Repair, Report
from dragonsteeth.readers.zines.endgame.chart.rows import Chart, lay_out
from dragonsteeth.readers.zines.endgame.game.changes import (
    changes_noted,
    lost_footnotes,
    stray_notes,
    unexplained,
    unplaced,
    with_changes,
)
from dragonsteeth.readers.zines.endgame.game.counts import Centers, centers_charted, centers_noted, known_apart
from dragonsteeth.readers.zines.endgame.game.doubts import Doubt, doubts_about_starters
from dragonsteeth.readers.zines.endgame.game.ending import last_year_noted, outcomes_told, read_finish, stated_result
from dragonsteeth.readers.zines.endgame.game.heading import Heading, described, on_standard_map, read_heading
from dragonsteeth.readers.zines.endgame.game.remarks import Note, Remarks, remarks_around, variants_mentioned
from dragonsteeth.readers.zines.endgame.game.seats import (
    Seats,
    cast_of,
    find_seats,
    fitted_to_chart,
    tenures_of,
    with_players_told,
)
from dragonsteeth.readers.zines.endgame.layout.passages import Passage
from dragonsteeth.readers.zines.issue import Issue
from dragonsteeth.readers.zines.results import Outcome

_MOST_YEARS = 99
_MOST_QUOTED = 5
_SCORE_TABLE = re.compile(
    r"(?i)\b(?:standings|scores?|ratings?|poll|votes|averages?|wins\s+draws|\d-way\s+\d-way|statistics by)\b"
)


class _Parts(NamedTuple):
    passage: Passage
    heading: Heading
    remarks: Remarks
    seats: Seats
    chart: Chart | None


def read_passage(passage: Passage, issue: Issue, seasons: Sequence[Report]) -> Report | Finding | None:
    lines, listed = issue.document.lines, find_seats(passage)
    heading = read_heading(passage, lines, cast_of(listed))
    remarks = remarks_around(passage, heading, issue)
    seats = with_players_told(listed, remarks.text)
    noted_years = [when.year for seat in seats.values() if (when := seat.chain.ended)]
    chart = lay_out(passage.charts, noted_years) if passage.charts else None
    if heading.other_game or not (
        _is_game(passage, heading, seats, chart) if chart else _is_finish(passage, seats, seasons)
    ):
        return None
    game = described(passage, heading, remarks.text, issue, heading.variant or _map(heading, seats, chart))
    if chart and (
        not 0 < len(chart.years) <= _MOST_YEARS or (game.variant == STANDARD and len(seats) < len(POWERS) - 2)
    ):
        return unread_chart(game.source, passage.line)
    report = _report(game, _Parts(passage, heading, remarks, seats, chart), issue, seasons)
    return report if chart or report.ending or on_standard_map(game) else None  # else a scrap of a season report


def unread_chart(source: str, line: int) -> Finding:
    return Finding("warning", source, line, cause("chart-unread"))


def _report(game: Report, parts: _Parts, issue: Issue, seasons: Sequence[Report]) -> Report:
    passage, _, remarks, seats, chart = parts
    notes = changes_noted(remarks, passage, seats, game)
    seats = with_changes(seats, notes)
    seats, repairs = fitted_to_chart(seats, chart) if chart else (seats, list[Repair]())
    outcomes = outcomes_told(remarks, seats)
    stated = stated_result(outcomes)
    centers = _centers(chart, seats, stated, game, issue, seasons)
    finish = read_finish(outcomes, remarks, seats, centers.finals, game)
    final_year = chart.years[-1] if chart else last_year_noted(seats, stated)
    game = replace(game, ending=finish.ending, final_year=final_year if finish.ending else None)
    doubts = [*centers.doubts, *finish.doubts, *_doubts(game, parts._replace(seats=seats), notes, centers, issue)]
    return replace(
        game,
        positions=[
            Position(power, seat.line, finish.results[power], centers.stated.get(power), centers.out_years.get(power))
            for power, seat in seats.items()
        ],
        tenures=[tenure for power, seat in seats.items() for tenure in tenures_of(power, seat)],
        counts=centers.counts,
        repairs=repairs + centers.repairs,
        findings=[Finding(severity, game.source, line or passage.line, why) for why, line, severity in doubts],
    )


def _doubts(game: Report, parts: _Parts, notes: Sequence[Note], centers: Centers, issue: Issue) -> Iterator[Doubt]:
    """Of the title and the players, where points can hang on them."""
    passage, heading, remarks, seats, chart = parts
    if game.variant != STANDARD or game.medium == "face-to-face":
        return
    if heading.illegible or heading.is_lost:
        yield Doubt(cause("title-illegible" if heading.illegible else "title-lost"), heading.line)
    quotes = [
        *unplaced(notes, seats, passage),
        *stray_notes(passage),
        *lost_footnotes(remarks, seats, chart, issue.document.lines),
    ]
    gone = {count.power: count.year for count in centers.counts if not count.centers} | centers.out_years
    quotes += [*unexplained(remarks, seats, gone, game), *variants_mentioned(remarks)] if game.ending else ()
    for line in sorted({doubt.line or 0 for doubt in quotes})[:_MOST_QUOTED]:
        yield next(doubt for doubt in quotes if doubt.line == line)
    yield from doubts_about_starters(seats, chart.years if chart else range(0))


def _centers(
    chart: Chart | None, seats: Seats, stated: Outcome | None, game: Report, issue: Issue, seasons: Sequence[Report]
) -> Centers:
    if not chart:
        return centers_noted(seats)
    own = [s for s in seasons if (s.number and s.number == game.number) or (s.name and s.name == game.name)]
    facts = known_apart(chart, seats, stated.powers if stated else set(), own, issue.document.form == "scan")
    return centers_charted(chart, seats, facts, game)


def _is_finish(passage: Passage, seats: Seats, seasons: Sequence[Report]) -> bool:
    """A list without a chart, unless it is a part of a season report."""
    has_results = sum(bool(seat.chain.result) for seat in seats.values()) > len(seats) / 2
    played = (report for report in seasons if report.season is not None or (report.positions and not has_results))
    return len(seats.keys() & POWERS) > 1 and not any(
        report.line <= passage.line <= report.last_line for report in played
    )


def _is_game(passage: Passage, heading: Heading, seats: Seats, chart: Chart) -> bool:
    """As against a table of scores, or of another game."""
    standard, dated = len(seats.keys() & POWERS), bool(passage.charts[0].years)
    decided = any(seat.chain.result for seat in seats.values())
    charts_years = dated and (decided or not any(_SCORE_TABLE.search(text.text[-100:]) for text in passage.above[-2:]))
    is_variant = bool(heading.variant or re.match(MILLER, heading.number or ""))
    if standard >= max(len(seats) - 1, 3):
        return _adds_up_like_a_game(chart, dated) or (charts_years and any((decided, is_variant, heading.number)))
    return charts_years and (is_variant or standard > 1)


def _adds_up_like_a_game(chart: Chart, dated: bool) -> bool:
    opens = sum(2 <= (row[0].value or 0) <= 7 for row in chart.rows.values() if row) >= min(len(chart.rows), 5)
    fills = 2 * sum(abs(total - CENTERS_ON_BOARD) <= 6 for total in chart.totals()) > len(chart.years)
    return (opens or fills) if dated else (opens and fills)


def _map(heading: Heading, seats: Seats, chart: Chart | None) -> str:
    if heading.number and re.match(MILLER, heading.number):
        return variant_numbered(heading.number) or UNNAMED_VARIANT
    other_board = chart and (chart.overflows or not FIRST_YEAR - 1 <= chart.years.start < FIRST_YEAR + 40)
    return UNNAMED_VARIANT if other_board or not seats.keys() <= set(POWERS) else STANDARD
