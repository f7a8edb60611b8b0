"""Finding a hidden name in any text, however it is spelt, without touching anybody else's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import NamedTuple

import polars as pl

from dragonsteeth.archive.people.likeness import Name, formal_names
from dragonsteeth.hobby.lexicon import HOBBY_WORDS
from dragonsteeth.hobby.name_shape import forenames, partners_in
from dragonsteeth.hobby.names import fold, folded, words_of
from dragonsteeth.hobby.powers import POWER_SPELLINGS

_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+|\d+")
_WITHIN_A_NAME = re.compile(r"""[\s._,+"“”'‘’`()-]{0,4}""")
_MOST_WORDS = 8
_SHORTEST_RUN_TOGETHER = 8  # letters; `annarden` is a name, but `edee` turns up in a hash
_GLUE = ("-", "_", ".", "/", "#")
_ELIDED = "…"


class _Span(NamedTuple):
    first: int  # word
    end: int
    person: str | None  # None: somebody else, whose name stays


@dataclass
class HiddenNames:
    """Keys are names folded, without their spaces."""

    shown: Mapping[str, str]  # by person
    nameless: Set[str]  # the withheld; the others only have a display name
    full: dict[str, str | None] = field(default_factory=dict)  # whose each full name is
    bearers: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # the withheld, by surname
    telltale: set[str] = field(default_factory=set)  # the surnames that nobody else bears
    given: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by person
    cues: set[str] = field(default_factory=set)  # no text without one of these needs a look

    def __bool__(self) -> bool:
        return bool(self.cues)

    def replacements(self, texts: pl.Series, nameless_only: bool = False) -> dict[str, str]:
        """Those of the texts that hold a hidden name, each as it may be shown."""
        distinct = texts.drop_nulls().unique().to_frame("text")
        letters = folded(pl.col("text")).str.replace_all(r"[^\p{L}\p{N}]", "")
        changes = {}
        for text in distinct.filter(letters.str.contains_any(list(self.cues)))["text"] if self.cues else ():
            words = _Words(text)
            spans = [
                span for span in self._spans(words) if span.person in (self.nameless if nameless_only else self.shown)
            ]
            if spans:
                changes[text] = words.replaced((span, self.shown[str(span.person)]) for span in spans)
        return changes

    def without_parts(self, text: str, people: Set[str]) -> str:
        """The text without the lone surnames and forenames of these people, even those that others share."""
        words = _Words(text)
        elided = []
        for span in self._spans(words, among=people):
            if span.person:
                elided.append((span, _ELIDED))
        return words.replaced(elided)

    def _spans(self, words: _Words, among: Set[str] | None = None) -> Iterator[_Span]:
        """From left to right, and the longest name first, so that Mary Ann Arden is not taken for Ann Arden."""
        place = floor = 0
        while place < len(words.keys):
            if among is None:
                span = self._full_name(words, place) or self._by_surname(words, place, floor)
            else:
                span = self._part(words, place, among)
            if span:
                yield span
                floor = span.end
            place = span.end if span else place + 1

    def _full_name(self, words: _Words, place: int) -> _Span | None:
        for end, key in words.runs_from(place):
            if key in self.full and (end > place + 1 or len(key) >= _SHORTEST_RUN_TOGETHER or not self.full[key]):
                return _Span(place, end, self.full[key])
        key = words.keys[place]  # AnnArdenLetter.txt
        ends = (part for size in range(_SHORTEST_RUN_TOGETHER, min(len(key), 40)) for part in (key[:size], key[-size:]))
        return next((_Span(place, place + 1, self.full[part]) for part in ends if self.full.get(part)), None)

    def _by_surname(self, words: _Words, place: int, floor: int) -> _Span | None:
        """A surname, with the forenames and initials before it."""
        for end, key in words.runs_from(place):
            for person in self.bearers.get(key, ()):
                first = place
                while first > floor and self._may_be_given(words, first - 1, person):
                    first -= 1
                if any(self._is_given(word, person) for word in words.keys[first:place]):
                    return _Span(first, end, person)
                if key in self.telltale and words.is_set_as_a_name(place, end) and not words.follows_a_forename(first):
                    return _Span(first, end, person)
        return None

    def _part(self, words: _Words, place: int, people: Set[str]) -> _Span | None:
        for end, key in words.runs_from(place):
            is_surname = any(person in people for person in self.bearers.get(key, ()))
            is_forename = len(key) > 1 and any(key in self.given[person] for person in people)
            is_alone = is_surname or (is_forename and not words.precedes_a_capital(end - 1))
            if is_alone and key not in POWER_SPELLINGS and words.stands_alone(place):
                return _Span(place, end, key)
            if key in self.full and end > place + 1:
                return _Span(place, end, None)
        return None

    def _may_be_given(self, words: _Words, place: int, person: str) -> bool:
        is_initial = len(words.keys[place]) == 1 and words.found[place][0].isupper()
        return words.adjoins_next(place) and (
            is_initial or words.is_quoted(place) or self._is_given(words.keys[place], person)
        )

    def _is_given(self, word: str, person: str) -> bool:
        return len(word) > 1 and bool(formal_names(word) & self.given[person])


