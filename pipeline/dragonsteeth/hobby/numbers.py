"""Boardman and Miller numbers."""

import re

HOBBY_YEAR = "(?:19[6-9]|20[0-9])[0-9]"  # of the calendar, as against a year of the game
GAME_YEAR = "19[0-4][0-9]"
_LETTERS = "[A-Z]{1,3}"
_VARIANT_CODE = "[a-z]{2}[0-9]{2,3}"

BOARDMAN = f"^{HOBBY_YEAR}{_LETTERS}$"
MILLER = f"^{HOBBY_YEAR}{_LETTERS}{_VARIANT_CODE}$"
GAME_NUMBER = rf"\b{HOBBY_YEAR}[ -]?{_LETTERS}(?:[ /-]?{_VARIANT_CODE})?\b"  # in a text: `1978-IM`, `1991C rb32`
BOARDMAN_IN_TEXT = rf"\b({HOBBY_YEAR})[ -]?[A-Z]{{1,2}}\b"  # three letters may be a word: `1998 WDC`
# Without its century, a number has to be marked as one: `'98A`, `(99I)`, `91Crb32`.
SHORT_NUMBER = (
    rf"(?<![\w-])(?:(?<=['’‘])|(?<=\()(?=\w+\))|(?=\w+{_VARIANT_CODE}\b))"
    rf"[06-9][0-9](?!(?:ST|ND|RD|TH|SCS?|S)\b){_LETTERS}(?:{_VARIANT_CODE})?\b"
)

_SPELLED_BOARDMAN = re.compile(f"({HOBBY_YEAR})[ -]?([A-Za-z]{{1,3}})")
_SPELLED_MILLER = re.compile(f"({HOBBY_YEAR})[ -]?({_LETTERS})[ /-]?({_VARIANT_CODE})")


def game_number(text: str) -> str | None:
    """The usual spelling of a game number (`1978-im` is `1978IM`); None if the text is not one."""
    if match := _SPELLED_BOARDMAN.fullmatch(text.strip()):
        return match[1] + match[2].upper()
    if match := _SPELLED_MILLER.fullmatch(text.strip()):
        return "".join(match.groups())
    return None


def with_centuries(text: str) -> str:
    """`Pete Conrad (99I)` is `Pete Conrad (1999I)`."""
    return re.sub(f"['’‘]?({SHORT_NUMBER})", lambda short: ("20" if short[1][0] == "0" else "19") + short[1], text)
