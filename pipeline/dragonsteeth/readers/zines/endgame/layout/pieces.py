"""Cut lines into the pieces that reports are made of: rows of years, the entries of powers, and other text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from dragonsteeth.hobby.numbers import HOBBY_YEAR
from dragonsteeth.hobby.powers import INITIAL, POWER, POWERS
from dragonsteeth.readers.zines.endgame.parts.chains import Chain, names_players, read_chain
from dragonsteeth.readers.zines.endgame.parts.figures import FIRST_YEARS, Cell, Years, find_years, split_counts
from dragonsteeth.readers.zines.endgame.parts.labels import find_labels, power_labelled
from dragonsteeth.readers.zines.entries import SENTENCE
from dragonsteeth.readers.zines.lines import ADDRESS, FOOTNOTE
from dragonsteeth.readers.zines.terms import fate_like, fate_spelled, power_in_prose

_CONTENT = re.compile(r"\w|[-–—] +[-–—]")
_FIGURES = re.compile(r"\d\W{1,12}\w{1,4}\W{1,12}\d|\d\d\W{1,12}\d|\d\s+\d|\d(?:\s+[FWA]'?\d{2,4}){2}")
_CAPTION = re.compile(
    r"\b(?=\w\S)(?:(?<!\()(?:(?i:totals?|neutrals?(?=:?\s+[\d-])|(?:the )?p[l1i]ay[ec]rs"
    r"|(?:final )?supply cent\w+ (?:chart|count|hist)\w*|results?:|notes?:|zine:|game ?(?:start|end|over|:)|end-?game"
    rf"|gamesmaster)|G\.?M\b|{HOBBY_YEAR}[ -]?[A-Z]{{1,3}}\b)"
    rf"|(?:The game|(?i:{'|'.join(POWERS)}) (?i:wins|won))\b)"
    r"| (?<=[\d)]\. ) *(?=[A-Z])(?![JS]r)"
)
ORDER = re.compile(
    r"\b[AFaf] (?:[A-Za-z]{3}(?:\(\w+\))?(?:-\w| [SCHsch]\b)|[A-Z][A-Za-z]{2}, [AFaf] [A-Z][A-Za-z]{2}, )"
)

_RESULT_LINE = re.compile(
    r"(?i)\W*(?:results?|draw|winners?|won by|\w+[- ]way draw)\b:?(?: *\d-way)?"
    r"(?:[^:\d]|(?<=[a-z'] )19\d\d|(?<=[SFW'])\d\d|(?<=drew):|(?<=survived):|(?<=survivors):){0,200}"
)
_TOTALS = re.compile(r"(?i)\W*(?:t[o0]t|neu|sum\b|scs?\b|unowned|vacant|cent(?:er|re)s|units|black)")
_KEY = re.compile(r"\s*(?:[*@!#]|[1-9] +[A-Z][a-z]+ (?:in |[A-Z]))")  # to a chart's marks
_FIELD = re.compile(
    r"(?i)\s*(?:outcome|(?:solo |outright )?win|victory|solo|concession|winners?|drawn?|comments?|key|press|standbys"
    r"|replacements|dropouts|changes)(?::|\s*$)"
)
_STANDBY_ROW = re.compile(r"(?: {3,}|\t)[A-Z][\w.]* [A-Z]")
_SPANNED_ROW = re.compile(r"[A-Z][\w.'’-]* [A-Z][\w .'’-]{1,30}\t\w[^\t]*$")  # its power's cell spans several rows
_NEXT_PLAYER = re.compile(  # `(Bo Lind) Won`, `Bo Lind (won F07)`
    r"\s*\(|\s+\S.*\(|[^()]{5,30}\(\w+,? [A-Z'][\w ']*\d\)|[A-Z][\w. ]{5,30}\t[SFAW]\w* ?'?\d"
)
_NAME_AND_NOTE = re.compile(r"[^():]{2,30}\((?:\d-way )?(\w+)")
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
    printed: str = ""  # all of it, should it prove to be a part of a sentence

    @cached_property
    def chain(self) -> Chain:
        return read_chain(self.text)


Piece = Text | Entry | Years


def add_line(pieces: list[Piece], text: str, line: int) -> None:
    if not _CONTENT.search(text) or not text.strip("-\t :"):
        return
    if _is_other_text(pieces, text, line):
        pieces.append(Text(text, line))
        return
    labels = [] if _RESULT_LINE.fullmatch(text) else find_labels(text)
    before, player = text[: labels[0].start(1) if labels else None], ""
    if labels and _breaks_off(pieces, line):
        _extend(pieces, before, line)
    elif len(labels) == 1 and _is_player_before(before):
        player = before
    elif before.strip(" \t#("):
        _add_unlabelled(pieces, before, line)
    _add_entries(pieces, labels, player, line, at_margin=bool(player) or not re.search(r"\w", before))


def _is_other_text(pieces: list[Piece], text: str, line: int) -> bool:
    """Orders, an address, an award, or a sentence that names players: the powers in them open no entries."""
    if re.match(rf"(?i)\W*(?:best|top) {POWER}", text):
        return True
    if len(text) < 400 and (ORDER.search(text) or ADDRESS.search(text)) and not re.search(r"(?:\s\d\d?){4}", text):
        return True
    told = names_players(text[:1000])
    return told > 1 or (told == 1 and _follows_players_told(pieces, line))


def _add_entries(pieces: list[Piece], labels: list[re.Match[str]], player: str, line: int, at_margin: bool) -> None:
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        text, margin = label.string, 0 if at_margin and label is labels[0] else label.start(1)
        column = text.count("\t", margin, label.end()) if "\t" in text else label.end() - margin
        _add_entry(
            pieces, label[1], player, text[label.end() : following.start(1) if following else None], line, column
        )


def _follows_players_told(pieces: list[Piece], line: int) -> bool:
    last = pieces[-1] if pieces else None
    return isinstance(last, Text) and last.line == line - 1 and names_players(last.text[:1000]) > 1


def _breaks_off(pieces: list[Piece], line: int) -> bool:
    """Whether the line before ended in the middle of a paragraph of players."""
    entries = [
        piece for piece in pieces[-2:] if isinstance(piece, Entry) and piece.last_line == line - 1 and not piece.cells
    ]
    return (
        len(entries) == 2
        and bool(re.search(r"[;.,]\s*$", entries[0].text))
        and not re.search(r"[;.,]\s*$", entries[1].text)
    )


def _extend(pieces: list[Piece], text: str, line: int) -> None:
    if isinstance(entry := pieces[-1], Entry) and text.strip():
        cells, rest = split_counts(text, line)
        entry.printed += f" {text}"
        entry.cells, entry.text, entry.last_line = (
            entry.cells + cells,
            f"{entry.text}{';' * bool(cells and entry.cells)} {rest}",
            line,
        )


def _is_player_before(text: str) -> bool:
    if len(text) > 120 or _CAPTION.search(text) or re.search(r"\d\s+\d|:|(?i:chart|cent(?:er|re)|country|power)", text):
        return False
    chain = read_chain(text)
    return chain.named and not chain.prose


def _add_entry(pieces: list[Piece], label: str, leading: str, body: str, line: int, column: int) -> None:
    caption = _CAPTION.search(body)
    end = caption.start() if caption else len(body)
    if re.search(rf"{FIRST_YEARS}\W+\w*\d|19\d\d\W+19", body) and (years := find_years(body[:end], line, in_row=True)):
        end = years[1]
    cells, text = split_counts(body[:end], line, column)
    further = _further_years(pieces, cells)
    cells = cells[: len(cells) - len(further)]
    entry = Entry(
        label, power_labelled(label), f"{leading.rstrip('( ')} {text}", line, line, cells, leading + label + body[:end]
    )
    if pieces and isinstance(last := pieces[-1], Entry) and _is_next_player(last, entry):
        last.text, last.cells, last.last_line = f"{last.text}; {entry.text}", last.cells + cells, line
        last.printed += f"; {entry.printed}"
    else:
        pieces.append(entry)
    if further:
        pieces.append(Years(further[0], further[-1], line, {}))
    if body[end:].strip():
        _add_unlabelled(pieces, body[end:], line, may_continue=False)


def _is_next_player(last: Entry, entry: Entry) -> bool:
    """A standby on a line of their own, under the same label."""
    same = last.label == entry.label and last.last_line == entry.line - 1 and bool(last.cells) >= bool(entry.cells)
    return same and all(chain.named and not chain.prose for chain in map(read_chain, (last.text, entry.text)))


def _further_years(pieces: list[Piece], cells: list[Cell]) -> range:
    """The years of a chart's second block, where they have run on from the last row of its first."""
    above = pieces[-len(POWERS)] if len(pieces) >= len(POWERS) else None
    if not isinstance(above, Years):
        return range(0)
    first, values = above.last % 100 + 1, [cell.value for cell in cells]
    for start in range(max(len(values) - 30, 1), len(values) - 1):
        years = range(first, first + len(values) - start)
        unlike_counts = len(values) > above.last - above.first + 1 or (values[start - 1] or 0) < first / 2
        if values[start:] == list(years) and unlike_counts:
            return years
    return range(0)


