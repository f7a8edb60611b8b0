"""Changes of player that a footnote or a sentence tells, apart from the chains of players.

One that was passed over would rate a dropper as if they had played on, so what cannot be placed holds the game.
"""

import re
from collections.abc import Iterator

from dragonsteeth.readers.zines.clauses import unwrapped
from dragonsteeth.readers.zines.departures import Change, change_told
from dragonsteeth.readers.zines.endgame.draft import Draft
from dragonsteeth.readers.zines.endgame.footnotes import Note, footnotes, lost_footnotes
from dragonsteeth.readers.zines.endgame.players import Chain, Player
from dragonsteeth.readers.zines.endgame.seats import left_at
from dragonsteeth.readers.zines.endgame.subjects import is_called, names_stranger, played_by_those_named, subjects
from dragonsteeth.readers.zines.terms import GAME_TIME, When

_LEAVING_AN_OFFICE = re.compile(
    r"(?i)\b(?:resign\w*|retired|stepped down) as (?:\w+ ){0,3}(?:custodian|editor|publisher|secretary|treasurer)\b"
)
_SPEAKER = re.compile(r"^[\w .'’-]{3,30} \(\w+\):(?!.*\bI (?:took|resigned|dropped|replaced|came|inherited))")
_CLAUSE_END = re.compile(r"(?<=[\w)]{2}[.!?]) +(?=[A-Z])|\n| and (?=thanks)")
_NEXT_SUBJECT = re.compile(r"(;|,? and |,? but |, (?=[A-Z]))")


def read_changes(draft: Draft) -> list[str]:
    """Enter what can be placed in the chains, and return the notes that cannot."""
    notes = [*_footnotes(draft), *_sentences(draft), *_ends_of_entries(draft)]
    for text, powers in notes:
        if len(powers) == 1 and (change := change_told(text)) and change.understood:
            _enter(draft.seats[min(powers)].chain, change)
    unplaced = [note.text for note in notes if not _is_accounted_for(draft, note)]
    seats = [draft.seats[power] for power in lost_footnotes(draft)]
    unplaced += [draft.lines[seat.line - 1] for seat in seats if not (_has_change(seat.chain) or seat.chain.result)]
    return [" ".join(text.split())[:100] for text in unplaced]


def _is_accounted_for(draft: Draft, note: Note) -> bool:
    text, powers = note
    changed = {power for power, seat in draft.seats.items() if _has_change(seat.chain)}
    if not (change := change_told(text)):
        return bool(powers & changed)
    if _LEAVING_AN_OFFICE.search(text):
        return True
    starters = [player for power in powers for player in draft.seats[power].chain.players[:1]]
    unreasoned = ("replaced",) if change.understood else ("replaced", None)
    if change.reason in ("resigned", "excused") and any(starter.exit in unreasoned for starter in starters):
        return False
    if powers:
        return bool(powers & changed) and played_by_those_named(draft, text) <= changed
    return bool(changed or not GAME_TIME.search(text) or re.search(r"(?i)\bG\.?Ms?\b|master|zine", text))


def _has_change(chain: Chain) -> bool:
    return len(chain.players) != 1 or bool(chain.players[0].exit) or not chain.named


def _footnotes(draft: Draft) -> Iterator[Note]:
    for text, marked in footnotes(draft):
        if (change_told(text) or (marked and names_stranger(draft, text))) and (
            powers := subjects(draft, text) or marked
        ):
            yield Note(text, powers)


def _sentences(draft: Draft) -> Iterator[Note]:
    """Those that tell of a change, and those that put a stranger beside a power and a date."""
    caption = ""  # as `Dropouts:`, which speaks for the items under it
    for sentence in _CLAUSE_END.split(unwrapped(draft.text)):
        sentence = _SPEAKER.sub("", sentence)
        if len(sentence.partition(":")[0]) < 24 and change_told(head := sentence.partition(":")[0]):
            caption = "" if subjects(draft, head) else head
        elif caption and (len(sentence) > 70 or not subjects(draft, sentence)):
            caption = ""
        for clause in _clauses(draft, sentence):
            if change_told(text := f"{caption} {clause}" if caption not in clause else clause):
                yield Note(text, subjects(draft, clause))
        if GAME_TIME.search(sentence) and names_stranger(draft, sentence) and (powers := subjects(draft, sentence)):
            yield Note(sentence, powers)


def _clauses(draft: Draft, sentence: str) -> list[str]:
    """A sentence is cut where it turns to another power, once it has told what happened to the first."""
    clauses = [""]
    for part in _NEXT_SUBJECT.split(sentence):
        before, now = subjects(draft, clauses[-1]), subjects(draft, part)
        if before and now and before != now and (re.search(r"\d|\)", clauses[-1]) or change_told(clauses[-1])):
            clauses.append("")
        clauses[-1] += part
    return clauses


def _ends_of_entries(draft: Draft) -> Iterator[Note]:
    """A chain is read only until it turns into a sentence, and only one chain for a power."""
    for entry in draft.passage.entries:
        seat = draft.seats.get(entry.power or "")
        if seat and (entry is not seat or seat.chain.prose) and change_told(entry.text):
            yield Note(entry.text, frozenset([entry.power or ""]))


def _enter(chain: Chain, change: Change) -> None:
    if not chain.named or not chain.players[0].words:
        return
    reason, leaver, successor, when = change.reason, change.leaver, change.successor, change.when
    listed = chain.players[0]
    if leaver and not is_called(listed, leaver):
        if when and " " in leaver and successor and is_called(listed, successor) and len(chain.players) == 1:
            chain.players.insert(0, Player(leaver.split(), {reason: when}))
    elif _has_change(chain):
        if leaver or len(chain.players) <= 2:
            _complete(chain, reason if leaver else "replaced", when)
        if successor and len(chain.players) == 1 and not is_called(listed, successor):
            chain.players.append(Player(successor.split()))
    elif when and not (successor and is_called(listed, successor)) and (leaver or successor or reason != "replaced"):
        chain.players[:] = [Player(listed.words, {reason: when})]
        vacant: dict[str, When | None] = {"vacant": None} if change.vacant else {}
        chain.players.append(Player(successor.split() if successor else [], vacant | listed.fates))


def _complete(chain: Chain, reason: str, when: When | None) -> None:
    """Supply the reason or the season of a change that the chain shows without it."""
    starter = chain.players[0]
    when = left_at(chain, 0) or when
    starter.fates[reason if starter.exit in (None, "replaced") else starter.exit or reason] = when
