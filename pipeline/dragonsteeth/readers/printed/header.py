"""The row of column headings above a table."""

import re
from functools import lru_cache

from dragonsteeth.readers.printed.lines import CELL_BREAK

_ROLES = {
    "rank": r"rank(?:ing)?|place|placing|pos(?:ition)?|#|no",
    "name": r"(?:player ?)?name|player|zine|subzine|title|entry|gm|gamesmaster|country|power",
    "words": r"prizes?|awards?|nationality|residence|notes?|comments?|editor|publisher|club|best country",
    "score": r"(?:final |total )?score|rating|rtg|average|avg|ave|mean",
    "total": r"(?:final )?total|tot|points|pts",
    "games": r"n|g|games?|gms|played",
    "wins": r"w|wins?|won|solos?",
    "votes": r"votes|voters|ballots",
    "draws": r"d|draws?",
    **{f"draws_{size}": rf"{size} ?-?(?:d|w|way)(?: draws?)?" for size in range(2, 8)},
    "other": r"(?:round|rd|r|game) ?\d|last(?: year)?|prev(?:ious)?|change|adj|raw ?tot(?:al)?",
}
_ANY_ROLE = "|".join(f"(?P<{role}>{headings})" for role, headings in _ROLES.items())
_HEADING = re.compile(rf"(?:{_ANY_ROLE})[.:]?", re.I)
_HEADINGS = re.compile(rf"(?=\S)(?:(?:{_ANY_ROLE})[.:]?(?!\S)|\S+)", re.I)
# For a line in lower case, after a space.
_KNOWN_WORD = re.compile(rf"\s(?:{'|'.join(_ROLES.values())})[.:]?(?!\S)")
_DECIMAL = re.compile(r"[.,](?<=\d.)\d")
_MOST_WORDS = 16  # in a row without a wider gap: any more are prose


@lru_cache(maxsize=256)  # a line is tried as a row and as a header, in turn
def header_roles(text: str) -> list[str]:
    """What each column holds, if the line is a header."""
    if _DECIMAL.search(text):
        return []
    cells = CELL_BREAK.split(text) if "\t" in text or "  " in text else [text]
    if max(cell.count(" ") for cell in cells) > _MOST_WORDS or len(_KNOWN_WORD.findall(f" {text.lower()}")) < 2:
        return []
    roles = [role for cell in cells for role in _roles_in(cell, set_apart=len(cells) > 2)]
    known = [role for role in roles if role]
    is_header = len(known) >= 2 and 2 * len(known) > len(roles)
    return [role or "other" for role in roles] if is_header else []


def figure_columns(roles: list[str]) -> list[str]:
    """The roles of the columns of figures. Of several that might be the score, the last and best named is."""
    columns = [role for role in roles if role not in ("rank", "name", "words")]
    best = "score" if "score" in columns else "total"
    score = max((place for place, role in enumerate(columns) if role == best), default=None)
    return [
        "score" if n == score else "other" if role in ("score", "total") else role for n, role in enumerate(columns)
    ]


def _roles_in(cell: str, set_apart: bool) -> list[str | None]:
    """Where cells are `set_apart`, one with an unknown word is a single heading, such as `Pref Matrix`."""
    if whole := _HEADING.fullmatch(cell):
        return [whole.lastgroup]
    roles = [match.lastgroup for match in _HEADINGS.finditer(cell)]
    return [None] if set_apart and None in roles else roles