def _add_unlabelled(pieces: list[Piece], text: str, line: int, may_continue: bool = True) -> None:
    figures = _FIGURES.search(text)
    last = pieces[-1] if pieces and may_continue and isinstance(pieces[-1], Entry) else None
    years = find_years(text, line, in_row=False) if figures and not _is_totals(text) else None
    if years and not (last and _is_wrapped_row(text)):
        pieces.extend(_texts(text[: years[1]], line))
        pieces.append(years[0])
        pieces.extend(_texts(text[years[2] :], line))
    elif last and line - last.last_line <= 2 and _continues(last, text):
        _extend(pieces, text, line)
    elif figures and (row := _row_of_other_power(text, line)):
        pieces.append(row)
    else:
        pieces.extend(_texts(text, line))


def _is_wrapped_row(text: str) -> bool:
    """Counts, as against years: they begin with a bare digit, or repeat."""
    return bool(re.match(r"\s*[2-9]\s|\s+(?:1\d +)*(1\d) +\1\b", text))


def _is_totals(text: str) -> bool:
    return bool(_TOTALS.match(text)) and not re.search(r"\b(?:19)?0[12]\b", text)


def _continues(entry: Entry, text: str) -> bool:
    if (
        len(text) > 200
        or any(other.match(text) for other in (_TOTALS, FOOTNOTE, _KEY, _FIELD))
        or _CAPTION.search(text)
    ):
        return False
    cells, rest = split_counts(text, entry.line)
    if cells and not re.search(r"[^\W\d]{3}", rest if text.startswith("\t") else rest.partition("\t")[0]):
        return all((cell.value or 0) < 30 for cell in cells)
    is_standby = _is_standby_row(entry, text, cells)
    return _continues_chain(entry, text, rest) if is_standby is None else is_standby


