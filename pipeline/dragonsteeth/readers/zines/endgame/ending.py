"""How the game ended, from the notes on the players, the result sentence and the last counts."""

import re
from typing import cast

from dragonsteeth.hobby.powers import CENTERS_TO_WIN
from dragonsteeth.readers.report import Ending
from dragonsteeth.readers.zines.endgame.draft import Draft
from dragonsteeth.readers.zines.endgame.footnotes import footnotes
from dragonsteeth.readers.zines.results import Outcome, results_told

_GOES_ON = re.compile(r"(?i)\b(?:we play on|(?:game|play|war) (?:continues|goes on)|story so far|in progress)\b")
_FINISHED = re.compile(r"(?i)\bfinal\b|\bend\W*(?:of\W+)?game|wrap-?up|\b(?:game|is|all) over\b(?! [a-z])|game summary")
# Players say what they like, under that heading or a dateline.
_PRESS = re.compile(
    r"(?im)^\W*(?:press\W*$(?s:.*)|(?:vienna|london|paris|berlin|rome|moscow|ankara|constantinople)\b[\w -]{0,24}:.*)"
)
_RESULT = re.compile(r"(?im)^\W*result:")


def stated_outcome(draft: Draft) -> Outcome | None:
    outcomes = [] if _is_projected(draft) else [told for told in _told(draft) if told.result and told.understood]
    outcomes += [
        Outcome("draw", marked)
        for text, marked in footnotes(draft)
        if len(marked) > 1
        and [(told.ending, told.powers, told.size) for told in results_told(text, {})] == [("draw", frozenset(), None)]
    ]
    outcomes.sort(key=lambda outcome: not outcome.is_complete)
    told = {(outcome.result, outcome.powers) for outcome in outcomes if outcome.is_complete and outcome.powers}
    if len(told) > 1 and not {"won", "draw"} & set(draft.results.values()) and not _has_solo(draft):
        draft.flag("error", "The sentences around the chart give different results.")
    if told and _GOES_ON.search(draft.text) and not _has_solo(draft):
        draft.flag("error", "One sentence gives a result, and another says that the game goes on.")
    return next(iter(outcomes), None)


def _told(draft: Draft) -> list[Outcome]:
    cast = {power: [p.name for p in seat.chain.players if p.name] for power, seat in draft.seats.items()}
    return results_told(_PRESS.sub("", draft.text), cast)


def _has_solo(draft: Draft) -> bool:
    rows = map(draft.chart.as_printed, draft.chart.rows) if draft.chart else ()
    return draft.on_standard_map and any((row[-1] or 0) >= CENTERS_TO_WIN for row in rows)


def _is_projected(draft: Draft) -> bool:
    return bool(re.search(r"(?i)\bproject(?:ion|ed)\b", draft.opening))


def settle_results(draft: Draft, outcome: Outcome | None) -> None:
    alive = {power for power, result in draft.results.items() if result != "out" and draft.finals.get(power) != 0}
    if outcome:
        _apply(draft, outcome, alive)
    top = max(alive, key=lambda power: draft.finals.get(power) or 0, default="")
    if draft.on_standard_map and (draft.finals.get(top) or 0) >= CENTERS_TO_WIN:
        draft.results[top] = draft.results[top] or "won"
    if draft.report.tournament and not {"won", "draw"} & set(draft.results.values()):
        draft.results |= dict.fromkeys(alive, "draw")
    _check_winner(draft, top)
    _check_draw_size(draft, outcome)
    _settle_ending(draft, outcome)


def _apply(draft: Draft, outcome: Outcome, alive: set[str]) -> None:
    noted = {power for power, result in draft.results.items() if result in ("won", "draw")}
    whole_board = outcome.all_survivors or outcome.size == len(alive) or (outcome.result == "draw" and len(alive) == 2)
    powers = alive if whole_board and outcome.powers <= alive else set(outcome.powers) & set(draft.results)
    if powers and (not noted <= powers or any(draft.results[power] not in (None, outcome.result) for power in powers)):
        if len(powers) > 1 or outcome.result == "won":
            draft.flag("error", "The sentence that gives the result disagrees with the notes on the players.")
    else:
        draft.results |= dict.fromkeys(powers, outcome.result)


def _check_winner(draft: Draft, top: str) -> None:
    """A game is seldom conceded to a smaller power, so a sentence alone does not establish it."""
    for power, result in draft.results.items():
        smaller = (draft.finals.get(power) or CENTERS_TO_WIN) < (draft.finals.get(top) or 0)
        if result == "won" and smaller and draft.on_standard_map and draft.seats[power].chain.result != "won":
            draft.flag("error", f"{power} seems to have won, although {top} has more centers.")


def _check_draw_size(draft: Draft, outcome: Outcome | None) -> None:
    drawn = list(draft.results.values()).count("draw")
    sizes = {seat.chain.draw_size for seat in draft.seats.values()} | {outcome.size if outcome else None}
    if drawn and (others := sizes - {None, drawn}):
        draft.flag("error", f"The draw is given as {others.pop()}-way, but {drawn} powers could be read as sharing it.")
    for power, seat in draft.seats.items():
        last = seat.chain.players[-1] if seat.chain.players else None
        if (
            drawn
            and sizes == {None}
            and last
            and last.garbled
            and not draft.results[power]
            and draft.finals.get(power) != 0
        ):
            draft.flag("error", f"Whether {power} shared the draw could not be read.", seat.line)


def _settle_ending(draft: Draft, outcome: Outcome | None) -> None:
    report, results = draft.report, set(draft.results.values())
    played = "solo" if "won" in results else "draw" if "draw" in results else None
    unplayed = next((end for end in ("time limit", "abandoned") if end in {told.ending for told in _told(draft)}), None)
    ending = played if played and unplayed == "abandoned" else unplayed or played
    if not ending and _is_projected(draft):
        ending = "time limit"
        draft.flag("warning", "The finish is projected, not played, so it is no result.")
    elif not ending and (
        _told(draft)
        or outcome
        or "survived" in results
        or _FINISHED.search(draft.opening)
        or _RESULT.search(draft.text)
    ):
        draft.flag("error", "The game has ended, but who won or drew could not be read.")
    report.ending = cast(Ending | None, ending)
    if ending:
        report.final_year = draft.chart.years[-1] if draft.chart else _last_noted_year(draft, outcome)


def _last_noted_year(draft: Draft, outcome: Outcome | None) -> int | None:
    ends = [when for seat in draft.seats.values() if seat.chain.result != "out" and (when := seat.chain.ended)]
    ends += [outcome.when] if outcome and outcome.when else []
    return max((when.year - (when.part in (0, 1)) for when in ends), default=None)
