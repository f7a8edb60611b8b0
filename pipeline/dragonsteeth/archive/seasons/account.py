"""The whole story that a game's season reports tell, carried by the latest of them."""

from collections import Counter

from dragonsteeth.archive.seasons.chains import chains_of
from dragonsteeth.archive.seasons.charts import Chart, chart_of
from dragonsteeth.archive.seasons.installments import Installment, Row, rows_of
from dragonsteeth.findings import cause
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, CENTERS_TO_WIN, POWERS, STANDARD
from dragonsteeth.hobby.variants import UNNAMED_VARIANT

_REPORTS_OF_A_RUN = 10
_DAYS_TO_ANNOUNCE = 100  # an end printed later than this after the last season seen may follow unseen ones


def joined_account(game: list[Installment]) -> dict[str, list[Row]]:
    """The game's rows for each table of claims."""
    lead = game[-1].facts | _titles(game)
    powers = POWERS if lead["variant"] == STANDARD else _regular_powers(game)
    game = [installment.with_only(powers) for installment in game]
    chart, chains, finish = chart_of(game), chains_of(game), _finish(game)
    lead |= _ending(game, finish, chart, lead["variant"])
    positions = _positions(game, finish, chart)
    may_be_rated = lead["ending"] not in ("running", "abandoned") and lead["variant"] == STANDARD
    held = _held(game, lead, _doubts(game, finish, lead, chart), chains.unsettled) if may_be_rated else []
    reports = [*(installment.facts for installment in game[:-1]), lead]
    return {
        "reports": [facts | {"account": lead["report"]} for facts in reports],
        "positions": positions,
        "tenures": chains.tenures + _unknown_holders(positions, chains.tenures),
        "counts": chart.counts,
        "repairs": chart.repairs,
        "openings": _once(rows_of(game, "openings"), "power"),
        "missed_moves": _once(rows_of(game, "missed_moves"), "power", "season"),
        "findings": _standing_findings(game, lead) + held,
    }


def _regular_powers(game: list[Installment]) -> set[str]:
    """On an unknown map, a word that only one of many reports takes for a power is none."""
    seen = Counter(row["power"] for row in rows_of(game, "positions"))
    return {power for power, times in seen.items() if times > 1 or len(game) < _REPORTS_OF_A_RUN}


def _once(rows: list[Row], *key: str) -> list[Row]:
    return list({tuple(row[column] for column in key): row for row in rows}.values())


def _standing_findings(game: list[Installment], lead: Row) -> list[Row]:
    """Words that seem to tell of the end matter only as the last word on a running game."""
    last_word = lead["source"] if lead["ending"] == "running" else None
    found = [row for row in rows_of(game, "findings") if row["cause"]["code"] != "departure-mentioned"]
    found = _once(found, "source", "line")
    return [row for row in found if row["cause"]["code"] != "result-not-understood" or row["source"] == last_word]


def _titles(game: list[Installment]) -> Row:
    """The commonest spelling of each, and the first GM. One heading that names a variant is enough."""
    told = {fact: [i.facts[fact] for i in game if i.facts[fact]] for fact in ("number", "name", "variant", "gm")}
    named = [variant for variant in told["variant"] if variant not in (STANDARD, UNNAMED_VARIANT)]
    told["variant"], told["gm"] = named or told["variant"], told["gm"][:1]
    return {fact: _commonest(spellings) for fact, spellings in told.items()}


def _commonest(spellings: list[str]) -> str | None:
    """Of two as common the longer, for OCR loses letters more often than it adds them."""
    times = Counter(spellings)
    return max(times, key=lambda spelling: (times[spelling], len(spelling)), default=None)


def _finish(game: list[Installment]) -> Installment | None:
    """The first announcement of the end that no later season overtakes; one that names the winners if any does."""
    played = [installment for installment in game if installment.season is not None]
    last_season, last_day = (played[-1].season or 0, played[-1].facts["issued_on"]) if played else (0, None)
    endings = [
        installment
        for installment in game
        if installment.facts["ending"]
        and (installment.season or last_season) >= last_season - 1
        and (installment.season or not last_day or (installment.facts["issued_on"] or last_day) >= last_day)
    ]
    return min(endings, key=lambda installment: not _winners(installment), default=None)


