"""Facts that decide points, typed where the ledger does not read them. Each holds its game."""

import polars as pl

from dragonsteeth.hobby.contacts import REMOVED
from dragonsteeth.hobby.variants import variant_named
from dragonsteeth.readers.ledger.columns import is_for_remarks
from dragonsteeth.readers.ledger.faults import Faults

_LEAVING = r"(?:dropp?(?:ed|out|s)?|resign(?:ed|s)?|excused|nmr\W?e?d out)"
_SEASON = r"(?:[sfw]'?|(?:spring|fall|autumn|winter) '?)(?:19)?[0-2][0-9]"
_FULL_NAME = r"\p{L}[\p{L}.'’-]* \p{L}[\p{L}'’-]+"
_CHAIN = (
    rf"(?i)\((?:dr|dro|res|cd|to|until|from)\b[^)]*[0-9]|\((?:dro?|res)\.?\)|\W(?:{_LEAVING}|replaced)\b|\W{_SEASON}\b"
    rf"|{_FULL_NAME}(?: ?[/,;>→] ?| ?-> ?| then ){_FULL_NAME}"
)
_A_DEPARTURE = rf"(?i)^{_LEAVING}(?: out)?\W*(?:$|(?:in|after|before|from) |{_SEASON}|19[0-2][0-9])"
_ONE_PLAYER = "Under `player`, a row takes one name. Give each player a row, and a change under `left` and `exit`."


def check_players(rows: pl.DataFrame, faults: Faults) -> None:
    names = rows["player"].unique()
    chains = names.filter(names.str.contains(_CHAIN) & ~names.str.contains(REMOVED, literal=True))
    faults.add(rows, pl.col("player").is_in(chains.implode()) & pl.col("person").is_null(), _ONE_PLAYER)


def check_other_column(rows: pl.DataFrame, heading: str, faults: Faults) -> None:
    """A remark counts only where it opens by saying that the row's player left."""
    cells = rows.select("line", "left", "exit", "variant").with_columns(cell=rows[heading])
    cell, opening = pl.col("cell"), f"The column {heading} is not read, but seems to give"
    left = cell.str.contains(_A_DEPARTURE) & pl.col("exit").is_null()
    faults.add(cells, left, f"{opening} why this player left. Put that under `exit`, and the season under `left`.")
    if is_for_remarks(heading):
        return
    dated = cell.str.contains(rf"(?i)^{_SEASON}$") & pl.col("left").is_null()
    faults.add(cells, dated, f"{opening} a season. Head it `left`, `joined` or `eliminated`, or else `notes`.")
    variants = [text for text in cells["cell"].drop_nulls().unique() if variant_named(text[:80])]
    unstated = cell.is_in(variants) & pl.col("variant").is_null()
    faults.add(cells, unstated, f"{opening} a variant. Head it `variant`, or else `notes`.")
