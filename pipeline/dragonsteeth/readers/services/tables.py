"""The claims that only these services make. Each row belongs to a `report` or a `source`, as any claim does."""

from collections.abc import Iterable

import polars as pl

from dragonsteeth.readers.claims import Claims

_SEAT: dict[str, pl.DataType] = {"report": pl.UInt32(), "power": pl.Categorical()}

TABLES: dict[str, dict[str, pl.DataType]] = {
    # A tenure's player, by their number in a `register`: wdr, dbn or jdpr. `time_played` is a part of the game.
    "outside_seats": {
        **_SEAT,
        "seq": pl.Int16(),
        "register": pl.String(),
        "outside_id": pl.Int64(),
        "time_played": pl.Float64(),
    },
    # When a DipTV board began, which is all that ties a game file to its tournament.
    "board_starts": {"report": pl.UInt32(), "started": pl.Datetime("us", "UTC")},
    # The board scores that a director's standings leave out.
    "dropped_scores": _SEAT,
    # A director's own standings. `report` and `power` are one of the player's seats, if there is any.
    "director_standings": {
        **_SEAT,
        "source": pl.String(),
        "line": pl.Int32(),
        "tournament": pl.String(),
        "rank": pl.Int32(),
        "player": pl.String(),
        "score": pl.Float64(),
        "all_begun": pl.Boolean(),
    },
}


def tables(**rows: Iterable[tuple[object, ...]]) -> dict[str, pl.DataFrame]:
    return {name: pl.DataFrame(list(its_rows), TABLES[name], orient="row") for name, its_rows in rows.items()}


def claimed(claims: Claims, table: str) -> pl.DataFrame:
    """Empty where no file of that service was read."""
    return claims[table] if table in claims else pl.DataFrame(schema=TABLES[table])
