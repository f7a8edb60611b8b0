"""Games that are held back by a doubt or a missing fact, and those on which sources disagree."""

from collections import defaultdict
from collections.abc import Iterator

from dragonsteeth.decisions.rulings import COMPLETE, RESIGNATION
from dragonsteeth.findings import cause
from dragonsteeth.review.items import CORRECT, DISMISS, Choice, Citation, Item, cause_in, exclusion, phantom
from dragonsteeth.review.requests import Fix, Verdict
from dragonsteeth.warehouse.connection import Connection, Row, rows

_DISPUTES = ("disagreement", "outranked")
_SEEN_IN_TIMELINE = {"timeline-departure": "left", "timeline-count": "centers"}
_GAPS = {
    "final-count": ("final_centers", "Its centers at the finish"),
    "result": ("result", "won, draw, survived or out"),
    "starter": ("player", "The starter's name"),
    "when-left": ("left", "The first season not played, such as F1903"),
    "elimination-year": ("eliminated_year", "The year, such as 1905"),
    "final-year": ("final_year", "The year, such as 1910"),
}
# The last counts before the one that is missing, or the first word on whoever followed the starter.
_SEATS_IN_QUESTION = """
    WITH lacking AS (SELECT game_id, missing_power AS power, missing_code FROM games WHERE missing_power IS NOT NULL),
    words AS (
        SELECT game_id, source, line, least(seq, 2) - seq / 100 AS place
        FROM tenures JOIN lacking USING (game_id, power)
        WHERE missing_code IN ('when-left', 'resignation') OR (missing_code = 'starter' AND seq = 1)
        UNION ALL SELECT game_id, source, line, year FROM center_counts JOIN lacking USING (game_id)
        WHERE missing_code = 'final-count'
            OR (missing_code = 'elimination-year' AND center_counts.power = lacking.power)
    )
    SELECT game_id, source AS seat_source, line AS seat_line FROM words
    QUALIFY row_number() OVER (PARTITION BY game_id ORDER BY place DESC, source, line) = 1
"""
_GAMES = f"""
    SELECT game_id, medium, missing, missing_code, missing_power, source, line, last_line, rated,
        coalesce(failed_rule = '{COMPLETE}' AND ending NOT IN ('running', 'abandoned'), false) AS held,
        game_id IN (SELECT game_id FROM rulings WHERE rule = '{COMPLETE}') AS released,
        game_id IN (SELECT game_id FROM corrections WHERE applied) AS corrected, seat_source, seat_line
    FROM games LEFT JOIN ({_SEATS_IN_QUESTION}) USING (game_id)
    WHERE (held OR game_id IN (SELECT game_id FROM findings))
        AND game_id NOT IN (SELECT game_id FROM rulings WHERE applied AND verdict = 'fail' AND power IS NULL)
    ORDER BY game_id
"""
_FINDINGS = """
    FROM findings WHERE game_id IS NOT NULL AND (severity = 'error' OR (severity = 'warning' AND code = 'outranked'))
    ORDER BY game_id, message, source, line
"""
# The first word on each standby who followed a starter for no reason that was read, and lines that may give it.
_HANDOVERS = """
    SELECT game_id, standby.source, standby.line FROM tenures starter JOIN tenures standby USING (game_id, power)
    SEMI JOIN (FROM findings WHERE code = 'seasons-unsettled') USING (game_id)
    WHERE starter.role = 'starter' AND starter.exit_reason = 'replaced' AND standby.seq = starter.seq + 1
    UNION SELECT game_id, source, line FROM findings WHERE code = 'departure-mentioned' ORDER BY ALL
"""
_BEYOND_MENDING = "Only an earlier issue, a fuller report or a ledger can supply this. If there is none, dismiss it."
_CORRECTED = "SELECT game_id, fact, power, year FROM corrections WHERE applied"


def game_items(warehouse: Connection) -> Iterator[Item]:
    found, chartless = defaultdict(list), []
    for finding in rows(warehouse, _FINDINGS):
        found[finding["game_id"]].append(finding)
    handovers = defaultdict(list)
    for row in rows(warehouse, _HANDOVERS):
        handovers[row["game_id"]].append(Citation(row["source"], row["line"], row["line"]))
    corrected = {tuple(row.values()) for row in rows(warehouse, _CORRECTED)}
    for game in rows(warehouse, _GAMES):
        if game["held"] and game["missing_code"] == "no-counts" and game["medium"] == "judge":
            chartless.append(game["game_id"])
        elif item := _about(game, found[game["game_id"]], corrected):
            yield item._replace(marks=(*handovers[game["game_id"]], *item.marks))
    if chartless:
        yield _chartless(chartless)


def _about(game: Row, found: list[Row], corrected: set[tuple[object, ...]]) -> Item | None:
    errors = [row for row in found if row["severity"] == "error"]
    unweighed = [row for row in errors if not row["released"]]
    if game["held"] and game["missing"]:
        return _missing(game, errors)
    if game["held"] or (game["rated"] and unweighed):
        return _doubted(game, unweighed or errors)
    unsettled = [row for row in found if _is_open_dispute(row, corrected)]
    return _disputed(game, unsettled) if unsettled else None


