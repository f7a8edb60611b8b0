"""How a game ended, as its GM tells it. A result comes only from a clause in which every word is understood."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from dragonsteeth.hobby.draws import DRAW_SIZE, size_spelled
from dragonsteeth.hobby.numbers import GAME_NUMBER
from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.hobby.vocabulary import (
    ABANDONED,
    CARRIED,
    CONCEDED,
    CONDITIONS,
    DEFEATS,
    PROPOSED,
    RESULTS,
    SHARED_WIN,
    TIME_LIMIT,
    UNTRUE,
    any_of,
    listed,
)
from dragonsteeth.readers.report import Ending, Result
from dragonsteeth.readers.zines.clauses import (
    NAMED,
    UNKNOWN,
    Cast,
    Lexicon,
    marked,
    sentences_of,
    with_powers_for_players,
)
from dragonsteeth.readers.zines.terms import When, only_date, power_in_prose

_SURVIVORS = "survivors, surviving powers, surviving players, remaining powers, remaining players, powers"
_LEXICON = Lexicon(
    {
        "": listed(
            """between, among, amongst, including, leaving, outright, unanimous, unanimously, unanimous vote, narrowly,
            last time, last issue, common consent, mutual consent, agreement, still, playing,
            split the board"""
        ),
        "won": (*RESULTS["won"].anywhere, "the game is yours"),
        "draw": (*RESULTS["draw"].noted, *SHARED_WIN.anywhere, "the honours", "the honors", "draw vote"),
        "placed": (
            *RESULTS["survived"].anywhere,
            *RESULTS["out"].anywhere,
            *listed("out, second, third, fourth, fifth, sixth, seventh, 2nd, 3rd, 4th, 5th, 6th, 7th"),
        ),
        "concession": CONCEDED.anywhere,
        "carried": (
            *CARRIED.anywhere,
            *listed("agree, agrees, agreed to, agree to, accept, i declare, i have declared"),
        ),
        "voted": listed("voted, voted for, voted yes to, voted yes on"),
        "share": listed(
            "share, shares, shared, sharing, settled for, agreed a, agreed to a, agreed on a, agreed to share"
        ),
        "proposal": PROPOSED.anywhere,
        "ends": listed(
            """ends, ended, end, finishes, finished, concluded, game over, is over, all over, result, final result,
            outcome, we have, congratulations, congratulations to"""
        ),
        "abandoned": ABANDONED.anywhere,
        "beating": listed("over, against, ahead of, beating, beats, beat, pips, pipped, edges, edges out, defeats"),
        "all": listed("all, you all, everyone, everybody, everyone left, players, parties, other, others"),
        "survivors": listed(_SURVIVORS),
        "to": ["to"],
        "for": ["for"],
    }
)

# A clause's gloss has to be one of these forms, from end to end.
_LIST = r"(?:@\w+ )+"
_WHO = rf"(?P<powers>{_LIST})"
_VOTERS = r"(?:(?:all|survivors) )"
_BY_VOTE = rf"(?:{_VOTERS}*(?:carried|voted|share) )?"
_PASSED = rf"(?:(?:carried|voted) {_VOTERS}*)?"
_FORMS: list[tuple[Ending, str]] = [
    ("draw", rf"{_BY_VOTE}(?:draw )?{_WHO}(?:draw )+{_PASSED}"),  # the E/T draw passes
    ("draw", rf"{_BY_VOTE}(?:draw )+{_PASSED}(?:share |for )?{_WHO}{_PASSED}"),  # a draw is declared between E and T
    ("draw", rf"{_WHO}share (?:draw )+"),  # England and Turkey share the draw
    ("draw", rf"(?P<powers>{_LIST}(?:share )?draw {_LIST})"),  # England drew with Turkey
    ("draw", rf"(?P<all>{_VOTERS}+)(?:share )?(?:draw )+"),  # all survivors draw
    ("draw", rf"{_BY_VOTE}(?:draw )+(?:share )?(?P<all>{_VOTERS}*survivors ){_PASSED}"),  # drawn among the survivors
    ("draw", rf"{_BY_VOTE}(?:draw )+{_PASSED}"),  # the three-way draw passed
    ("solo", rf"{_WHO}(?:carried )?(?:won )+(?:for {_LIST})?"),  # France wins
    ("solo", rf"(?:won )+(?:for )?{_WHO}"),  # victory for France
    ("solo", rf"(?P<powers>{_LIST}won {_LIST})"),  # Gail Hart wins as France
    ("concession", rf"{_WHO}won {_VOTERS}*concession "),  # Russia wins by concession
    ("concession", rf"won (?:concession )?(?:for )?{_WHO}(?:concession )?"),  # won by Russia by concession
    ("concession", rf"(?:{_BY_VOTE}|{_VOTERS}+|@\w+ {_LIST})(?:won )?concession (?:won )?to {_WHO}{_PASSED}"),
    ("concession", rf"{_VOTERS}*(?:carried|voted) {_WHO}(?:won|concession) "),  # all voted a Russian victory
    ("concession", rf"{_WHO}(?:(?:concession|won) carried {_VOTERS}*|voted won )"),  # the Russian concession passed
    ("concession", rf"{_VOTERS}+(?:carried|voted) concession |concession carried "),  # you all voted for the concession
    ("abandoned", rf"{_BY_VOTE}abandoned {_VOTERS}*"),  # called off by common consent
]
_SAYS_NOTHING_MORE = [  # parts of a gloss that are passed over
    rf"(?:{NAMED} )?forename ",
    rf"(?:{NAMED} ){{1,3}}(?=(?:@\w+ )?\( @)|(?<=\( )(?:{NAMED} ){{1,3}}(?=\) )",  # Ann Ode (Austria)
    rf"^(?:{NAMED} ){{2,3}}(?=(?:won )?(?:for )?@)",  # Ann Ode wins as Austria
    rf"^(?:{NAMED} ){{1,4}}(?=ends )",  # Glass Onion ends in
    r"[(),] |\b(?:time|ends|proposal) ",
    rf"beating {_LIST}(?:to (?=won))?|{_LIST}placed ",  # pips Russia to win, with Italy third
]
_DRAW_SIZE = re.compile(rf"(?i)\b({DRAW_SIZE})[- ]?(?:way|wy|w|power|player)\b")
_NO_PART_OF_IT = re.compile(
    rf"(?:^\W*(?:[A-Z][\w'’]+:? ){{1,3}}(?:game )?\(?)?{GAME_NUMBER}\)?"  # `The Otter game (1989AM)`
    r"(?: \([^()@]*\)| [\"“][^\"”]*[\"”])?"
    r"|(?i:(?:\b(?:with|on)|[,(]) ?\d\d?\b(?![- ]?way|[-–]\d| to \d| against| nay)"
    r"(?: (?:supply )?(?:cent(?:er|re)s|scs?|dots))?"
    r"|\b[2-7](?: ?[-–] ?| to )0\b|\b(?:0|none) (?:no|against)\b|\b[2-7] (?:yes|for)\b|\bno result\b"  # a tally
    rf"|\bafter \w+ (?:game )?years\b|\b(?:{DRAW_SIZE}) (?={any_of(listed(_SURVIVORS))})|^\W*\d[.)] "
    r"|(?:[,–—]| -+| and) (?:so )?(?:please )?"
    r"(?:send|thanks|well done|well played|congrat|(?:end ?game )?statements)[^,]*)"
)
_NO_INITIALS = any_of(listed("AT, AS, IN, IS, IT, OF, TO, BY, THE, AND, WAS, HAS, GREAT, AFTER, ARE, FAR, FAIR"))
# `E/T`, `(E)`
_INITIALS = re.compile(rf"\b(?!{_NO_INITIALS}\b)[A-Z](?:(?:[/+&-]?|, | & )[A-Z]){{1,8}}\b|(?<=\()[A-Z](?=\))")
_NEXT_STATEMENT = re.compile(
    r";|,? but |(?:(?<=failed)|(?<=fails)|(?<=rejected)),? and |, (?:and so |so |and (?=the ))"
)
_CONDITION = re.compile(rf"(?i)\b{any_of(CONDITIONS)}\b")
_DENIED = re.compile(rf"{UNTRUE}|\?|(?i:\b[1-7] (?:against|nay)|\b{any_of(DEFEATS)}\b)")
_PROPOSAL = re.compile(rf"(?i)\b(?:{any_of(PROPOSED.anywhere)}|votes? (?:due|are|by))\b(?![/-])")
_HAPPENED = re.compile(
    rf"(?i)\b(?:{any_of(CARRIED.anywhere)}(?! away| only)|won|wins|winner|soloed|dr[ae]ws|drew|drawn"
    r"|conceded?|awarded|called off|end(?:s|ed)|finish(?:es|ed)|voted|share[sd]?|settled|result|outcome)\b"
)
_TIME_LIMIT = re.compile(rf"(?i)\b{any_of(TIME_LIMIT.anywhere)}")
_GAME_ABANDONED = re.compile(rf"(?i)\b(?:game (?:was |is |has been )?|result: ?){any_of(ABANDONED.anywhere)}")
_MOST_PROPOSALS = 6


@dataclass(frozen=True)
class Outcome:
    ending: Ending
    powers: frozenset[str] = frozenset()  # that won or drew; none where the clause does not say
    size: int | None = None
    all_survivors: bool = False
    when: When | None = None
    announced: bool = False  # by a verb, as against a bare `E/T draw`, which among the seasons may be a proposal
    understood: bool = True  # if not, the clause only seems to tell of an end, and is matter for a question

    @property
    def result(self) -> Result | None:
        return "draw" if self.ending == "draw" else "won" if self.ending in ("solo", "concession") else None

    @property
    def is_complete(self) -> bool:
        return len(self.powers) > (self.ending == "draw") or self.all_survivors


def draw_size(text: str) -> int | None:
    way = _DRAW_SIZE.search(text)
    return size_spelled(way[1]) if way else None


def without_draw_size(text: str) -> str:
    return _DRAW_SIZE.sub(" ", text)


def results_told(text: str, players: Cast, worth_reading: Callable[[str], bool] = bool) -> list[Outcome]:
    """Those that name a winner or a draw's powers come first, in the order told."""
    text = re.sub(r"(?i)(\b(?:and|between|by|to|among|of|a|an)|[,:&/])[ \t]*\n(?!.{0,12}:)", r"\1 ", text)
    outcomes = [
        replace(outcome, when=only_date(statement))
        for statement in _statements(with_powers_for_players(text, players))
        if worth_reading(statement)
        for outcome in _outcomes(statement[:300], players)
    ]
    return sorted(outcomes, key=lambda told: (not told.understood, not told.is_complete, not told.size))


