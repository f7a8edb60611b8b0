"""The powers that a sentence names, in the lists that it makes of them."""

import re
from typing import NamedTuple

from dragonsteeth.hobby.powers import POWER_SPELLINGS
from dragonsteeth.readers.zines.endgame.labels import power_in_prose, power_like
from dragonsteeth.readers.zines.endgame.notes import fate_spelled

_INITIALS = re.compile(r"\b(?!(?:AT|IT|GREAT|AFTER|ARE|ERA|FAR|FAIR)\b)[AEFGIRT](?:(?:[/+&-]?|, | & )[AEFGIRT]){1,6}\b")
_STEM = re.compile(r"(?i)\b(austr|franc|ital|russ|angl|turc|german)o-")
_WITHIN_A_LIST = re.compile(r"and|as|\d+|(?i:cent(?:er|re)s|scs?|dots)|hungary|van|von|de|s|[A-Z]\w*")
_SHARING = re.compile(r"(?i)\b(?:drew|draws|tie[sd]|share[sd] (?:\w+ ){1,3}?draw) with\b|\b(?:with|on) (?=\d)")


class Listed(NamedTuple):
    powers: set[str]
    before: str  # the words on either side, as far as the next list
    after: list[str]


def lists_of_powers(sentence: str, surnames: dict[str, list[str]]) -> list[Listed]:
    """By name, adjective or initial; where there is none of those, by the surname of the last player."""
    sentence = _STEM.sub(lambda stem: f"{stem[1][:3].title().replace('Ang', 'Eng')} ", _SHARING.sub("and ", sentence))
    words = re.findall(r"[\w|]+", _INITIALS.sub(_spelled_out, sentence))
    powers = [
        power_in_prose(word) or (power_like(word) if len(word) > 5 and word[0].isupper() else None) for word in words
    ]
    if not any(powers):
        words = re.findall(r"[\w'’-]+", sentence)
        played = {names[-1].lower(): power for power, names in surnames.items() if names}
        powers = [played.get(word.lower()) for word in words]
    lists: list[Listed] = []
    gap: list[str] = []
    for word, power in zip(words, powers, strict=True):
        if not power:
            gap.append(word)
        elif lists and all(map(_keeps_list_open, gap)):
            lists[-1].powers.add(power)
            gap.clear()
        else:
            lists.append(Listed({power}, " ".join(gap), gap := []))
    return lists


def _spelled_out(initials: re.Match[str]) -> str:
    """`GER` is Germany, unless it alone makes up a draw."""
    named = list(filter(power_in_prose, re.findall(r"\w+", initials.string)))
    if initials[0] in named and (len(named) > 1 or not re.search(r"(?i)dr[ae]w", initials.string)):
        return initials[0]
    letters = re.findall(r"\w", initials[0].lower())
    return " ".join(POWER_SPELLINGS[letter] for letter in letters) if len(set(letters)) == len(letters) else initials[0]


def _keeps_list_open(word: str) -> bool:
    return bool(_WITHIN_A_LIST.fullmatch(word)) and (word == "Drew" or not fate_spelled(word))
