"""How far a rate can be trusted."""

from math import sqrt

_Z = 1.959964

EXPLAINED = "The small figures are the 95% interval (Wilson): the range of true rates that so many games leave open."


def wilson(part: int, whole: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which behaves on small samples and at 0 and 100%."""
    middle = (part + _Z**2 / 2) / (whole + _Z**2)
    margin = _Z * sqrt(part * (whole - part) / whole + _Z**2 / 4) / (whole + _Z**2)
    return max(middle - margin, 0), min(middle + margin, 1)
