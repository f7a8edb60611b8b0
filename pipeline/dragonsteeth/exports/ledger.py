"""Every game as ledger rows, which a build reads back to the same games, points and lists."""

import polars as pl

from dragonsteeth.decisions.register import key_of_id
from dragonsteeth.hobby.names import name_key
from dragonsteeth.hobby.powers import FIRST_YEAR
from dragonsteeth.readers.ledger.cells import NOBODY
from dragonsteeth.readers.ledger.spellings import UNKNOWN
from dragonsteeth.warehouse.connection import Connection

_POSITION = ["game", "power"]
_YEARS_WITH_COLUMNS = (FIRST_YEAR, FIRST_YEAR + 49)  # variants use hundreds of others
_GAMES = """
    WITH errors AS (SELECT game_id, min(message) AS held FROM findings WHERE severity = 'error' GROUP BY game_id)
    SELECT game_id AS game, ending, ended, final_year, gm, gm_id, people.player AS usual_gm, gm_played,
        variant, medium, press, name, judge, zine, issue, orphaned, codes, tournament, round, board,
        coalesce(citation, concat_ws(' line ', source, line)) AS source, held,
        rated_standbys IS NOT NULL OR game_id IN (SELECT game_id FROM career_seats) AS starters_known
    FROM games LEFT JOIN people ON person_id = gm_id LEFT JOIN errors USING (game_id) ORDER BY game_id
"""
_SEATS = """
    SELECT game_id AS game, power, coalesce(people.player, tenures.player) AS player, person_id AS person,
        joined_season AS joined, left_season AS "left", exit_reason AS exit, result,
        final_centers AS centers, eliminated_year AS eliminated, score, seq, role
    FROM positions LEFT JOIN tenures USING (game_id, power) LEFT JOIN people USING (person_id)
    LEFT JOIN director_scores USING (game_id, power)
    ORDER BY game_id, power, seq
"""
_COUNTS = "SELECT game_id AS game, power, year, centers FROM center_counts"
_OF_A_SEAT = ("player", "person", "joined", "left", "exit")
_FOR_OUR_USE = ("gm_id", "usual_gm", "gm_played", "starters_known", "seq", "role")


def ledger_of(warehouse: Connection) -> pl.DataFrame:
    """What is true of a game or a power stands on the first of its rows."""
    answers: list[pl.DataFrame] = [warehouse.sql(query).pl() for query in (_GAMES, _SEATS, _COUNTS)]
    games, seats, counts = answers
    games = games.with_columns(gm=_gm(games), codes=_codes())
    seats = seats.join(_charts(counts), on=_POSITION, how="left", maintain_order="left")
    ledger = games.join(seats, on="game", how="left", maintain_order="left_right").with_columns(
        _season(pl.col("joined", "left")), _year(pl.col("final_year", "eliminated", "orphaned")), player=_player()
    )
    of_a_game = [name for name in games.columns if name not in ("game", *_FOR_OUR_USE)]
    of_a_power = [name for name in seats.columns if name not in (*_POSITION, *_OF_A_SEAT, *_FOR_OUR_USE)]
    finish, chart = of_a_power[:4], of_a_power[4:]
    return ledger.select(
        *_POSITION, *_OF_A_SEAT, _first(finish, _POSITION), _first(of_a_game, ["game"]), _first(chart, _POSITION)
    )


def _first(columns: list[str], key: list[str]) -> pl.Expr:
    opens = pl.any_horizontal(pl.col(name).ne_missing(pl.col(name).shift()) for name in key)
    return pl.when(opens).then(pl.col(columns))


def _charts(counts: pl.DataFrame) -> pl.DataFrame:
    """A column for each usual year. A game with other years has its counts in one cell, under `chart`."""
    unusual = counts.filter(~pl.col("year").is_between(*_YEARS_WITH_COLUMNS))["game"].unique()
    in_one_cell = pl.col("game").is_in(unusual.implode())
    columns = counts.filter(~in_one_cell).pivot("year", index=_POSITION, values="centers")
    pairs = pl.format("{}={}", _year(pl.col("year")), "centers").alias("chart")
    cells = counts.filter(in_one_cell).sort("year").select(*_POSITION, pairs)
    cells = cells.group_by(_POSITION).agg(pl.col("chart").str.join("; "))
    return pl.concat([cells, columns.select(*_POSITION, *sorted(columns.columns[2:]))], how="diagonal")


def _year(year: pl.Expr) -> pl.Expr:
    """In four digits, since a ledger's `05` is 1905."""
    digits = year.abs().cast(pl.String).str.zfill(4)
    return pl.when(year < 0).then(digits + " BC").otherwise(digits)


def _season(label: pl.Expr) -> pl.Expr:
    return label.str.head(1) + _year(label.str.slice(1).cast(pl.Int32))


def _player() -> pl.Expr:
    """A ledger takes a blank for an unknown starter, who would keep the game from being rated."""
    nameless = pl.col("player").str.contains(f"^(?:{UNKNOWN})$|{NOBODY}").fill_null(pl.col("starters_known"))
    anonymous = nameless & pl.col("person").is_null() & (pl.col("role") != "civil disorder")
    return pl.when(anonymous).then(pl.lit("anonymous")).otherwise("player")


def _gm(games: pl.DataFrame) -> pl.Expr:
    """A GM is known by name alone, so the name written is one that spells their id."""
    keys = {person: key_of_id(person) for person in games["gm_id"].drop_nulls().unique()}
    key = pl.col("gm_id").replace(keys)
    fitting = (pl.when(name_key(pl.col(name)) == key).then(name) for name in ("gm", "usual_gm"))
    return pl.coalesce(*fitting, "gm_id", "gm")


def _codes() -> pl.Expr:
    """A withheld GM has no name to be known by, so the code says that they played."""
    codes = pl.col("codes").fill_null("")
    unsaid = pl.col("gm_played") & name_key(pl.col("gm_id")).is_null() & ~codes.str.contains("N")
    return pl.when(unsaid).then(codes + "N").otherwise("codes")
