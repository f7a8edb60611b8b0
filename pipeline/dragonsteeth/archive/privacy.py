"""Withholding: the one function through which every table passes before it is stored or printed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count

import polars as pl

from dragonsteeth.archive.people.hidden_names import HiddenNames, hidden_names
from dragonsteeth.decisions.register import Register
from dragonsteeth.findings.columns import in_values

_QUOTES = ("text", "message", "fields", "printed", "read_as")  # the columns that repeat a source's own words
_IDENTIFIER = re.compile(r"(.*?)(\.\w{1,5})?", re.DOTALL)


@dataclass
class Withholding:
    names: HiddenNames
    present: Mapping[str, frozenset[str]] = field(default_factory=dict)  # who is withheld in each game and source
    real_texts: dict[str, str] = field(default_factory=dict)  # all that was changed, by what is shown for it
    _identifiers: dict[str, str] = field(default_factory=dict)

    def frame(self, table: pl.DataFrame) -> pl.DataFrame:
        """With every text in it as it may be shown, whatever its column."""
        if not self.names:
            return table
        table = table.with_columns(self._column(table[name]) for name in table.columns)
        for name in filter(table.columns.__contains__, _QUOTES):
            table = table.with_columns(self._quotes(table, name))
        return table

    def texts(self, texts: Iterable[str]) -> list[str]:
        return self.frame(pl.DataFrame({"texts": list(texts)}, {"texts": pl.String}))["texts"].to_list()

    def keep_distinct(self, identifiers: pl.Series) -> None:
        """Games and files that differ only in how they spell a name must not become one."""
        changed = self.names.replacements(identifiers, nameless_only=True)
        self._identifiers = {text: text for text in self.names.replacements(identifiers)}
        taken = set(identifiers) if changed else set()
        for real, shown in sorted(changed.items()):
            stem, suffix = _IDENTIFIER.fullmatch(shown).groups("")  # type: ignore[union-attr]
            numbered = (f"{stem} ({number}){suffix}" if number > 1 else shown for number in count(1))
            self._identifiers[real] = unused = next(text for text in numbered if text not in taken)
            taken.add(unused)
            self.real_texts[unused] = real

    def _column(self, column: pl.Series) -> pl.Series:
        texts = _texts_in(column)
        changes = {} if texts is None else self.names.replacements(texts)
        changes = {real: self._identifiers.get(real, shown) for real, shown in changes.items()}
        for real, shown in changes.items():
            self.real_texts.setdefault(shown, real)
        return _changed(column, changes) if changes else column

    def _quotes(self, table: pl.DataFrame, name: str) -> pl.Series:
        """In their own game or source, a part of a name is enough to tell who is meant."""
        places = [column for column in ("game_id", "source") if column in table]
        if not places or not self.present:
            return table[name]
        real = {shown: text for text, shown in self._identifiers.items()}
        place = table.select(pl.coalesce(places).cast(pl.String).replace(real)).to_series()
        rows = place.is_in(list(self.present)).fill_null(False).arg_true()
        quoted = zip(table[name].gather(rows).to_list(), place.gather(rows), strict=True)
        quotes = [self._quote(value, self.present[where]) for value, where in quoted]
        order = pl.int_range(table.height, eager=True).scatter(rows, range(table.height, table.height + len(rows)))
        return pl.concat([table[name], pl.Series(name, quotes, table[name].dtype)]).gather(order)

    def _quote(self, value: object, people: frozenset[str]) -> object:
        if isinstance(value, dict):
            return {key: self._quote(text, people) for key, text in value.items()}
        if not isinstance(value, str) or value in self._identifiers.values():
            return value
        shown = self.names.without_parts(value, people)
        if shown != value:
            self.real_texts.setdefault(shown, self.real_texts.get(value, value))
        return shown


def withholding_of(register: Register, others: Iterable[str]) -> Withholding:
    """For tables that were made earlier. `others` are the names in them of all who are not withheld."""
    shown = {person: register.display_names[person] for person in register.withheld.values()}
    spellings = {person: register.names_of.get(person, []) for person in shown}
    return Withholding(hidden_names(spellings, shown, set(shown), others))


def _texts_in(column: pl.Series) -> pl.Series | None:
    if isinstance(column.dtype, pl.Map):
        return column.map.values().explode()
    if isinstance(column.dtype, pl.List):
        return _texts_in(column.explode())
    return column.unique().cast(pl.String) if column.dtype in (pl.String, pl.Categorical) else None


def _changed(column: pl.Series, changes: dict[str, str]) -> pl.Series:
    def change(text: pl.Expr) -> pl.Expr:
        return text.cast(pl.String).replace(changes)

    cells = pl.col(column.name)
    if isinstance(column.dtype, pl.Map):
        cells = in_values(cells, change)
    else:
        cells = cells.list.eval(change(pl.element())) if isinstance(column.dtype, pl.List) else change(cells)
    return column.to_frame().select(cells.cast(column.dtype)).to_series()
