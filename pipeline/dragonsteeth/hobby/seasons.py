"""A season is one integer, `4 * year + part`, so that seasons sort and subtract."""

import re

import polars as pl

from dragonsteeth.hobby.vocabulary import Words, any_of

SPRING, SUMMER, FALL, WINTER = range(4)
LETTERS = "SUFW"

SEASON_WORDS = {
    SPRING: Words(("spring",), in_notes=("s", "sp", "spr", "spg")),
    SUMMER: Words(("summer",), in_notes=("u", "su", "sum", "summ")),
    FALL: Words(("fall", "autumn"), in_notes=("f", "fa", "fal", "a", "au", "aut")),
    WINTER: Words(("winter",), in_notes=("w", "wi", "wint", "wtr"), in_cells=("win",)),
}
PART_OF_YEAR = f"(?i:{any_of(*(words.anywhere for words in SEASON_WORDS.values()))})"  # `Fall`, `AUTUMN`

_PARTS = {word: part for part, words in SEASON_WORDS.items() for word in words.every}
_PART_THEN_YEAR = re.compile(r"(?P<part>[a-z]+)(?:\W| of )*(?P<year>\d{4}|\d\d)")
_YEAR_THEN_PART = re.compile(r"(?P<year>\d{4}|\d\d)\W*(?P<part>[a-z]+)")


def season_of(year: int, part: int) -> int:
    return 4 * year + part


def parse_season(text: str) -> int | None:
    """Read `S1903`, `F03`, `Fall '03`, `1903 Autumn` and the like; None if it is no season."""
    spelled = text.strip().lower()
    match = _PART_THEN_YEAR.fullmatch(spelled) or _YEAR_THEN_PART.fullmatch(spelled)
    if not match or match["part"] not in _PARTS:
        return None
    century = 1900 if len(match["year"]) == 2 else 0
    return season_of(century + int(match["year"]), _PARTS[match["part"]])


def season_label(season: pl.Expr) -> pl.Expr:
    """`S1903` for Spring 1903."""
    return pl.concat_str(pl.lit(LETTERS).str.slice(season % 4, 1), season // 4)
