"""The name of a power, as editors shorten it and OCR spoils it."""

from functools import lru_cache

from dragonsteeth.hobby.glyphs import one_slip_from, shape_of
from dragonsteeth.hobby.powers import POWER_SPELLINGS, POWERS

_SPELLINGS = {
    **{power[:length].lower(): power for power in POWERS for length in (2, 4)},
    **POWER_SPELLINGS,
    **{"br": "England", "gb": "England", "a/h": "Austria", "aus-hun": "Austria", "tky": "Turkey"},
}
# One slip from the short name of a power.
_OTHER_WORDS = {"end", "era", "fri", "get", "her", "per", "its", "run", "our", "tue", "aug", "gus", "ida", "ira"}
_SHAPES = {shape_of(spelling): power for spelling, power in _SPELLINGS.items() if len(spelling) > 2}
_NAMES = {shape_of(name): power for power in POWERS for name in (power, power[:3])} | {"austria-hungary": "Austria"}


def power_spelled(label: str) -> str | None:
    return _SPELLINGS.get(label.lower())


@lru_cache(maxsize=8192)
def power_like(label: str) -> str | None:
    """Also for a label with look-alike characters, or with one character wrong."""
    if len(label) < 3 or label.lower() in _OTHER_WORDS:
        return power_spelled(label)
    return power_spelled(label) or _SHAPES.get(shape_of(label)) or one_slip_from(label, _NAMES)


def power_in_prose(word: str) -> str | None:
    """Short forms are left out, as they are also everyday words and first names."""
    return _SHAPES.get(shape_of(word)) if len(word) > 4 or len(word) == 3 else None
