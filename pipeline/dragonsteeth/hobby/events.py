"""An event is its name and its year."""

import re

_YEAR = re.compile(r"(?<![0-9])(?:19[5-9]|20[0-9])[0-9](?![0-9])")
# `R1B2`, `R1 B2`, `Round 1, Board 2`
ROUND_AND_BOARD = r"(?i)\b(?:r|rd|round)\W{0,2}(\d{1,3})\W{0,3}(?:b|bd|board|g|game)\W{0,2}(\d{1,3})\b"


def year_in(name: str) -> int | None:
    found = _YEAR.search(name)
    return int(found[0]) if found else None


def with_year(name: str, year: int | None) -> str:
    return name if year is None or year_in(name) else f"{name} {year}"


def series(name: str) -> str:
    """What the names of one tournament's years have in common: `PuddleCon 2025` and `2026 Puddle Con` are one."""
    return re.sub(r"[\W_]+", "", _YEAR.sub("", name.casefold()))
