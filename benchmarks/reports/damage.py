"""The faults of OCR on a typewritten page: confused characters, lost cells and joined lines."""

import re
from random import Random

_FOR_DIGIT = {"0": "OOo", "1": "llIL", "2": "Z", "3": "З", "4": "A", "5": "SS", "6": "бG", "7": "T", "8": "B", "9": "g"}
_SIMILAR_DIGIT = {"0": "3", "1": "7", "3": "8", "5": "6", "6": "5", "8": "3"}
_FOR_LETTER = {
    "o": "0",
    "O": "0",
    "l": "1",
    "I": "l",
    "i": "l",
    "S": "5",
    "e": "c",
    "u": "n",
    "U": "L",
    "F": "P",
    "G": "C",
    "m": "rn",
}
CONFUSED_DIGITS, MISREAD_DIGITS, CONFUSED_LETTERS, LOST_CELLS, JOINED_LINES = 0.04, 0.002, 0.01, 0.02, 0.15


def damage(report: str, random: Random) -> str:
    """The title is spared, so that the benchmark can tell which game it was."""
    title, body = report.split("\n", 1)
    body = re.sub(
        r"(?<![a-z] )(?<=[ \t])\d\d?\*?(?=\s)", lambda cell: "" if random.random() < LOST_CELLS else cell[0], body
    )
    body = "".join(_misread(character, random) for character in body)
    return title + "\n" + re.sub(r"\n(?=[A-Za-z]{3})", lambda _: " " if random.random() < JOINED_LINES else "\n", body)


def _misread(character: str, random: Random) -> str:
    chance = random.random()
    if character in _SIMILAR_DIGIT and chance < MISREAD_DIGITS:
        return _SIMILAR_DIGIT[character]
    if character in _FOR_DIGIT and chance < CONFUSED_DIGITS:
        return random.choice(_FOR_DIGIT[character])
    return _FOR_LETTER.get(character, character) if chance < CONFUSED_LETTERS else character
