"""Turn one passage into a report."""

import re
from typing import cast

from dragonsteeth.findings import Finding
from dragonsteeth.hobby.powers import POWERS, STANDARD
from dragonsteeth.readers.report import Position, Report, Result
from dragonsteeth.readers.zines.endgame.changes import read_changes
from dragonsteeth.readers.zines.endgame.counting import read_chart
from dragonsteeth.readers.zines.endgame.description import describe, is_diplomacy
from dragonsteeth.readers.zines.endgame.draft import Draft
from dragonsteeth.readers.zines.endgame.ending import settle_results, stated_outcome
from dragonsteeth.readers.zines.endgame.pieces import Entry
from dragonsteeth.readers.zines.endgame.seats import doubts_about_starters, drop_last_dates, mend_years, tenures_of

_MOST_YEARS = 99


def read_passage(draft: Draft) -> Report | Finding | None:
    if not is_diplomacy(draft):
        return None
    describe(draft)
    too_few_rows = draft.report.variant == STANDARD and len(draft.seats) < len(POWERS) - 2
    if draft.chart and (too_few_rows or not 0 < len(draft.chart.years) <= _MOST_YEARS):
        return unread_chart(draft.report.source, draft.passage.line)
    _read_notes(draft)
    outcome = stated_outcome(draft)
    if draft.chart:
        read_chart(draft, draft.chart, outcome)
    settle_results(draft, outcome)
    _seat_players(draft)
    return draft.report


def unread_chart(source: str, line: int) -> Finding:
    message = "This looks like a center chart, but it could not be read. Enter the game in a ledger."
    return Finding("warning", source, line, message)


def _read_notes(draft: Draft) -> None:
    for note in read_changes(draft)[:1]:
        if draft.report.variant == STANDARD:
            draft.flag("error", f"A player seems to have left, but who, when or why could not be read: '{note}'")
    if draft.chart:
        draft.report.repairs += mend_years(draft.seats, draft.chart.years)
        drop_last_dates(draft.seats, draft.chart)
    for power, seat in draft.seats.items():
        draft.results[power] = seat.chain.result
        draft.finals[power] = None if draft.chart else _final_centers(seat)
        if seat.chain.result == "out" and seat.chain.ended:
            draft.out_years[power] = seat.chain.ended.year


def _seat_players(draft: Draft) -> None:
    for power, seat in draft.seats.items():
        stated = None if draft.chart else draft.finals[power]
        result = cast(Result | None, draft.results[power])
        draft.report.positions.append(Position(power, seat.line, result, stated, draft.out_years.get(power)))
        draft.report.tenures.extend(tenures_of(power, seat))
    if draft.report.variant == STANDARD and not draft.report.medium:
        for line, doubt in doubts_about_starters(draft.seats, draft.chart.years if draft.chart else range(0)):
            draft.flag("error", doubt, line)


def _final_centers(seat: Entry) -> int | None:
    """Without a chart: a number beside the player, or the length of a list of centers."""
    listed = re.findall(r"\b[A-Za-z]{3}\b(?<!has|bld|rem)", seat.text.partition(":")[2])
    if "(has" in seat.text and listed:
        return len(listed)
    bracketed = re.search(r"\((\d\d?)\)", seat.text)
    return seat.chain.centers or (int(bracketed[1]) if bracketed else seat.cells[-1].value if seat.cells else None)
