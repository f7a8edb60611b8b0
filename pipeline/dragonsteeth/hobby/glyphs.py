"""The characters that OCR takes for one another."""

from collections.abc import Mapping
from functools import lru_cache

lazy from rapidfuzz import distance, process

from dragonsteeth.hobby.vocabulary import any_of

# For each digit, the letters that it often comes out as, and then the rarer marks.
_LOOKALIKES = {
    "0": ("Oo", "QDОоØ°©@"),
    "1": ("lI", "iL|!][ı"),
    "2": ("Z", "z"),
    "3": ("", "ЗзE"),
    "4": ("", "A"),
    "5": ("S", "s$§"),
    "6": ("", "бGb"),
    "7": ("", "T"),
    "8": ("B", "&"),
    "9": ("", "gq"),
}
_DIGIT_FOR = {glyph: digit for digit, (often, rare) in _LOOKALIKES.items() for glyph in digit + often + rare}
DIGIT_LETTERS = "".join(often for often, _ in _LOOKALIKES.values())
DIGIT_LIKE = f"[0-9{DIGIT_LETTERS}]"
CAPITAL_LIKE = "[A-Z1l6]"  # `1taly`, `6ermany`
AS_DIGITS = str.maketrans({glyph: _DIGIT_FOR[glyph] for glyph in DIGIT_LETTERS})  # `1O.S` is 10.5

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


def digit_like(digits: str) -> str:
    """A pattern for any of the digits, as printed or as often misread: `01` gives 0, O, o, 1, l or I."""
    return any_of(glyph for digit in digits for glyph in digit + _LOOKALIKES[digit][0])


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
            shape, meanings.keys(), scorer=distance.Levenshtein.distance, score_cutoff=1, limit=None
        )
    }
    return near.pop() if len(near) == 1 else None
