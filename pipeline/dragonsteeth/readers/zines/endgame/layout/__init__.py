"""Lines to passages: their typography is cleared, they are cut into pieces, and the pieces are grouped by game."""
