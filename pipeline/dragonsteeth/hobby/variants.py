"""What a game's heading says is being played: Diplomacy, a variant of it, or something else."""

import re

from dragonsteeth.hobby.vocabulary import any_of, cue, listed

UNNAMED_VARIANT = "unnamed variant"

_KNOWN = (
    "black hole|mitotic|viking|excalibur|colonial|nuclear yuppie evil empire|youngstown|aberration|abstraction"
    "|ancient med|middle earth|downfall|woolworth|fleet rome|crowded|chaos|anarchy|cline|mercator|deluge|blind|stab"
    "|vain rats|intimate|hundred|modern|global|imperial|milan|loeb|wilsonian|payola|shift left|shift right|1898|1900"
    "|sail ho|chromatic|cannibalism|balkan wars|african|napoleonic|fog of war|crystal ball|bourse|gunboat"
)
# The others are everyday words, which a game may have for a name.
_ALONE = listed(
    "black hole, mitotic, excalibur, nuclear yuppie evil empire, youngstown, woolworth, fleet rome, gunboat"
)
_NAMED_ALONE = re.compile(rf"\b({any_of(_ALONE)})\b")
_NAMED_AS_VARIANT = re.compile(rf"\b({_KNOWN})(?: [ivx]+)?[ -](?:dip|diplomacy|variant)\b")
_WORDS = r"[a-z0-9][a-z0-9'-]{0,24}(?: [a-z0-9][a-z0-9'-]{0,24}){0,3}"
_DECLARED = re.compile(rf"\bvariant(?: name)? ?[:=] ?({_WORDS})|(?:^|[,:;(\"”]| - ) ?({_WORDS}) variant\b")
_KIND_OF_DIPLOMACY = re.compile(rf"(?:[,:;(\"”]| [-–—]) ?({_WORDS}) (?:diplomacy|dip)(?: [ivx]+)? ?(?:$|[,;:()]|- )")
_ORDINARY = re.compile(
    r"\b(?:regular|reg|standard|std|normal|classic|plain|vanilla|ordinary|original|orthodox|postal|e-?mail|pb[em]+"
    r"|internet|judge|international|novices?|beginners?|demo|demonstration|invitational|press|tournament|house|ftf|face|orphan(?:ed)?"
    r"|game|of|in|for|to|and|is|play(?:ed|s)?|a|an|the|this|none|no|not|n|fast|express|deadlines?|championship)\b"
)
_OTHERS = listed(
    """sopwith, snowball fighting, machiavelli, bingo, breaking away, railway rivals, by popular demand,
    by popular opinion, kremlin, kingmaker, scrabble, outpost, en garde, 1829, 1830, 1835, 1856, 1870, 18xx,
    where in the world, hare and tortoise, fictionary, speed circuit, circus maximus, history of the world,
    settlers of catan, formula one, formula de"""
)
_OTHER_GAMES = re.compile(rf"\b{any_of(_OTHERS)}\b(?!(?<=\d) ?dip)")
_STANDARD = re.compile(r"(?i)\b(?:regular|standard) dip(?:lomacy)?")
# `Regular Diplomacy`, `Viking Dip II`, `Woolworth II-D`
_KIND = re.compile(
    rf"(?i){_STANDARD.pattern}|(?:\b(?:{_KNOWN})(?: [ivx]+)?[ -](?:dip|diplomacy|variant)\b|{_NAMED_ALONE.pattern})"
    r"(?-i: [IVX]+(?:-?[A-Da-d])?\b)?"
)
names_a_kind = cue(_ALONE, _OTHERS, ["dip", *(f"{word} {n}" for word in ("turn", "round") for n in range(10))])
MILLER_CODE = "[a-z]{2}[0-9]+$"
MILLER_CODES = {
    "rb32": "gunboat",
    "rn39": "nuclear yuppie evil empire",
    "rn42": "nuclear yuppie evil empire",
    "rs31": "modern",
    "ea04": "colonial",
    "gh013": "colonia viib",
}


def variant_numbered(number: str | None) -> str | None:
    """The variant that a Miller number stands for; None for any other number."""
    code = re.search(MILLER_CODE, number or "")
    return MILLER_CODES.get(code[0], UNNAMED_VARIANT) if code else None


def is_called_standard(text: str) -> bool:
    return bool(_STANDARD.search(text))


def without_kind(title: str) -> str:
    """A colon takes the place of the words that say what is played, so that the game's name remains."""
    return _KIND.sub(":", title)


def variant_named(text: str) -> str | None:
    """The variant that a heading names, in lower case; None for the standard game or if it names none."""
    lines = [" ".join(re.sub(r"[*#_|]|\bzine:.*", " ", line).split()) for line in text.lower().splitlines()]
    return next(filter(None, map(_variant_in, lines)), None)


def names_other_game(text: str) -> bool:
    """Whether a heading is that of a game other than Diplomacy and its variants."""
    spelled = " ".join(text.lower().split())
    return bool(_OTHER_GAMES.search(spelled)) and not is_called_standard(spelled)


def _variant_in(line: str) -> str | None:
    if is_called_standard(line) and "gunboat" not in line:
        return None
    if known := _NAMED_AS_VARIANT.search(line) or _NAMED_ALONE.search(line):
        return known[1]
    matches = [*_DECLARED.finditer(line), *_KIND_OF_DIPLOMACY.finditer(line)]
    names = [re.sub(r"^(?:the|an?) |^\d{4}[a-z]\w* | (?:dip|diplomacy)\b.*", "", m[m.lastindex or 0]) for m in matches]
    return next(
        (name for name in names if not _ORDINARY.search(name) and not re.fullmatch(r"\d{4}[a-z]\w*", name)), None
    )
