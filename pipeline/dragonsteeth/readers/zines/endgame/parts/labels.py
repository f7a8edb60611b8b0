"""Where on a line the entry of a power begins, as against a mention of it in a sentence or a name."""

import re

from dragonsteeth.hobby.glyphs import CAPITAL_LIKE
from dragonsteeth.hobby.powers import INITIAL, POWERS
from dragonsteeth.readers.zines.terms import fate_spelled, power_in_prose, power_like, power_spelled

_FIRST_WORD = re.compile(r"[\s#]*((?i:austria[- /]hungary|great britain|a[-/]h)|[\w$|]+)\.?")
_LATER_WORD = re.compile(  # in capitals, or as OCR spoils them, and with no sentence running on from it
    rf"(?<![\w/&'’-])((?i:austria[- /]hungary)|{CAPITAL_LIKE}[\w|]{{1,9}}|{INITIAL}(?=:))\b\.?"
    r"(?=\s*[:(\[/,=–—-]|\s+[^\sa-km-z]|\s+\w\w?\s|\)|$)"
)
_INITIAL = re.compile(rf"(?<!\S)({INITIAL})(?=:|\s+[\d(]| ?[-=] ?[A-Z][a-z])")
_OF_OR_AND = re.compile(r"['’]s|[-/, ]+(?:and\b|AND\b|&)")
_LOWER_WORD = re.compile(r" +[a-km-z][a-z]{2}")
_LONG_WORD = re.compile(r"[-/, ]+(\w{5,})")
_OPENS_CELLS = re.compile(r"\s*[:(\t]|\s+[-–=] |\s+\W?\w\w?\W?(?:\s|$)|  ")
_LINKING = re.compile(
    r"(?i)(?:\b(?:best|and|between|among|as|to|by|for|of|over|with|way|draw|winner|result|won)|&)\W{0,3}$"
)


def find_labels(text: str) -> list[re.Match[str]]:
    initials = list(_INITIAL.finditer(text)) if len(text) > 50 else []
    if len({initial[1] for initial in initials}) == len(POWERS):
        return initials
    first = _FIRST_WORD.match(text)
    labels = [first] if first and _opens_entry(first[1], text[first.end() : first.end() + 80]) else []
    for word in _LATER_WORD.finditer(text, first.end() if first else 0):
        if power_labelled(word[1]) and _opens_later_entry(word, text, labels[-1].end() if labels else None):
            labels.append(word)
    return labels


def power_labelled(label: str) -> str | None:
    return power_like(label.replace("/", "-") if len(label) > 3 else label)


def _opens_entry(label: str, rest: str) -> bool:
    if not power_labelled(label) or _OF_OR_AND.match(rest):
        return False
    if _LOWER_WORD.match(rest) and not (label.islower() and re.search(r"  \d\d? +\d", rest)):
        return False
    if (following := _LONG_WORD.match(rest)) and power_in_prose(following[1]):
        return False
    return _is_in_full(label) or _is_beside_name(label, rest) or bool(_OPENS_CELLS.match(rest))


def _is_in_full(label: str) -> bool:
    return len(label) > 4 and bool(power_in_prose(label))


def _is_plain(label: str) -> bool:
    """As against a short word that is merely one slip from a power."""
    return bool(power_in_prose(label) or power_spelled(label)) or len(label) > 5


def _is_beside_name(label: str, rest: str) -> bool:
    is_label = len(label) not in (1, 2, 4) and (_is_plain(label) or label.isupper())
    return is_label and bool(re.match(r"[\s,/-]+(?:[A-Z]|[0l5][a-z]{2})", rest))


def _opens_later_entry(word: re.Match[str], text: str, last_label_end: int | None) -> bool:
    before, rest = text[max(word.start() - 40, last_label_end or 0) : word.start()], text[word.end() : word.end() + 80]
    if last_label_end is not None and len(before) < 40 and re.fullmatch(r"\W*(?:[A-Z][a-z]+ )?", before):
        return False  # the player of the power before
    if _is_mention(word, before, rest) or not (_is_in_full(word[1]) or _is_short_label(word[1], before, rest)):
        return False
    return _opens_entry(word[1], re.sub(r"^\)", ":", rest)) or not rest.strip()


def _is_mention(word: re.Match[str], before: str, rest: str) -> bool:
    if word[0].endswith(".") and len(word[1]) > 4 and re.search(r"\b[a-z]{2,} $", before) and rest[1:2].isalpha():
        return True  # the end of a sentence
    if word[1].istitle() and re.search(r"\d\s+[A-Z][a-z]+ $", before) and not re.search(r"^:|\d\s+\d", rest):
        return True  # a surname, after a row of counts
    is_linked = _LINKING.search(before) and not re.search(r"[)\]]\W*$", before)
    return bool(is_linked) and not re.match(r":|\s+\w\w?\W?\s+\w\w?\W?\s| \([A-Z]", rest)


def _is_short_label(label: str, before: str, rest: str) -> bool:
    if fate_spelled(label) or (len(label) < 3 and not label.isupper()):
        return False
    if re.match(r":|(?:\s+\W?\w\w?\W?){1,3}\s+\W?\d|\s+\d\s", rest):  # counts follow
        return True
    after_name, after_count = re.search(r"[A-Za-z]{2} $", before), re.search(r"\s(?:\d\d?\*?|-)\s+$", before)
    return len(label) > 2 and not after_name and (_is_plain(label) or bool(after_count))
