"""Where on a line the entry of a power begins, as against a mention of it in a sentence or a name."""

import re

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.readers.zines.terms import fate_spelled, power_in_prose, power_like, power_spelled

_FIRST_WORD = re.compile(r"[\s#]*((?i:austria[- /]hungary|great britain|a[-/]h)|[\w$|]+)\.?")
_LATER_WORD = re.compile(
    r"([A-Z1al6](?<![\w/&'’-].)(?:(?<=[Aa])(?i:ustria[- /]hungary)|(?<!a)[\w|]{1,9}|(?<=[AEFGIRT])(?=:)))"
    r"\b\.?(?=\s*[:(\[/,=–—-]"
    r"|\s+[^\sa-km-z]|\s+\w\w?\s|\)|$)"
)
_INITIAL = re.compile(r"([AEFGIRT])(?<!\S.)(?=:|\s+[\d(]| ?[-=] ?[A-Z][a-z])")
_OF_OR_AND = re.compile(r"['’]s|[-/, ]+(?:and\b|AND\b|&)")
_LOWER_WORD = re.compile(r" +[a-km-z][a-z]{2}")
_LONG_WORD = re.compile(r"[-/, ]+(\w{5,})")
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
    if len(label) > 4 and power_in_prose(label):
        return True
    beside_name = (
        len(label) not in (1, 2, 4)
        and bool(power_in_prose(label) or power_spelled(label) or len(label) > 5 or label.isupper())
        and re.match(r"[\s,/-]+(?:[A-Z]|[0l5][a-z]{2})", rest)
    )
    return bool(beside_name or re.match(r"\s*[:(\t]|\s+[-–=] |\s+\W?\w\w?\W?(?:\s|$)|  ", rest))


def _opens_later_entry(word: re.Match[str], text: str, last_label_end: int | None) -> bool:
    before, rest = text[max(word.start() - 40, last_label_end or 0) : word.start()], text[word.end() : word.end() + 80]
    if word[0].endswith(".") and len(word[1]) > 4 and re.search(r"\b[a-z]{2,} $", before) and rest[1:2].isalpha():
        return False  # the end of a sentence
    if word[1].istitle() and re.search(r"\d\s+[A-Z][a-z]+ $", before) and not re.search(r"^:|\d\s+\d", rest):
        return False  # a surname, after a row of counts
    after_name = re.search(r"[A-Za-z]{2} $", before) is not None
    if (
        _LINKING.search(before)
        and not re.search(r"[)\]]\W*$", before)
        and not re.match(r":|\s+\w\w?\W?\s+\w\w?\W?\s| \([A-Z]", rest)
    ):
        return False
    if last_label_end is not None and len(before) < 40 and re.fullmatch(r"\W*(?:[A-Z][a-z]+ )?", before):
        return False
    if not (len(word[1]) > 4 and power_in_prose(word[1])):
        counts_follow = re.match(r":|(?:\s+\W?\w\w?\W?){1,3}\s+\W?\d|\s+\d\s", rest)
        if not counts_follow and (
            after_name
            or not (
                power_in_prose(word[1])
                or power_spelled(word[1])
                or len(word[1]) > 5
                or re.search(r"\s(?:\d\d?\*?|-)\s+$", before)
            )
            or len(word[1]) < 3
        ):
            return False
        if fate_spelled(word[1]) or (len(word[1]) < 3 and not word[1].isupper()):
            return False
    return _opens_entry(word[1], rest.replace(")", ":", 1) if rest.startswith(")") else rest) or not rest.strip()
