"""How the powers fare in a sample of finished games, rated or not."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from dragonsteeth.warehouse.connection import Connection, Row, rows

_ERA = "(year(ended_on) // 5 * 5) || '–' || (year(ended_on) // 5 * 5 + 4)"
_FACTS = {"medium": "medium", "variant": "variant", "press": "press", "ending": "ending", "era": _ERA}
_COUNTS = ("games", "wins", "draws", "games_in_full", "survived", "eliminated")
_FINISHED = "ending NOT IN ('running', 'abandoned')"


class Sample(NamedTuple):
    """None takes any."""

    medium: str | None = None
    variant: str | None = None
    press: str | None = None
    era: str | None = None


def choices(connection: Connection, sample: Sample, fact: str) -> list[Row]:
    """The values of one fact within the sample, the commonest first."""
    query = f"""SELECT {_FACTS[fact]} AS value, count(*) AS games FROM sample WHERE value IS NOT NULL
                GROUP BY value ORDER BY games DESC, value"""
    return _of(connection, sample, query)


def results(connection: Connection, sample: Sample, by: Sequence[str] = ()) -> list[Row]:
    """A report without a chart names only the victors, so survival is counted over the games known in full."""
    facts = "".join(f"{_FACTS[fact]} AS {fact}, " for fact in by)
    query = f"""
        , seats AS MATERIALIZED (SELECT game_id, {facts} power, result FROM positions JOIN sample USING (game_id)),
        partial AS (
            SELECT game_id, bool_or(result IN ('won', 'draw')) AS decided FROM seats
            WHERE game_id IN (SELECT game_id FROM seats WHERE result IS NULL) GROUP BY game_id
        ),
        outcomes AS (
            SELECT seats.*, partial.game_id IS NULL AS in_full FROM seats LEFT JOIN partial USING (game_id)
            WHERE in_full OR decided
        )
        SELECT {", ".join([*by, "power"])}, count(*) AS games,
            count_if(result IS NOT DISTINCT FROM 'won') AS wins, count_if(result IS NOT DISTINCT FROM 'draw') AS draws,
            count_if(in_full) AS games_in_full,
            count_if(in_full AND result = 'survived') AS survived, count_if(in_full AND result = 'out') AS eliminated
        FROM outcomes GROUP BY ALL ORDER BY ALL"""
    return _of(connection, sample, query)


def results_around(connection: Connection, sample: Sample) -> dict[str, list[Row]]:
    """For each fact, the results under each of its values, which a row has as `sample`. The games are read once."""
    cells = results(connection, Sample(), by=Sample._fields)
    wider = {
        "era": sample._replace(era=None),
        "medium": Sample(variant=sample.variant),
        "press": sample._replace(press=None),
        "variant": Sample(medium=sample.medium),
    }
    return {fact: _added_up(cells, within, fact) for fact, within in wider.items()}


def _added_up(cells: list[Row], within: Sample, by: str) -> list[Row]:
    wanted = {fact: value for fact, value in within._asdict().items() if value}
    totals: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for cell in cells:
        if wanted.items() <= cell.items():
            totals[cell[by] or "", cell["power"]].update({count: cell[count] for count in _COUNTS})
    return [{"sample": value, "power": power, **totals[value, power]} for value, power in sorted(totals)]


def growth(connection: Connection, sample: Sample) -> list[Row]:
    """Over the games that reached each year and give every power's count for it, the eliminated counting 0."""
    query = """
        , counts AS (SELECT game_id, power, year, centers FROM center_counts SEMI JOIN sample USING (game_id)),
        charted AS (SELECT game_id, year, count(*) FILTER (centers > 0) AS alive FROM counts GROUP BY game_id, year),
        fates AS (
            SELECT game_id, count(*) AS powers, list(eliminated_year) FILTER (eliminated_year IS NOT NULL) AS outs
            FROM positions SEMI JOIN sample USING (game_id) GROUP BY game_id
        ),
        whole AS (
            SELECT game_id, year FROM charted JOIN fates USING (game_id)
            WHERE alive + coalesce(len([out FOR out IN outs IF out <= year]), 0) = powers
        ),
        reached AS (SELECT year, count(*) AS games FROM whole GROUP BY year)
        SELECT year, games, power, sum(centers) / games AS centers
        FROM counts SEMI JOIN whole USING (game_id, year) JOIN reached USING (year)
        GROUP BY year, games, power ORDER BY year, power"""
    return _of(connection, sample, query)


def draw_partners(connection: Connection, sample: Sample) -> list[Row]:
    """A power paired with itself gives its number of draws."""
    query = """
        , drawn AS (SELECT game_id, power FROM positions SEMI JOIN sample USING (game_id) WHERE result = 'draw')
        SELECT one.power, other.power AS partner, count(*) AS draws
        FROM drawn one JOIN drawn other USING (game_id) GROUP BY ALL ORDER BY ALL"""
    return _of(connection, sample, query)


def openings(connection: Connection, sample: Sample) -> list[Row]:
    """Running games count as played, and not as finished."""
    query = f"""
        SELECT power, orders, count(*) AS played, count_if({_FINISHED} AND result IS NOT NULL) AS finished,
            count(*) FILTER (result = 'won') AS wins, count(*) FILTER (result = 'draw') AS draws,
            count(*) FILTER ({_FINISHED} AND result = 'out') AS eliminated,
            avg(centers) AS centers_1901, list(game_id ORDER BY game_id) AS games
        FROM openings JOIN sample USING (game_id)
        LEFT JOIN (FROM positions SEMI JOIN openings USING (game_id)) USING (game_id, power)
        LEFT JOIN (FROM center_counts SEMI JOIN openings USING (game_id) WHERE year = 1901) USING (game_id, power)
        GROUP BY power, orders ORDER BY power, played DESC, orders"""
    return _of(connection, sample, query, states="true")


def dropouts(connection: Connection, sample: Sample) -> list[Row]:
    query = """
        SELECT power, count(*) AS starters, count(*) FILTER (exit_reason = 'dropped') AS dropped,
            count(*) FILTER (exit_reason IN ('resigned', 'excused')) AS resigned,
            count(*) FILTER (exit_reason = 'replaced') AS replaced, count(exit_reason) AS left_early
        FROM (
            SELECT power, arg_min_null(exit_reason, seq) AS exit_reason FROM tenures SEMI JOIN sample USING (game_id)
            WHERE role = 'starter' GROUP BY game_id, power
        ) GROUP BY power ORDER BY power"""
    return _of(connection, sample, query)


def _of(connection: Connection, sample: Sample, query: str, states: str = _FINISHED) -> list[Row]:
    values = {fact: value for fact, value in sample._asdict().items() if value}
    where = " AND ".join([states, *(f"{_FACTS[fact]} = ${fact}" for fact in values)])
    return rows(connection, f"WITH sample AS (FROM games WHERE {where}) {query}", **values)
