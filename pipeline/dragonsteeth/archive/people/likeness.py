"""Whether two different names could be one person's."""

from functools import cache
from typing import NamedTuple

from nicknames import NickNamer
from rapidfuzz.distance import OSA

from dragonsteeth.hobby.names import SUFFIXES

_TITLES = {"dr", "mr", "prof", "rev", "sir"}
_FEMININE_ENDINGS = {"a", "e", "ia", "na", "la", "le", "ne", "ina", "ine", "etta", "ette", "ielle"}
_OCR_CONFUSIONS = {"rn": "m", "cl": "d", "vv": "w", "ii": "u", "li": "h", "0": "o", "1": "l", "5": "s"}
_SHORTEST_SLIP = 4  # shorter words that differ by a letter are different words: Dan and Don


class Name(NamedTuple):
    given: tuple[str, ...]  # none in a name of one word
    surname: str
    suffix: str | None

    @classmethod
    def of(cls, words: str) -> Name:
        """From the form that `name_words` gives."""
        parts = words.split()
        suffix = parts.pop() if len(parts) > 1 and parts[-1] in SUFFIXES else None
        if len(parts) > 2 and parts[0] in _TITLES:
            del parts[0]
        return cls(tuple(parts[:-1]), parts[-1], suffix)

    @property
    def words(self) -> set[str]:
        return {*self.given, self.surname}


def likeness(one: Name, other: Name) -> str | None:
    """How the two could be the same person's name, or None if they could not."""
    if of_two_generations(one, other):
        return None
    if not one.given or not other.given:
        return _likeness_of_lone_word(other, one) if one.given else _likeness_of_lone_word(one, other)
    if one.words == other.words:
        return "word order" if one.surname != other.surname else "same name" if one == other else "suffix"
    if one.surname == other.surname:
        return _likeness_of_given_names(one.given, other.given) or _longer_form(one, other)
    return "OCR or typing slip" if _slips_in_surname(one, other) else _longer_form(one, other)


def of_two_generations(one: Name, other: Name) -> bool:
    return bool(one.suffix and other.suffix and one.suffix != other.suffix)


def told_apart(one: Name, other: Name) -> bool:
    """Relatives or namesakes: Sr. and Jr., Dave and Don Ditter."""
    return of_two_generations(one, other) or (one.surname == other.surname and not likeness(one, other))


@cache
def formal_names(forename: str) -> frozenset[str]:
    """The forename, and those that it may be short for."""
    formal = _nicknamer().canonicals_of(forename)
    if len(forename) > 4 and not forename.endswith(("y", "ie", "k")) and _nicknamer().nicknames_of(forename):
        formal = {name for name in formal if name[:3] == forename[:3]}  # the table has Peter as short for Patrick
    return frozenset({forename, *formal})


def as_ocr_sees(word: str) -> str:
    for printed, seen in _OCR_CONFUSIONS.items():
        word = word.replace(printed, seen)
    return word


def _likeness_of_lone_word(lone: Name, other: Name) -> str | None:
    if lone.surname == other.surname:
        return "surname alone" if other.given else "same name"
    if not other.given:
        return "OCR or typing slip" if _is_slip(lone.surname, other.surname) else None
    is_forename = lone.surname in other.given or _likeness_of_forenames(lone.surname, other.given[0])
    return "forename alone" if is_forename else None


def _slips_in_surname(one: Name, other: Name) -> bool:
    """Short surnames lie close together (Hall and Hull), so they need the very same forename."""
    given = _is_slip(one.surname, other.surname) and _likeness_of_given_names(one.given, other.given)
    return given == "middle name" or (given == "nickname" and min(len(one.surname), len(other.surname)) > 6)


def _longer_form(one: Name, other: Name) -> str | None:
    """Macario Reyes and Macario Reyes Padilla."""
    shorter, longer = sorted((one.words, other.words), key=len)
    return "longer form" if shorter < longer and sum(len(word) > 1 for word in shorter) > 1 else None


def _likeness_of_given_names(one: tuple[str, ...], other: tuple[str, ...]) -> str | None:
    if len(one) > 1 and len(other) > 1 and not {word[0] for word in one[1:]} & {word[0] for word in other[1:]}:
        return None
    return "middle name" if one[0] == other[0] else _likeness_of_forenames(one[0], other[0])


@cache
def _likeness_of_forenames(one: str, other: str) -> str | None:
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) == 1:
        return "initial" if longer.startswith(shorter) else None
    if longer.startswith(shorter) and longer.removeprefix(shorter) in _FEMININE_ENDINGS:
        return None
    if (len(shorter) > 2 and longer.startswith(shorter)) or _are_nicknames(one, other):
        return "nickname"
    both_in_use = _is_known(one) and _is_known(other)  # Larry and Harry
    return "OCR or typing slip" if _is_slip(one, other) and one[:-1] != other[:-1] and not both_in_use else None


def _are_nicknames(one: str, other: str) -> bool:
    """Bill and William, Bill and Will; but not Bob and Bert, whom only a formal name links."""
    shared = formal_names(one) & formal_names(other)
    return one in shared or other in shared or bool(shared and OSA.distance(one, other) <= 1 + (one[:2] == other[:2]))


def _is_known(forename: str) -> bool:
    return len(formal_names(forename)) > 1 or bool(_nicknamer().nicknames_of(forename))


def _is_slip(one: str, other: str) -> bool:
    if min(len(one), len(other)) < _SHORTEST_SLIP or one.rstrip("0123456789") == other.rstrip("0123456789"):
        return False
    return OSA.distance(one, other, score_cutoff=1) <= 1 or as_ocr_sees(one) == as_ocr_sees(other)


@cache
def _nicknamer() -> NickNamer:
    return NickNamer()
