"""Text as it may be shown: without contact details, and without the names that people have asked to hide."""

import re
from collections.abc import Mapping

import polars as pl

from dragonsteeth.hobby.contacts import without_contacts

_BOTH_WITHHELD = "${1}one name${2}another. They are not shown, as one is withheld."


def as_shown(text: pl.Expr, hidden_names: Mapping[str, str]) -> pl.Expr:
    """`hidden_names` gives what to show for each spelling, longest first."""
    for spelling, shown in hidden_names.items():
        words = r"\W{0,3}".join(re.findall(r"\w+", spelling))
        if words:
            text = text.str.replace_all(rf"(?i)\b{words}\b", shown.replace("$", "$$"))
    return without_contacts(text)


def message_as_shown(message: pl.Expr, hidden_names: Mapping[str, str]) -> pl.Expr:
    """Where sources disagree on a withheld starter, the other name is most likely a misspelling of theirs."""
    shown = as_shown(message, hidden_names)
    unnamed = shown.str.replace(r"^(Sources disagree on .*?'s starter: .*? has ).*(, but .*? has ).*", _BOTH_WITHHELD)
    return pl.when(shown.str.contains(r" has Withheld \d")).then(unnamed).otherwise(shown)


def masked(rows: pl.DataFrame, hidden_names: Mapping[str, str], *columns: str) -> pl.DataFrame:
    """Mask those of the columns that the frame has."""
    return rows.with_columns(as_shown(pl.col(name), hidden_names) for name in columns if name in rows)


def masked_doubts(covered: Mapping[str, list[str]], hidden_names: Mapping[str, str]) -> dict[str, list[str]]:
    """The doubts that releases cover, as findings word them now that names are hidden."""
    doubts = pl.Series("doubts", list(covered.values()), pl.List(pl.String))
    shown = doubts.list.eval(message_as_shown(pl.element(), hidden_names))
    return dict(zip(covered, shown.to_list(), strict=True))
