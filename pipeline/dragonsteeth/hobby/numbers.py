"""Boardman and Miller numbers."""

import re

BOARDMAN = r"^(?:19[6-9]|20\d)\d[A-Z]{1,3}$"
MILLER = r"^(?:19[6-9]|20\d)\d[A-Z]{1,3}[a-z]{2}\d{2,3}$"

_SPELLED_BOARDMAN = re.compile(r"((?:19[6-9]|20\d)\d)[ \-]?([A-Za-z]{1,3})")
_SPELLED_MILLER = re.compile(r"((?:19[6-9]|20\d)\d)[ \-]?([A-Z]{1,3})[ /\-]?([a-z]{2}\d{2,3})")


def game_number(text: str) -> str | None:
    """The usual spelling of a game number (`1978-im` is `1978IM`); None if the text is not one."""
    if match := _SPELLED_BOARDMAN.fullmatch(text.strip()):
        return match[1] + match[2].upper()
    if match := _SPELLED_MILLER.fullmatch(text.strip()):
        return "".join(match.groups())
    return None
