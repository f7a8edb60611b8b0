"""A passage's counts: laid out in rows, then checked and repaired by the arithmetic of the game."""
