"""Group the pieces of a stretch of text into blocks, and those into passages, one for each game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rapidfuzz import fuzz

from dragonsteeth.hobby.numbers import GAME_YEAR
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, POWERS
from dragonsteeth.readers.zines.endgame.layout.columns import read_columns
from dragonsteeth.readers.zines.endgame.layout.pieces import Entry, Piece, Text, add_line
from dragonsteeth.readers.zines.endgame.layout.typography import cleared
from dragonsteeth.readers.zines.endgame.parts.figures import Years
from dragonsteeth.readers.zines.terms import power_spelled
from dragonsteeth.readers.zines.titles import opens_report

_FEWEST_LISTED = 4
_GAP_IN_BLOCK = 2  # lines of other text
_GAP_IN_PASSAGE = 14
_CONTACT = re.compile(rf"@|\.[a-z]{{2,3}}\b|\b(?!{GAME_YEAR}\b)\d{{3}}")
_FINAL_LIST = re.compile(r"(?i)final (?:supply|s\.?c|cent)")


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
        if self.is_chart or len(self.entries) < _FEWEST_LISTED:
            return False
        return sum(entry.chain.named and not entry.chain.prose for entry in self.entries) >= 0.6 * len(self.entries)


@dataclass
class Passage:
    blocks: list[Block]
    above: list[Text] = field(default_factory=list)
    within: list[Text] = field(default_factory=list)
    below: list[Text] = field(default_factory=list)
    floor: int = 0  # the last line of the passage before

    @property
    def charts(self) -> list[Block]:
        return [block for block in self.blocks if block.is_chart]

    @property
    def entries(self) -> list[Entry]:
        return [entry for block in self.blocks for entry in block.entries]

    @property
    def may_be_diplomacy(self) -> bool:
        """Spares the closer reading of other games' tables, which have neither years nor powers."""
        return any(block.years for block in self.blocks) or sum(bool(entry.power) for entry in self.entries) > 1

    @property
    def line(self) -> int:
        return (self.blocks[0].years or self.blocks[0].entries[0]).line

    @property
    def last_line(self) -> int:
        return self.blocks[-1].entries[-1].last_line


def find_passages(lines: Sequence[tuple[int, str]]) -> list[Passage]:
    pieces = _pieces(cleared(lines))
    blocks = _find_blocks(pieces)
    passages = _charted(blocks, pieces)
    _attach_rosters(passages, blocks, pieces)
    taken = {block.start for passage in passages for block in passage.blocks}
    passages += [Passage([block]) for block in blocks if block.start not in taken and _tells_finish(block, pieces)]
    passages.sort(key=lambda passage: passage.blocks[0].start)
    _share_out_text(passages, pieces)
    return passages


def _find_blocks(pieces: list[Piece]) -> list[Block]:
    blocks = [block for block in _blocks(pieces) if len(block.entries) > 1]
    for block in blocks:
        _name_spoilt_labels(block)
        _keep_names_of_variant(block)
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
            if _stands_apart(piece, block, pieces[block.stop : place]):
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


def _stands_apart(entry: Entry, block: Block, between: list[Piece]) -> bool:
    gap = _GAP_IN_BLOCK if entry.power or len(block.entries) < len(POWERS) else 0
    return len(between) > gap or (bool(block.entries) and _has_title(between))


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


def _has_title(pieces: list[Piece]) -> bool:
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


def _keep_names_of_variant(block: Block) -> None:
    """On another map, Britain is not England."""
    if sum(not entry.power for entry in block.entries) > 1:
        for entry in block.entries:
            if entry.power and power_spelled(entry.label) and entry.label[0].upper() != entry.power[0]:
                entry.power = None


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


def _pieces(lines: list[tuple[int, str]]) -> list[Piece]:
    pieces: list[Piece] = []
    place = 0
    while place < len(lines):
        if chart := read_columns(lines, place):
            pieces += chart[0]
            place = chart[1]
        else:
            add_line(pieces, lines[place][1], lines[place][0])
            place += 1
    return pieces


def _charted(blocks: list[Block], pieces: list[Piece]) -> list[Passage]:
    passages: list[Passage] = []
    for block in blocks:
        if not block.is_chart:
            continue
        last = passages[-1].blocks[-1] if passages else None
        if last and _carries_on(last, block) and _adjoin(last, block, pieces):
            passages[-1].blocks.append(block)
        else:
            passages.append(Passage([block]))
    return passages


