"""The largest tables are stored with numbers in place of texts, under a view that puts the texts back."""

from collections.abc import Mapping
from typing import NamedTuple

import polars as pl

# The rows already have the numbers of their games and reports.
KEYS = {"game_id": "game", "source": "report"}
LISTED_IN = {"games": "game_id", "game_sources": "source"}


class Compact(NamedTuple):
    keyed: tuple[str, ...]
    worded: tuple[str, ...] = ()  # each distinct combination is stored once, as a `wording`


COMPACT = {
    "center_counts": Compact(("game_id", "source"), ("power",)),
    "tenures": Compact(
        ("game_id", "source"), ("power", "person_id", "player", "role", "joined_season", "left_season", "exit_reason")
    ),
    "positions": Compact(("game_id", "source")),
    "center_owners": Compact(("game_id", "source")),
    "career_seats": Compact(("game_id",)),
    "criteria": Compact(("game_id",), ("rule", "verdict", "reason", "ruled")),
}


def stored_parts(name: str, rows: pl.DataFrame) -> Mapping[str, pl.DataFrame]:
    """By table. Wordings are numbered in their own order, so that the order of the rows leaves no trace."""
    if not (worded := COMPACT[name].worded):
        return {f"stored.{name}": rows}
    row = pl.col("row")
    texts = rows.select(worded).with_row_index("row").with_columns(first_alike=row.first().over(worded))
    wordings = texts.filter(row == pl.col("first_alike")).sort(worded).with_row_index("wording")
    wording_at_row = pl.zeros(rows.height, pl.UInt32, eager=True).scatter(wordings["row"], wordings["wording"])
    return {
        f"stored.{name}": rows.drop(worded).with_columns(wording=wording_at_row.gather(texts["first_alike"])),
        f"stored.{name}_wording": wordings.select("wording", *worded),
    }


def view_of(name: str, columns: list[str]) -> str:
    joins = [f"JOIN stored.{KEYS[text]} USING ({KEYS[text]})" for text in COMPACT[name].keyed]
    joins += [f"JOIN stored.{name}_wording USING (wording)"] * bool(COMPACT[name].worded)
    return f"SELECT {', '.join(columns)} FROM stored.{name} {' '.join(joins)}"
