"""Which games and players are rated, and their points."""
