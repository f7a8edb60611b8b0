"""The shape of a person's name. What a source gives as a name is kept only as far as it has that shape."""

import re
from functools import cache, lru_cache

import polars as pl
lazy from nicknames import NickNamer

from dragonsteeth.hobby.contacts import REMOVED, without_contacts
from dragonsteeth.hobby.names import PARTICLES, SUFFIXES
from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.hobby.provinces import CENTER_SPELLINGS, PROVINCE_SPELLINGS
from dragonsteeth.hobby.vocabulary import any_of

_MOST_WORDS = 6


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_PARTICLES = frozenset(PARTICLES.noted)
# English has few words of grammar and coins no more, so this list can be whole.
GRAMMAR = _words(
    """a above after aka also an and are as at be before below but by can could did does dot for from had has have he
    her here his i if in is it its my no not now of on or our see shall she should than that the their then there they
    this to until via was we were what when who with would you your"""
)
_ONLY_STREETS = _words("avenue ave boulevard blvd cottage crescent drive path rd road strasse terrace")
_ALSO_SURNAMES = _words("close court grove house lane place square street way")

_LETTERS = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\u0900-\u0eff])*"  # with the marks that some scripts put on them
_WORD = re.compile(
    rf"""(?:(?:[^\W\d_]|St|Mr|Dr)\.-?){{0,3}} ['’]? {_LETTERS} (?:['’`_|{{-]{_LETTERS})* ['’.]?  # J.R.O'Dea-Smith
    | (?:[^\W\d_]{{1,3}}\.){{2}}""",
    re.VERBOSE,
)
_MISREAD_OR_HANDLE = re.compile(r"[^\W\d_]+(?:_?\d{1,4}|\d[^\W\d_]+)|\d[^\W\d_]{3,}")  # rommel1, Wi1son
_NICKNAME = r"""["“][^"“”]{1,25}["”]|(?<!\S)['‘][^'‘’]{1,25}['’](?!\S)|\([^()]{1,25}\)"""
_PIECE = re.compile(rf"{_NICKNAME}|[^\s,;:/&()<>\[\]?!*†–—\x00-\x1f]+|\S")
_SUFFIX = re.compile(rf"(?i:{any_of(SUFFIXES)}|[js][eu]nior)\.?")
_NUMBER = re.compile(r"\d{1,4}|\(\d{1,2}\)|#\d{1,2}")
_JOINS = ("and", "&", "/")

# Nearly every name is two plain words, and needs no closer look.
_PLAIN = r"^\p{Lu}\p{Ll}+ (?:\p{Lu}\.? )?(\p{Lu}\p{Ll}{3,})$"


def misshapen(texts: pl.Series, in_any_case: bool = True) -> dict[str, str | None]:
    """Those of the texts that are not just a name, each with the name in it, if it has one."""
    distinct = texts.unique().drop_nulls().to_frame("text")
    surname = pl.col("text").str.extract(_PLAIN).str.to_lowercase()
    odd = distinct.filter(surname.is_null() | surname.is_in(_ONLY_STREETS))
    uncoloured = pl.col("text").str.replace_all(r"\x1b\[[0-9;]*[A-Za-z]", "")
    after_contacts = without_contacts(uncoloured).str.replace(rf"^(?:\W*{pl.escape_regex(REMOVED)}\W*)+", "")
    names = ((text, name_in(safe, in_any_case)) for text, safe in odd.select("text", safe=after_contacts).iter_rows())
    return {text: name for text, name in names if name != text}


@lru_cache(maxsize=2**16)  # the same people play in batch after batch
def name_in(text: str, in_any_case: bool = True) -> str | None:
    """The name that the text begins with: `Wes Birch` of `Wes Birch, Rose Cottage`.

    A form or a sheet may be typed in lower case. In a zine such words are prose, unless the first is a forename.
    """
    found = list(_PIECE.finditer(text))
    pieces = [piece[0] for piece in found]
    length = _length_of_names(pieces, in_any_case or (len(pieces) == 2 and _is_forename(pieces[0])))
    if not length or _is_a_place(pieces[:length], pieces[length:]):
        return None
    return text[found[0].start() : found[length - 1].end()]


def opens_with_a_forename(text: str) -> bool:
    """Or with an initial. Places seldom do."""
    first, *rest = re.split(r"[ .]+", name_in(text) or "")
    return bool(rest) and (len(first) == 1 or _is_forename(first))


