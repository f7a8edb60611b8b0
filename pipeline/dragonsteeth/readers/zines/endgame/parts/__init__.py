"""What one line can hold: a power's label, a run of counts, a row of years, a chain of players."""
