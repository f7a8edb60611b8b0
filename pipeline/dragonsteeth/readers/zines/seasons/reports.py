"""What one adjudication claims, put together from its parts."""

import re

from dragonsteeth.findings import Finding, cause
from dragonsteeth.hobby.numbers import BOARDMAN
from dragonsteeth.hobby.ownership import owner_letters
from dragonsteeth.hobby.powers import FIRST_YEAR, POWERS, STANDARD
from dragonsteeth.hobby.seasons import FALL, SPRING, WINTER, season_of
from dragonsteeth.hobby.variants import UNNAMED_VARIANT, variant_numbered
from dragonsteeth.readers.report import Count, MissedMove, Opening, Owners, Position, Report, Result, Tenure
from dragonsteeth.readers.zines.entries import Entry
from dragonsteeth.readers.zines.issue import Issue
from dragonsteeth.readers.zines.seasons.adjudications import Adjudication
from dragonsteeth.readers.zines.seasons.centers import Holding, holding_of, owners_of, settled_counts
from dragonsteeth.readers.zines.seasons.endings import Finish, announced_finish
from dragonsteeth.readers.zines.seasons.holders import holder_named, listed_name, missed_move, seats_of, tenures_of
from dragonsteeth.readers.zines.seasons.openings import opening_of
from dragonsteeth.readers.zines.seasons.retreats import pending_centers, retreats_to_centers

_STANDARD_YEARS = range(FIRST_YEAR - 1, 1960)
_OPENING = season_of(FIRST_YEAR, SPRING)
_THIS_VARIANT = re.compile(r"\bin this (?:\w+ )?variant")
_PEOPLE = ("sh", "ch", "an")
_WINS = re.compile(r"\bWINS\b|\b[Ww]ins!")


def report_of(found: Adjudication, issue: Issue) -> Report | None:
    """None for a passage that only looks like a report: an article, a caption, a list of games."""
    game = found.game
    if not (found.orders or found.others or found.closing_notes) or not (
        game.number or game.name or _has_players(found)
    ):
        return None
    _settle_powers(found)
    report = Report("season", issue.document.source, found.first + 1, found.last + 1, game.number, game.name)
    report.zine, report.issue, report.issued_on = issue.zine, issue.number, issue.issued_on
    report.gm, report.variant, report.season = found.gm, _variant(found), found.season
    if found.season is not None:
        _add_players(report, found, found.season)
        _add_counts(report, found, found.season)
        _add_orders(report, found, found.season)
    return _concluded(report, found)


def _concluded(report: Report, found: Adjudication) -> Report | None:
    """Without an adjudication, only the announcement of the end is worth a report."""
    is_titled = bool(found.game.number or found.game.variant)  # an article has neither
    has_seasons = found.season is not None and (len(found.orders) >= 3 or len(report.counts) >= 2)
    adjudicated = len(report.tenures) >= 2 or (is_titled and has_seasons)
    finish = _finish(report, found) if adjudicated or is_titled else None
    if not adjudicated:
        if not finish or not finish.ending:
            return None
        report.season, report.tenures, report.counts, report.owners = None, _listed_players(found), [], []
    _add_positions(report, found, finish)
    return report


def _has_players(found: Adjudication) -> bool:
    named = [entry for entry in found.orders.values() if holder_named(entry.label) and entry.has_units]
    return found.season is not None and sum(entry.power in POWERS for entry in named) >= 3


def _settle_powers(found: Adjudication) -> None:
    """A bare list of players needs a game of Diplomacy."""
    game, entries, own = found.game, found.orders.values(), _own_powers(found)
    listed = len(entries) >= 2 and any((game.variant, game.number, *(entry.has_units for entry in entries)))
    kept = [entry for entry in entries if entry in own or (entry.power in POWERS and (listed or entry.has_units))]
    if game.variant not in (None, STANDARD, "gunboat") or len(own) > 1:
        for entry in (*kept, *found.others):  # on another map, the British are not England
            is_own = entry.printed.lower().endswith(_PEOPLE) or entry.printed[0].upper() != entry.power[0]
            entry.power = entry.printed.title() if is_own else entry.power
    found.orders = {entry.power: entry for entry in kept}


def _own_powers(found: Adjudication) -> list[Entry]:
    """A word in capitals is a power only if it has units, and never in a game that is known to be standard."""
    game = found.game
    own = [e for e in found.orders.values() if e.power not in POWERS and e.has_units and (e.label or game.variant)]
    is_stray = not game.variant and len(own) == 1 and re.match(BOARDMAN, game.number or "")
    return [] if game.variant == STANDARD or is_stray else own


