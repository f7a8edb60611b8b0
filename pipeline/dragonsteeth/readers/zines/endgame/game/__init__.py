"""What a passage says of its game: which it is, who played, who left and how it ended."""