class _Words:
    def __init__(self, text: str) -> None:
        self.text = text
        self.found = list(_WORD.finditer(text))
        self.keys = [fold(word[0]) for word in self.found]

    def runs_from(self, place: int) -> list[tuple[int, str]]:
        """Where each run of words ends, and its key. The longest first."""
        runs = [(place + 1, self.keys[place])]
        for end in range(place + 1, min(place + _MOST_WORDS, len(self.keys))):
            if not _WITHIN_A_NAME.fullmatch(self._gap_after(end - 1)):
                break
            runs.append((end + 1, runs[-1][1] + self.keys[end]))
        return runs[::-1]

    def adjoins_next(self, place: int) -> bool:
        return bool(re.fullmatch(r"""[\s._"“”'‘’()-]{1,4}""", self._gap_after(place)))

    def is_quoted(self, place: int) -> bool:
        return self._gap_after(place - 1).endswith(tuple('"“‘(')) and self._gap_after(place).startswith(tuple('"”’)'))

    def is_set_as_a_name(self, first: int, end: int) -> bool:
        """With a capital, or as a part of a file's name. Otherwise Long and Young are just words."""
        is_glued = self._gap_after(first - 1) in _GLUE or (self._gap_after(end - 1) in _GLUE and end < len(self.keys))
        return not self.found[first][0].islower() or is_glued

    def follows_a_forename(self, place: int) -> bool:
        """Then it is a relative's name: one that the archive does not know, such as a poll's entry."""
        if place == 0 or self._gap_after(place - 1) != " " or not self.found[place - 1][0].istitle():
            return False
        return self.keys[place - 1] in forenames() or (len(self.keys) == 2 and self.keys[0] not in ("the", "mr", "ms"))

    def precedes_a_capital(self, place: int) -> bool:
        return place + 1 < len(self.keys) and self.adjoins_next(place) and self.found[place + 1][0][0].isupper()

    def stands_alone(self, first: int) -> bool:
        return not self.found[first][0].islower() and not self.follows_a_forename(first)

    def replaced(self, changes: Iterable[tuple[_Span, str]]) -> str:
        text = self.text
        for span, shown in reversed(list(changes)):
            start, end = self.found[span.first].start(), self.found[span.end - 1].end()
            is_slug = text[start:end].islower() and " " not in text[start:end]
            text = text[:start] + _in_place_of(
                end - start, shown.lower().replace(" ", "-") if is_slug else shown, text[end:]
            )
        return text

    def _gap_after(self, place: int) -> str:
        start = self.found[place].end() if place >= 0 else 0
        return self.text[start : self.found[place + 1].start() if place + 1 < len(self.found) else None]


def _in_place_of(width: int, shown: str, rest: str) -> str:
    """A chart's figures stay under their years."""
    if not (padding := re.search(r" {2,}(?=\S)", rest)):
        return shown + rest
    room = width + len(padding[0])
    shown = shown if len(shown) < room else _ELIDED
    return shown + rest[: padding.start()] + " " * (room - len(shown)) + rest[padding.end() :]


def hidden_names(
    spellings: Mapping[str, Iterable[str]], shown: Mapping[str, str], nameless: Set[str], others: Iterable[str]
) -> HiddenNames:
    """`spellings` has the names of each person in `shown`. `others` are the names of everybody else."""
    hidden = HiddenNames(shown, nameless)
    own = [(person, text) for person in sorted(spellings) for text in spellings[person]]
    names = [(own[place][0], name) for place, name in _parsed(text for _, text in own).items()]
    keys = {key for _, name in names for key in _keys(name)}
    kept = list(_parsed(_without(keys, others)).values()) if names else []
    borne = {word for name in kept for word in name.words}
    for person, name in names:
        _add(hidden, person, name, borne)
    _protect(hidden, kept, keys)
    return hidden


def _parsed(texts: Iterable[str]) -> dict[int, Name]:
    return {place: Name.of(words) for place, words in enumerate(words_of(texts)) if words}


def _protect(hidden: HiddenNames, others: list[Name], hidden_keys: Set[str]) -> None:
    """The names that share a word with a hidden one. A namesake's own spelling stays, though it is also hidden's."""
    shared = hidden.cues.union(*hidden.given.values())
    for name in others:
        if name.words & shared:
            as_written, *forms = *_keys(name), *_initialled(name)
            hidden.full |= dict.fromkeys([as_written, *(key for key in forms if key not in hidden_keys)])


def _add(hidden: HiddenNames, person: str, name: Name, borne: Set[str]) -> None:
    hidden.cues.add(name.surname)
    if name.given:
        hidden.full |= dict.fromkeys(_keys(name), person)
    if person not in hidden.nameless:
        return
    hidden.full |= dict.fromkeys(_initialled(name), person)
    hidden.bearers[name.surname].append(person)
    hidden.given[person] |= {formal for word in name.given for formal in formal_names(word)}
    if name.surname not in HOBBY_WORDS and (name.surname not in borne or not name.given):
        hidden.telltale.add(name.surname)


def _keys(name: Name) -> list[str]:
    """As written, and with the surname first."""
    given, suffix = "".join(name.given), name.suffix or ""
    return [given + name.surname + suffix, name.surname + given + suffix]


def _initialled(name: Name) -> list[str]:
    return [name.given[0][0] + name.surname] if name.given else []


def _without(keys: Set[str], names: Iterable[str]) -> Iterator[str]:
    """Of two who share a seat, the one that is not hidden. A namesake, who has a seat alone, stays."""
    for name in names:
        partners = partners_in(name)
        yield from (one for one in partners if len(partners) == 1 or re.sub(r"[\W_]", "", fold(one)) not in keys)
