"""Facts that decide points, typed where the ledger does not read them. Each holds its game."""

import re

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.documents.table import Table
from dragonsteeth.findings.columns import cause_column
from dragonsteeth.hobby.contacts import REMOVED
from dragonsteeth.hobby.numbers import GAME_YEAR
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD
from dragonsteeth.hobby.seasons import PART_OF_YEAR
from dragonsteeth.hobby.variants import variant_named
from dragonsteeth.hobby.vocabulary import EXITS, JOINED, VACANT, any_of
from dragonsteeth.readers.ledger.columns import captions, is_for_remarks, other_columns
from dragonsteeth.readers.ledger.faults import Faults

_LEAVING = any_of(*(EXITS[reason].anywhere for reason in ("dropped", "resigned", "excused")), ["excused"])
_NOTED = any_of(*(words.in_notes for words in EXITS.values()), JOINED.in_notes, VACANT.in_notes, ["to"])
_SEASON = rf"(?:[sfw]|{PART_OF_YEAR} )'?(?:19)?[0-2][0-9]"
_FULL_NAME = r"\p{L}[\p{L}.'’-]* \p{L}[\p{L}'’-]+"
_CHAIN = (
    rf"(?i)\({_NOTED}(?:\b[^)]*[0-9]|\.?\))|\W(?:{_LEAVING}|replaced)\b|\W{_SEASON}\b"
    rf"|{_FULL_NAME}(?: ?[/,;>→] ?| ?-> ?| then ){_FULL_NAME}"
)
_A_DEPARTURE = rf"(?i)^{_LEAVING}(?: out)?\W*(?:$|(?:in|after|before|from) |{_SEASON}|{GAME_YEAR})"


def check_players(rows: pl.DataFrame, faults: Faults) -> None:
    names = rows["player"].unique()
    chains = names.filter(names.str.contains(_CHAIN) & ~names.str.contains(REMOVED, literal=True))
    faults.add(
        rows,
        pl.col("player").is_in(chains.implode()) & pl.col("person").is_null(),
        cause_column("several-players-in-cell"),
    )


def check_other_column(rows: pl.DataFrame, heading: str, faults: Faults) -> None:
    """A remark counts only where it opens by saying that the row's player left."""
    cells = rows.select("line", "left", "exit").with_columns(cell=rows[heading], heading=pl.lit(heading))
    left = pl.col("cell").str.contains(_A_DEPARTURE) & pl.col("exit").is_null()
    faults.add(cells, left, cause_column("unread-exit", "heading"))
    if not is_for_remarks(heading):
        dated = pl.col("cell").str.contains(rf"(?i)^{_SEASON}$") & pl.col("left").is_null()
        faults.add(cells, dated, cause_column("unread-season", "heading"))


def check_variants(rows: pl.DataFrame, games: pl.DataFrame, table: Table, document: Document, faults: Faults) -> None:
    """A game that states no variant is standard, unless its sheet, a heading over it or a remark suggests otherwise."""
    unstated = games.filter(pl.col("variant").is_null())
    if any(map(_suggests_variant, captions(table, document))):
        faults.add(unstated, pl.lit(True), cause_column("variant-in-caption"))
    elif headings := [line for line, text in table.titles if _suggests_variant(text)]:
        faults.add(unstated, pl.col("line") > headings[0], cause_column("variant-in-caption"))
    rows = rows.filter(pl.col("report").is_in(unstated["report"].implode()))
    for heading in other_columns(table):
        suggestive = rows[heading].is_in(list(filter(_suggests_variant, rows[heading].drop_nulls().unique())))
        cause = cause_column("unread-variant", heading=pl.lit(heading))
        faults.add(rows.filter(suggestive), pl.col("report").is_first_distinct(), cause)


def _suggests_variant(text: str) -> bool:
    """An everyday word such as `Chaos` names a variant only where it stands alone."""
    text = re.sub(r"\W*games?$", "", text[:300].lower())
    return bool(variant_named(text) or re.search(r"\bvariants?\b", text)) or variant_named(f"{text} dip") == text


def check_short_rows(rows: pl.DataFrame, counts: pl.DataFrame, short: list[int], faults: Faults) -> None:
    """Rows may leave off their last cells. One that lost a cell further left shows by its game's totals, if at all."""
    if not short:
        return
    totals = counts.group_by("report", "year").agg(total=pl.sum("centers"))
    lacking = totals.filter(pl.col("total") < pl.max("total").over("report"))
    ends = counts.filter(pl.col("centers") > 0).group_by("report", "line").agg(pl.max("year") + 1)
    ends_early = pl.col("line").is_in(ends.join(lacking, ["report", "year"])["line"].implode())
    is_short, opens = pl.col("line").is_in(short), pl.col("position").is_first_distinct()
    board = pl.when(opens).then("centers").sum().over("report")
    unvouched = (
        (pl.col("centers").is_not_null() & (board != CENTERS_ON_BOARD))
        | pl.col("eliminated").is_not_null()
        | (pl.col("joined").is_not_null() & opens)
    )
    faults.add(rows, is_short & (ends_early | (unvouched & (is_short.mean() <= 0.5))), cause_column("short-row"))
