"""Read every table, view and list macro with whatever DuckDB is installed. `.ci/run` does so with 1.0 and 1.4.0.

python tests/analysts/old_client.py WAREHOUSE
"""

import sys

import duckdb

with duckdb.connect(sys.argv[1], read_only=True) as warehouse:
    names = warehouse.execute("SELECT table_schema || '.' || table_name FROM information_schema.tables").fetchall()
    rows = sum(len(warehouse.execute(f"FROM {name}").fetchall()) for (name,) in names)
    for macro in ("ratings_as_of", "power_ratings_as_of", "countries_as_of", "careers_as_of"):
        assert warehouse.execute(f"FROM {macro}('2100-01-01')").fetchall(), macro
assert rows
print(f"DuckDB {duckdb.__version__} read {rows:,} rows of {len(names)} tables and views.")
