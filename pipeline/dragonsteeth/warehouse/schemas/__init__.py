"""One pandera model for each table and view, in the modules of this package."""

import importlib
import pkgutil
import re
from functools import cache

import pandera.polars as pa

from dragonsteeth.warehouse.schemas.model import Table


@cache
def schemas() -> dict[str, pa.DataFrameSchema]:
    """Every table's and view's schema, by its name."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    declared = {re.sub(r"(?<!^)(?=[A-Z])", "_", table.__name__).lower(): table for table in Table.__subclasses__()}
    return {name: _schema(name, table) for name, table in sorted(declared.items())}


def _schema(name: str, table: type[Table]) -> pa.DataFrameSchema:
    columns = table.to_schema().columns
    return pa.DataFrameSchema(columns, checks=table.row_checks(), name=name, description=table.__doc__, strict=True)
