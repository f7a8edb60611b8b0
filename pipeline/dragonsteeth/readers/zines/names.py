"""People's names in running text and in rows."""

import re
from functools import lru_cache

from dragonsteeth.hobby.names import PARTICLES, PRINTED_SUFFIXES
from dragonsteeth.hobby.powers import POWER
from dragonsteeth.hobby.seasons import PART_OF_YEAR
from dragonsteeth.hobby.vocabulary import HOBBY_WORDS, any_of

PARTICLE = f"(?:{any_of(PARTICLES.in_notes)}|(?i:{any_of(PARTICLES.anywhere, ('mc', 'mac', 'st'))}))"  # OCR's `Mc Crae`
SUFFIX = rf"{any_of(PRINTED_SUFFIXES)}\b\.?"

_OPENS_SENTENCE = "The|After|When|In|By|And|But|Then|Both|Mrs?|Ms"
_WORD = rf"(?!(?:{POWER}|{PART_OF_YEAR}|{_OPENS_SENTENCE})\b)[^\W\d_a-zß-ÿ][\w'’-]+"
_BETWEEN = rf" (?:[A-Z]\. |{PARTICLE} |[(\"“]{_WORD}[)\"”] )*"  # `J.`, `van`, `(Jim)`
NAME = rf"\b{_WORD}(?:{_BETWEEN}{_WORD}){{0,2}}"  # `Ode`, `Cleo van Marsh`, `James Alan (Jim) Tretick`
FULL_NAME = rf"\b{_WORD}(?:{_BETWEEN}{_WORD}){{1,2}}"
TWO_NAMES = rf"\b{_WORD}{_BETWEEN}{_WORD}"  # where names run on without a break

_NICKNAMED = re.compile(rf"\b({_WORD}(?: {_WORD}| [A-Z]\.)?) [(\"“]({_WORD})[)\"”] (?=({_WORD}))")
_SUFFIX = re.compile(rf",? {SUFFIX}$")


def without_nicknames(text: str) -> str:
    """`Edward Lee (Ned) Fenn` is one person, Edward Lee Fenn."""
    return _NICKNAMED.sub(lambda name: name[0] if _has_term(name[2], name[3]) else f"{name[1]} ", text)


def _has_term(*words: str) -> bool:
    """As in `Ann Ode (Dropped) Bo Lind`, which names two people."""
    return any(word.lower() in HOBBY_WORDS or re.search(r"\d", word) for word in words)


@lru_cache(maxsize=1024)
def surname_of(name: str) -> str:
    return _SUFFIX.sub("", name).rpartition(" ")[2]


def same_surname(one: str, other: str) -> bool:
    return surname_of(one).lower() == surname_of(other).lower()
