"""Read every table and view with whatever DuckDB is installed. `.ci/run` does so with 1.0.

python tests/analysts/old_client.py WAREHOUSE
"""

import sys

import duckdb

with duckdb.connect(sys.argv[1], read_only=True) as warehouse:
    names = warehouse.execute("SELECT table_schema || '.' || table_name FROM information_schema.tables").fetchall()
    rows = sum(len(warehouse.execute(f"FROM {name}").fetchall()) for (name,) in names)
assert rows
print(f"DuckDB {duckdb.__version__} read {rows:,} rows of {len(names)} tables and views.")
