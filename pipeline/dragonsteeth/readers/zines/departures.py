"""Changes of player, as a sentence or a footnote tells them."""

import re
from dataclasses import dataclass
from typing import cast

from dragonsteeth.hobby.numbers import GAME_YEAR
from dragonsteeth.hobby.powers import POWER, POWER_SPELLINGS
from dragonsteeth.hobby.vocabulary import EXITS, JOINED, LEAVING, RESULTS, UNTRUE, VACANT, any_of, listed
from dragonsteeth.readers.report import Exit
from dragonsteeth.readers.zines.clauses import UNKNOWN, Lexicon, sentences_of
from dragonsteeth.readers.zines.names import NAME
from dragonsteeth.readers.zines.terms import GAME_TIME, When, only_date

_VACANT = rf"(?:(?i:{any_of(VACANT.anywhere)}|in(?:to)? anarchy)|(?<!\d{{4}}[ -])CD)"
_SAID = {
    "excused": rf"{any_of(EXITS['excused'].anywhere)}(?! in {GAME_YEAR})",  # a power died in 1904
    "resigned": rf"{any_of(EXITS['resigned'].anywhere)}|res",
    "dropped": rf"{any_of(EXITS['dropped'].anywhere)}\b(?! (?:to|from \d+|a|one|two|three|\d)\b)|dro"  # dropped to 3
    rf"|NMR\S* again and is out|(?-i:{_VACANT})",
    "replaced": rf"{any_of(EXITS['replaced'].anywhere, JOINED.anywhere)}|handed \w+ over|player changes?"
    r"|changed? (?:of )?(?:player|hands)|original player|started by",
}
_LEAVING = re.compile(r"(?i)\b(?:" + "|".join(f"(?P<{why}>{said})" for why, said in _SAID.items()) + r")\b")
_LEFT = rf"(?!replaced (?:(?-i:[A-Z])|him|her)){any_of(LEAVING)}"
_CAME = r"(?:(?:took|takes|has taken|is taking) over|(?:came|comes|stepped|steps) in)"
_LEAVER = re.compile(
    rf"(?:replac(?:ed|es|ing)|{_CAME}(?: as)?(?: {POWER})? (?:for|from)) ({NAME})"  # took over Italy from Ann Ode
    rf"|({NAME})(?: \(\w+\))?,? (?:(?:has )?missed \w+(?: moves)? and )?"
    rf"(?:who |until s?he |was |is |had |has |been |to |also |then )*(?i:{_LEFT}|NMR\S* again and is out)\b"
)
_SUCCESSOR = re.compile(
    rf"(?:(?:replaced|succeeded|taken over) by|(?:over|way) to|in favou?r of|\bnew \w+(?: player)? is) ({NAME})"
    rf"|({NAME})(?: \([^()]*\))? (?:then )?(?:replace[sd](?= [A-Z]| him| her)|played out|is the new|{_CAME})"
)
_POWER_LEFT = re.compile(rf"\b(?:as|of|from|over|new) ({POWER})\b|\b({POWER}) (?:is|goes|went) in(?:to)? ")
_DENIED = re.compile(rf"{UNTRUE}|(?i:\b(?:without(?! notice| a word)|may(?! \d)|or else)\b)")
_REACH_OF_DENIAL = 8  # characters after the word: `dropouts: none`
_RELATIVE = re.compile(rf"(?i:\b(after|before) (?:the )?)(?:{GAME_TIME.pattern})")
_END_OF_CLAUSE = re.compile(  # what follows explains the leaving, or tells of something else
    r"(?i)[,;(]| - |\b(?:and|because|owing to|due to|when|for (?:personal|family|health)|with|without|in favou?r of)\b"
    rf"|\b(?:after|on) (?!(?:the )?(?:{GAME_TIME.pattern}))"
)
_LEXICON = Lexicon(
    {
        "": listed(
            """who, he, she, him, to, for, from, out, over, into, went, goes, until, before, also, player, position,
            original, starter, started, played, missed, moves, twice, two, again, note, notes, hobby, new, being,
            orders, simply, properly, formally, promptly, suddenly, eventually, later, early, sadly, unfortunately"""
        ),
        "change": [word for words in (*EXITS.values(), *RESULTS.values(), JOINED, VACANT) for word in words.noted],
    }
)


@dataclass(frozen=True)
class Change:
    reason: Exit  # `replaced` where none is given
    leaver: str | None
    successor: str | None
    power: str | None  # only where it is named as the one that changed hands
    when: When | None  # the first season that the leaver did not play
    vacant: bool
    understood: bool  # every word of the clause that tells of the leaving: `dropped her guard` is not


def changes_told(text: str) -> list[Change]:
    """At most one for each sentence."""
    return list(filter(None, map(change_told, sentences_of(text))))


def change_told(sentence: str) -> Change | None:
    """None if it tells of no change, or only of one that is denied or supposed."""
    said = list(_LEAVING.finditer(sentence))
    if not said or _DENIED.search(sentence[: said[0].end() + _REACH_OF_DENIAL].removesuffix(" without")):
        return None
    end = _END_OF_CLAUSE.search(sentence, said[0].end())
    clause = sentence[sentence.rfind(",", 0, said[0].start()) + 1 : end.start() if end else None]
    relative, power = _RELATIVE.search(sentence), _named(_POWER_LEFT, sentence)
    when = only_date(sentence) or (None if relative else only_date(clause))
    return Change(
        cast(Exit, next(why for why in EXITS if any(word[why] for word in said))),
        _named(_LEAVER, sentence),
        _named(_SUCCESSOR, sentence),
        POWER_SPELLINGS[power.lower()] if power else None,
        when.as_told(relative[1]) if when and relative else when,
        bool(re.search(rf"\b{_VACANT}\b", sentence)),
        UNKNOWN not in _LEXICON.gloss(clause),
    )


def _named(pattern: re.Pattern[str], text: str) -> str | None:
    match = pattern.search(text)
    return match[1] or match[2] if match else None
