"""All that a warehouse holds, to search for leaks."""


def stored_text(built):
    tables = built.tuples("SELECT schema_name || '.' || table_name FROM duckdb_tables() ORDER BY 1")
    query = " UNION ALL ".join(
        f"SELECT DISTINCT COLUMNS(*)::VARCHAR FROM (SELECT one FROM {name} AS one)" for (name,) in tables
    )
    return "\n".join(row for (row,) in built.tuples(query))
