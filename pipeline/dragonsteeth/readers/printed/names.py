"""Names of people, zines and powers in a printed row."""

import re

from dragonsteeth.hobby.name_shape import name_in
from dragonsteeth.hobby.powers import POWER_SPELLINGS
from dragonsteeth.readers.zines.names import SUFFIX, TWO_NAMES

_PERSON = re.compile(rf"{TWO_NAMES}(?:,? {SUFFIX})?")
_NO_NAME = re.compile(
    r"\b(?:best|board|round|totals?|award|prize|section|results|table|issue|deadline|(?:mon|tues|wednes|thurs|satur)day"
    r"|january|february|july|september|october|november|december)\b|^page\b|,.*,|, (?:march|april|may|june|august)$",
    re.I,
)
_CAPITALS = re.compile(r"[A-Z\d][^\sa-z]+(?: [^\sa-z]+(?!\S))*(?= [A-Z][a-z]|$)")
_POWER_CAPTION = re.compile(r"(?:best|top)?(\D+?)(?:players?)?")


def is_name(text: str) -> bool:
    """Whether the text is shaped like a person's full name."""
    return " " in text and name_in(text, in_any_case=False) == text and not _NO_NAME.search(text)


def people_in(text: str) -> list[str]:
    """The parts of `Ann Lee, Bo Dahl, Jr. and Di Marsh`."""
    return re.split(rf",? (?:and|&) |, (?!{SUFFIX})", text)


def split_names(text: str, count: int) -> list[str]:
    """Exactly so many names that run on without a break, or none."""
    names = _PERSON.findall(text)
    return names if len(names) == count and all(map(is_name, names)) else []


def leading_person(text: str) -> str:
    return match[0] if (match := _PERSON.match(text)) else text


def leading_capitals(text: str) -> str | None:
    """A title in capitals, without the editor's name or the comment that follows it."""
    return match[0] if (match := _CAPITALS.match(text)) else None


def power_named(text: str) -> str | None:
    """The power, from its name or first three letters."""
    return POWER_SPELLINGS.get(text.lower()) if len(text) >= 3 else None


def power_of_caption(text: str) -> str | None:
    """The power that a line such as `Best Austria:` or `GE RMANY` heads."""
    match = _POWER_CAPTION.fullmatch(re.sub(r"[\s:*=]", "", text.lower())) if len(text) < 30 else None
    return power_named(match[1]) if match else None
