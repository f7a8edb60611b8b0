"""The size of a draw, as in `3-way` or `three-way`."""

_WORDS = ("two", "three", "four", "five", "six", "seven")

DRAW_SIZE = f"[2-7]|{'|'.join(_WORDS)}"


def size_spelled(size: str) -> int:
    """Of a text that matches `DRAW_SIZE`, in any case."""
    return int(size) if size.isdigit() else _WORDS.index(size.lower()) + 2
