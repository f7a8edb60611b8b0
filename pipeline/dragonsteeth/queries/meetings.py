"""Who faced whom: people who held different powers of one game at the same time."""

from dragonsteeth.warehouse.connection import Connection, Row, rows

_PLACES = {"won": 3, "draw": 2, "survived": 1, "out": 0}

# One row per pair of spells that overlap. A spell ends when its player leaves or its power is out.
_FACED = """
    WITH played AS MATERIALIZED (SELECT DISTINCT game_id FROM tenures WHERE person_id = $person),
    spells AS MATERIALIZED (
        SELECT game_id, power, seq, person_id, exit_reason, left_season, result, final_centers, eliminated_year,
            joined_order AS since, least(left_order, eliminated_year * 4 + 3) AS until,
            seq = 1 AS first, seq = max(seq) OVER (PARTITION BY game_id, power) AS last
        FROM (FROM tenures SEMI JOIN played USING (game_id))
        LEFT JOIN (FROM positions SEMI JOIN played USING (game_id)) USING (game_id, power)
        QUALIFY person_id NOTNULL AND role <> 'never played'
    )
    SELECT game_id, theirs.person_id, ours, theirs
    FROM (FROM spells WHERE person_id = $person) ours JOIN spells theirs USING (game_id)
    WHERE theirs.person_id <> $person AND ours.power <> theirs.power
        AND coalesce(ours.since < theirs.until, ours.first OR theirs.last)
        AND coalesce(theirs.since < ours.until, theirs.first OR ours.last)
"""


def opponents(connection: Connection, person_id: str) -> list[Row]:
    """The most frequent first."""
    query = f"""SELECT person_id, player, count(DISTINCT game_id) AS games FROM ({_FACED}) JOIN people USING (person_id)
                GROUP BY person_id, player ORDER BY games DESC, lower(player), person_id"""
    return rows(connection, query, person=person_id)


def meetings(connection: Connection, person_id: str, opponent_id: str) -> list[Row]:
    """One row per game, the latest first, with the last spell of each (`ours`, `theirs`) and the `outcome`."""
    query = f"""
        SELECT game_id, name, variant, ended, ending, draw_size, ours, theirs FROM ({_FACED}) JOIN games USING (game_id)
        WHERE person_id = $opponent
        QUALIFY row_number() OVER (PARTITION BY game_id ORDER BY ours.seq DESC, theirs.seq DESC, ours, theirs) = 1
        ORDER BY ended_on DESC NULLS LAST, game_id"""
    return [row | {"outcome": _outcome(row)} for row in rows(connection, query, person=person_id, opponent=opponent_id)]


def _outcome(meeting: Row) -> str | None:
    """None while the game runs, or where a finish is unknown."""
    one, other = _standing(meeting["ours"]), _standing(meeting["theirs"])
    if meeting["ending"] in ("running", "abandoned") or one is None or other is None:
        return None
    if one[0] == other[0] and None in (one[1], other[1]):
        return None
    return "level" if one == other else "ahead" if one > other else "behind"


def _standing(spell: Row) -> tuple[int, int] | None:
    if spell["exit_reason"]:
        return 0, spell["left_season"] and int(spell["left_season"][1:])
    if spell["result"] is None:
        return None
    tiebreak = {"survived": spell["final_centers"], "out": spell["eliminated_year"]}.get(spell["result"], 0)
    return _PLACES[spell["result"]], tiebreak
