"""The row of column headings above a table."""

import re
from functools import lru_cache

from dragonsteeth.readers.printed.lines import CELL_BREAK

_ROLES = {
    "rank": r"(?:final )?(?:rank(?:ing)?|place|placing|pos(?:ition)?)|#|no|rang|platz",
    "forename": r"(?:first|given|fore) ?name|pr[eé]nom|vorname",
    "surname": r"(?:last|family|sur) ?name|nom|nachname",
    "name": r"(?:player'?s? ?|full )?name|player|participant|zine|subzine|title|entry|gm|gamesmaster|country|power",
    "words": r"prizes?|awards?|nationality|residence|notes?|comments?|editor|publisher|club|best country",
    "score": r"(?:final |total |official |overall |adjusted |tournament )?score|rating|rtg|average|avg|ave|mean",
    "total": r"(?:final |grand )?total(?: points)?|final|tot|points|pts",
    "games": r"n|g|games?|gms|played",
    "wins": r"w|wins?|won|solos?",
    "votes": r"votes|voters|ballots",
    "draws": r"d|draws?",
    **{f"draws_{size}": rf"{size} ?-?(?:d|w|way)(?: draws?)?" for size in range(2, 8)},
    "other": r"(?:round|rd|r|game) ?\d|last(?: year)?|prev(?:ious)?|change|adj|raw ?tot(?:al)?",
}
NAMES = ("name", "forename", "surname")
_ANY_ROLE = "|".join(f"(?P<{role}>{headings})" for role, headings in _ROLES.items())
_HEADING = re.compile(rf"(?:{_ANY_ROLE})[.:*]*", re.I)
_HEADINGS = re.compile(rf"(?=\S)(?:(?:{_ANY_ROLE})[.:]?(?!\S)|\S+)", re.I)
# For a line in lower case, after a space.
_KNOWN_WORD = re.compile(rf"\s(?:{'|'.join(_ROLES.values())})[.:]?(?!\S)")
_NO_PERSON = re.compile(r"zine|subzine|title|entry|gm|gamesmaster|country|power", re.I)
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


def cell_roles(cells: list[str]) -> list[str]:
    """The role of each cell of a line, if it heads names with their ranks or scores."""
    roles = [((match := _HEADING.fullmatch(cell)) and match.lastgroup) or "other" for cell in cells]
    heads_people = any(
        role in NAMES and not _NO_PERSON.fullmatch(cell) for role, cell in zip(roles, cells, strict=True)
    )
    # `Country` beside a name is where the player lives, or which power they had.
    roles = ["words" if _NO_PERSON.fullmatch(cell) else role for role, cell in zip(roles, cells, strict=True)]
    return roles if heads_people and {"rank", "score", "total"}.intersection(roles) else []


def unknown_columns(cells: list[str]) -> list[int]:
    """The places of the headings that are not understood."""
    return [place for place, cell in enumerate(cells) if cell and not _HEADING.fullmatch(cell)]


def score_column(roles: list[str]) -> int | None:
    """Of several that might be the score, the last and best named is."""
    best = "score" if "score" in roles else "total"
    return max((place for place, role in enumerate(roles) if role == best), default=None)


def figure_columns(roles: list[str]) -> list[str]:
    """The roles of the columns of figures."""
    columns = [role for role in roles if role not in ("rank", "words", *NAMES)]
    score = score_column(columns)
    return [
        "score" if n == score else "other" if role in ("score", "total") else role for n, role in enumerate(columns)
    ]


def _roles_in(cell: str, set_apart: bool) -> list[str | None]:
    """Where cells are `set_apart`, one with an unknown word is a single heading, such as `Pref Matrix`."""
    if whole := _HEADING.fullmatch(cell):
        return [whole.lastgroup]
    roles = [match.lastgroup for match in _HEADINGS.finditer(cell)]
    return [None] if set_apart and None in roles else roles
