"""The few lines of TOML in which a custodian describes a poll."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from dragonsteeth.documents.document import Document
from dragonsteeth.errors import UnreadableError
from dragonsteeth.findings import cause
from dragonsteeth.polls.titles import title_key
from dragonsteeth.suggestions import nearest

RANKED, GRADED, DAMPED = "ranked", "graded", "damped mean"
_METHODS = {"ranked": RANKED, "graded": GRADED, "damped": DAMPED, "dampedmean": DAMPED}
_DEFAULTS: dict[str, dict[str, Any]] = {
    RANKED: {"minimum_votes": 1},
    GRADED: {"minimum_votes": 3, "grades": [0, 10]},
    DAMPED: {"minimum_votes": 3, "grades": [1, 100]},
}


@dataclass(frozen=True)
class Rules:
    """How one category is counted. docs/polls.md explains each setting."""

    method: str
    minimum_votes: int
    scale: list[float] = field(default_factory=lambda: [5, 4, 3, 2, 1])
    grades: list[float] = field(default_factory=list)
    trim: float = 0.1
    matrix_weight: float = 0
    second_ballot: str = "last"
    own_votes: bool = True
    entries: list[str] = field(default_factory=list)
    ineligible: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Description:
    source: str
    poll: str
    year: int | None
    ballots: list[str]
    category: str | None  # of ballots that name none
    ignore: list[str]
    spellings: dict[str, str]  # the title, by the key of each of its spellings
    editors: dict[str, list[str]]
    rules: Rules | None
    categories: dict[str, Rules]

    def key(self, title: str) -> str:
        return title_key(self.spellings.get(title_key(title), title))

    def rules_of(self, category: str) -> Rules | None:
        return next((own for name, own in self.categories.items() if self.key(name) == self.key(category)), self.rules)


def _is_numbers(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(type(n) in (int, float) and abs(n) < 1e9 for n in value)


def _is_names(value: Any) -> bool:
    return all(isinstance(name, str) for name in _listed(value))


def _is_names_by_title(value: Any) -> bool:
    return isinstance(value, dict) and all(map(_is_names, value.values()))


_Form = tuple[str, Callable[[Any], object]]
_NAME: _Form = ("a name in quotes", lambda value: isinstance(value, str) and value.strip())
_NAMES: _Form = ('a list of names such as ["One", "Two"]', _is_names)
_OF_A_CATEGORY: dict[str, _Form] = {
    "method": ('"ranked", "graded" or "damped mean"', lambda value: title_key(str(value)) in _METHODS),
    "minimum_votes": ("a whole number", lambda value: type(value) is int and value >= 0),
    "scale": (
        "points from first place down, such as [5, 4, 3, 2, 1]",
        lambda v: _is_numbers(v) and v == sorted(v)[::-1],
    ),
    "grades": (
        "the lowest and highest grade, such as [0, 10]",
        lambda v: _is_numbers(v) and len(v) == 2 and v[0] < v[1],
    ),
    "trim": ("a share under 0.5, such as 0.1", lambda value: _is_numbers([value]) and 0 <= value < 0.5),
    "matrix_weight": ("a share from 0 to 1", lambda value: _is_numbers([value]) and 0 <= value <= 1),
    "second_ballot": ('"last", "first" or "neither"', lambda value: value in ("last", "first", "neither")),
    "own_votes": ("true or false", lambda value: isinstance(value, bool)),
    "entries": _NAMES,
    "ineligible": _NAMES,
}
_OF_A_POLL: dict[str, _Form] = _OF_A_CATEGORY | {
    "poll": _NAME,
    "year": ("a year such as 2025", lambda value: re.fullmatch(r"(?:19|20)\d\d", str(value))),
    "ballots": _NAMES,
    "category": _NAME,
    "ignore": _NAMES,
    "spellings": ('a section of lines such as "The Title" = ["TT"]', _is_names_by_title),
    "editors": ('a section of lines such as "The Title" = ["Ann Example"]', _is_names_by_title),
    "categories": (
        'sections such as [categories."Best GM"]',
        lambda value: isinstance(value, dict) and all(isinstance(part, dict) for part in value.values()),
    ),
}


def read_description(document: Document) -> Description:
    """Raises UnreadableError rather than count a poll by rules that its custodian did not mean."""
    stated = _checked(_parsed(document.text), _OF_A_POLL, document.text)
    sections = {
        name: _checked(own, _OF_A_CATEGORY, document.text) for name, own in stated.get("categories", {}).items()
    }
    if "poll" not in stated:
        raise UnreadableError(cause("poll-without-name"))
    if not all("method" in stated | own for own in list(sections.values()) or [{}]):
        raise UnreadableError(cause("poll-without-method"))
    spellings = _by_title(stated, "spellings", document.text)
    return Description(
        source=document.source,
        poll=stated["poll"].strip(),
        year=int(stated["year"]) if "year" in stated else None,
        ballots=stated.get("ballots", []),
        category=stated.get("category"),
        ignore=stated.get("ignore", []),
        spellings={title_key(other): title for title, others in spellings.items() for other in (title, *others)},
        editors=_by_title(stated, "editors", document.text),
        rules=_rules(stated) if "method" in stated else None,
        categories={name: _rules(stated | own) for name, own in sections.items()},
    )


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise UnreadableError(cause("description-not-toml", error=error), int(line[1]) if line else None) from None


def _checked(section: dict[str, Any], forms: dict[str, _Form], text: str) -> dict[str, Any]:
    settings = {}
    for written, value in section.items():
        name = re.sub(r"[ -]", "_", written.lower())
        if name not in forms:
            why = cause("setting-unknown", setting=written, settings=", ".join(forms))
            if close := nearest(name, forms):
                why = cause("setting-misspelt", setting=written, nearest=close[0])
            raise UnreadableError(why, _line_of(written, text))
        expected, is_valid = forms[name]
        if not is_valid(value):
            raise UnreadableError(cause("setting-unfit", setting=written, expected=expected), _line_of(written, text))
        settings[name] = _listed(value) if forms[name] is _NAMES else value
    return settings


def _by_title(stated: dict[str, Any], section: str, text: str) -> dict[str, list[str]]:
    for setting in _OF_A_POLL.keys() & stated.get(section, {}):
        raise UnreadableError(cause("setting-misplaced", setting=setting, section=section), _line_of(setting, text))
    return {title: _listed(names) for title, names in stated.get(section, {}).items()}


def _rules(stated: dict[str, Any]) -> Rules:
    method = _METHODS[title_key(stated["method"])]
    settings = {name: value for name, value in stated.items() if name in _OF_A_CATEGORY}
    return Rules(**{**_DEFAULTS[method], **settings, "method": method})


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _line_of(key: str, text: str) -> int | None:
    return next((n for n, line in enumerate(text.split("\n"), 1) if line.lstrip(' \t["').startswith(key)), None)
