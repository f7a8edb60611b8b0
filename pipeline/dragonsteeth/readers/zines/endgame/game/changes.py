"""The changes of player that the remarks around a report tell.

One that was passed over would rate a dropper as if they had played on, so what cannot be placed holds the game.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from dragonsteeth.hobby.powers import POWER
from dragonsteeth.hobby.provinces import PROVINCE_SPELLINGS
from dragonsteeth.hobby.vocabulary import (
    CARRIED,
    CONCEDED,
    EXITS,
    FOOTNOTE_SIGNS,
    JOINED,
    LEAVING,
    PLAY,
    PROPOSED,
    RESULTS,
    any_of,
)
from dragonsteeth.readers.report import Report
from dragonsteeth.readers.zines.clauses import NAMED, UNKNOWN, Cast, Lexicon, with_powers_for_players
from dragonsteeth.readers.zines.departures import Change, change_told
from dragonsteeth.readers.zines.endgame.chart.rows import Chart
from dragonsteeth.readers.zines.endgame.game.doubts import Doubt
from dragonsteeth.readers.zines.endgame.game.remarks import (
    SPEAKER,
    STILL_TO_COME,
    Note,
    Remarks,
    everyone_named,
    names_stranger,
    played_by_those_named,
    sentences_in,
    subjects,
)
from dragonsteeth.readers.zines.endgame.game.seats import Seat, Seats, cast_of, left_at
from dragonsteeth.readers.zines.endgame.layout.passages import Passage
from dragonsteeth.readers.zines.endgame.parts.chains import Chain, Player, names_players
from dragonsteeth.readers.zines.names import surname_of
from dragonsteeth.readers.zines.results import results_told
from dragonsteeth.readers.zines.terms import CALENDAR_DATE, GAME_TIME, When, dates_in, fate_spelled

_MARKED_NAME = re.compile(
    rf"^[^*]*[a-z](?:\*{{1,3}}(?!\d)|[{FOOTNOTE_SIGNS}]| ?[(\[][1-4][)\]]|(?<=[A-Za-z]{{4}})[1-4](?:\t|$))"
)
_LEAVING_AN_OFFICE = re.compile(
    rf"(?i)\b{any_of(EXITS['resigned'].anywhere)} as (?:\w+ ){{0,3}}"
    r"(?:custodian|editor|publisher|secretary|treasurer)\b"
)
_OF_THE_GM = re.compile(r"(?i)\bG\.?Ms?\b|master|zine")
_OWN_CHANGE = re.compile(rf"\bI {any_of(JOINED.anywhere, LEAVING)}")
_NEXT_SUBJECT = re.compile(r"(;|,? and |,? but |, (?=[A-Z]))")
# A time of the game or of the calendar: `Spring 1903`, `'03`, `in 03`, `the third year`, `March 1992`.
_A_TIME = re.compile(
    rf"{GAME_TIME.pattern}|{CALENDAR_DATE}|(?:['’]|\b(?:in|after|by|since|from|until) )[0-2]\d\b(?! (?:cent|sc|dot))"
    r"|(?i:\b(?:first|second|third|fourth|fifth|sixth|opening|\d\w\w|one|two|three|four|five|few) (?:game )?"
    r"(?:year|season|turn|move)s?\b|\b(?:half|mid|part) ?-?(?:way|game)\b|\bearly on\b)"
)
_HOLDS_NOTHING = re.compile(  # thanks that tell nothing more, and a deadline that is still to come
    r"(?i)\b(?:thanks?|congratulations|congrats|well (?:done|played))\b(?!.*\bwho\b)"
    r".*?(?=, (?:but|(?:al)?though)\b|;|$)"
    r"|^(?!.*\b(?:missed|was|were|had)\b).*\b(?:deadline|due(?! to))\b.*"
)
_PRONOUN = re.compile(r"(?i)\b(?:s?he|him|his|her)\b")
# `who finished Italy`, as against the label or the end of an address
_POWER_AS_OBJECT = re.compile(rf"\b[a-z]+ {POWER}")
_UNKNOWN_DEED = re.compile(rf"@\w+ (?:[),] )*{re.escape(UNKNOWN)}")  # in a gloss: `Ode (Austria) flaked`
_FROM_AN_ADDRESS_ON = re.compile(r"(?:, #?\d|[^\s,]*(?:@|\d{3})).*")
_FEWEST_LISTED = 6
_PLAY = Lexicon(
    {
        "": (*PLAY, *RESULTS["won"].anywhere, *RESULTS["draw"].anywhere, *RESULTS["survived"].anywhere),
        "place": [*PROVINCE_SPELLINGS, *CONCEDED.anywhere, *CARRIED.anywhere, *PROPOSED.anywhere, *map(str, range(35))],
        "out": (*RESULTS["out"].anywhere, "out", "went out", "fell", "died"),
        UNKNOWN: EXITS["dropped"].in_notes,  # `AWOL` is no name
    }
)


def changes_noted(remarks: Remarks, passage: Passage, seats: Seats, game: Report) -> list[Note]:
    """What tells of a change, or puts a stranger beside a power and a date."""
    notes = [
        Note(text, line, powers)
        for text, line, marked in remarks.footnotes
        if (change_told(text) or (marked and names_stranger(text, seats, game)))
        and (powers := subjects(text, seats) or marked)
    ]
    return [*notes, *_in_sentences(remarks.sentences, seats, game), *_after_chains(passage, seats)]


def _in_sentences(sentences: Sequence[Note], seats: Seats, game: Report) -> Iterator[Note]:
    caption = ""  # as `Dropouts:`, which speaks for the items under it
    for sentence, line in ((part, note.line) for note in sentences for part in re.split(r" and (?=thanks)", note.text)):
        sentence = (
            SPEAKER.sub("", sentence)
            if re.search(r"\bI\b", sentence) and not _OWN_CHANGE.search(sentence)
            else sentence
        )
        caption = _caption_of(sentence, caption, seats)
        for clause in _clauses(sentence, seats):
            if change_told(told := clause if caption in clause else f"{caption} {clause}"):
                yield Note(told, line, subjects(clause, seats))
        if GAME_TIME.search(sentence) and names_stranger(sentence, seats, game) and subjects(sentence, seats):
            yield Note(sentence, line, subjects(sentence, seats))


def _caption_of(sentence: str, caption_above: str, seats: Seats) -> str:
    if len(head := sentence.partition(":")[0]) < 24 and change_told(head):
        return "" if subjects(head, seats) else head
    return caption_above if len(sentence) <= 70 and subjects(sentence, seats) else ""


def _clauses(sentence: str, seats: Seats) -> list[str]:
    """A sentence is cut where it turns to another power, once it has told what happened to the first."""
    clauses = [""]
    for part in _NEXT_SUBJECT.split(sentence):
        before, now = subjects(clauses[-1], seats), subjects(part, seats)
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
                yield Note(text, entry.line, frozenset([entry.power]))


def with_changes(seats: Seats, notes: Sequence[Note]) -> Seats:
    """Enter those that are wholly understood, and of one power."""
    changed = dict(seats)
    for text, _, powers in notes:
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


def unplaced(notes: Sequence[Note], seats: Seats, passage: Passage) -> Iterator[Doubt]:
    listed_on = range(passage.line, passage.last_line + 1)
    return (note.doubt("departure-unplaced") for note in notes if not _is_accounted_for(note, seats, listed_on))


def _is_accounted_for(note: Note, seats: Seats, listed_on: range) -> bool:
    text, _, powers = note
    changed = {power for power, seat in seats.items() if _has_change(seat.chain)}
    if not (change := change_told(text)):
        return bool(powers & changed)
    if _LEAVING_AN_OFFICE.search(text):
        return True
    exits = {player.exit for power in powers for player in seats[power].chain.players[:1]}
    if change.reason in ("resigned", "excused") and ("replaced" in exits or (None in exits and not change.understood)):
        return False
    if powers:
        return bool(powers & changed) and played_by_those_named(text, seats) <= changed
    return bool(_OF_THE_GM.search(text) or (changed and _tells_nothing_new(note, seats, listed_on)))


def _tells_nothing_new(note: Note, seats: Seats, listed_on: range) -> bool:
    """Of a leaving by nobody whom we know: it stands among the players, is undated, or has a known change's date."""
    if note.line in listed_on or not GAME_TIME.search(note.text):
        return True
    fates = (fate for seat in seats.values() for player in seat.chain.players for fate in player.fates.items())
    return any(dates_in(note.text) & {when, When(when.year)} for fate, when in fates if when and fate not in RESULTS)


