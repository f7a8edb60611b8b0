"""One spelling for each entry, through every poll and year, so that a zine has one history."""

import polars as pl

from dragonsteeth.polls.titles import title_key, usual_spellings

_Tables = dict[str, pl.DataFrame]
_ENTRIES = {"counted_polls": ["entry"], "poll_preferences": ["entry", "opponent"], "published_polls": ["entry"]}


def in_one_spelling(*stages: _Tables) -> list[_Tables]:
    """The fullest spelling in mixed case is kept. A printed row records under `repair` how it was spelt."""
    polls = [rows for tables in stages for name, rows in tables.items() if name in _ENTRIES]
    spellings = {entry for rows in polls for entry in rows["entry"].drop_nulls().unique()}
    usual = usual_spellings(spellings)
    respelt = {entry: usual[title_key(entry)] for entry in spellings if usual[title_key(entry)] != entry}
    return [
        {name: _respelt(rows, _ENTRIES[name], respelt) if name in _ENTRIES else rows for name, rows in tables.items()}
        for tables in stages
    ]


def _respelt(rows: pl.DataFrame, columns: list[str], respelt: dict[str, str]) -> pl.DataFrame:
    if not respelt:
        return rows
    if "repair" in rows:
        printed = pl.format('entry printed "{}"', "entry")
        noted = pl.concat_str("repair", printed, separator="; ", ignore_nulls=True)
        rows = rows.with_columns(repair=pl.when(pl.col("entry").is_in(list(respelt))).then(noted).otherwise("repair"))
    return rows.with_columns(pl.col(columns).replace(respelt))
