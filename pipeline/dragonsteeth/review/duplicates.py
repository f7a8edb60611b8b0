"""Games and people that may be in the archive twice."""

from collections.abc import Iterator

from dragonsteeth.archive.people.suggestions import suggest_merges
from dragonsteeth.findings import cause
from dragonsteeth.review.items import Choice, Citation, Item
from dragonsteeth.review.requests import Merge, Pair
from dragonsteeth.review.stakes import stakes_of_merges
from dragonsteeth.warehouse.connection import Connection, Row, rows
from dragonsteeth.workspace import Workspace

# Each game is filed under every six of its starters, so that one misspelt name does not hide its twin.
_TWINS = """
    WITH starters AS (
        SELECT game_id, ended_on, hash(power, person_id) AS seat FROM tenures JOIN games USING (game_id)
        WHERE ending NOT IN ('running', 'abandoned') AND role = 'starter' AND person_id IS NOT NULL
            AND game_id NOT IN (SELECT game_id FROM rulings WHERE applied AND verdict = 'fail' AND power IS NULL)
    ),
    filed AS (
        SELECT game_id, ended_on, xor(bit_xor(seat) OVER game, seat) AS six FROM starters
        WINDOW game AS (PARTITION BY game_id) QUALIFY count(*) OVER game = 7
    ),
    neighbours AS (
        SELECT game_id AS one, lead(game_id) OVER (PARTITION BY six ORDER BY ended_on, game_id) AS other FROM filed
    ),
    pairs AS (
        SELECT least(one, other) AS one, greatest(one, other) AS other, count(*) = 7 AS same_starters
        FROM neighbours WHERE neighbours.other IS NOT NULL GROUP BY 1, 2
    ),
    boards AS (
        SELECT one, other, same_starters, sum(abs(a.final_centers - b.final_centers)) AS centers_apart,
            count(*) FILTER (a.result <> b.result) AS results_apart
        FROM pairs JOIN positions a ON a.game_id = one JOIN positions b ON b.game_id = other AND b.power = a.power
        GROUP BY ALL
    )
    SELECT boards.*, [a.ended_on, b.ended_on] AS dates,
        [(a.source, a.line, a.last_line), (b.source, b.line, b.last_line)] AS reports
    FROM boards JOIN games a ON a.game_id = one JOIN games b ON b.game_id = other
    WHERE centers_apart <= 4 OR (results_apart = 0 AND abs(a.ended_on - b.ended_on) <= 92)
"""
_SEATS = """
    WITH seats AS (
        SELECT person_id, game_id, source, line FROM tenures WHERE person_id IN (SELECT unnest($people))
        UNION ALL SELECT gm_id, game_id, source, line FROM games WHERE gm_id IN (SELECT unnest($people))
    )
    SELECT person_id, count(DISTINCT game_id) AS games, min(year(ended_on)) AS since, max(year(ended_on)) AS until,
        list(DISTINCT game_id) AS game_ids, min((seats.source, seats.line)) AS mention
    FROM seats JOIN games USING (game_id) GROUP BY person_id
"""
_GAMES_NAMED = 5


def duplicate_games(warehouse: Connection) -> Iterator[Item]:
    for twins in rows(warehouse, _TWINS):
        one, other = twins["one"], twins["other"]
        starters = "The same starters" if twins["same_starters"] else "Six starters in common"
        finish = f"final counts {twins['centers_apart']} apart" if twins["centers_apart"] else "the same final counts"
        likeness = {fact: twins[fact] for fact in ("same_starters", "centers_apart")}
        choices = (
            Choice("first", f"One game, as {one} tells it", (Merge(other, one, prefer=True),)),
            Choice("second", f"One game, as {other} tells it", (Merge(one, other, prefer=True),)),
            Choice("apart", "They are two games"),
        )
        yield Item(
            kind="duplicate-game",
            subject=f"{one} and {other}",
            causes=(cause("duplicate-game", subject=f"{starters} on the same powers, and {finish}", **likeness),),
            choices=choices,
            citations=tuple(Citation(*report) for report in twins["reports"]),
            game_ids=(one, other),
            background=(f"They ended on {' and '.join(str(day or 'no known date') for day in twins['dates'])}.",),
        )


def duplicate_people(workspace: Workspace, warehouse: Connection) -> Iterator[Item]:
    pairs = suggest_merges(workspace, warehouse.sql("FROM people").pl())
    if pairs.is_empty():
        return
    concerned = sorted({*pairs["person_id"], *pairs["other_id"]})
    seats = {row["person_id"]: row for row in rows(warehouse, _SEATS, people=concerned)}
    stakes = stakes_of_merges(warehouse, pairs["person_id"].to_list(), pairs["other_id"].to_list())
    for person, player, other, other_player, evidence in pairs.iter_rows():
        both = [seats[person] | {"player": player}, seats[other] | {"player": other_player}]
        lesser, greater = sorted(both, key=lambda one: (one["games"], len(one["player"])))
        choices = (
            Choice("merge", "They are one person", (Pair(lesser["person_id"], greater["person_id"], same=True),)),
            Choice("apart", "They are two people", (Pair(person, other, same=False),)),
        )
        yield Item(
            kind="duplicate-person",
            subject=f"{person} and {other}",
            causes=(cause("duplicate-person", subject=f"{player} and {other_player}", evidence=evidence),),
            choices=choices,
            citations=tuple(Citation(source, line, line) for source, line in (one["mention"] for one in both)),
            stake=stakes.get((person, other), 0),
            background=(*map(_career, both), *_meetings(*both)),
        )


def _career(person: Row) -> str:
    years = " to ".join(map(str, dict.fromkeys((person["since"], person["until"]))))
    named = ", ".join(sorted(person["game_ids"])[:_GAMES_NAMED]) + (
        " and more" if person["games"] > _GAMES_NAMED else ""
    )
    return (
        f"Games of {person['player']}: {person['games']}" + (f" ({years})" if person["since"] else "") + f": {named}."
    )


def _meetings(one: Row, other: Row) -> list[str]:
    shared = sorted({*one["game_ids"]} & {*other["game_ids"]})
    return [f"Both are in {', '.join(shared[:3])}."] if shared else []
