"""Claims to one record per game and person."""
