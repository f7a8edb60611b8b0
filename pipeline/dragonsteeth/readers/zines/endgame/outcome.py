"""The result of a game as a sentence gives it."""

import re
from dataclasses import dataclass

from dragonsteeth.hobby.powers import POWER_SPELLINGS
from dragonsteeth.readers.zines.endgame.glyphs import shape_of
from dragonsteeth.readers.zines.endgame.labels import power_in_prose, power_like
from dragonsteeth.readers.zines.endgame.notes import fate_spelled
from dragonsteeth.readers.zines.endgame.players import draw_size

_SENTENCE_END = re.compile(r"(?<=[\w)]{2}[.!?])\s+|\n|;")
_NOT_A_RESULT = re.compile(
    r"(?i)\b(?:propos\w+|reject\w+|fail(?:s|ed)?|veto\w*|defeated|if|would|could|should|might|will|please|not|no"
    r"|never|vote on|I|my)\b(?![/-])"
)
_INITIALS = re.compile(r"\b[AEFGIRT](?:[/+&-]?[AEFGIRT]){1,6}\b")
_CONCEDED = {shape_of(word) for word in ("concession", "conceded", "concede", "concedes")}
_LOSERS = re.compile(
    r"(?i)\b(?:over|against|ahead of|beating|despite|while|excluding)\b.*|[,(] ?(?:with |and )?[\w ]{3,30} surviv.*"
)
_TIME_LIMIT = re.compile(r"(?i)\btime[- ]limit|\bcalled (?:on|for) time|\btime was called")
_ABANDONED = re.compile(
    r"(?i)\b(?:game (?:was |is |has been )?|result: ?)(?:abandoned|cancell?ed)|^\W*abandoned\W*$", re.M
)


@dataclass(frozen=True)
class Outcome:
    result: str  # won or draw
    powers: frozenset[str]
    size: int | None = None
    all_survivors: bool = False


def read_outcome(text: str, surnames: dict[str, list[str]]) -> Outcome | None:
    """The first sentence that names a winner or a draw's powers; failing that, one that tells of a draw."""
    unwrapped = re.sub(r"(?i)(\b(?:and|between|by|to|among|of|a|an)|[,:&/])[ \t]*\n(?!.{0,12}:)", r"\1 ", text)
    outcomes = [
        outcome for sentence in _SENTENCE_END.split(unwrapped) if (outcome := _outcome(sentence[:300], surnames))
    ]
    return next((outcome for outcome in outcomes if outcome.powers), next(iter(outcomes), None))


def unplayed_ending(text: str) -> str | None:
    return "time limit" if _TIME_LIMIT.search(text) else "abandoned" if _ABANDONED.search(text) else None


def _outcome(sentence: str, surnames: dict[str, list[str]]) -> Outcome | None:
    sentence = _LOSERS.sub("", sentence)
    words = [
        word
        for word in re.findall(r"\w+", sentence)
        if word not in ("Drew", "Victor") or " Drew " not in f" {sentence}"
    ]
    fates = {"won" if shape_of(word) in _CONCEDED else fate_spelled(word) for word in words}
    if not fates & {"won", "draw"} or _NOT_A_RESULT.search(sentence):
        return None
    if "draw" in fates:
        powers = _powers_named(sentence) or _powers_played(sentence, surnames)
        everyone = bool(re.search(r"(?i)\bdias\b|\b(?:all|the)(?: \w+)? surviv", sentence))
        size = draw_size(sentence)
        return (
            Outcome("draw", powers, size, everyone) if len(powers) > 1 or size or everyone or len(words) < 9 else None
        )
    sentence = re.sub(r"(?i)^.*\bconce\w+(?: the game)? to\b", "", sentence)
    powers = _powers_named(sentence) or _powers_played(sentence, surnames)
    return Outcome("won", powers) if len(powers) == 1 else None


def _powers_named(sentence: str) -> frozenset[str]:
    words = re.findall(
        r"[\w|]+",
        re.sub(r"(?i)\b(austr|franc|ital|russ|angl)o-", lambda stem: f"{stem[1][:3].replace('Ang', 'Eng')} ", sentence),
    )
    named = {
        power_in_prose(word) or (power_like(word) if len(word) > 5 and word[0].isupper() else None) for word in words
    }
    initials = [
        re.sub(r"\W", "", match)
        for match in _INITIALS.findall(sentence)
        if match not in ("AT", "IT", "GREAT", "AFTER", "ARE")
    ]
    lettered = {POWER_SPELLINGS[letter.lower()] for letters in initials[:1] for letter in letters}
    return frozenset(power for power in named if power) or frozenset(lettered)


def _powers_played(sentence: str, surnames: dict[str, list[str]]) -> frozenset[str]:
    words = set(re.findall(r"[\w'’-]+", sentence.lower()))
    return frozenset(power for power, names in surnames.items() if names and names[-1].lower() in words)
