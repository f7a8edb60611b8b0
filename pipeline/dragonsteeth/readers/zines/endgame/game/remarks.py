"""The sentences and footnotes around a report, and whom they are about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from dragonsteeth.findings import cause
from dragonsteeth.hobby.powers import INITIAL, POWER, POWER_SPELLINGS
from dragonsteeth.hobby.provinces import CENTER_SPELLINGS
from dragonsteeth.hobby.variants import variant_named
from dragonsteeth.hobby.vocabulary import PLAY
from dragonsteeth.readers.report import Report
from dragonsteeth.readers.zines.clauses import sentences_of
from dragonsteeth.readers.zines.endgame.game.doubts import Doubt, quoted
from dragonsteeth.readers.zines.endgame.game.heading import Heading, own_text_below
from dragonsteeth.readers.zines.endgame.game.seats import Seats, cast_of
from dragonsteeth.readers.zines.endgame.layout.passages import Passage
from dragonsteeth.readers.zines.endgame.layout.pieces import Text
from dragonsteeth.readers.zines.issue import Issue
from dragonsteeth.readers.zines.lines import FOOTNOTE, Kind
from dragonsteeth.readers.zines.names import NAME, surname_of
from dragonsteeth.readers.zines.terms import fate_spelled, part_of_year, power_in_prose

_FOOTNOTES_BELOW = 12  # lines
# `Ann Ode (Austria) writes:`, `AUSTRIA - Ann Ode`, `From Ann Ode, Austria:`, `Statement, Austria:`
SPEAKER = re.compile(
    rf"^\W*(?:[A-Z][\w .'’-]{{3,30}}(?: \(|, | - )(?:{POWER}|{INITIAL})\)?|{POWER}(?: \(|, | - ){NAME}\)?)"
    r"(?: writes| says)?(?::|\s*$)"
)
STILL_TO_COME = re.compile(r"\b(?:unless|will)\b")
_BY_THE_GM = re.compile(r"\W*G\.?M\b")  # `GM to all:`
_STATEMENTS = re.compile(r"(?i)\W*(?:(?:the|players?['’s]*|end|game|endgame|of|eog|final)\W+)*statements?\W*")
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm][ey]|[Ww]e|[Oo]ur)\b(?![/,-])")
_TWO_CAPITALS = re.compile(r"(?=\b([A-Z][a-z]+) ([A-Z][a-z'’][\w'’-]+))")
_NO_PERSON = re.compile(
    r"(?i)the|an?|in|on|by|at|as|and|but|then|when|after|with|for|my|our|his|her|it|so|if|game|end|final|supply|report"
    r"|cent(?:er|re)s?|chart|diplomacy|regular|boardman|congratulations|thanks|sea|ocean|gulf|channel|north|south"
    r"|east(?:ern)?|west(?:ern)?|mid|st|great|low|civil|triple|alliance|concession|way|home"
)


class Note(NamedTuple):
    text: str
    line: int
    powers: frozenset[str] = frozenset()  # that it may be about

    def doubt(self, code: str) -> Doubt:
        return Doubt(cause(code, note=quoted(self.text)), self.line)


@dataclass(frozen=True)
class Remarks:
    opening: str  # the heading, and the text between the blocks
    text: str  # that, and the report's own text below
    sentences: list[Note]  # of the text
    by_the_gm: list[Text]  # its lines, less the players' statements, press and letters
    footnotes: list[Note]


def remarks_around(passage: Passage, heading: Heading, issue: Issue) -> Remarks:
    opening = [*heading.texts, *passage.within]
    texts = [*opening, Text("", passage.last_line), *own_text_below(passage)]
    footnotes = list(_footnotes(passage, issue.document.lines))
    by_the_gm = [*opening[:1], *_without_speech(texts[len(opening[:1]) :], passage, issue)]
    return Remarks(joined(opening), joined(texts), sentences_in(texts), by_the_gm, footnotes)


def _without_speech(texts: Sequence[Text], passage: Passage, issue: Issue) -> Iterator[Text]:
    """A player's statement runs to the end of its paragraph or, under a heading below the report, to the end."""
    last_spoken = -2
    for place, text in enumerate(texts):
        if text.line > passage.last_line and _STATEMENTS.fullmatch(text.text):
            return
        speaks = SPEAKER.match(issue.document.lines[text.line - 1]) and _FIRST_PERSON.search(
            joined(texts[place : place + 3])
        )
        if speaks or text.line in (last_spoken, last_spoken + 1):
            last_spoken = text.line
        elif issue.kinds[text.line - 1] not in (Kind.PRESS, Kind.LETTER) or _BY_THE_GM.match(text.text):
            yield text


