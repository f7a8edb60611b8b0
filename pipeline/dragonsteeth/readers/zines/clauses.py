"""Running text as sentences, and a clause as what each of its words means."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise

from dragonsteeth.hobby.glyphs import shape_of
from dragonsteeth.hobby.names import PARTICLES
from dragonsteeth.hobby.powers import POWER, POWER_STEMS
from dragonsteeth.hobby.vocabulary import FOOTNOTE_SIGNS, any_of, listed
from dragonsteeth.readers.zines.names import surname_of
from dragonsteeth.readers.zines.terms import CALENDAR_DATE, GAME_TIME, power_in_prose, power_like

Cast = Mapping[str, Sequence[str]]  # the players of each power, in playing order

UNKNOWN, NAMED = "?", "Name"  # a word that means nothing to us, in small letters and with a capital

_SENTENCE_END = re.compile(r"(?<=[\w)!]{2}[.!?])(?<!\bM[rs]\.)(?<!\b(?:Spr|Aut|Mrs)\.)\s+|\n")
_OPENS_ANEW = re.compile(
    rf"Th(?:e|is) [a-z]|Final [SsCc]|[*+#\[{FOOTNOTE_SIGNS}]|\((?!{POWER}\b)|[\w ()]{{1,30}}:|\d[.)] |$"
)
_TIME = re.compile(rf"\b{CALENDAR_DATE}\b|{GAME_TIME.pattern}|['’][0-4]\d\b")
# Words that add nothing to a statement of fact. Modals, `to` and `for` are not among them.
_IDLE = listed(
    """the, a, an, and, in, on, at, of, by, as, with, after, is, was, are, were, has, have, had, having, been, it, it's,
    this, this one, his, her, their, now, then, finally, duly, hereby, officially, thus, so, at last, game,
    hungary, mr, messrs"""
)


def unwrapped(text: str) -> str:
    """Without the line breaks that fall within a sentence."""
    lines = [line.strip() for line in text.split("\n")]
    joints = (" " if _runs_on(line, following) else "\n" for line, following in pairwise([*lines, ""]))
    return "".join(line + joint for line, joint in zip(lines, joints, strict=True))


def _runs_on(line: str, following: str) -> bool:
    if _OPENS_ANEW.match(following) or (line.isupper() and not following.isupper()):
        return False
    return following[0].islower() or (len(line) > 55 and line[-1] not in ".!?:")


def sentences_of(text: str) -> list[str]:
    return list(filter(None, _SENTENCE_END.split(unwrapped(text))))


def with_powers_for_players(text: str, cast: Cast) -> str:
    """`Gail Hart wins` is `@France wins`. A surname counts only if one power's last player bears it.

    Where the cast has a surname alone, `#forename` says that the word before it may be a part of the name.
    """
    last = {power: names[-1] for power, names in cast.items() if names}
    surnames = [surname_of(name).lower() for name in last.values()]
    for (power, name), surname in zip(last.items(), surnames, strict=True):
        if surname in text.lower():
            forenames = re.escape(name.rpartition(" ")[0])
            optional = "" if surnames.count(surname) > 1 else "?"
            text = re.sub(
                rf"(?i)\b(?:{forenames} ){optional}(?<!@){re.escape(surname)}\b",
                ("" if forenames else "#forename ") + marked(power),
                text,
            )
    return text


def marked(power: str) -> str:
    return "@" + re.sub(r"\W", "_", power)


class Lexicon:
    """The words that a reader knows, by their meaning. Those that mean `` are passed over."""

    def __init__(self, words: Mapping[str, Iterable[str]]) -> None:
        meanings = chain([("", (*_IDLE, *PARTICLES.anywhere))], words.items())
        self._meanings = {word: meaning for meaning, some in meanings for word in some}
        self._shapes = {shape_of(word): meaning for word, meaning in self._meanings.items() if len(word) > 2}
        phrases = any_of(word for word in self._meanings if not word.isalpha())
        self._token = re.compile(rf"(?i)(?<!\w){phrases}(?!\w)|[@#]?[\w|]+(?:'(?!s\b)\w+)?|'s\b|[(),]")

    def gloss(self, clause: str, powers: Iterable[str] = ()) -> list[str]:
        """`France wins in 1908, hooray` is `@France won time , ?`. `powers` are those of a variant."""
        own = {power.lower(): power for power in powers}
        tokens = self._token.findall(_TIME.sub(" #time ", clause.replace("’", "'")))
        return list(filter(None, (self._meaning(token, own) for token in tokens)))

    def _meaning(self, token: str, powers: Mapping[str, str]) -> str:
        word = token.lower()
        if token[0] in "@#(),":
            return token.lstrip("#")
        if word == "'s" or word in self._meanings:
            return self._meanings.get(word, "")
        if power := powers.get(word) or POWER_STEMS.get(word) or power_in_prose(token):
            return marked(power)
        if token[0].isupper() and len(token) > 5 and (power := power_like(token)):
            return marked(power)
        return self._shapes.get(shape_of(word), NAMED if token[0].isupper() else UNKNOWN)
