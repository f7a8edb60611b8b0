"""Whether a passage tells of a game of Diplomacy, and of which."""

import re

from dragonsteeth.hobby.numbers import MILLER
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, FIRST_YEAR, POWERS, STANDARD
from dragonsteeth.readers.zines.endgame.chart import Chart
from dragonsteeth.readers.zines.endgame.draft import Draft
from dragonsteeth.readers.zines.endgame.heading import date_ended, read_venue
from dragonsteeth.readers.zines.titles import gm_named

_UNNAMED_VARIANT = "unnamed variant"
_SCORE_TABLE = re.compile(
    r"(?i)\b(?:standings|scores?|ratings?|poll|votes|averages?|wins\s+draws|\d-way\s+\d-way|statistics by)\b"
)
_ORPHANED = re.compile(r"(?i)\borphaned\b[^.\n]{0,30}?(?:19|')([0-4]\d)\b")


def is_diplomacy(draft: Draft) -> bool:
    standard = sum(power in POWERS for power in draft.seats)
    if draft.heading.other_game:
        return False
    if not draft.chart:
        line = draft.passage.line
        played = (report for report in draft.seasons if report.season is not None or report.positions)
        return standard > 1 and not any(report.line <= line <= report.last_line for report in played)
    decided = any(seat.chain.result for seat in draft.seats.values())
    scores = not decided and any(_SCORE_TABLE.search(text.text[-100:]) for text in draft.passage.above[-2:])
    dated = bool(draft.passage.charts[0].years)
    is_variant = bool(draft.heading.variant or re.match(MILLER, draft.heading.number or ""))
    if standard >= len(draft.seats) - 1 and standard > 2:
        named = decided or is_variant or bool(draft.heading.number)
        return _adds_up_like_a_game(draft.chart, dated) or (dated and named and not scores)
    return (is_variant or standard > 1) and dated and not scores


def _adds_up_like_a_game(chart: Chart, dated: bool) -> bool:
    opens = sum(2 <= (row[0].value or 0) <= 7 for row in chart.rows.values() if row) >= min(len(chart.rows), 5)
    fills = 2 * sum(abs(total - CENTERS_ON_BOARD) <= 6 for total in chart.totals()) > len(chart.years)
    return (opens or fills) if dated else (opens and fills)


def describe(draft: Draft) -> None:
    report, heading = draft.report, draft.heading
    report.zine, report.issue, report.issued_on = draft.issue.zine, draft.issue.number, draft.issue.issued_on
    report.number, report.name, report.variant = heading.number, heading.name, heading.variant or _map(draft)
    report.gm, report.ended_on = gm_named(draft.text), date_ended(draft.text)
    if heading.illegible and report.variant == STANDARD:
        draft.flag("error", "The title is illegible, so this may be a variant.", heading.line)
    if orphaned := _ORPHANED.search(draft.text):
        report.orphaned = 1900 + int(orphaned[1])
    venue = read_venue(draft.passage, heading, draft.lines)
    report.medium = "face-to-face" if venue.face_to_face else None
    if venue.tournament is not None:
        issue = f"{draft.issue.zine} {draft.issue.number}" if draft.issue.zine and draft.issue.number else report.source
        report.tournament = venue.tournament or f"Tournament in {issue}"
        report.round, report.board, report.name = venue.round, venue.board, None


def _map(draft: Draft) -> str:
    if re.match(MILLER, draft.heading.number or ""):
        return "gunboat" if (draft.heading.number or "").endswith("rb32") else _UNNAMED_VARIANT
    other_board = draft.chart and (
        draft.chart.overflows or not FIRST_YEAR - 1 <= draft.chart.years[0] < FIRST_YEAR + 40
    )
    return _UNNAMED_VARIANT if other_board or not set(draft.seats) <= set(POWERS) else STANDARD
