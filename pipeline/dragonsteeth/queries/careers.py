"""One person's career in one medium, as it stood on the day of a list."""

from dragonsteeth.queries.lists import DRAGONSTEETH, SYSTEMS, Listing, day_of, entries_of
from dragonsteeth.warehouse.connection import Connection, Row, rows

# What a game is to the score in question.
COUNTS, LATER, FORGOTTEN, OTHER_POWER, UNCOUNTED = "counts", "later", "forgotten", "other power", "does not count"
SET_APART = {
    LATER: "Later games",
    FORGOTTEN: "Forgotten after a gap",
    OTHER_POWER: "With other powers",
    UNCOUNTED: "Games that do not count",
}

_STATEMENT = """
    WITH seats AS (
        SELECT game_id, power, first(role ORDER BY seq) AS role, arg_max_null(exit_reason, seq) AS exit_reason,
            arg_max_null(left_season, seq) AS left_season
        FROM tenures WHERE role <> 'never played' AND person_id = $person GROUP BY game_id, power
    )
    SELECT line.*, ended, role, exit_reason, left_season, name, variant, ending, draw_size, result, final_centers,
        eliminated_year
    FROM (FROM statements WHERE person_id = $person) line JOIN games USING (game_id)
    LEFT JOIN seats USING (game_id, power) LEFT JOIN positions USING (game_id, power)
    ORDER BY line.ended_on NULLS FIRST, game_id, power
"""
# The all-time score after each dated game. Undated games always count, so they come first.
_DRAGONSTEETH_HISTORY = """
    WITH so_far AS (
        SELECT game_id, ended_on, ended, sum(points) OVER career AS total, count(*) OVER career AS played
        FROM game_points JOIN games USING (game_id)
        WHERE person_id = $person AND list_medium(medium) = $medium
        WINDOW career AS (ORDER BY ended_on NULLS FIRST)
        QUALIFY count(*) OVER career >= setting('minimum_games')::INTEGER
    )
    SELECT game_id, ended_on, ended, dragonsteeth_score(total, played) AS score FROM so_far ORDER BY ended_on, game_id
"""
_HISTORY = """
    SELECT game_id, ended_on, ended, rating_after AS score, rating_after - rating_before AS gained
    FROM (SELECT * EXCLUDE (ended_on) FROM career_history WHERE person_id = $person AND medium = $medium)
    JOIN games USING (game_id) WHERE system = $system ORDER BY game_number
"""


def statement(connection: Connection, person_id: str) -> list[Row]:
    """In every medium, the earliest line first, each with how the power and the person ended."""
    return rows(connection, _STATEMENT, person=person_id)


def media(lines: list[Row]) -> list[str]:
    """Those of a statement, by the number of rated games and then of all."""
    played = [line["medium"] for line in lines]
    rated = [line["medium"] for line in lines if line["points"] is not None]
    return sorted(set(played), key=lambda medium: (-rated.count(medium), -played.count(medium), medium))


def standings(connection: Connection, person_id: str, listing: Listing) -> list[Row]:
    """Their entry in each list of the listing's medium and day. `above` counts the lines over theirs, ties too."""
    query = f"""
        WITH entries AS MATERIALIZED (
            SELECT *, printed(score) AS printed FROM ({entries_of(listing, DRAGONSTEETH)} UNION ALL BY NAME
                SELECT *, 'all-time' AS list FROM career_totals({day_of(listing)}))
            WHERE medium = $medium
        ),
        own AS (
            SELECT * FROM (SELECT * EXCLUDE (rank, player) FROM entries WHERE person_id = $person)
            JOIN (SELECT person_id, player FROM people) USING (person_id)
        ),
        ahead AS (
            SELECT system, list, count(*) AS listed, count_if(entries.printed > own.printed)::INTEGER + 1 AS rank
            FROM own JOIN entries USING (system, list) GROUP BY ALL
        ),
        level AS (
            SELECT system, list, count_if((people.player, people.person_id) < (own.player, $person))::INTEGER AS ties
            FROM own JOIN entries USING (system, list, printed) JOIN people ON people.person_id = entries.person_id
            GROUP BY ALL
        )
        SELECT * EXCLUDE (ties), rank - 1 + ties AS above FROM own JOIN ahead USING (system, list)
        JOIN level USING (system, list) ORDER BY list_position($systems, system), list"""
    return rows(connection, query, person=person_id, medium=listing.medium, systems=list(SYSTEMS))


def standing_with(connection: Connection, person_id: str, listing: Listing, power: str) -> list[Row]:
    """Their entries among the best players of one power."""
    query = f"""SELECT *, printed(score) AS printed, '{DRAGONSTEETH}' AS system FROM power_ratings_as_of($day)
                WHERE medium = $medium AND power = $power AND person_id = $person"""
    return rows(connection, query, day=listing.as_of, medium=listing.medium, power=power, person=person_id)


def history(connection: Connection, person_id: str, listing: Listing) -> list[Row]:
    """The `score` after each game, later ones too."""
    if listing.system == DRAGONSTEETH:
        return rows(connection, _DRAGONSTEETH_HISTORY, person=person_id, medium=listing.medium)
    return rows(connection, _HISTORY, person=person_id, medium=listing.medium, system=listing.system)


def entry_in(listing: Listing, entries: list[Row]) -> Row | None:
    return next((row for row in entries if (row["system"], row["list"]) == (listing.system, listing.list)), None)


def apportioned(lines: list[Row], listing: Listing, entry: Row | None, steps: list[Row]) -> list[Row]:
    """The lines of the listing's medium, each with its `part` in the entry. `steps` is the system's history.

    Under another system than DragonsTeeth, `points` is what the game added and `score` the rating after it.
    """
    lines = [line for line in lines if line["medium"] == listing.medium]
    if listing.system != DRAGONSTEETH:
        unclaimed = {step["game_id"]: step for step in steps}  # a game counts once, even for two powers
        order = {game_id: place for place, game_id in enumerate(unclaimed)}
        lines = [_with_step(line, unclaimed.pop(line["game_id"], {})) for line in lines]
        lines.sort(key=lambda line: order.get(line["game_id"], -1))
    return [line | {"part": _part(line, listing, entry or {})} for line in lines]


def _with_step(line: Row, step: Row) -> Row:
    return line | {"points": step.get("gained"), "score": step.get("score"), "why": None if step else line["why"]}


def _part(line: Row, listing: Listing, entry: Row) -> str:
    day = line["ended_on"]
    if day and listing.as_of and day > listing.as_of:
        return LATER
    if line["points"] is None:
        return UNCOUNTED
    if entry.get("power") not in (None, line["power"]):
        return OTHER_POWER
    return FORGOTTEN if day and day < (entry.get("counted_from") or day) else COUNTS


def list_name(entry: Row) -> str:
    return SYSTEMS[entry["system"]] + (f", {entry['list']}" if entry["system"] == DRAGONSTEETH else "")


def sum_up(entry: Row) -> str:
    """How the games that count make the score."""
    games = f"{entry['games']:,} game{'s' * (entry['games'] != 1)}"
    if entry["system"] != DRAGONSTEETH:
        return f"{entry['printed']} after {games}"
    return f"{entry['points']:.2f} points / {games} x factor {entry['factor']:.4g} = {entry['printed']}"
