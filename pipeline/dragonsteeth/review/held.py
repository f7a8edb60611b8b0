"""Games that are held back by a doubt or a missing fact, and those on which sources disagree."""

import re
from collections import defaultdict
from collections.abc import Iterator

from dragonsteeth.decisions.rulings import COMPLETE, RESIGNATION, covered_doubts, gist
from dragonsteeth.review.disputes import DISAGREE, dispute_in
from dragonsteeth.review.items import CORRECT, DISMISS, Choice, Citation, Item, exclusion, without_overlaps
from dragonsteeth.review.requests import DOUBTS, Fix, Verdict
from dragonsteeth.warehouse.reading import Connection, Row, rows
from dragonsteeth.warehouse.real_names import real_text
from dragonsteeth.workspace import Workspace

_NO_CHART = "It has no center counts"
_GAPS = {
    r"(?P<power>.+)'s final count is unknown": ("final_centers", "Its centers at the finish"),
    r"(?P<power>.+)'s result is unknown": ("result", "won, draw, survived or out"),
    r"(?P<power>.+)'s starter is unknown": ("player", "The starter's name"),
    r"When (?P<power>.+)'s starter left is unknown": ("left", "The first season not played, such as F1903"),
    r"The year of (?P<power>.+)'s elimination is unknown": ("eliminated_year", "The year, such as 1905"),
    r"Its final year is unknown": ("final_year", "The year, such as 1910"),
}
_UNJUDGED = r"The counts that decide the resignation of (.+)'s starter are unknown"
_GAMES = f"""
    SELECT game_id, medium, missing, source, line, last_line, rated,
        coalesce(failed_rule = '{COMPLETE}' AND ending NOT IN ('running', 'abandoned'), false) AS held
    FROM games
    WHERE (held OR game_id IN (SELECT game_id FROM findings))
        AND game_id NOT IN (SELECT game_id FROM rulings WHERE applied AND verdict = 'fail' AND power IS NULL)
    ORDER BY game_id
"""
_CORRECTED = "SELECT game_id, fact, power, year FROM corrections WHERE applied"
_DISAGREEMENTS = f"SELECT game_id, message, source, line FROM findings WHERE starts_with(message, '{DISAGREE}')"


def game_items(workspace: Workspace, warehouse: Connection) -> Iterator[Item]:
    doubts, disagreements = _by_game(warehouse, DOUBTS), _by_game(warehouse, _DISAGREEMENTS)
    covered, chartless = covered_doubts(workspace), []
    corrected = {tuple(row.values()) for row in rows(warehouse, _CORRECTED)}
    for game in rows(warehouse, _GAMES):
        game_id = game["game_id"]
        weighed = covered.get(real_text(workspace, game_id), [])
        said = [row["message"] for row in doubts[game_id] + disagreements[game_id]]
        weighed = weighed + [gist(message) for message in said if gist(real_text(workspace, message)) in weighed]
        unweighed = [doubt for doubt in doubts[game_id] if gist(doubt["message"]) not in weighed]
        if game["held"] and game["missing"] == _NO_CHART and game["medium"] == "judge":
            chartless.append(game_id)
        elif game["held"] and game["missing"]:
            yield _missing(game, doubts[game_id])
        elif game["held"] or (game["rated"] and unweighed):
            yield _doubted(game, unweighed or doubts[game_id], released=game["rated"] or game_id in covered)
        elif unsettled := [row for row in disagreements[game_id] if _is_open(row, weighed, corrected)]:
            yield _disputed(game, unsettled)
    if chartless:
        yield _chartless(chartless)


def _by_game(warehouse: Connection, query: str) -> dict[str, list[Row]]:
    found = defaultdict(list)
    for row in rows(warehouse, f"FROM ({query}) ORDER BY ALL"):
        found[row["game_id"]].append(row)
    return found


def _is_open(disagreement: Row, weighed: list[str], corrected: set[tuple[object, ...]]) -> bool:
    fix = dispute_in(disagreement).fix
    is_corrected = fix and (fix.game_id, fix.fact, fix.power, fix.year) in corrected
    return not is_corrected and gist(disagreement["message"]) not in weighed


def _item(game: Row, found: list[Row], *choices: Choice) -> Item:
    marks = [Citation(row["source"], row["line"], row["line"]) for row in found]
    marks += [citation for row in found for citation in dispute_in(row).citations]
    cited = without_overlaps([Citation(game["source"], game["line"], game["last_line"]), *marks])
    problems = tuple(row["message"] for row in found)
    return Item("held", game["game_id"], problems, choices, cited, game["game_id"], marks=tuple(marks))


def _missing(game: Row, doubts: list[Row]) -> Item:
    item = _item(game, doubts, *_ways_to_supply(game), CORRECT, exclusion(game["game_id"]), DISMISS)
    return item._replace(kind="missing", problems=(f"{game['missing']}.", *item.problems))


def _ways_to_supply(game: Row) -> Iterator[Choice]:
    for gap, (fact, prompt) in _GAPS.items():
        if match := re.fullmatch(gap, game["missing"]):
            fix = Fix(game["game_id"], fact, "", match.groupdict().get("power"))
            yield Choice("value", "Supply the missing fact", (fix,), prompt)
    if match := re.fullmatch(_UNJUDGED, game["missing"]):
        for word in ("valid", "invalid"):
            yield Choice(word, f"The resignation was {word}", (Verdict(game["game_id"], RESIGNATION, word, match[1]),))


def _doubted(game: Row, doubts: list[Row], released: bool) -> Item:
    release = Verdict(game["game_id"], COMPLETE, "pass")
    if all(row["message"].startswith(DISAGREE) for row in doubts):
        item = _disputed(game, doubts, release)
    else:
        rate = Choice("release", "Rate the game as it stands", (release,))
        item = _item(game, doubts, rate, CORRECT, exclusion(game["game_id"]), *([] if game["rated"] else [DISMISS]))
    return item._replace(background=("The ruling that released this game does not cover this.",) if released else ())


def _disputed(game: Row, found: list[Row], *release: Verdict) -> Item:
    """A source that outranks the other is used already. Between equals, the game waits for its `release`."""
    disputes = [dispute_in(row) for row in found]
    fixes = tuple({fix._replace(new=""): fix for fix, _ in disputes if fix}.values())
    used = ", ".join(dict.fromkeys(str(citation) for _, citations in disputes for citation in citations))
    dissenting = ", ".join(dict.fromkeys(f"{row['source']}:{row['line']}" for row in found))
    other = [Choice("other", f"Go by {dissenting}", (*fixes, *release))] if fixes else []
    item = _item(game, found, Choice("keep", f"Go by {used}", release), *other, CORRECT, exclusion(game["game_id"]))
    return item._replace(kind="disagreement")


def _chartless(game_ids: list[str]) -> Item:
    """Judges left thousands of these, and nothing in them can be settled, so they are one item."""
    problem = f"Judge summaries without center counts: {len(game_ids):,}. A fuller report or a ledger would rate them."
    return Item("chartless", "judge summaries", (problem,), (DISMISS,), background=(f"Such as {game_ids[0]}.",))
