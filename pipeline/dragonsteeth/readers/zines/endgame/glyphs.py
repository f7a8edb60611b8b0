"""The characters that OCR takes for one another."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

_LOOKALIKES = {
    "0": "OoQDОоØ°©@",
    "1": "lIiL|!][ı",
    "2": "Zz",
    "3": "ЗзE",
    "4": "A",
    "5": "Ss$§",
    "6": "бGb",
    "7": "T",
    "8": "B&",
    "9": "gq",
}
_DIGIT_FOR = {glyph: digit for digit, glyphs in _LOOKALIKES.items() for glyph in digit + glyphs}
_SIMILAR_DIGITS = {
    "0": "863",
    "1": "74",
    "2": "7",
    "3": "850",
    "4": "19",
    "5": "638",
    "6": "580",
    "7": "12",
    "8": "3605",
    "9": "4",
}
_SHAPES = str.maketrans("01l|!5$8б62€", "oiiiissbbgze")


def number_like(printed: str) -> int | None:
    """The number that the characters look like: `1O` is 10."""
    digits = [_DIGIT_FOR.get(glyph, "") for glyph in printed]
    return int("".join(digits)) if 0 < len(digits) <= 4 and all(digits) else None


def similar_numbers(number: int) -> set[int]:
    """The numbers that come out as this one when a digit is misread, lost or added."""
    digits = str(number)
    misread = {
        int(digits[:place] + other + digits[place + 1 :])
        for place, digit in enumerate(digits)
        for other in _SIMILAR_DIGITS[digit]
    }
    return misread | ({number + 10} if number < 10 else {number % 10} if number < 100 else set())


@lru_cache(maxsize=256)  # one word is compared with several lists
def shape_of(word: str) -> str:
    """Equal for words that differ in case and look-alike characters only."""
    shape = word.lower().translate(_SHAPES)
    return shape.replace("c", "e") if len(word) > 2 else shape  # Ed is no CD


def one_slip_from(word: str, meanings: Mapping[str, str]) -> str | None:
    """The meaning of the known shapes that are one character from the word, if they agree."""
    shapes = {(plain := shape_of(word)), plain.replace("rn", "m").replace("vv", "w")}
    near = {
        meanings[known]
        for shape in shapes
        for known, _, _ in process.extract(
            shape, meanings.keys(), scorer=Levenshtein.distance, score_cutoff=1, limit=None
        )
    }
    return near.pop() if len(near) == 1 else None


def splittings(digits: str, largest: int) -> list[list[int]]:
    """The ways to part counts that were run together, most cells first."""
    ways = []
    for joins in product((False, True), repeat=min(digits[:-1].count("1"), 6)):
        pending, cells, place = list(joins), [], 0
        while place < len(digits):
            width = 2 if digits[place] == "1" and pending and pending.pop() else 1
            cells.append(int(digits[place : place + width]))
            place += width
        if max(cells) <= largest and cells not in ways:
            ways.append(cells)
    return sorted(ways, key=len, reverse=True)
