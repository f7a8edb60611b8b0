"""The sentences and footnotes around a report, and the changes of player that they tell.

One that was passed over would rate a dropper as if they had played on, so what cannot be placed holds the game.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dragonsteeth.findings import cause
from dragonsteeth.hobby.powers import POWER, POWER_SPELLINGS
from dragonsteeth.hobby.provinces import CENTER_SPELLINGS
from dragonsteeth.readers.report import Report
from dragonsteeth.readers.zines.clauses import sentences_of
from dragonsteeth.readers.zines.departures import Change, change_told
from dragonsteeth.readers.zines.endgame.chart.rows import Chart
from dragonsteeth.readers.zines.endgame.game.doubts import Doubt
from dragonsteeth.readers.zines.endgame.game.heading import Heading, own_text_below
from dragonsteeth.readers.zines.endgame.game.seats import Seat, Seats, cast_of, left_at
from dragonsteeth.readers.zines.endgame.layout.passages import Passage
from dragonsteeth.readers.zines.endgame.parts.chains import Chain, Player
from dragonsteeth.readers.zines.lines import FOOTNOTE
from dragonsteeth.readers.zines.names import surname_of
from dragonsteeth.readers.zines.terms import GAME_TIME, When, fate_spelled, part_of_year, power_in_prose

_FOOTNOTES_BELOW = 12  # lines
_MARKED_NAME = re.compile(r"^[^*]*[a-z](?:\*{1,3}(?!\d)|[†‡¹²³⁴]| ?[(\[][1-4][)\]]|(?<=[A-Za-z]{4})[1-4](?:\t|$))")
_LEAVING_AN_OFFICE = re.compile(
    r"(?i)\b(?:resign\w*|retired|stepped down) as (?:\w+ ){0,3}(?:custodian|editor|publisher|secretary|treasurer)\b"
)
_SPEAKER = re.compile(r"^[\w .'’-]{3,30} \(\w+\):(?!.*\bI (?:took|resigned|dropped|replaced|came|inherited))")
_NEXT_SUBJECT = re.compile(r"(;|,? and |,? but |, (?=[A-Z]))")
_TWO_CAPITALS = re.compile(r"(?=\b([A-Z][a-z]+) ([A-Z][a-z'’][\w'’-]+))")
_NO_PERSON = re.compile(
    r"(?i)the|an?|in|on|by|at|as|and|but|then|when|after|with|for|my|our|his|her|it|so|if|game|end|final|supply|report"
    r"|cent(?:er|re)s?|chart|diplomacy|regular|boardman|congratulations|thanks|sea|ocean|gulf|channel|north|south"
    r"|east(?:ern)?|west(?:ern)?|mid|st|great|low|civil|triple|alliance|concession|way|home"
)


class Note(NamedTuple):
    text: str
    powers: frozenset[str]  # that it may be about


@dataclass(frozen=True)
class Remarks:
    opening: str  # the heading, and the text between the blocks
    text: str  # that, and the report's own text below
    footnotes: list[Note]


def remarks_around(passage: Passage, heading: Heading, lines: Sequence[str]) -> Remarks:
    opening = "\n".join(text.text for text in (*heading.texts, *passage.within))
    below = (text.text[:400] for text in own_text_below(passage))
    return Remarks(opening, "\n".join([opening, "", *below]), list(_footnotes(passage, lines)))


def _footnotes(passage: Passage, lines: Sequence[str]) -> Iterator[Note]:
    """With the powers that bear their marks. From the lines as printed, since clearing takes stars for markup."""
    for line in lines[passage.line : passage.last_line + _FOOTNOTES_BELOW]:
        if note := FOOTNOTE.match(line):
            number = re.search("[1-9]", note[1])
            mark = re.compile(rf"[(\[]{number[0]}[)\]]" if number else rf"(?<!\*){re.escape(note[1])}(?!\*)")
            marked = (entry.power for entry in passage.entries if mark.search(lines[entry.line - 1]))
            yield Note(note[2], frozenset(filter(None, marked)))


def changes_noted(remarks: Remarks, passage: Passage, seats: Seats, game: Report) -> list[Note]:
    """What tells of a change, or puts a stranger beside a power and a date."""
    notes = [
        Note(text, powers)
        for text, marked in remarks.footnotes
        if (change_told(text) or (marked and _names_stranger(text, seats, game)))
        and (powers := _subjects(text, seats) or marked)
    ]
    return [*notes, *_in_sentences(remarks.text, seats, game), *_after_chains(passage, seats)]


def _in_sentences(text: str, seats: Seats, game: Report) -> Iterator[Note]:
    caption = ""  # as `Dropouts:`, which speaks for the items under it
    for sentence in sentences_of(re.sub(r",?\s+and thanks", ". Thanks", text)):
        sentence = _SPEAKER.sub("", sentence)
        caption = _caption_of(sentence, caption, seats)
        for clause in _clauses(sentence, seats):
            if change_told(told := clause if caption in clause else f"{caption} {clause}"):
                yield Note(told, _subjects(clause, seats))
        if GAME_TIME.search(sentence) and _names_stranger(sentence, seats, game) and _subjects(sentence, seats):
            yield Note(sentence, _subjects(sentence, seats))


def _caption_of(sentence: str, caption_above: str, seats: Seats) -> str:
    if len(head := sentence.partition(":")[0]) < 24 and change_told(head):
        return "" if _subjects(head, seats) else head
    return caption_above if len(sentence) <= 70 and _subjects(sentence, seats) else ""


def _clauses(sentence: str, seats: Seats) -> list[str]:
    """A sentence is cut where it turns to another power, once it has told what happened to the first."""
    clauses = [""]
    for part in _NEXT_SUBJECT.split(sentence):
        before, now = _subjects(clauses[-1], seats), _subjects(part, seats)
        if before and now and before != now and (re.search(r"\d|\)", clauses[-1]) or change_told(clauses[-1])):
            clauses.append("")
        clauses[-1] += part
    return clauses


def _after_chains(passage: Passage, seats: Seats) -> Iterator[Note]:
    """A chain is read only until it turns into a sentence, and only one chain for a power."""
    for entry in passage.entries:
        if entry.power and (seat := seats[entry.power]):
            is_seated = (entry.line, entry.printed) == (seat.line, seat.entry.printed)
            if (seat.chain.prose or not is_seated) and change_told(text := (seat.entry if is_seated else entry).text):
                yield Note(text, frozenset([entry.power]))


def with_changes(seats: Seats, notes: Sequence[Note]) -> Seats:
    """Enter those that are wholly understood, and of one power."""
    changed = dict(seats)
    for text, powers in notes:
        if len(powers) == 1 and (change := change_told(text)) and change.understood:
            seat = changed[min(powers)]
            changed[min(powers)] = seat.held_by(*_players_after(change, seat.chain))
    return changed


def _players_after(change: Change, chain: Chain) -> list[Player]:
    if not chain.players or not (first := chain.players[0]).words:
        return chain.players
    succeeds = _is_called(first, change.successor)
    if change.leaver and not _is_called(first, change.leaver):
        is_starter = change.when and " " in change.leaver and succeeds and len(chain.players) == 1
        return [Player(change.leaver.split(), {change.reason: change.when})] * bool(is_starter) + chain.players
    if _has_change(chain):
        return _completed(chain, change)
    return chain.players if succeeds else _parted(first, change)


def _completed(chain: Chain, change: Change) -> list[Player]:
    """Supply the reason, the season or the successor of a change that the chain shows without it."""
    starter, *later = chain.players
    if change.successor and not later and not _is_called(starter, change.successor):
        later = [Player(change.successor.split())]
    if change.leaver or len(chain.players) <= 2:
        told = change.reason if change.leaver else "replaced"
        reason = starter.exit if starter.exit and starter.exit != "replaced" else told
        starter = starter.with_fate(reason, left_at(chain, 0) or change.when)
    return [starter, *later]


def _parted(only: Player, change: Change) -> list[Player]:
    """The one player listed becomes the leaver, and the result passes to whoever followed."""
    if not change.when or not (change.leaver or change.successor or change.reason != "replaced"):
        return [only]
    vacant: dict[str, When | None] = {"vacant": None} if change.vacant else {}
    return [
        Player(only.words, {change.reason: change.when}),
        Player((change.successor or "").split(), vacant | only.fates),
    ]


def unplaced(notes: Sequence[Note], seats: Seats) -> Iterator[Doubt]:
    for note in notes:
        if not _is_accounted_for(note, seats):
            yield _unplaced(note.text)


def _unplaced(text: str) -> Doubt:
    return Doubt(cause("departure-unplaced", note=" ".join(text.split())[:100]))


def _is_accounted_for(note: Note, seats: Seats) -> bool:
    text, powers = note
    changed = {power for power, seat in seats.items() if _has_change(seat.chain)}
    if not (change := change_told(text)):
        return bool(powers & changed)
    if _LEAVING_AN_OFFICE.search(text):
        return True
    exits = {player.exit for power in powers for player in seats[power].chain.players[:1]}
    if change.reason in ("resigned", "excused") and ("replaced" in exits or (None in exits and not change.understood)):
        return False
    if powers:
        return bool(powers & changed) and _played_by_those_named(text, seats) <= changed
    return bool(changed or not GAME_TIME.search(text) or re.search(r"(?i)\bG\.?Ms?\b|master|zine", text))


def lost_footnotes(remarks: Remarks, seats: Seats, chart: Chart | None, lines: Sequence[str]) -> Iterator[Doubt]:
    """A player bears a mark that nothing explains. What most of them bear is a count, not a mark."""
    marked = {power: seat for power, seat in seats.items() if _is_marked(power, seat, chart, lines[seat.line - 1])}
    explained = {power for note in remarks.footnotes for power in note.powers}
    for power, seat in marked.items() if 2 * len(marked) < len(seats) else ():
        if not (power in explained or _has_change(seat.chain) or seat.chain.result):
            yield _unplaced(lines[seat.line - 1])


def _is_marked(power: str, seat: Seat, chart: Chart | None, line: str) -> bool:
    last = chart.as_printed(power)[-1] if chart and power in chart.rows else None
    return seat.chain.named and len(line) < 200 and bool(_MARKED_NAME.match(line.replace(f"{power} ({last})", power)))


def _has_change(chain: Chain) -> bool:
    return len(chain.players) != 1 or bool(chain.players[0].exit) or not chain.named


def _is_called(player: Player, name: str | None) -> bool:
    return name is not None and surname_of(name).lower() in (word.lower().strip(",.") for word in player.words)


def _subjects(text: str, seats: Seats) -> frozenset[str]:
    """The powers of the players that it names or, failing those, the powers that it names."""
    named = {POWER_SPELLINGS[power.lower()] for power in re.findall(rf"\b{POWER}\b", text)}
    named = named or set(filter(None, map(power_in_prose, re.findall(r"\b[A-Z]\w{4,}", text))))
    return _played_by_those_named(text, seats) or frozenset(named.intersection(seats))


def _played_by_those_named(text: str, seats: Seats) -> frozenset[str]:
    """By surname or, failing that, by forename."""
    words = set(re.findall(r"[\w-]+(?:['’](?!s\b)\w+)?", text.lower()))
    capitalised = set(re.findall(r"\b[A-Z][a-z]+\b(?! [A-Z][a-z])", text))
    players = [(power, name) for power, names in cast_of(seats).items() for name in names]
    by_surname = {power for power, name in players if surname_of(name).lower() in words}
    return frozenset(by_surname or {power for power, name in players if name.split()[0] in capitalised})


def _names_stranger(text: str, seats: Seats, game: Report) -> bool:
    names = [game.name, game.gm, game.zine, *(name for names in cast_of(seats).values() for name in names)]
    known = " ".join(filter(None, names)).lower().split()
    return any(
        all(_may_be_name(word) and re.sub(r"['’]s$", "", word.lower()) not in known for word in pair)
        for pair in _TWO_CAPITALS.findall(text)
    )


def _may_be_name(word: str) -> bool:
    is_term = _NO_PERSON.fullmatch(word) or fate_spelled(word) or (len(word) > 4 and power_in_prose(word))
    return not (is_term or word.lower() in CENTER_SPELLINGS) and (len(word) < 4 or part_of_year(word) is None)