def _statements(text: str) -> Iterator[str]:
    """A denial ends with its statement, but a condition governs the sentence, and a proposal the items after it."""
    items_left = 0
    for sentence in sentences_of(text):
        supposed = _CONDITION.search(sentence) and not _GAME_ABANDONED.match(sentence.removeprefix("The "))
        for statement in [] if supposed else _NEXT_STATEMENT.split(sentence):
            proposes = bool(_PROPOSAL.search(statement))
            if not (items_left or proposes) or _HAPPENED.search(statement):
                yield statement
            items_left = _MOST_PROPOSALS if proposes else max(items_left - 1, 0)


def _outcomes(statement: str, players: Cast) -> Iterator[Outcome]:
    clause = _NO_PART_OF_IT.sub(" ", statement)
    if _DENIED.search(clause):
        return
    if _TIME_LIMIT.search(clause):
        yield Outcome("time limit", announced=True)
    size = draw_size(clause)
    clause = _INITIALS.sub(lambda initials: _spelled_out(initials, players), _DRAW_SIZE.sub(" draw ", clause))
    clause = re.sub(r"\b(?:Drew|Victor)(?= [A-Z][a-z]+ \()", NAMED, clause)
    words = _LEXICON.gloss(re.sub(r" -+ |[–—]| and (?=accepted|agreed|voted)", " , , ", clause), players)
    if "proposal" in words and "carried" not in words:
        return
    announced = bool(_HAPPENED.search(clause) or {"carried", "ends", "beating"} & set(words))
    if outcome := _understood(words, players) or _understood(_without_asides(words), players):
        everyone = outcome.all_survivors or bool(re.search(r"(?i)\bdias\b", clause))
        yield replace(outcome, size=size, all_survivors=everyone, announced=announced)
    elif _GAME_ABANDONED.search(clause):
        yield Outcome("abandoned", announced=True)
    elif announced and (ending := _seeming_end(words)):
        yield Outcome(ending, announced=ending != "solo" and "carried" in words, understood=False)


