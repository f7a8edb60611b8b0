"""Cut lines into the pieces that reports are made of: rows of years, the entries of powers, and other text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.readers.zines.endgame.cells import Cell, split_counts
from dragonsteeth.readers.zines.endgame.labels import power_in_prose, power_like, power_spelled
from dragonsteeth.readers.zines.endgame.notes import fate_like, fate_spelled
from dragonsteeth.readers.zines.endgame.players import Chain, read_chain
from dragonsteeth.readers.zines.endgame.years import Years, find_years

_MARKUP = re.compile(r"\*\*(?=\w)(?!\d+\b)|(?<=[A-Za-z:).])\*\*|__| ?</?sup>|</?[bi]>|^\s*(?:[-*•>]|\d[.)])\s+(?=[A-Z*])")
_LEADERS = re.compile(r"\.{3,}|(?<=\w)-{2,}(?=\d)|^-+(?=\d)")
_JOINED_COUNTS = re.compile(r"\w(?:[-/]{1,4} ?\d\d?\*?){3,}(?![\d/])|\d(?: +- +\d\d?\*?){3,}")
_FIGURES = re.compile(r"\d\W{1,12}\w{1,4}\W{1,12}\d|\d\d\W{1,12}\d|\d\s+\d")
_FIRST_WORD = re.compile(r"[\s#]*((?i:austria[- /]hungary|great britain|a[-/]h)|[\w$|]+)\.?")
_LATER_WORD = re.compile(r"(?<![\w/&'’-])((?i:austria[- /]hungary)|[A-Z1l6][\w|]{1,9}|[AEFGIRT](?=:))\b\.?(?=\s*[:(\[/,=–—-]|\s+[^\sa-km-z]|\s+\w\w?\s|\)|$)")
_INITIAL = re.compile(r"(?<!\S)([AEFGIRT])(?=:|\s+[\d(])")
_LINKING = re.compile(r"(?i)(?:\b(?:best|and|between|among|as|to|by|for|of|over|with|way|draw|winner|result|won)|&)\W{0,3}$")
_CAPTION = re.compile(
    r"(?<![\w(])(?:(?i:totals?|neutrals?(?=:?\s+[\d-])|(?:the )?players|(?:final )?supply cent\w+ (?:chart|count|hist)\w*|results?:|"
    r"notes?:|zine:|game ?(?:start|end|over|:)|end-?game|gamesmaster)|G\.?M\b|(?:19[6-9]|20\d)\d[ -]?[A-Z]{1,3}\b)"
    rf"|\b(?:The game|(?i:{'|'.join(POWERS)}) (?i:wins|won))\b"
    r"|(?<=[\d)]\.) +(?=[A-Z])(?![JS]r)"
)
_ORDER = re.compile(r"\b[AFaf] [A-Za-z]{3}(?:\(\w+\))?(?:-\w| [SCHsch]\b)|\b(?:[AFaf] [A-Z][A-Za-z]{2}, ){2}|[A-Za-z],? \d{5}(?![)\]])|\d+ \w+ (?:St|Rd|Road|Ave)")
_RESULT_LINE = re.compile(r"(?i)\W*(?:results?|draw|winners?|won by|\w+[- ]way draw)\b:?[^:\d]{0,200}")
_TOTALS = re.compile(r"(?i)\W*(?:t[o0]t|neu|sum\b|scs?\b|unowned|vacant|cent(?:er|re)s|units|black)")
_OTHER_LABEL = re.compile(r"\s*([^\W\d][\w.'’-]*(?: [A-Z][a-z]+(?=\s*[:(]))?)")


@dataclass
class Text:
    text: str
    line: int


@dataclass
class Entry:
    """What is printed against one power."""

    label: str
    power: str | None  # None for a label that is none of the seven
    text: str  # without the counts
    line: int
    last_line: int
    cells: list[Cell] = field(default_factory=list)

    @cached_property
    def chain(self) -> Chain:
        return read_chain(self.text)


Piece = Text | Entry | Years


def tidy(line: str) -> str:
    """Without markup and leaders, and with tabs between the cells of a table."""
    line = _MARKUP.sub("", line.replace("\xa0", " "))
    if "-" in line or "/" in line:
        line = _JOINED_COUNTS.sub(lambda run: re.sub("[-/]", " ", run[0]), line)
    if line.count("|") > 2 or "│" in line or line.count(" | ") == 2:
        line = re.sub("[|│]", "\t", line) if re.search(r"^\s*\||│|\|[^|]{1,9}\|[^|]{1,9}\||^\D+\|\D+\|", line) else line
    return _LEADERS.sub(lambda leader: " " * len(leader[0]), line) if "--" in line or "..." in line else line


def add_line(pieces: list[Piece], text: str, line: int) -> None:
    if not re.search(r"\w|[-–—] +[-–—]", text) or not text.strip("-\t :"):
        return
    if len(text) < 400 and _ORDER.search(text) and not re.search(r"(?:\s\d\d?){4}", text):
        pieces.append(Text(text, line))
        return
    labels = [] if _RESULT_LINE.fullmatch(text) else _labels(text)
    start = labels[0].start(1) if labels else len(text)
    leading = text[:start] if len(labels) == 1 and _is_player_before(text[:start]) else ""
    if labels and _breaks_off(pieces, line):
        _extend(pieces, text[:start], line)
        leading = ""
    elif text[:start].strip(" \t#(") and not leading:
        _add_unlabelled(pieces, text[:start], line)
    tabbed = "\t" in text
    for label, following in pairwise([*labels, None]):
        if label:
            margin = 0 if label is labels[0] and (leading or not re.search(r"\w", text[:start])) else label.start(1)
            column = text.count("\t", margin, label.end()) if tabbed else label.end() - margin
            _add_entry(pieces, label[1], leading, text[label.end() : following.start(1) if following else None], line, column)


def _breaks_off(pieces: list[Piece], line: int) -> bool:
    """Whether the line before ended in the middle of a paragraph of players."""
    entries = [piece for piece in pieces[-2:] if isinstance(piece, Entry) and piece.last_line == line - 1 and not piece.cells]
    return len(entries) == 2 and bool(re.search(r"[;.]\s*$", entries[0].text)) and not re.search(r"[;.]\s*$", entries[1].text)


def _extend(pieces: list[Piece], text: str, line: int) -> None:
    if isinstance(entry := pieces[-1], Entry) and text.strip():
        cells, rest = split_counts(text, line)
        entry.cells, entry.text, entry.last_line = entry.cells + cells, f"{entry.text} {rest}", line


def _labels(text: str) -> list[re.Match[str]]:
    initials = list(_INITIAL.finditer(text)) if len(text) > 50 else []
    if len({initial[1] for initial in initials}) == len(POWERS):
        return initials
    first = _FIRST_WORD.match(text)
    labels = [first] if first and _opens_entry(first[1], text[first.end() : first.end() + 80]) else []
    for word in _LATER_WORD.finditer(text, first.end() if first else 0):
        if _power(word[1]) and _opens_later_entry(word, text, labels[-1].end() if labels else None):
            labels.append(word)
    return labels


def _power(label: str) -> str | None:
    return power_like(label.replace("/", "-") if len(label) > 3 else label)


def _opens_entry(label: str, rest: str) -> bool:
    if not _power(label) or re.match(r"['’]s|[-/, ]+(?:and\b|AND\b|&)| +[a-km-z][a-z]{2}", rest):
        return False
    if (following := re.match(r"[-/, ]+(\w{5,})", rest)) and power_in_prose(following[1]):
        return False
    if len(label) > 4 and power_in_prose(label):
        return True
    beside_name = len(label) not in (1, 2, 4) and bool(power_in_prose(label) or power_spelled(label) or len(label) > 5 or label.isupper()) and re.match(r"[\s,/-]+[A-Z]", rest)
    return bool(beside_name or re.match(r"\s*[:(\t]|\s+[-–] |\s+\W?\w\w?\W?(?:\s|$)|  ", rest))


def _opens_later_entry(word: re.Match[str], text: str, last_label_end: int | None) -> bool:
    before, rest = text[max(word.start() - 40, last_label_end or 0) : word.start()], text[word.end() : word.end() + 80]
    after_name = re.search(r"[A-Za-z]{2} $", before) is not None
    if _LINKING.search(before) and not re.search(r"[)\]]\W*$", before) and not re.match(r":|\s+\w\w?\W?\s+\w\w?\W?\s| \([A-Z]", rest):
        return False
    if last_label_end is not None and re.fullmatch(r"\W*(?:[A-Z][a-z]+ )?", before):
        return False
    if not (len(word[1]) > 4 and power_in_prose(word[1])):
        counts_follow = re.match(r":|(?:\s+\W?\w\w?\W?){1,3}\s+\W?\d|\s+\d\s", rest)
        if not counts_follow and (after_name or not (power_in_prose(word[1]) or power_spelled(word[1]) or len(word[1]) > 5 or re.search(r"\d\W*$", before)) or len(word[1]) < 3):
            return False
        if fate_spelled(word[1]) or (len(word[1]) < 3 and not word[1].isupper()):
            return False
    return _opens_entry(word[1], rest.replace(")", ":", 1) if rest.startswith(")") else rest) or not rest.strip()


def _is_player_before(text: str) -> bool:
    if len(text) > 120 or _CAPTION.search(text) or re.search(r"\d\s+\d|:|(?i:chart|cent(?:er|re)|country|power)", text):
        return False
    chain = read_chain(text)
    return chain.named and not chain.prose


def _add_entry(pieces: list[Piece], label: str, leading: str, body: str, line: int, column: int) -> None:
    caption = _CAPTION.search(body)
    end = caption.start() if caption else len(body)
    if re.search(r"[0O][01lI]\W+\w*\d|19\d\d\W+19", body) and (years := find_years(body[:end], line, in_row=True)):
        end = years[1]
    cells, text = split_counts(body[:end], line, column)
    pieces.append(Entry(label, _power(label), f"{leading.rstrip('( ')} {text}", line, line, cells))
    if body[end:].strip():
        _add_unlabelled(pieces, body[end:], line, may_continue=False)


def _add_unlabelled(pieces: list[Piece], text: str, line: int, may_continue: bool = True) -> None:
    figures = _FIGURES.search(text)
    last = pieces[-1] if pieces and may_continue and isinstance(pieces[-1], Entry) else None
    years = find_years(text, line, in_row=False) if figures and not _is_totals(text) else None
    if years and not (last and re.match(r"\s*[2-9]\s", text)):
        pieces.extend(_texts(text[: years[1]], line))
        pieces.append(years[0])
        pieces.extend(_texts(text[years[2] :], line))
    elif last and line - last.last_line <= 2 and _continues(last, text):
        _extend(pieces, text, line)
    elif figures and (row := _row_of_other_power(text, line)):
        pieces.append(row)
    else:
        pieces.extend(_texts(text, line))


def _is_totals(text: str) -> bool:
    return bool(_TOTALS.match(text)) and not re.search(r"\b(?:19)?0[12]\b", text)


def _continues(entry: Entry, text: str) -> bool:
    if len(text) > 200 or _CAPTION.search(text) or _TOTALS.match(text) or re.match(r"\s*[*@!#]", text):
        return False
    cells, rest = split_counts(text, entry.line)
    if cells and not re.search(r"[^\W\d]{3}", rest.partition("\t")[0] if not text.startswith("\t") else rest):
        return all((cell.value or 0) < 30 for cell in cells)
    word = re.match(r"\s*([\w=]*)", text)
    names_power = any(power_in_prose(name) for name in re.findall(r"\w{5,}", text)) or re.search(r"\b[AEFGIRT]{2,}\b", text)
    opens_note = word and (fate_like(word[1]) if len(word[1]) > 5 else fate_spelled(word[1]))
    unfinished = entry.text.rstrip().endswith((";", ",", " by", " then")) or entry.text.count("(") > entry.text.count(")")
    awaits_player = not re.search(r"\w", entry.text) or bool(re.match(r"\s*\(|\s+\S.*\(|[^()]{5,30}\(\w+,? [A-Z'][\w ']*\d\)", text))
    if "(has" in entry.text:
        return bool(re.fullmatch(r"(?:\W+[A-Za-z]{3})+\W*", f" {text}"))
    if not (opens_note or unfinished or awaits_player):
        return False
    return not names_power and (unfinished or not read_chain(rest).prose)


def _row_of_other_power(text: str, line: int) -> Entry | None:
    label = _OTHER_LABEL.match(text)
    if not label or _TOTALS.match(text) or len(text) > 300:
        return None
    cells, rest = split_counts(text[label.end() :], line)
    return Entry(label[1], None, rest, line, line, cells) if len(cells) > 2 else None


def _texts(text: str, line: int) -> Iterator[Text]:
    if text.strip():
        yield Text(text, line)
