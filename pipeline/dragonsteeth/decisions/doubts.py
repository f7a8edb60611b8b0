"""A doubt as a decision remembers it: by its code and fields, or by its sentence where release 0.1 stored it."""

import re
from collections.abc import Iterable

from dragonsteeth.decisions.files import Entry
from dragonsteeth.findings import Cause

Doubt = tuple[tuple[str, str], ...]  # the code, then the fields by name

_INCIDENTAL = re.compile(r"(?:^|_)(?:lines?|sources?|subject|later)$")
_WITHHELD = r"Withheld\\ \d+|one\\ name|another\\\.\\ They\\ are\\ not\\ shown.*"


def doubt_of(cause: Cause) -> Doubt:
    """Without files and lines, which shift; a count of `later` issues; or a `subject`, which words other fields."""
    fields = {name: gist(value) for name, value in cause.fields.items() if value and not _INCIDENTAL.search(name)}
    return (("code", cause.code), *sorted(fields.items()))


def gist(sentence: str) -> str:
    return re.sub(r" line \d+", "", sentence)


def doubts_in(entry: Entry, key: str) -> tuple[Doubt | str, ...] | None:
    if key not in entry.values:
        return None
    listed = entry.values[key] if isinstance(entry.values[key], list) else [entry.values[key]]
    if not all(isinstance(one, str) or (isinstance(one, dict) and "code" in one) for one in listed):
        raise entry.error(f'each of `{key}` must be like {{code = "orphan", year = "1905"}}.')
    return tuple(one if isinstance(one, str) else _stored(one) for one in listed)


def is_among(cause: Cause, doubts: Iterable[Doubt | str]) -> bool:
    return any(_says(one, cause) if isinstance(one, str) else one == doubt_of(cause) for one in doubts)


def _stored(values: dict[str, object]) -> Doubt:
    fields = {name: str(value) for name, value in values.items()}
    return doubt_of(Cause(fields.pop("code"), fields))


def _says(sentence: str, cause: Cause) -> bool:
    """The sentence was stored as it was shown, so any name may stand where one was withheld."""
    return re.fullmatch(re.sub(_WITHHELD, ".+", re.escape(sentence)), gist(cause.sentence)) is not None
