"""The warehouse as files for other programs: Parquet, CSV, or a ledger or a report that builds back."""
