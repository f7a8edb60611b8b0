"""A GM's announcement that the game is over. A proposal, a failed vote or a prediction is none."""

import re
from collections.abc import Collection, Mapping
from itertools import chain
from typing import NamedTuple

from dragonsteeth.hobby.draws import DRAW_SIZE, size_spelled
from dragonsteeth.hobby.powers import POWER_SPELLINGS, POWERS
from dragonsteeth.readers.report import Ending
from dragonsteeth.readers.zines.endgame.outcome import clauses_of, draw_told

_SENTENCE = re.compile(r"[^.!?;]+[.!?;]*")
_CARRIED = r"(?:declared|agreed|pass(?:es|ed)|accepted|carrie[sd]|approved|succeeds)"
_ANNOUNCEMENTS: dict[Ending, re.Pattern[str]] = {
    "draw": re.compile(
        rf"(?i)\bdraw\b.{{0,60}}\b{_CARRIED}\b|\bend(?:s|ed) (?:in|with|as) .{{0,60}}\bdraw\b"
        r"|^\W*all(?: \w+){1,3} voted (?:yes to|for) (?:the|a) .{0,40}\bdraw\b"
    ),
    "concession": re.compile(
        rf"(?i)\bconcession\b.{{0,40}}\b{_CARRIED}\b|\bgame (?:is|was|has been) conceded to|\bwins by concession"
        r"|\b(?:all|players|survivors)(?: \w+){0,3} (?:conceded?(?: the game)? to|voted an? \w+ victory)\b"
    ),
    "solo": re.compile(r"(?i)^\W*(?:\w+ ){1,3}wins(?:!|\.|$| the game| with| without| as\b)"),
}
_KEY_WORDS = {"draw": re.compile("draw"), "concession": re.compile("conce|victory"), "solo": re.compile("wins")}
_UNSETTLED = re.compile(
    r"(?i)\b(?:if|unless|whether|when|until|not|no|nor|neither|none|never|cannot|will|would|could|should|may|might|must"
    r"|nearly|almost|hope|bet|please|reject\w*|fail\w*|defeat\w*|veto\w*|repropos\w*|(?:is|are|been) proposed"
    r"|last game|another game|other game|who|nobody|before|once|assum\w*)\b|n['’]t\b|\?"
)
_INITIALS = re.compile(r"\b[A-Z](?:[/-][A-Z])+\b|\b[AEFGIRT]{2,7}\b(?=\W+(?i:draw))")
_ALL_SURVIVORS = re.compile(r"(?i)\bdias\b|all surviv")
_SIZE = re.compile(rf"(?i)\b({DRAW_SIZE})[- ]way")


class Finish(NamedTuple):
    ending: Ending
    powers: list[str]  # that won or drew; empty where the announcement leaves them in doubt
    place: int


def announced_finish(
    news: list[tuple[int, str]], holders: Mapping[str, str | None], alive: Collection[str]
) -> Finish | None:
    """The first announcement that names the winners, or else the first."""
    finishes = [
        finish
        for place, paragraph in news
        for sentence in chain.from_iterable(map(clauses_of, _SENTENCE.findall(paragraph)))
        if (ending := _announced(sentence)) and (finish := _finish(ending, sentence, place, holders, alive))
    ]
    named = (finish for finish in finishes if finish.powers and finish.ending == finishes[0].ending)
    return next(chain(named, finishes), None)


def _finish(
    ending: Ending, sentence: str, place: int, holders: Mapping[str, str | None], alive: Collection[str]
) -> Finish | None:
    sentence = re.sub(r"(?i)^.*\bconcede\w*(?: the game)? to\b", "", sentence)
    powers = _named(sentence, holders) or _abbreviated(sentence, holders, alive)
    if ending == "draw" and set(holders) <= set(POWERS):
        draw = draw_told(sentence, {power: name.split() for power, name in holders.items() if name})
        everyone = draw.all_survivors or (draw.size == len(alive) and not draw.powers)
        powers = sorted(alive if everyone else draw.powers)
    if ending == "solo" and not powers:
        return None
    return Finish(ending, powers if _is_complete(ending, powers, sentence) else [], place)


def _announced(sentence: str) -> Ending | None:
    lower = sentence.lower()
    for ending, told in _ANNOUNCEMENTS.items():
        if _KEY_WORDS[ending].search(lower) and told.search(sentence):
            return None if _UNSETTLED.search(sentence) else ending
    return None


def _named(sentence: str, holders: Mapping[str, str | None]) -> list[str]:
    words = re.findall(r"[\w'’]{4,}", sentence.lower())
    by_name = {power.lower(): power for power in holders} | POWER_SPELLINGS
    by_player = {player.lower().split()[-1]: power for power, player in holders.items() if player}
    return sorted({by_name[w] for w in words if w in by_name} or {by_player[w] for w in words if w in by_player})


def _abbreviated(sentence: str, holders: Collection[str], alive: Collection[str]) -> list[str]:
    if _ALL_SURVIVORS.search(sentence):
        return sorted(alive)
    letters = [letter for found in _INITIALS.findall(sentence)[:1] for letter in found if letter.isalpha()]
    powers = sorted(power for power in holders if power[0] in letters)
    return powers if len(powers) == len(letters) else []


def _is_complete(ending: Ending, powers: list[str], sentence: str) -> bool:
    if ending != "draw":
        return len(powers) == 1
    size = _SIZE.search(sentence)
    return len(powers) == size_spelled(size[1]) if size else len(powers) > 1
