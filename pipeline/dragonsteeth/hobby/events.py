"""An event is its name and its year."""

import re

_YEAR = re.compile(r"(?<![0-9])(?:19[5-9]|20[0-9])[0-9](?![0-9])")


def year_in(name: str) -> int | None:
    found = _YEAR.search(name)
    return int(found[0]) if found else None


def with_year(name: str, year: int | None) -> str:
    return name if year is None or year_in(name) else f"{name} {year}"


def series(name: str) -> str:
    """What the names of one tournament's years have in common: `PuddleCon 2025` and `2026 Puddle Con` are one."""
    return re.sub(r"[\W_]+", "", _YEAR.sub("", name.casefold()))