def unexplained(remarks: Remarks, seats: Seats, out_years: Mapping[str, int], game: Report) -> Iterator[Doubt]:
    """The GM's sentences that tie a player or a power to a time, a stranger or a deed, and that nothing explains.

    No list of words for leaving is complete, so any of them may be one. A starter who is known to have left is spared.
    """
    cast, before = cast_of(seats), frozenset[str]()
    for note in sentences_in(remarks.by_the_gm):
        sentence = _HOLDS_NOTHING.sub("", note.text.replace(game.gm or "\0", ""))
        unread = " ".join(part for part in re.split(r";|,? but ", sentence) if not _is_plain(part, cast, out_years))
        about = everyone_named(unread, seats) or (before if _PRONOUN.search(unread) else frozenset())
        is_chain = bool(names_players(note.text))
        is_pointed = _A_TIME.search(unread) or (_POWER_AS_OBJECT.search(unread) and names_stranger(unread, seats, game))
        is_open = not all(_is_settled(seats[power], is_chain) for power in about)
        if is_open and (is_pointed or _tells_a_deed(unread, cast)):
            yield note.doubt("sentence-unexplained")
        before = played_by_those_named(note.text, seats) or (before if about else frozenset())


def _tells_a_deed(clause: str, cast: Cast) -> bool:
    """A player or a power is followed by a word that we do not know, and that is no part of an address."""
    if STILL_TO_COME.search(clause) or _LEAVING_AN_OFFICE.search(clause):
        return False
    words = _PLAY.gloss(with_powers_for_players(_FROM_AN_ADDRESS_ON.sub("", clause), cast))
    return bool(_UNKNOWN_DEED.search(" ".join(words)))


