"""The colours and marks of the powers. Russia's white is shown as violet, as on most printed maps."""

from zlib import crc32

INK, QUIET, RULE, PAPER, ACCENT = "#23201b", "#675f52", "#e4ddcc", "#fcfaf5", "#8a1f1b"
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "star", "triangle-down")
COLOURS = {
    "Austria": "#c8302b",
    "England": "#1f3f94",
    "France": "#3a9fd0",
    "Germany": "#3b3835",
    "Italy": "#2f8f46",
    "Russia": "#8b5fb0",
    "Turkey": "#cf9a06",
}
OTHER_COLOURS = (*COLOURS.values(), "#d9662a", "#0e8686", "#8a5a2b", "#c9539a", "#76801c")


def colour_of(power: str) -> str:
    """A variant's power has the same colour on every page."""
    return COLOURS.get(power) or OTHER_COLOURS[crc32(power.encode()) % len(OTHER_COLOURS)]