def _carries_on(block: Block, following: Block) -> bool:
    """By its years or, where they are illegible, by counts that no game opens with."""
    if following.years:
        return block.years is not None and following.years.first % 100 > block.years.last % 100
    firsts = [entry.cells[0].value or 0 for entry in following.entries if entry.cells]
    return any(count > 8 for count in firsts) and sum(firsts) <= CENTERS_ON_BOARD


def _adjoin(one: Block, other: Block, pieces: list[Piece]) -> bool:
    return other.start - one.stop <= _GAP_IN_PASSAGE and not _has_title(pieces[one.stop : other.start])


def _attach_rosters(passages: list[Passage], blocks: list[Block], pieces: list[Piece]) -> None:
    """A chart takes the list of players beside it: the one before, unless an earlier chart has taken that."""
    blocks = [block for block in blocks if block.is_chart or len(block.entries) >= _FEWEST_LISTED]
    places = {block.start: place for place, block in enumerate(blocks)}
    taken: set[int] = set()
    for passage in filter(lambda passage: passage.may_be_diplomacy, passages):
        beside = _beside(passage, blocks, places, pieces)
        rosters = [block for block in beside if block.start not in taken and block.is_roster]
        entries = passage.blocks[0].entries
        named = sum(entry.chain.named for entry in entries) > len(entries) / 2
        rosters = list(filter(_has_notes, rosters)) or ([] if named else rosters)
        if rosters:
            taken.add(rosters[0].start)
            passage.blocks = sorted([*passage.blocks, rosters[0]], key=lambda block: block.start)


def _beside(passage: Passage, blocks: list[Block], places: dict[int, int], pieces: list[Piece]) -> list[Block]:
    first, last = passage.blocks[0], passage.blocks[-1]
    start, stop = places[first.start], places[last.start] + 1
    before = [block for block in blocks[max(start - 1, 0) : start] if _adjoin(block, first, pieces)]
    return before + [block for block in blocks[stop : stop + 1] if _adjoin(last, block, pieces)]


def _has_notes(block: Block) -> bool:
    """As against a list of addresses, whose commas part no players."""
    addressed = 2 * sum(bool(_CONTACT.search(entry.text)) for entry in block.entries) > len(block.entries)
    return any(
        any(player.exit or player.result for player in entry.chain.players)
        or (len(entry.chain.players) > 1 and not addressed)
        for entry in block.entries
    )


def _tells_finish(block: Block, pieces: list[Piece]) -> bool:
    """Without a chart: the players with their results, or the centers of the last season."""
    caption = pieces[block.start - 1] if block.start else None
    if isinstance(caption, Text) and len(caption.text) < 60 and _FINAL_LIST.search(caption.text):
        return True
    results = [entry.chain.result for entry in block.entries] if block.is_roster else []
    return sum(map(bool, results)) >= 4 and ("won" in results or "draw" in results)


def _share_out_text(passages: list[Passage], pieces: list[Piece]) -> None:
    """The text between two passages belongs to the first until a title opens the second."""
    stop = 0
    for place, passage in enumerate(passages):
        passage.above = _texts(pieces[stop : passage.blocks[0].start])
        passage.floor = passages[place - 1].last_line if place else 0
        for one, other in zip(passage.blocks, passage.blocks[1:], strict=False):
            passage.within += _texts(pieces[one.stop : other.start])
        for block in passage.blocks:
            passage.within += [piece for piece in pieces[block.start : block.stop] if isinstance(piece, Text)]
        stop = passage.blocks[-1].stop
        following = passages[place + 1].blocks[0].start if place + 1 < len(passages) else len(pieces)
        passage.below = _texts(pieces[stop : min(following, stop + _GAP_IN_PASSAGE)])


def _texts(pieces: list[Piece]) -> list[Text]:
    """Entries outside any passage are sentences that begin with a power, and rejoin their lines."""
    texts: list[Text] = []
    for piece in pieces:
        if isinstance(piece, Text):
            texts.append(Text(piece.text, piece.line))
        elif isinstance(piece, Entry):
            words = piece.printed
            if texts and texts[-1].line == piece.line and len(texts[-1].text) < 400:
                texts[-1].text += words
            else:
                texts.append(Text(words, piece.line))
    return texts