def _variant(found: Adjudication) -> str:
    game = found.game
    if named := (game.variant != STANDARD and game.variant) or variant_numbered(game.number):
        return named
    unusual = (
        not set(found.orders) <= set(POWERS)
        or (found.season is not None and found.season // 4 not in _STANDARD_YEARS)
        or (not game.number and not game.variant and any(_THIS_VARIANT.search(text) for _, text in found.notes))
    )
    return UNNAMED_VARIANT if unusual else STANDARD


def _add_players(report: Report, found: Adjudication, season: int) -> None:
    seats = seats_of(found.orders.values(), found.roster)
    report.tenures = tenures_of(found.orders, seats, (note for _, note in found.notes), season)
    report.missed_moves = [
        MissedMove(p, season, entry.place + 1) for p, entry in found.orders.items() if missed_move(entry)
    ]


def _listed_players(found: Adjudication) -> list[Tenure]:
    is_variant = _variant(found) != STANDARD
    named = {entry.power: (entry.place + 1, name) for entry in found.roster[::-1] if (name := listed_name(entry))}
    return [
        Tenure(power, 1, line, name) for power, (line, name) in sorted(named.items()) if power in POWERS or is_variant
    ]


def _add_counts(report: Report, found: Adjudication, season: int) -> None:
    year = _last_fall(season)
    if found.chart_season is not None and _last_fall(found.chart_season) != year:
        return
    standard_map = report.variant == STANDARD or (set(found.orders) <= set(POWERS) and year in _STANDARD_YEARS)
    holdings = _holdings(found, standard_map)
    if len(holdings) < 2 or (standard_map and year < FIRST_YEAR):
        return
    _claim_holdings(report, found, holdings, year)


def _claim_holdings(report: Report, found: Adjudication, holdings: dict[str, Holding], year: int) -> None:
    counts = settled_counts(list(holdings.values()), report.variant == STANDARD)
    lines = {power: holding.place + 1 for power, holding in holdings.items()}
    report.counts = [Count(power, year, centers, lines.get(power, report.line)) for power, centers in counts.items()]
    if report.variant in (STANDARD, "gunboat") and (owners := owners_of(holdings.values(), counts)):
        report.owners = [Owners(year, owner_letters(owners), min(lines.values()))]
    for power, holding in holdings.items():
        if holding.doubtful and holding.stated is None:
            report.repairs += pending_centers(holding, found.orders.get(power), year)
    if report.variant == STANDARD and (unsettled := sorted(set(holdings) - set(counts))):
        why = cause("centers-do-not-add-up", year=year, powers=", ".join(unsettled))
        report.findings.append(Finding("warning", report.source, lines[unsettled[0]], why))


def _holdings(found: Adjudication, standard_map: bool) -> dict[str, Holding]:
    holdings: dict[str, Holding] = {}
    for entry in found.others:
        if entry.power not in holdings and (
            entry.power in (*found.orders, *POWERS) or (found.game.variant and (entry.label or "").isdigit())
        ):
            in_chart = found.chart_from is not None and found.chart_from < entry.place
            is_address = not entry.label and listed_name(entry)
            if not is_address and (holding := holding_of(entry, standard_map, in_chart)):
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
        if _WINS.search(" ".join(entry.text.split("\n")[:2])):
            return Finish("solo", [entry.power], entry.place)
    powers = found.orders or (POWERS if report.variant == STANDARD else ())
    holders = dict.fromkeys(powers) | {t.power: t.player for t in report.tenures or _listed_players(found)}
    alive = [count.power for count in report.counts if count.centers] or list(found.orders)
    return announced_finish(found.closing_notes, holders, alive)


def _add_positions(report: Report, found: Adjudication, finish: Finish | None) -> None:
    lines = {count.power: count.line for count in report.counts} | {t.power: t.line for t in report.tenures}
    lines |= {power: entry.place + 1 for power, entry in found.orders.items()}
    results: dict[str, Result] = {}
    if finish and not finish.ending:
        report.findings.append(Finding("warning", report.source, finish.place + 1, cause("result-not-understood")))
    elif finish:
        report.ending, report.ended_on = finish.ending, report.issued_on
        report.final_year = None if report.season is None else _last_fall(report.season)
        report.last_line = max(report.last_line, finish.place + 1)
        results = dict.fromkeys(finish.powers, "draw" if finish.ending == "draw" else "won")
        lines |= dict.fromkeys(finish.powers, finish.place + 1)
    report.positions = [Position(power, line, results.get(power)) for power, line in lines.items()]
