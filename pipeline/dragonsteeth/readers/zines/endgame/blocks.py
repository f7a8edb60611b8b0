"""Group entries into blocks: a chart, or a list of players."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from rapidfuzz import fuzz

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.readers.zines.endgame.pieces import Entry, Piece, Text
from dragonsteeth.readers.zines.endgame.years import Years
from dragonsteeth.readers.zines.titles import opens_report

FEWEST_LISTED = 4
_GAP_IN_BLOCK = 2  # lines of other text


@dataclass
class Block:
    """Entries in a row, each of another power."""

    start: int  # places among the pieces
    stop: int
    years: Years | None = None
    entries: list[Entry] = field(default_factory=list)

    @cached_property
    def is_chart(self) -> bool:
        shortest = 1 if self.years else 3
        return sum(len(entry.cells) >= shortest for entry in self.entries) >= (2 if self.years else 3)

    @cached_property
    def is_roster(self) -> bool:
        if self.is_chart or len(self.entries) < FEWEST_LISTED:
            return False
        return sum(entry.chain.named and not entry.chain.prose for entry in self.entries) >= 0.6 * len(self.entries)


def find_blocks(pieces: list[Piece]) -> list[Block]:
    blocks = [block for block in _blocks(pieces) if len(block.entries) > 1]
    for block in blocks:
        _name_spoilt_labels(block)
    return blocks


def _blocks(pieces: list[Piece]) -> Iterator[Block]:
    block = Block(0, 0)
    for place, piece in enumerate(pieces):
        if isinstance(piece, Years):
            yield block
            block = Block(place, place + 1, piece)
        elif isinstance(piece, Entry):
            if _is_headline(block, piece, pieces):
                del block.entries[0]
                block.start = next(n for n in range(block.start, place) if pieces[n] is block.entries[0])
            gap = _GAP_IN_BLOCK if piece.power or len(block.entries) < len(POWERS) else 0
            if place - block.stop > gap or (block.entries and has_title(pieces[block.stop : place])):
                yield block
                block = Block(place, place)
            elif not _belongs(piece, block):
                following = _last_paragraph(block, piece, pieces) or Block(place, place)
                yield block
                block = following
            block.start = block.start if block.entries or block.years else place
            block.entries.append(piece)
            block.stop = place + 1
    yield block


def _last_paragraph(block: Block, entry: Entry, pieces: list[Piece]) -> Block | None:
    """Taken from the block, where a sentence that names some powers stands above a list and has run into it."""
    rows = [*block.entries, entry]
    cut = max((n for n in range(1, len(rows)) if rows[n].line - rows[n - 1].last_line > 1), default=0)
    listed = block.entries[cut:]
    if not cut or not listed or any(row.cells for row in rows) or entry.power in (row.power for row in listed):
        return None
    start = next(place for place in range(block.start, block.stop) if pieces[place] is listed[0])
    following = Block(start, block.stop, entries=listed)
    block.entries, block.stop = block.entries[:cut], start
    return following


def has_title(pieces: list[Piece]) -> bool:
    return any(opens_report(piece.text) for piece in pieces if isinstance(piece, Text))


def _is_headline(block: Block, entry: Entry, pieces: list[Piece]) -> bool:
    """Whether the block opens with a line on the winner, which shows when their own entry comes up."""
    if block.years or len(block.entries) < 2 or block.entries[0].power != entry.power or not entry.power:
        return False
    first, second = block.entries[:2]
    above = pieces[block.start - 1] if block.start else None
    set_apart = second.line - first.last_line > entry.line - block.entries[-1].last_line
    if not first.cells and all(len(row.cells) > 1 for row in (*block.entries[1:], entry)):
        return True
    return len(first.cells) < 2 and (set_apart or (isinstance(above, Text) and above.line == first.line < second.line))


def _belongs(entry: Entry, block: Block) -> bool:
    if len(block.entries) == 1 and not re.search(r"[\d:]", block.entries[0].text) and not block.entries[0].cells:
        return block.entries[0].chain.named and block.entries[0].power != entry.power
    if len(block.entries) >= len(POWERS) and not entry.cells and all(other.cells for other in block.entries[:2]):
        return False
    return all((other.power or other.label) != (entry.power or entry.label) for other in block.entries)


def _name_spoilt_labels(block: Block) -> None:
    """Among seven entries, a label that is no power but resembles a missing one is that power."""
    missing = [power for power in POWERS if all(entry.power != power for entry in block.entries)]
    if len(missing) > 2:
        return
    if not missing:
        block.entries = [entry for entry in block.entries if entry.power or len(entry.label) > 3]
    for entry in block.entries:
        likeness = {power: fuzz.ratio(entry.label.lower(), power.lower()[: len(entry.label) + 1]) for power in missing}
        if not entry.power and likeness and (max(likeness.values()) >= 55 or len(entry.label) <= 3):
            entry.power = max(missing, key=lambda power: likeness[power])
            missing.remove(entry.power)
