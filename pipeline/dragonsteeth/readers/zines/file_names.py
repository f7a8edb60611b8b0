"""The title and number in the name of a zine's file, and the order of issue numbers."""

import re
from pathlib import PurePosixPath

from dragonsteeth.hobby.numbers import HOBBY_YEAR

ISSUE_NUMBER = r"\d{1,4}(?:\.\d{1,2}|[a-z])?"  # 12, 12a, 252.5

_FILE_NAME = re.compile(rf"([^\W\d_][^\d]*?)[-_ #.]*(?:issue|no)?[-_ #.]*0*({ISSUE_NUMBER})(?:[-_ (].*)?", re.I)
_ANY_FILE = ("issue", "scan", "zine", "page", "img", "image", "file", "document")


def filed_as(source: str) -> tuple[str | None, str | None]:
    """`the-lantern_012.txt` is ("the lantern", "12")."""
    match = _FILE_NAME.fullmatch(PurePosixPath(source).stem)
    if not match or re.fullmatch(HOBBY_YEAR + ".?", match[2]):
        return None, None
    return re.sub(r"[-_.]+", " ", match[1]).strip(), match[2]


def says_nothing(title: str) -> bool:
    return title.lower() in _ANY_FILE


def issue_order(number: str | None) -> tuple[int, ...]:
    """9, 10, 10.5, 11."""
    return tuple(map(int, re.findall(r"\d+", number or "")))
