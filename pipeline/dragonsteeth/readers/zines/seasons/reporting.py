"""What one adjudication claims, put together from its parts."""

import re

from dragonsteeth.findings import Finding, cause
from dragonsteeth.hobby.numbers import MILLER
from dragonsteeth.hobby.powers import FIRST_YEAR, POWERS, STANDARD
from dragonsteeth.hobby.seasons import FALL, SPRING, WINTER, season_of
from dragonsteeth.readers.report import Count, MissedMove, Opening, Position, Report, Result, Tenure
from dragonsteeth.readers.zines.entries import UNIT
from dragonsteeth.readers.zines.issue import Issue
from dragonsteeth.readers.zines.seasons.adjudications import Adjudication
from dragonsteeth.readers.zines.seasons.centers import Holding, holding_of, settled_counts
from dragonsteeth.readers.zines.seasons.endings import Finish, announced_finish
from dragonsteeth.readers.zines.seasons.holders import holder_named, listed_name, missed_move, tenures_of
from dragonsteeth.readers.zines.seasons.openings import opening_of
from dragonsteeth.readers.zines.seasons.retreats import pending_centers, retreats_to_centers

_UNNAMED_VARIANT = "unnamed variant"
_STANDARD_YEARS = range(FIRST_YEAR - 1, 1960)
_OPENING = season_of(FIRST_YEAR, SPRING)
_THIS_VARIANT = re.compile(r"\bin this (?:\w+ )?variant")
_PEOPLE = ("sh", "ch", "an")
_WINS = re.compile(r"\bWINS\b|\b[Ww]ins!")


def report_of(found: Adjudication, issue: Issue) -> Report | None:
    """None for a passage that only looks like a report: an article, a caption, a list of games."""
    game = found.game
    if not (found.orders or found.others or found.news) or not (game.number or game.name or _has_players(found)):
        return None
    _drop_false_powers(found)
    if game.variant not in (None, "gunboat") or len(set(found.orders) - set(POWERS)) > 1:
        _keep_printed_names(found)
    report = Report("season", issue.document.source, found.first + 1, found.last + 1, game.number, game.name)
    report.zine, report.issue, report.issued_on = issue.zine, issue.number, issue.issued_on
    report.gm, report.variant = found.gm, _variant(found)
    if found.season is not None:
        report.season = found.season
        _add_players(report, found, found.season)
        _add_counts(report, found, found.season)
        _add_orders(report, found, found.season)
    adjudicated = len(report.tenures) >= 2 or (len(report.counts) >= 2 and game.number) or _continues(found)
    finish = _finish(report, found) if adjudicated or game.number else None
    if not adjudicated and not finish:
        return None
    if not adjudicated:
        report.season, report.tenures, report.counts = None, _listed_players(found), []
    _add_positions(report, found, finish)
    return report


def _has_players(found: Adjudication) -> bool:
    named = [entry for entry in found.orders.values() if holder_named(entry.label) and UNIT.search(entry.text)]
    return found.season is not None and sum(entry.power in POWERS for entry in named) >= 3


def _continues(found: Adjudication) -> bool:
    """Orders without players: a later season under one heading, or an anonymous game. An article has no number."""
    return found.season is not None and len(found.orders) >= 3 and bool(found.game.number or found.game.variant)


def _drop_false_powers(found: Adjudication) -> None:
    """A word in capitals is a power only if it has units; a bare list of players needs a game of Diplomacy."""
    entries = found.orders.values()
    listed = len(entries) >= 2 and (found.game.variant or found.game.number or any(e.has_units for e in entries))
    found.orders = {
        power: entry
        for power, entry in found.orders.items()
        if ((listed or entry.has_units) if power in POWERS else (entry.label and entry.has_units))
    }


def _keep_printed_names(found: Adjudication) -> None:
    """On another map, the British are not England."""
    for entry in (*found.orders.values(), *found.others):
        if entry.printed.lower().endswith(_PEOPLE):
            entry.power = entry.printed.title()
    found.orders = {entry.power: entry for entry in found.orders.values()}


