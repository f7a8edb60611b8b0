"""Published lists: frozen, compared with the next, and printed."""
