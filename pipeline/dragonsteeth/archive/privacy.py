"""Text as it may be shown: without contact details, and without the names that people have asked to hide."""

import re
from collections.abc import Mapping

import polars as pl

from dragonsteeth.hobby.contacts import without_contacts


def as_shown(text: pl.Expr, hidden_names: Mapping[str, str]) -> pl.Expr:
    """`hidden_names` gives what to show for each spelling, longest first."""
    for spelling, shown in hidden_names.items():
        words = r"\W{0,3}".join(re.findall(r"\w+", spelling))
        if words:
            text = text.str.replace_all(rf"(?i)\b{words}\b", shown.replace("$", "$$"))
    return without_contacts(text)


def masked(rows: pl.DataFrame, hidden_names: Mapping[str, str], *columns: str) -> pl.DataFrame:
    """Mask those of the columns that the frame has."""
    return rows.with_columns(as_shown(pl.col(name), hidden_names) for name in columns if name in rows)
