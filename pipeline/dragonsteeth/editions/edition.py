"""An edition: the lists on one day, with all that is needed to print them again and to explain the next."""

import hashlib
from dataclasses import dataclass, replace
from datetime import date

import polars as pl

from dragonsteeth.decisions.register import Register
from dragonsteeth.queries import lists
from dragonsteeth.readers.claims import conform
from dragonsteeth.warehouse.connection import Connection, rows

Columns = dict[str, pl.DataType]

_TEXT, _WHOLE, _NUMBER, _DAY = pl.String(), pl.Int32(), pl.Float64(), pl.Date()
_PLACE: Columns = dict.fromkeys(("medium", "list", "person_id", "player"), _TEXT)
_ENTRY = _PLACE | {"rank": _WHOLE, "score": _NUMBER, "games": _WHOLE, "wins": _WHOLE}
_SEAT: Columns = dict.fromkeys(("medium", "game_id", "power", "person_id", "player"), _TEXT)
_WHY: Columns = {"cause": _TEXT, "detail": _TEXT}
DRAWS = [f"draws_{size}" for size in range(2, 8)]

# The stored format. Scores are kept as they were printed.
TABLES: dict[str, Columns] = {
    "ratings": _ENTRY | {"points": _NUMBER, "factor": _NUMBER, "counted_from": _DAY},
    "best": _ENTRY | {"power": _TEXT},
    "countries": {"medium": _TEXT, "power": _TEXT, "score": _NUMBER}
    | dict.fromkeys(("games", "wins", "draws", *DRAWS), _WHOLE),
    "points": _SEAT | {"points": _NUMBER, "credited": _TEXT, "ended_on": _DAY},
    "games": {"game_id": _TEXT, "state": _TEXT, "facts": _TEXT},
    "decisions": dict.fromkeys(("kind", "about", "decision", "reason"), _TEXT),
    "inputs": {"file": _TEXT, "sha256": _TEXT},
    "moves": _PLACE | {"rank_before": _WHOLE, "rank": _WHOLE, "score_before": _NUMBER, "score": _NUMBER} | _WHY,
    "errata": _SEAT | {"points_before": _NUMBER, "points": _NUMBER} | _WHY,
}

_PRINTED = "SELECT * REPLACE (printed(score) AS score) FROM"
_QUERIES = {
    "ratings": f"{_PRINTED} ratings_as_of($day) ORDER BY medium, list, rank, player, person_id",
    "best": f"""{_PRINTED} power_ratings_as_of($day) WHERE rank <= 3
                ORDER BY medium, list, power, rank, player, person_id""",
    "countries": f"{_PRINTED} countries_as_of($day) ORDER BY medium, score DESC, power",
    "points": """
        SELECT list_medium(medium) AS medium, game_id, power::VARCHAR AS power, person_id, player, points, credited,
            ended_on
        FROM game_points JOIN games USING (game_id) WHERE coalesce(ended_on <= $day::DATE, true)
        ORDER BY game_id, power, person_id""",
    # `facts` tells whether the sources of a rated game have changed, which the hash of a growing ledger cannot.
    "games": """
        WITH told AS (
            SELECT game_id, concat_ws('|', ending, final_year, ended_on, medium) AS fact FROM games WHERE rated
            UNION ALL SELECT game_id, concat_ws('|', power, result, final_centers, eliminated_year)
                FROM positions SEMI JOIN (FROM games WHERE rated) USING (game_id)
            UNION ALL SELECT game_id, concat_ws('|', power, seq, left_season, exit_reason)
                FROM tenures SEMI JOIN (FROM games WHERE rated) USING (game_id) WHERE exit_reason IS NOT NULL
        ),
        hashed AS (SELECT game_id, md5(string_agg(fact, ';' ORDER BY fact))[:8] AS facts FROM told GROUP BY game_id)
        SELECT game_id, facts, CASE WHEN ending = 'running' THEN 'running' WHEN ended_on > $day::DATE THEN 'later'
            ELSE coalesce('rule ' || failed_rule, 'rated') END AS state
        FROM games LEFT JOIN hashed USING (game_id) ORDER BY game_id""",
}
# `decision` only tells one decision from another, and holds no name.
_DECISIONS = """
    SELECT 'correction' AS kind, game_id AS about, reason,
        concat_ws(' ', power, year, seq, fact, CASE WHEN fact NOT IN ('player', 'tenure', 'gm') THEN "new" END,
            decided_on) AS decision
    FROM corrections WHERE applied
    UNION ALL SELECT 'ruling', game_id, reason, concat_ws(' ', power, rule, verdict) FROM rulings WHERE applied
    UNION ALL SELECT 'mend', game_id, reason, concat_ws(' ', id, action) FROM mends WHERE applied
    ORDER BY ALL
"""


@dataclass(frozen=True)
class Heading:
    name: str
    number: int  # in the order of publishing
    as_of: date | None
    published_on: date
    release: str
    medium: str  # whose list is printed by default
    settings: dict[str, str]
    previous: str | None = None  # the edition that `moves` and `errata` start from
    dated: str | None = None  # as_of, where only its month or year is known
    checksums: dict[str, str] | None = None  # by table; release 0.1 wrote none


@dataclass(frozen=True)
class Edition:
    heading: Heading
    tables: dict[str, pl.DataFrame]


def draft_edition(warehouse: Connection, register: Register, as_of: date | None = None) -> Edition:
    """The warehouse as it would be published, as yet without a name, moves or errata."""
    listing = lists.choose_listing(warehouse, as_of=as_of)
    settings = {row["name"]: row["value"] for row in rows(warehouse, "FROM settings")}
    [build] = rows(warehouse, "FROM build")
    day = as_of or build["chosen_as_of"]  # without one, each medium stands at its own last finish
    tables = {name: warehouse.sql(query, params={"day": day}).pl() for name, query in _QUERIES.items()}
    tables["inputs"] = warehouse.sql("FROM inputs ORDER BY file").pl()
    tables["decisions"] = pl.DataFrame([*rows(warehouse, _DECISIONS), *_about_people(register)], TABLES["decisions"])
    heading = Heading("", 0, day or build["as_of"], date.today(), build["release"], listing.medium, settings)
    rough = listing.as_of == heading.as_of and listing.dated != str(heading.as_of)
    return Edition(
        replace(heading, dated=listing.dated if rough else None),
        {
            name: conform(tables[name], schema) if name in tables else pl.DataFrame(schema=schema)
            for name, schema in TABLES.items()
        },
    )


def _about_people(register: Register) -> list[dict[str, str]]:
    return [
        {"kind": "people", "about": person, "decision": hashlib.sha256(str(decision).encode()).hexdigest()[:8]}
        for decision in register.decisions
        if decision.other or decision.new_id
        for person in sorted({register.current_id(one) for one in (decision.person, decision.new_id) if one})
    ]
