"""Which power each row of a ledger is about."""

import polars as pl

from dragonsteeth.documents.table import SUMS
from dragonsteeth.findings.columns import cause_column
from dragonsteeth.hobby.numbers import MILLER
from dragonsteeth.hobby.powers import POWER_SPELLINGS, POWERS, STANDARD
from dragonsteeth.readers.ledger.faults import Faults

_OF_A_POWER = ("player", "joined", "left", "exit", "result", "centers", "eliminated", "chart")
_NO_POWER = rf"{SUMS}|^(?:neutrals?|unowned)$"
_MOST_MISSPELT = 2  # more strange powers than this, in a game of no stated variant, make it a variant


def rows_by_power(rows: pl.DataFrame, games: pl.DataFrame, years: list[str], faults: Faults) -> pl.DataFrame:
    """The rows about a power, with its usual spelling, its `position` as a key, and whether it is `standard`."""
    is_sum = pl.col("power").str.contains(_NO_POWER) & pl.col("player").is_null() & pl.col("result").is_null()
    says_something = pl.any_horizontal(pl.col("power", *_OF_A_POWER, *years).is_not_null(), "vacant")
    about_powers = rows.select("report", "line", "carried", "vacant", "person", "score", "power", *_OF_A_POWER, *years)
    named = _with_power_above(about_powers.filter(says_something & ~is_sum.fill_null(False)), faults)
    spelled = _spelled(named, games, faults)
    position = pl.col("report").cast(pl.UInt64) * 2**32 + pl.col("power").to_physical()
    return spelled.with_columns(position=position)


def _with_power_above(rows: pl.DataFrame, faults: Faults) -> pl.DataFrame:
    """A blank power is the one above only for a standby: the row says when they came, or the one above that it left."""
    if not rows["power"].has_nulls():
        return rows
    vacated = pl.any_horizontal(pl.col("left", "exit").is_not_null()).shift()
    follows = (pl.col("report") == pl.col("report").shift()) & (pl.col("joined").is_not_null() | vacated)
    carried = pl.when(pl.col("power").is_not_null() | ~follows.fill_null(False)).then(pl.col("power").fill_null(""))
    filled = rows.with_columns(power=carried.forward_fill())
    faults.add(filled, pl.col("power") == "", cause_column("row-without-power"))
    return filled.filter(pl.col("power") != "")


def _spelled(rows: pl.DataFrame, games: pl.DataFrame, faults: Faults) -> pl.DataFrame:
    """A variant with powers of its own keeps its words for them: its Britain is not England."""
    written = rows["power"].unique()
    keys = written.str.to_lowercase().str.replace_all(r"\s+", " ").str.strip_chars(".:*")
    usual = pl.col("power").replace_strict(written, keys.replace_strict(POWER_SPELLINGS, default=None))
    is_variant = (pl.col("variant") != STANDARD) | pl.col("number").str.contains(MILLER).replace(False, None)
    stated = games.select(is_variant.fill_null(pl.col("variant") != STANDARD)).to_series()
    rows = rows.with_columns(usual=usual.cast(pl.String), is_variant=stated.gather(rows["report"]))
    strange = pl.col("usual").is_null()
    if not rows["usual"].has_nulls():
        standard = ~pl.col("is_variant").fill_null(False)
        return rows.with_columns(power=pl.col("usual").cast(pl.Categorical), standard=standard)
    many_strange = pl.col("power").filter(strange).n_unique().over("report") > _MOST_MISSPELT
    rows = rows.with_columns(standard=~pl.col("is_variant").fill_null(many_strange))
    cause = cause_column("strange-power", cell="power", powers=pl.lit(", ".join(POWERS)))
    faults.add(rows, strange & pl.col("standard"), cause)
    own_words = ~pl.col("standard") & strange.any().over("report")
    in_one_case = pl.col("power").str.contains(r"^(?:\P{Lu}+|\P{Ll}{4,})$")
    as_written = pl.when(in_one_case).then(pl.col("power").str.to_titlecase()).otherwise("power")
    power = pl.when(own_words).then(as_written).otherwise("usual").cast(pl.Categorical)
    return rows.with_columns(power=power).drop_nulls("power")