def _is_settled(seat: Seat, by_this_sentence: bool) -> bool:
    return _has_change(seat.chain) or (by_this_sentence and seat.told and not seat.chain.prose)


def _is_plain(clause: str, cast: Cast, out_years: Mapping[str, int]) -> bool:
    """A result, or talk of the play on the board, wholly understood. `Out` has to be what the chart shows."""
    if any(outcome.understood and outcome.result for outcome in results_told(clause, cast)):
        return True
    words = _PLAY.gloss(with_powers_for_players(clause, cast))
    years = {out_years.get(word[1:]) for word in words if word[0] == "@"}
    is_charted = "out" not in words or all(when.year in years for when in dates_in(clause))
    is_list = words.count("place") > _FEWEST_LISTED  # of centers, in which OCR makes names
    return is_charted and UNKNOWN not in words and (is_list or NAMED not in words)


def stray_notes(passage: Passage) -> Iterator[Doubt]:
    """A fate in brackets that stands between two powers' rows, and was taken into neither."""
    spans = [range(block.entries[0].last_line + 1, block.entries[-1].line) for block in passage.blocks]
    for text in passage.within:
        if any(text.line in span for span in spans) and any(map(fate_spelled, re.findall(r"\((\w+)", text.text))):
            yield Note(text.text, text.line).doubt("sentence-unexplained")


def lost_footnotes(remarks: Remarks, seats: Seats, chart: Chart | None, lines: Sequence[str]) -> Iterator[Doubt]:
    """A player bears a mark that nothing explains. What most of them bear is a count, not a mark."""
    marked = {power: seat for power, seat in seats.items() if _is_marked(power, seat, chart, lines[seat.line - 1])}
    explained = {power for note in remarks.footnotes for power in note.powers}
    for power, seat in marked.items() if 2 * len(marked) < len(seats) else ():
        if not (power in explained or _has_change(seat.chain) or seat.chain.result):
            yield Note(lines[seat.line - 1], seat.line).doubt("departure-unplaced")


def _is_marked(power: str, seat: Seat, chart: Chart | None, line: str) -> bool:
    last = chart.as_printed(power)[-1] if chart and power in chart.rows else None
    return seat.chain.named and len(line) < 200 and bool(_MARKED_NAME.match(line.replace(f"{power} ({last})", power)))


def _has_change(chain: Chain) -> bool:
    return len(chain.players) != 1 or bool(chain.players[0].exit) or not chain.named


def _is_called(player: Player, name: str | None) -> bool:
    return name is not None and surname_of(name).lower() in (word.lower().strip(",.") for word in player.words)
