"""The DuckDB file: its schemas, its one writer and its read side."""