def _variant(found: Adjudication) -> str:
    if found.game.variant:
        return found.game.variant
    unusual = (
        not set(found.orders) <= set(POWERS)
        or (found.season is not None and found.season // 4 not in _STANDARD_YEARS)
        or re.match(MILLER, found.game.number or "")
        or (not found.game.number and any(_THIS_VARIANT.search(text) for _, text in found.news))
    )
    return _UNNAMED_VARIANT if unusual else STANDARD


def _add_players(report: Report, found: Adjudication, season: int) -> None:
    listed: dict[str, list[str]] = {}
    for entry in found.others:
        if entry.power in found.orders and (name := listed_name(entry)):
            listed.setdefault(entry.power, []).append(name)
    news = " ".join(text for _, text in found.news)
    for power, entry in found.orders.items():
        report.tenures += tenures_of(entry, listed.get(power, []), news, season)
        if missed_move(entry):
            report.missed_moves.append(MissedMove(power, season, entry.place + 1))


def _listed_players(found: Adjudication) -> list[Tenure]:
    named = {entry.power: (entry.place + 1, name) for entry in found.others if (name := listed_name(entry))}
    return [Tenure(power, 1, line, name) for power, (line, name) in named.items() if power in POWERS]


def _add_counts(report: Report, found: Adjudication, season: int) -> None:
    year = _last_fall(season)
    if found.chart_season is not None and _last_fall(found.chart_season) != year:
        return
    standard_map = report.variant == STANDARD or (set(found.orders) <= set(POWERS) and year in _STANDARD_YEARS)
    holdings = _holdings(found, standard_map)
    if len(holdings) < 2 or (standard_map and year < FIRST_YEAR):
        return
    counts = settled_counts(list(holdings.values()), report.variant == STANDARD)
    for power, centers in counts.items():
        report.counts.append(
            Count(power, year, centers, holdings[power].place + 1 if power in holdings else report.line)
        )
    for power, holding in holdings.items():
        if holding.doubtful and holding.stated is None:
            report.repairs += pending_centers(holding, found.orders.get(power), year)
    if unsettled := sorted(set(holdings) - set(counts)):
        why = cause("centers-do-not-add-up", year=year, powers=", ".join(unsettled))
        report.findings.append(Finding("warning", report.source, holdings[unsettled[0]].place + 1, why))


def _holdings(found: Adjudication, standard_map: bool) -> dict[str, Holding]:
    holdings: dict[str, Holding] = {}
    for entry in found.others:
        if entry.power not in holdings and (entry.power in found.orders or entry.power in POWERS):
            in_chart = found.chart_from is not None and found.chart_from < entry.place
            if not listed_name(entry) and (holding := holding_of(entry, standard_map, in_chart)):
                holdings[entry.power] = holding
    return holdings


def _last_fall(season: int) -> int:
    return (season - FALL) // 4


def _add_orders(report: Report, found: Adjudication, season: int) -> None:
    if report.variant != STANDARD:
        return
    for power, entry in found.orders.items():
        if season == _OPENING and not missed_move(entry):
            if opening := opening_of(power, entry.text):
                report.openings.append(Opening(power, opening, entry.place + 1))
        elif season % 4 == WINTER:
            report.repairs += retreats_to_centers(entry, season // 4)


def _finish(report: Report, found: Adjudication) -> Finish | None:
    for entry in found.others if report.counts else ():
        if ("WINS" in entry.text or "ins!" in entry.text) and _WINS.search(" ".join(entry.text.split("\n")[:2])):
            return Finish("solo", [entry.power], entry.place)
    if not found.news:
        return None
    holders = dict.fromkeys(found.orders or POWERS) | {tenure.power: tenure.player for tenure in report.tenures}
    alive = [count.power for count in report.counts if count.centers] or list(found.orders)
    return announced_finish(found.news, holders, alive)


def _add_positions(report: Report, found: Adjudication, finish: Finish | None) -> None:
    lines = {count.power: count.line for count in report.counts} | {t.power: t.line for t in report.tenures}
    lines |= {power: entry.place + 1 for power, entry in found.orders.items()}
    results: dict[str, Result] = {}
    if finish:
        report.ending, report.ended_on = finish.ending, report.issued_on
        report.final_year = None if report.season is None else _last_fall(report.season)
        report.last_line = max(report.last_line, finish.place + 1)
        results = dict.fromkeys(finish.powers, "draw" if finish.ending == "draw" else "won")
        lines |= dict.fromkeys(finish.powers, finish.place + 1)
    report.positions = [Position(power, line, results.get(power)) for power, line in lines.items()]