def _spelled_out(initials: re.Match[str], players: Cast) -> str:
    """`GER` is Germany, unless it alone makes up a draw."""
    named = list(filter(power_in_prose, re.findall(r"\w+", initials.string)))
    if initials[0] in named and (len(named) > 1 or not re.search(r"(?i)dr[ae]w", initials.string)):
        return initials[0]
    letters = re.findall(r"\w", initials[0])
    powers = [power for power in (POWERS if set(players) <= set(POWERS) else players) if power[0] in letters]
    return " ".join(powers) if sorted(power[0] for power in powers) == sorted(letters) else initials[0]


def _understood(words: list[str], players: Cast) -> Outcome | None:
    gloss = "".join(f"{word} " for word in words)
    for part in _SAYS_NOTHING_MORE:
        gloss = re.sub(part, "", gloss)
    for ending, form in _FORMS:
        if match := re.fullmatch(form, gloss):
            names = re.findall(r"@\w+", match.groupdict().get("powers") or "")
            powers = frozenset(next((p for p in players if marked(p) == name), name[1:]) for name in names)
            if ending == "draw" or len(powers) <= 1:
                return Outcome(ending, powers, all_survivors="all" in match.groupdict())
    return None


def _without_asides(words: list[str]) -> list[str]:
    """A firm announcement stands whatever is said before or after, unless that may belong to its list of powers."""
    parts = [part.split() for part in " ".join(words).split(",")]
    known = [place for place, part in enumerate(parts) if not {UNKNOWN, NAMED} & set(part)]
    telling = [place for place, part in enumerate(parts) if re.search("@|won|draw|concession", " ".join(part))]
    if not telling or not set(range(telling[0], telling[-1] + 1)) <= set(known):
        return words
    core = [word for part in parts[telling[0] : telling[-1] + 1] for word in part]
    before, after = parts[: telling[0]][-1:], parts[telling[-1] + 1 :][:1]
    runs_on = (core[0][0] == "@" and before in ([[NAMED]], [[UNKNOWN]])) or (core[-1][0] == "@" and any(after))
    return core if {"carried", "ends"} & set(core) and not runs_on else words


def _seeming_end(words: list[str]) -> Ending | None:
    if not ({"carried", "ends"} & set(words) or any(word[0] == "@" for word in words)):
        return None
    return "draw" if "draw" in words else "concession" if "concession" in words else "solo" if "won" in words else None