def _is_open_dispute(finding: Row, corrected: set[tuple[object, ...]]) -> bool:
    if finding["code"] not in _DISPUTES or finding["released"]:
        return False
    fix = _dissent(finding)
    return (fix.game_id, fix.fact, fix.power, fix.year) not in corrected


def _dissent(dispute: Row) -> Fix:
    """What would side with the source that is not used."""
    told = dispute["fields"]
    return Fix(dispute["game_id"], told["fact"], told["value"], told.get("power"), _year(dispute))


def _used(dispute: Row) -> Citation:
    line = int(dispute["fields"]["used_line"] or 0) or None
    return Citation(dispute["fields"]["used_source"], line, line)


def _item(game: Row, found: list[Row], *choices: Choice) -> Item:
    marks = [Citation(row["source"], row["line"], row["line"]) for row in found]
    marks += [_used(row) for row in found if row["code"] in _DISPUTES]
    cited = (Citation(game["source"], game["line"], game["last_line"]),)
    causes = tuple(map(cause_in, found))
    return Item("held", game["game_id"], causes, choices, cited, (game["game_id"],), marks=tuple(marks))


def _missing(game: Row, doubts: list[Row]) -> Item:
    item = _item(game, doubts, *_ways_to_supply(game), CORRECT, *_ways_out(game), DISMISS)
    seat = (Citation(game["seat_source"], game["seat_line"], game["seat_line"]),) if game["seat_line"] else ()
    lack = cause("lacks", subject=game["missing"], fact=game["missing_code"], power=game["missing_power"])
    hopeless = game["missing_code"] in ("no-counts", "powers") or any(row["code"] == "orphan" for row in doubts)
    advice = (_BEYOND_MENDING,) if hopeless else ()
    return item._replace(kind="missing", causes=(lack, *item.causes), marks=(*seat, *item.marks), background=advice)


def _ways_out(game: Row) -> tuple[Choice, Choice]:
    return exclusion(game["game_id"]), phantom(game["game_id"])


def _ways_to_supply(game: Row) -> Iterator[Choice]:
    game_id, power = game["game_id"], game["missing_power"]
    if gap := _GAPS.get(game["missing_code"]):
        fact, prompt = gap
        yield Choice("value", "Supply the missing fact", (Fix(game_id, fact, "", power),), prompt)
    if game["missing_code"] == "resignation":
        for word in ("valid", "invalid"):
            yield Choice(word, f"The resignation was {word}", (Verdict(game_id, RESIGNATION, word, power),))


def _doubted(game: Row, doubts: list[Row]) -> Item:
    release = Verdict(game["game_id"], COMPLETE, "pass")
    if doubts and all(row["code"] in _DISPUTES for row in doubts):
        item = _disputed(game, doubts, release)
    else:
        rate = Choice("release", "Rate the game as it stands", (release,))
        item = _item(
            game,
            doubts,
            rate,
            *_by_the_seasons(doubts),
            CORRECT,
            *_ways_out(game),
            *([] if game["rated"] else [DISMISS]),
        )
    outgrown = ("The ruling that released this game does not cover this.",) if game["released"] else ()
    corrected = ("If your corrections have answered this, release the game.",) if game["corrected"] else ()
    return item._replace(background=outgrown or corrected)


def _by_the_seasons(doubts: list[Row]) -> list[Choice]:
    """What would bring an end-game report into line with its timeline."""
    fixes = [
        Fix(row["game_id"], fact, row["fields"]["seen"], row["fields"]["power"], _year(row))
        for row in doubts
        if (fact := _SEEN_IN_TIMELINE.get(row["code"])) and row["fields"]["seen"]
    ]
    changes = "; ".join(
        " ".join(str(part) for part in (fix.power, fix.year, fix.fact, fix.new) if part) for fix in fixes
    )
    return [Choice("seasons", f"Go by the season reports: {changes}", tuple(fixes))] if fixes else []


def _year(finding: Row) -> int | None:
    return int(finding["fields"]["year"]) if "year" in finding["fields"] else None


def _disputed(game: Row, found: list[Row], *release: Verdict) -> Item:
    """A source that outranks the other is used already. Between equals, the game waits for its `release`."""
    fixes = {fix._replace(new=""): fix for fix in map(_dissent, found)}.values()
    used = ", ".join(dict.fromkeys(str(_used(row)) for row in found))
    dissenting = ", ".join(dict.fromkeys(f"{row['source']}:{row['line']}" for row in found))
    sides = Choice("keep", f"Go by {used}", release), Choice("other", f"Go by {dissenting}", (*fixes, *release))
    return _item(game, found, *sides, CORRECT, exclusion(game["game_id"]))._replace(kind="disagreement")


def _chartless(game_ids: list[str]) -> Item:
    """Judges left thousands of these, and nothing in them can be settled, so they are one item."""
    causes = (cause("chartless", games=f"{len(game_ids):,}"),)
    return Item("chartless", "judge summaries", causes, (DISMISS,), background=(f"Such as {game_ids[0]}.",))
