"""The result of a game as a sentence gives it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

from dragonsteeth.hobby.glyphs import shape_of
from dragonsteeth.readers.zines.endgame.mentions import Listed, lists_of_powers
from dragonsteeth.readers.zines.endgame.notes import When, fate_spelled
from dragonsteeth.readers.zines.endgame.players import draw_size
from dragonsteeth.readers.zines.endgame.prose import only_date, unwrapped

_SENTENCE_END = re.compile(
    r"(?<=[\w)]{2}[.!?])\s+|\n|;|,? but | and (?=thanks)|(?:(?<=failed)|(?<=fails)|(?<=rejected)),? and "
)
_MOST_PROPOSALS = 6
_NEXT_CLAUSE = re.compile(r", (?:(?:and|but|so) (?=the )|and so )")
_SUPPOSING = re.compile(
    r"(?i)\b(?:if|unless|when|once|until|should|suppos\w+|assum\w+|hope|say|think|vote (?:yes|for))\b"
)
_NOT_A_RESULT = re.compile(
    r"(?i)\b(?:reject\w+|fail(?:s|ed)?|veto\w*|defeated|if|unless|would|could|should|might|must|will|please|not|no"
    r"|never|next (?:time|issue|season)|deserved|predict\w*|likely|may(?! \d))\b(?![/-])|\?"
)
_PROPOSED = re.compile(r"(?i)\b(?:propos\w+|votes? (?:on|due|are|by))\b(?![/-])")
_CARRIED = re.compile(
    r"(?i)\b(?:passes|passed|carries|carried|(?:is|was|been) (?:accepted|approved|agreed))\b(?! away| only| when| once)"
)
_ANOTHER_CONTEST = re.compile(
    r"(?i)\b(?:w[io]ns? (?:the |a |an |his |her )?(?:\w+ )?(?:battle|race|war|guess|prize|poll|award|subscription"
    r"|issues|back)|(?:last|previous|another|other|earlier) game|offered|wanted|hoped|refused|turned down|voted down)\b"
)
_VOTED_DOWN = re.compile(
    r"(?i)\b[1-7] (?:against|nay)|\b(?:draw|concession)\W+(?:\w+ )?(?:lost|loses|falls|fell|dies)\b"
)
_OWN_VIEW = re.compile(
    r"(?i)\b(?:I|my)\b(?<!\b[AEFGRT], I)(?<!\b[AEFGRT][/-]I)(?![/,-]| &| (?:have |hereby )?declare)"
    r"(?:[^,]*$|[^,]*\b(?:dr[ae]w|w[io]n|conce|vict|solo))"
)
_HAPPENED = re.compile(
    r"(?i)\b(?:won|wins|winner|soloed|drew|draws|drawn|conceded|concedes?|end(?:s|ed)|finish(?:es|ed)|pass(?:es|ed)"
    r"|agreed?|agrees|awarded|accept(?:s|ed)?|approved|carrie[sd]|declared|voted|share[sd]?|settled|result|outcome"
    r"|congratulations|(?:is|was|have|it's) an?)\b"
)
_OF_A_HEADLINE = re.compile(
    r"and|the|for|with|between|among|way|two|three|four|five|six|seven|draw|win|victory|solo|concession|game|final"
    r"|report|over|cent(?:er|re)s|all|survivors|including|second|third|fourth|fifth|sixth"
)
_EXCLUDING = re.compile(r"(?i)\b(?:out of (?:the|a|any) draw|exclu\w+|except|other than|left out|apart from)\b")
_PLACED = re.compile(r"(?:\w+ )?(?:surviv|elimin|out\b|(?:second|third|fourth|fifth|sixth|\d(?:nd|rd|th))\b)")
_CONCEDED = {shape_of(word) for word in ("concession", "conceded", "concede", "concedes", "awarded")}
_LOSERS = re.compile(
    r"(?i)\b(?:(?<!game )(?<!is )(?<!all )over|against|ahead of|beating|despite|while)\b.*"
    r"|[,(] ?(?:with |and )?[\w ]{3,30} surviv(?!ors).*"
)
_SHARED_WIN = re.compile(
    r"(?i)\b(?:joint|shared|co)[- ]?(?:win(?:ners)?|victor(?:s|y))\b|(?<=result: \d-way)(?! draw)"
    r"|\b(?:(?:equal|joint) first|first equal)\b|(?<=share )the (?:honou?rs|win|victory)\b"
)
_PERHAPS_SHARED_WIN = re.compile("win|victor|-way|first|hono")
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
    when: When | None = None

    @property
    def is_complete(self) -> bool:
        return self.result == "won" or len(self.powers) > 1 or self.all_survivors


def read_outcomes(text: str, surnames: dict[str, list[str]]) -> list[Outcome]:
    """Those that name a winner or a draw's powers come first, in the order told."""
    text = re.sub(r"(?i)(\b(?:and|between|by|to|among|of|a|an)|[,:&/])[ \t]*\n(?!.{0,12}:)", r"\1 ", unwrapped(text))
    outcomes = [
        replace(outcome, when=only_date(sentence))
        for sentence in _without_proposals(_SENTENCE_END.split(text))
        if (outcome := _outcome(sentence[:300], surnames))
    ]
    return sorted(outcomes, key=lambda told: (not told.is_complete, not told.size, not told.powers))


