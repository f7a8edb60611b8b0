"""How a warehouse table is declared."""

from typing import Any

import pandera.polars as pa
import polars as pl
from pandera.dtypes import immutable
from pandera.engines import polars_engine

SEASON_ORDER = "That season as a number that sorts: four times its year, plus 0 to 3 for Spring to Winter."


class Table(pa.DataFrameModel):
    """A subclass declares the table or view named by its snake-cased class name.

    Its docstring and the descriptions of its columns become the DuckDB comments and the data dictionary.
    """

    @classmethod
    def row_checks(cls) -> list[pa.Check]:
        """Checks that span columns."""
        return []


@polars_engine.Engine.register_dtype(equivalents=[pl.Map(pl.String, pl.String)])
@immutable
class TextMap(polars_engine.DataType):
    """pandera has no type of its own for a map."""

    type = pl.Map(pl.String, pl.String)  # type: ignore[assignment]


def holds(name: str, condition: pl.Expr) -> pa.Check:
    """A check on every row. pandera would let a null pass, so here it fails."""
    return pa.Check(lambda data: data.lazyframe.select(condition.fill_null(False)), name=name)


def column(description: str, **checks: Any) -> Any:
    return pa.Field(description=description, **checks)


def optional(description: str, **checks: Any) -> Any:
    """A column that is null where the fact is unknown."""
    return pa.Field(description=description, nullable=True, **checks)


def source() -> Any:
    return column("Path under `raw` of the file that states this; `99sum.zip/x.sum` inside a zip.")


def line() -> Any:
    return optional("Line of `source` that states this.", ge=1)


def game_id() -> Any:
    return column("The game, in `games`.")


def power() -> Any:
    return column("The power: `Austria`, `England` and so on, or a variant's own.")
