"""The judges' phases, such as `F1905M`: the half of the year, the year, and Movement, Retreat or Build."""

import re
from functools import lru_cache

from dragonsteeth.hobby.seasons import FALL, SPRING, SUMMER, WINTER, season_of

_PHASE = re.compile(r"([SUFWAB])(\d{1,4})([MRBA]?)X?")


@lru_cache(maxsize=4096)
def season_of_phase(phase: str) -> int | None:
    """Years BC, which DPjudge marks `B`, are negative, so that they sort as they were played."""
    if not (match := _PHASE.fullmatch(phase.upper())):
        return None
    half, year, step = match.groups()
    moving = step in ("M", "")
    if half == "W" or step in ("B", "A") or (half == "F" and not moving):
        part = WINTER
    elif half == "F":
        part = FALL
    else:
        part = SPRING if moving and half != "U" else SUMMER
    return season_of(-int(year) if half == "B" else int(year), part)