def partners_in(name: str) -> list[str]:
    """The names of those who share a seat, or else the one name."""
    return re.split(r" and | ?[&/] ?", name)


def _length_of_names(pieces: list[str], in_any_case: bool) -> int:
    """Two who share a seat are one name."""
    length = _length_of_name(pieces, in_any_case)
    if length and pieces[length : length + 1] and pieces[length] in _JOINS:
        partner = pieces[length + 1 :]
        if partner and partner[0][0].isupper() and _length_of_name(partner, in_any_case) == len(partner):
            return len(pieces)
    return length


def _length_of_name(pieces: list[str], in_any_case: bool) -> int:
    length = _length_of_words(pieces, in_any_case)
    rest = pieces[length:]
    if not length or not rest:
        return length
    if length == 1 and rest[0] in GRAMMAR:  # `Richard the Great` is not any Richard, and `You would` is nobody
        return 3 if len(rest) == 2 and rest[0] in ("the", "of") and rest[1].isalpha() and rest[1].istitle() else 0
    if rest[0] == "," and len(rest) > 1:
        return length + _length_after_comma(pieces[:length], rest[1:], in_any_case)
    tells_namesakes_apart = _NUMBER.fullmatch(rest[0]) or (_is_nickname(rest[0]) and rest[0][1].isupper())
    return length + bool(len(rest) == 1 and tells_namesakes_apart and " " not in rest[0])


def _length_after_comma(before: list[str], after: list[str], in_any_case: bool) -> int:
    """`Arden, Ann` and `Ann Arden, Jr.` go on after the comma, which is counted. `Ann Arden, Ottawa` does not."""
    if _SUFFIX.fullmatch(after[0]):
        return 2
    surnames = [word for word in before if word.lower() not in _PARTICLES]
    is_inverted = len(surnames) == 1 or (_is_forename(after[0]) and not _is_forename(before[0]))
    given = _length_of_words(after, in_any_case)
    is_whole = given == len(after) or after[given] != "," or _SUFFIX.fullmatch(after[-1])
    return 1 + given if is_inverted and 0 < given <= 3 and is_whole and not _is_a_place(after[:given], []) else 0


def _length_of_words(pieces: list[str], in_any_case: bool) -> int:
    """A particle, or a nickname in brackets, counts only if a word of the name follows it."""
    length = capitals = 0
    for place, piece in enumerate(pieces[:_MOST_WORDS], 1):
        if place < len(pieces) and (piece in _PARTICLES or _is_nickname(piece)):
            continue
        if not _is_word(piece):
            break
        if piece.islower() and not _SUFFIX.fullmatch(piece):
            stands_alone = all(map(_is_word, pieces[place:]))  # or else it may be half of an address
            if not in_any_case or piece in GRAMMAR or capitals > 1 or (place > 2 and not stands_alone):
                break
        capitals += not piece.islower()
        length = place
    return length


def _is_word(piece: str) -> bool:
    return bool(_WORD.fullmatch(piece) or _MISREAD_OR_HANDLE.fullmatch(piece))


def _is_nickname(piece: str) -> bool:
    words = piece[1:-1].split()
    is_set_off = len(piece) > 2 and piece[0] in "\"“'‘(" and piece[-1] in "\"”'’)"
    return is_set_off and 0 < len(words) <= 2 and all(_WORD.fullmatch(word) and word not in GRAMMAR for word in words)


def _is_a_place(name: list[str], rest: list[str]) -> bool:
    """A power, a list of provinces or a street. Lane is also a surname, so there a town must follow."""
    words = [word.lower().rstrip(".") for word in name if word != ","]
    provinces = CENTER_SPELLINGS if len(words) == 1 else PROVINCE_SPELLINGS
    if all(len(word) == 3 and word in provinces for word in words) or " ".join(words).title() in POWERS:
        return True
    before_a_town = len(rest) > 1 and rest[0] == "," and rest[1][0].isupper()
    return len(words) > 1 and (words[-1] in _ONLY_STREETS or (words[-1] in _ALSO_SURNAMES and before_a_town))


def _is_forename(word: str) -> bool:
    return word.lower() in forenames()


@cache
def forenames() -> frozenset[str]:
    """The usual English ones, in lower case."""
    lookup = NickNamer().nickname_lookup
    return frozenset(lookup).union(*lookup.values())
