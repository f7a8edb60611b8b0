"""How the game ended, from the notes on the players, the result sentence and the last counts."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import cast

from dragonsteeth.findings import cause
from dragonsteeth.hobby.powers import CENTERS_TO_WIN
from dragonsteeth.hobby.seasons import FALL
from dragonsteeth.hobby.vocabulary import DENIALS, any_of
from dragonsteeth.readers.report import Ending, Report, Result
from dragonsteeth.readers.zines.endgame.game.doubts import Doubt
from dragonsteeth.readers.zines.endgame.game.heading import on_standard_map
from dragonsteeth.readers.zines.endgame.game.remarks import Remarks, joined, sentences_in
from dragonsteeth.readers.zines.endgame.game.seats import Seats, cast_of
from dragonsteeth.readers.zines.results import Outcome, results_told

_GOES_ON = re.compile(r"(?i)\b(?:we play on|(?:game|play|war) (?:continues|goes on)|story so far|in progress)\b")
_VOTED_DOWN = re.compile(rf"(?i)\b(?:it|the (?:draw|concession|vote))\b[^.\n]{{0,12}}(?:\b{any_of(DENIALS)}|n['’]t)\b")
_FINISHED = re.compile(r"(?i)\bfinal\b|\bend\W*(?:of\W+)?game|wrap-?up|\b(?:game|is|all) over\b(?! [a-z])|game summary")
_RESULT = re.compile(r"(?im)^\W*result:")
_UNCONFIRMED = re.compile(r"(?i)\b(?:unconfirmed|provisional|unofficial)\b")
_PROJECTED = re.compile(r"(?i)\bproject(?:ion|ed)\b")

_Results = Mapping[str, str | None]
_Finals = Mapping[str, int | None]


@dataclass(frozen=True)
class Finish:
    results: Mapping[str, Result | None]
    ending: Ending | None
    doubts: list[Doubt]


def outcomes_told(remarks: Remarks, seats: Seats) -> list[Outcome]:
    """The fullest first. A footnote that says `draw` speaks of those who bear its mark."""
    if _PROJECTED.search(remarks.opening):
        return []
    outcomes = results_told(joined(remarks.by_the_gm), cast_of(seats))
    for note in remarks.footnotes:
        if len(note.powers) > 1 and [(told.ending, len(told.powers)) for told in results_told(note.text, {})] == [
            ("draw", 0)
        ]:
            outcomes.append(Outcome("draw", note.powers))
    return sorted(outcomes, key=lambda outcome: not outcome.is_complete)


def stated_result(outcomes: Sequence[Outcome]) -> Outcome | None:
    return next((outcome for outcome in outcomes if outcome.result and outcome.understood), None)


def read_finish(outcomes: Sequence[Outcome], remarks: Remarks, seats: Seats, finals: _Finals, game: Report) -> Finish:
    noted = {power: seat.chain.result for power, seat in seats.items()}
    alive, top = _alive_and_largest(noted, finals)
    has_solo = on_standard_map(game) and (finals.get(top) or 0) >= CENTERS_TO_WIN
    stated = stated_result(outcomes)
    results, doubts = _with_stated(noted, stated, alive) if stated else (noted, [])
    if has_solo:
        results |= {top: results[top] or "won"}
    else:
        doubts = [*_doubts_of_sentences(outcomes, remarks, noted), *doubts]
    if game.tournament and not _played(results):
        results |= dict.fromkeys(alive, "draw")
    doubts += _doubts_of_winner(results, noted, finals, top) if on_standard_map(game) else ()
    doubts += [Doubt(cause("result-unconfirmed"))] * bool(_UNCONFIRMED.search(remarks.opening))
    doubts += _doubts_of_draw(results, stated, seats, finals)
    ending, why_none = _ending(results, outcomes, remarks, seats)
    if ending == "solo" and stated and stated.ending == "concession" and not has_solo:
        ending = "concession"
    return Finish(cast(Mapping[str, Result | None], results), ending, doubts + why_none)


def _alive_and_largest(noted: _Results, finals: _Finals) -> tuple[set[str], str]:
    alive = {power for power, result in noted.items() if result != "out" and finals[power] != 0}
    return alive, max(sorted(alive), key=lambda power: finals[power] or 0, default="")


def _played(results: _Results) -> Ending | None:
    return "solo" if "won" in results.values() else "draw" if "draw" in results.values() else None


def _with_stated(noted: _Results, stated: Outcome, alive: Set[str]) -> tuple[dict[str, str | None], list[Doubt]]:
    whole_board = stated.all_survivors or stated.size == len(alive) or (stated.result == "draw" and len(alive) == 2)
    if stated.all_survivors and len(stated.powers) > 1 and stated.powers != alive:  # `E/T DIAS`, with a third alive
        return dict(noted), [Doubt(cause("result-against-notes"))]
    powers = alive if whole_board and stated.powers <= alive else stated.powers.intersection(noted)
    if not powers or _agree(noted, powers, stated.result):
        return {**noted, **dict.fromkeys(powers, stated.result)}, []
    return dict(noted), [Doubt(cause("result-against-notes"))] * (len(powers) > 1 or stated.result == "won")


def _agree(noted: _Results, powers: Set[str], result: str | None) -> bool:
    return all(own in (None, result) if power in powers else own not in ("won", "draw") for power, own in noted.items())


def _doubts_of_sentences(outcomes: Sequence[Outcome], remarks: Remarks, noted: _Results) -> Iterator[Doubt]:
    told = {(outcome.result, outcome.powers) for outcome in outcomes if outcome.is_complete and outcome.powers}
    if len(told) > 1 and not _played(noted):
        yield Doubt(cause("results-differ"))
    is_bare = not _played(noted) and not any(outcome.announced for outcome in outcomes)
    if told and (_GOES_ON.search(remarks.text) or (is_bare and _VOTED_DOWN.search(joined(remarks.by_the_gm)))):
        yield Doubt(cause("result-but-goes-on"))


def _doubts_of_winner(results: _Results, noted: _Results, finals: _Finals, top: str) -> Iterator[Doubt]:
    """A game is seldom conceded to a smaller power, so a sentence alone does not establish it."""
    for power, result in results.items():
        if result == "won" != noted[power] and (finals[power] or CENTERS_TO_WIN) < (finals.get(top) or 0):
            yield Doubt(cause("winner-not-largest", power=power, largest=top))


def _doubts_of_draw(results: _Results, stated: Outcome | None, seats: Seats, finals: _Finals) -> Iterator[Doubt]:
    if not (drawn := list(results.values()).count("draw")):
        return
    sizes = {seat.chain.draw_size for seat in seats.values()} | {stated.size if stated else None}
    if others := sizes - {None, drawn}:
        yield Doubt(cause("draw-size-unmatched", size=others.pop(), drew=drawn))
    for power, seat in seats.items() if sizes == {None} else ():
        if any(last.garbled for last in seat.chain.players[-1:]) and not results[power] and finals[power] != 0:
            yield Doubt(cause("draw-share-unread", power=power), seat.line)


def _ending(
    results: _Results, outcomes: Sequence[Outcome], remarks: Remarks, seats: Seats
) -> tuple[Ending | None, list[Doubt]]:
    told = {outcome.ending for outcome in outcomes}
    if "time limit" in told:
        return "time limit", []
    if ending := _played(results) or ("abandoned" if "abandoned" in told else None):
        return ending, []
    if _PROJECTED.search(remarks.opening):
        return "time limit", [Doubt(cause("finish-projected"), None, "warning")]
    for note in sentences_in(remarks.by_the_gm):
        if any(not outcome.understood for outcome in results_told(note.text, cast_of(seats))):
            return None, [note.doubt("result-sentence-unread")]
    has_ended = (
        told or "survived" in results.values() or _FINISHED.search(remarks.opening) or _RESULT.search(remarks.text)
    )
    return None, [Doubt(cause("result-unread"))] if has_ended else []


def last_year_noted(seats: Seats, stated: Outcome | None) -> int | None:
    """Without a chart: the last Fall before the end that the notes or the result give."""
    ends = [seat.chain.ended for seat in seats.values() if seat.chain.result != "out"] + [
        stated.when if stated else None
    ]
    return max((when.year - (when.part is not None and when.part < FALL) for when in ends if when), default=None)
