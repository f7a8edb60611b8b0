"""Group the pieces of a stretch of text into passages, one for each game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from dragonsteeth.hobby.powers import CENTERS_ON_BOARD
from dragonsteeth.readers.zines.endgame.blocks import FEWEST_LISTED, Block, find_blocks, has_title
from dragonsteeth.readers.zines.endgame.columns import read_columns
from dragonsteeth.readers.zines.endgame.mending import mended
from dragonsteeth.readers.zines.endgame.pieces import Entry, Piece, Text, add_line
from dragonsteeth.readers.zines.endgame.tidying import tidy

_GAP_IN_PASSAGE = 14
_FINAL_LIST = re.compile(r"(?i)final (?:supply|s\.?c|cent)")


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
    pieces = _pieces(mended([(number, tidy(text)) for number, text in lines if text.strip()]))
    blocks = find_blocks(pieces)
    passages = _charted(blocks, pieces)
    _attach_rosters(passages, blocks, pieces)
    taken = {block.start for passage in passages for block in passage.blocks}
    passages += [Passage([block]) for block in blocks if block.start not in taken and _tells_finish(block, pieces)]
    passages.sort(key=lambda passage: passage.blocks[0].start)
    _share_out_text(passages, pieces)
    return passages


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
    return other.start - one.stop <= _GAP_IN_PASSAGE and not has_title(pieces[one.stop : other.start])


def _attach_rosters(passages: list[Passage], blocks: list[Block], pieces: list[Piece]) -> None:
    """A chart takes the list of players beside it: the one before, unless an earlier chart has taken that."""
    blocks = [block for block in blocks if block.is_chart or len(block.entries) >= FEWEST_LISTED]
    places = {block.start: place for place, block in enumerate(blocks)}
    taken: set[int] = set()
    for passage in filter(lambda passage: passage.may_be_diplomacy, passages):
        first, last = passage.blocks[0], passage.blocks[-1]
        named = sum(entry.chain.named for entry in first.entries) > len(first.entries) / 2
        before = [
            block
            for block in blocks[max(places[first.start] - 1, 0) : places[first.start]]
            if _adjoin(block, first, pieces)
        ]
        after = [block for block in blocks[places[last.start] + 1 :][:1] if _adjoin(last, block, pieces)]
        rosters = [block for block in (*before, *after) if block.start not in taken and block.is_roster]
        rosters = [block for block in rosters if _has_notes(block)] or ([] if named else rosters)
        if rosters:
            taken.add(rosters[0].start)
            passage.blocks = sorted([*passage.blocks, rosters[0]], key=lambda block: block.start)


def _has_notes(block: Block) -> bool:
    chains = [entry.chain.players for entry in block.entries]
    return any(len(players) > 1 or any(player.exit or player.result for player in players) for players in chains)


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