def _is_standby_row(entry: Entry, text: str, cells: list[Cell]) -> bool | None:
    """None if the line is not laid out like one."""
    if _STANDBY_ROW.match(text) and cells and entry.cells and entry.power:
        return cells[0].column > entry.cells[-1].column
    if _STANDBY_ROW.match(text) and len(cells) < 2 and (chain := read_chain(text)).result and not chain.prose:
        return True
    if _SPANNED_ROW.match(text) and (players := read_chain(entry.text).players) and players[-1].exit:
        return not read_chain(text).prose
    return None


def _continues_chain(entry: Entry, text: str, without_counts: str) -> bool:
    if "(has" in entry.text:
        return bool(re.fullmatch(r"(?:\W+[A-Za-z]{3})+\W*", f" {text}"))
    if any(map(power_in_prose, re.findall(r"\w{5,}", text))) or re.search(rf"\b{INITIAL}(?:[/-]?{INITIAL})+\b", text):
        return False
    if entry.text.rstrip().endswith((";", ",", " by", " then")) or entry.text.count("(") > entry.text.count(")"):
        return True
    word = re.split(r"[^\w=]", text.lstrip())[0]
    opens_note = fate_like(word) if len(word) > 5 else fate_spelled(word)
    awaits_player = not re.search(r"\w", entry.text) or _NEXT_PLAYER.match(text) or _ends_chain(entry, text)
    return bool(opens_note or awaits_player) and not read_chain(without_counts).prose


def _ends_chain(entry: Entry, text: str) -> bool:
    """`Lind (draw)`, after a line that was full before it came to a result."""
    note = _NAME_AND_NOTE.match(text)
    return bool(note and fate_spelled(note[1]) and not read_chain(entry.text).result)


def _row_of_other_power(text: str, line: int) -> Entry | None:
    label = _OTHER_LABEL.match(text)
    if not label or _TOTALS.match(text) or len(text) > 300 or SENTENCE.search(re.split(r"\d", text)[0]):
        return None
    cells, rest = split_counts(text[label.end() :], line)
    return Entry(label[1], None, rest, line, line, cells, text) if len(cells) > 2 else None


def _texts(text: str, line: int) -> Iterator[Text]:
    if text.strip():
        yield Text(text, line)