def variants_mentioned(remarks: Remarks) -> Iterator[Doubt]:
    """The title of a variant may not say so. An offer of another game is no evidence."""
    for note in sentences_in(remarks.by_the_gm):
        if variant_named(note.text) and not STILL_TO_COME.search(note.text):
            yield note.doubt("variant-mentioned")


def joined(texts: Sequence[Text]) -> str:
    return "\n".join(text.text for text in texts)


def sentences_in(texts: Sequence[Text]) -> list[Note]:
    """Each with the line on which it begins."""
    lines = [text.line for text in texts for _ in text.text.split()]
    sentences = sentences_of(joined(texts))
    starts = accumulate((len(sentence.split()) for sentence in sentences), initial=0)
    return [Note(sentence, lines[start]) for sentence, start in zip(sentences, starts, strict=False)]


def _footnotes(passage: Passage, lines: Sequence[str]) -> Iterator[Note]:
    """With the powers that bear their marks. From the lines as printed, since clearing takes stars for markup."""
    for line, text in enumerate(lines[passage.line : passage.last_line + _FOOTNOTES_BELOW], passage.line + 1):
        if note := FOOTNOTE.match(text):
            number = re.search("[1-9]", note[1])
            mark = re.compile(rf"[(\[]{number[0]}[)\]]" if number else rf"(?<!\*){re.escape(note[1])}(?!\*)")
            marked = (entry.power for entry in passage.entries if mark.search(lines[entry.line - 1]))
            yield Note(note[2], line, frozenset(filter(None, marked)))


def subjects(text: str, seats: Seats) -> frozenset[str]:
    """The powers of the players that it names or, failing those, the powers that it names."""
    named = {POWER_SPELLINGS[power.lower()] for power in re.findall(rf"\b{POWER}\b", text)}
    return played_by_those_named(text, seats) or frozenset(named or _powers_in(text)).intersection(seats)


def everyone_named(text: str, seats: Seats) -> frozenset[str]:
    return played_by_those_named(text, seats) | _powers_in(text).intersection(seats)


def _powers_in(text: str) -> set[str]:
    return set(filter(None, map(power_in_prose, re.findall(r"\b(?:[A-Z]\w{4,}|[A-Z]{3})\b", text))))


def played_by_those_named(text: str, seats: Seats) -> frozenset[str]:
    """By surname or, failing that, by forename."""
    words = set(re.findall(r"[\w-]+(?:['’](?!s\b)\w+)?", text.lower()))
    capitalised = set(re.findall(r"\b[A-Z][a-z]+\b(?! [A-Z][a-z])", text))
    players = [(power, name) for power, names in cast_of(seats).items() for name in names]
    by_surname = {power for power, name in players if surname_of(name).lower() in words}
    return frozenset(by_surname or {power for power, name in players if name.split()[0] in capitalised})


def names_stranger(text: str, seats: Seats, game: Report) -> bool:
    names = [game.name, game.gm, game.zine, *(name for names in cast_of(seats).values() for name in names)]
    known = " ".join(filter(None, names)).lower().split()
    return any(
        all(_may_be_name(word) and re.sub(r"['’]s$", "", word.lower()) not in known for word in pair)
        for pair in _TWO_CAPITALS.findall(text)
    )


def _may_be_name(word: str) -> bool:
    is_term = _NO_PERSON.fullmatch(word) or fate_spelled(word) or (len(word) > 4 and power_in_prose(word))
    return not (is_term or word.lower() in (*CENTER_SPELLINGS, *PLAY)) and (len(word) < 4 or part_of_year(word) is None)