def _winners(finish: Installment) -> list[Row]:
    return [row for row in finish.parts["positions"] if row["result"]]


def _ending(game: list[Installment], finish: Installment | None, chart: Chart, variant: str) -> Row:
    last = next((installment for installment in reversed(game) if installment.season is not None), None)
    final_year = (last.facts["season"] - 2) // 4 if last else None
    if finish:
        stated = {fact: finish.facts[fact] for fact in ("ending", "ended_on", "ended_precision")}
        return stated | {"final_year": None if _announced_late(game, finish) else final_year}
    if last and variant == STANDARD and any(row["centers"] >= CENTERS_TO_WIN for row in chart.counts):
        dated = {"ended_on": last.facts["issued_on"], "ended_precision": last.facts["issued_precision"]}
        return {"ending": "solo", "final_year": final_year} | dated
    return {
        "ending": "running",
        "final_year": max((row["year"] for row in chart.counts), default=None),
        "ended_on": None,
    }


def _positions(game: list[Installment], finish: Installment | None, chart: Chart) -> list[Row]:
    first_seen = _once(rows_of(game[::-1], "positions"), "power")
    positions = [row | {"result": "out" if row["power"] in chart.out else None} for row in first_seen]
    return _once(positions + (_winners(finish) if finish else []), "power")


def _unknown_holders(positions: list[Row], tenures: list[Row]) -> list[Row]:
    held = {row["power"] for row in tenures}
    return [row | {"seq": 1, "vacant": False} for row in positions if row["power"] not in held]


def _doubts(game: list[Installment], finish: Installment | None, lead: Row, chart: Chart) -> list[str]:
    final_total = sum(row["centers"] for row in chart.counts if row["year"] == lead["final_year"])
    doubts = {
        "who won or shared the draw": finish is not None and not _winners(finish),
        "which game this is": not lead["number"] and not lead["name"],
        "the final center counts": final_total != CENTERS_ON_BOARD,
        "the last season played": finish is not None and _announced_late(game, finish),
    }
    return [doubt for doubt, arises in doubts.items() if arises]


def _announced_late(game: list[Installment], finish: Installment) -> bool:
    """Whether an end without a season of its own may have come after issues that are missing."""
    played = [installment.facts for installment in game if installment.season is not None]
    if finish.season is not None or not played:
        return not played
    before, after = played[-1], finish.facts
    if (before["issue"] or "").isdecimal() and (after["issue"] or "").isdecimal():
        return int(after["issue"]) - int(before["issue"]) > 1
    days = before["issued_on"], after["issued_on"]
    return None in days or (days[1] - days[0]).days > _DAYS_TO_ANNOUNCE


def _held(game: list[Installment], lead: Row, doubts: list[str], unsettled: list[Row]) -> list[Row]:
    """The finding that holds the game, and notes on where to look."""
    doubts = doubts + [f"when or why {row['player']} left {row['power']}" for row in unsettled]
    why = {"severity": "error", "cause": cause("seasons-unsettled", doubts="; ".join(doubts))._asdict()}
    mentions = [row for tenure in unsettled for row in _mentions(game, tenure)]
    return [{fact: lead[fact] for fact in ("report", "source", "line")} | why, *mentions] if doubts else []


def _mentions(game: list[Installment], tenure: Row) -> list[Row]:
    """What the last issues in which a player is seen say of their leaving, on any page."""
    last = [one for one in game if 0 <= (tenure["last"] or 0) - (one.season or 0) <= 1]
    found = (row for row in rows_of(last, "findings") if row["cause"]["code"] == "departure-mentioned")
    return _once([row for row in found if row["cause"]["fields"]["power"] == tenure["power"]], "source", "line")