def _without_proposals(sentences: list[str]) -> Iterator[str]:
    """Their clauses. What follows a proposal without a verb of its own is another item of the list."""
    items_left = 0
    for clause in chain.from_iterable(map(clauses_of, sentences)):
        if not items_left or _HAPPENED.search(clause):
            yield clause
        items_left = _MOST_PROPOSALS if _is_proposal(clause) else max(items_left - 1, 0)


def _is_proposal(sentence: str) -> bool:
    return bool(_PROPOSED.search(sentence)) and not _CARRIED.search(sentence)


def clauses_of(sentence: str) -> list[str]:
    """A denial ends with its clause, but a condition governs the whole sentence."""
    clauses = _NEXT_CLAUSE.split(sentence)
    return [sentence] if len(clauses) > 1 and _SUPPOSING.search(sentence) else clauses


def unplayed_ending(text: str) -> str | None:
    return "time limit" if _TIME_LIMIT.search(text) else "abandoned" if _ABANDONED.search(text) else None


@lru_cache(maxsize=8192)
def _result_spelled(word: str) -> str | None:
    fate = "won" if shape_of(word) in _CONCEDED else fate_spelled(word)
    return fate if fate in ("won", "draw") else None


def _outcome(sentence: str, surnames: dict[str, list[str]]) -> Outcome | None:
    may_tell = _PERHAPS_SHARED_WIN.search(sentence.lower()) or any(map(_result_spelled, re.findall(r"\w+", sentence)))
    if not may_tell or _VOTED_DOWN.search(sentence):
        return None
    sentence = _SHARED_WIN.sub(" draw", _LOSERS.sub("", sentence))
    words = [
        word
        for word in re.findall(r"\w+", sentence)
        if word not in ("Drew", "Victor") or " Drew " not in f" {sentence}"
    ]
    fates = set(map(_result_spelled, words))
    if not fates & {"won", "draw"} or not _is_announcement(sentence):
        return None
    if "draw" in fates:
        draw = draw_told(sentence, surnames)
        return draw if draw.is_complete or draw.size or len(words) < 9 or _EXCLUDING.search(sentence) else None
    sentence = re.sub(r"(?i)^.*\bconce\w+(?: the game| victory| the win)? to\b", "", sentence)
    if re.search(r"(?i)\bconcede[sd]?\b", sentence) and "won" not in map(fate_spelled, words):
        return None  # it names who gave in
    powers = frozenset(power for listed in lists_of_powers(sentence, surnames) for power in listed.powers)
    return Outcome("won", powers) if len(powers) == 1 else None


def _is_announcement(sentence: str) -> bool:
    """A headline, or a sentence whose verb says that it happened; not a proposal, a wish or a player's view."""
    if _NOT_A_RESULT.search(sentence) or _ANOTHER_CONTEST.search(sentence) or _OWN_VIEW.search(sentence):
        return False
    if _is_proposal(sentence):
        return False
    other_words = [word for word in re.findall(r"\b[a-z]{3,}\b", sentence) if not _OF_A_HEADLINE.fullmatch(word)]
    return len(other_words) < 2 or bool(_HAPPENED.search(sentence))


def draw_told(sentence: str, surnames: dict[str, list[str]]) -> Outcome:
    """Without powers, where the sentence leaves in doubt which of those that it names share the draw."""
    size = draw_size(sentence)
    if _EXCLUDING.search(sentence):
        return Outcome("draw", frozenset(), size)
    lists = [
        listed for listed in lists_of_powers(sentence, surnames) if not _PLACED.match(" ".join(listed.after).lower())
    ]
    if len(lists) > 1:
        lists = [listed for listed in lists if len(listed.powers) > 1 and _is_beside_draw(listed)]
        if len(lists) != 1:
            return Outcome("draw", frozenset(), size)
    powers = frozenset(lists[0].powers if lists else ())
    everyone = bool(re.search(r"(?i)\bdias\b|\b(?:all|the)(?: \w+)? (?:surviv|remaining)", sentence))
    if everyone and len(powers) > 1 and not re.search(r"(?i)\bdias\b|(?:among|between|includ\w+|of) all", sentence):
        everyone = False  # the survivors only voted for it
    return Outcome("draw", powers, size, everyone)


def _is_beside_draw(listed: Listed) -> bool:
    return "draw" in map(fate_spelled, [*listed.before.split()[-2:], *listed.after[:1]])
