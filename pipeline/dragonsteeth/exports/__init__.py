"""The warehouse as files for other programs: Parquet, CSV, or a ledger that builds back."""
