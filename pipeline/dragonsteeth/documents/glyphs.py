"""The text layer of a PDF page, as placed words. A page has thousands of glyphs, so they are handled as arrays."""

import ctypes
from collections import deque
from itertools import pairwise, repeat
from math import pi
from statistics import mode
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from pypdfium2 import raw

from dragonsteeth.documents.layout import GUTTER_GAP, Word

_WORD_GAP = 0.2  # in heights of the type; charts are often set as one string with its letters spaced out
_KERNED_WORD_GAP = 0.11  # as in `AUSTRIA AND`
_RUN_GAP = 3
_HYPHENS = (0x2, 0xFFFE)  # how pdfium gives one that ends a line
# With its arguments unchecked, the call that is made for every glyph takes a third of the time.
_box_of_glyph = ctypes.cast(raw.FPDFText_GetLooseCharBox, ctypes.PYFUNCTYPE(ctypes.c_int))
_box_of_glyph.argtypes = None  # type: ignore[assignment]

Numbers = NDArray[np.float64]
Indexes = NDArray[np.intp]


class TextLayer(NamedTuple):
    words: list[Word]
    garbled: list[Word]  # the places of lines in fonts that hide their letters, which only OCR can read


class _Glyphs(NamedTuple):
    text: str
    index_in_layer: Indexes
    left: Numbers
    right: Numbers
    middle: Numbers
    height: Numbers


class _Pieces(NamedTuple):
    text: str  # of them all, each after a space
    start: Indexes
    left: Numbers
    right: Numbers
    middle: Numbers
    height: Numbers


def turns_of_text(layer: pdfium.PdfTextPage) -> int | None:
    """The quarter turns, clockwise, that set most of the text upright; None for a page without text."""
    count = layer.count_chars()
    angles = (raw.FPDFText_GetCharAngle(layer.raw, index) for index in range(0, count, 1 + count // 12))
    return mode(-round(2 * angle / pi) % 4 for angle in angles) if count else None


def read_layer(page: pdfium.PdfPage, layer: pdfium.PdfTextPage) -> TextLayer:
    glyphs = _glyphs(page, layer)
    if not glyphs.text:
        return TextLayer([], [])
    height, gap = np.maximum(glyphs.height[1:], glyphs.height[:-1]), glyphs.left[1:] - glyphs.right[:-1]
    begins_run = np.r_[True, (abs(np.diff(glyphs.middle)) > height / 2) | (abs(gap) > _RUN_GAP * height)]
    runs = [slice(*ends) for ends in pairwise([*np.flatnonzero(begins_run).tolist(), len(glyphs.text)])]
    codes = _codes(glyphs.text)
    rare = {chr(code) for code in codes[codes > ord("~")].tolist()}
    blanks = [ord(letter) for letter in rare if letter.isspace() or not letter.isprintable()]
    is_letter = (codes > ord(" ")) & ~np.isin(codes, blanks)
    lines, ornaments = _unreadable(glyphs, runs, layer)
    for run in (*ornaments, *(run for line in lines for run in line)):
        is_letter[run] = False
    word_gap = np.where(_between_close_letters(gap / height), _KERNED_WORD_GAP, _WORD_GAP)
    begins_word = begins_run | np.r_[True, ~is_letter[:-1] | (gap > word_gap * glyphs.height[1:])]
    garbled = [
        _as_words(_pieces(glyphs, np.concat([np.arange(run.start, run.stop) for run in line]), np.array([0])))[0]
        for line in lines
    ]
    if not is_letter.any():
        return TextLayer([], garbled)
    words = _pieces(glyphs, np.flatnonzero(is_letter), np.flatnonzero(begins_word[is_letter]))
    return TextLayer(_as_words(_close_ones_joined(words)), garbled)


def _between_close_letters(gaps: Numbers) -> NDArray[np.bool_]:
    is_close = np.r_[False, (gaps > -_WORD_GAP) & (gaps < _KERNED_WORD_GAP / 4), False]
    return np.asarray(is_close[:-2] | is_close[2:])


def _codes(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def _text(codes: NDArray[np.uint32]) -> str:
    return codes.tobytes().decode("utf-32-le", "replace")


def _glyphs(page: pdfium.PdfPage, layer: pdfium.PdfTextPage) -> _Glyphs:
    """Without the spaces and line ends that pdfium makes up, which have no size."""
    count = layer.count_chars()
    units = np.zeros(2 * count + 1, np.uint16)
    if raw.FPDFText_GetText(layer.raw, 0, count, units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort))) == count + 1:
        codes = units[:count].astype(np.uint32)
    else:  # it has left some out
        codes = np.fromiter(map(raw.FPDFText_GetUnicode, repeat(layer.raw), range(count)), np.uint32, count)
    for index in np.flatnonzero((codes == _HYPHENS[0]) | (codes == _HYPHENS[1])).tolist():
        codes[index] = ord("-") if raw.FPDFText_IsHyphen(layer.raw, index) == 1 else _HYPHENS[0]
    rectangles = (raw.FS_RECTF * count)()
    places = map(ctypes.byref, repeat(rectangles), range(0, ctypes.sizeof(rectangles), ctypes.sizeof(raw.FS_RECTF)))
    deque(map(_box_of_glyph, repeat(ctypes.byref(layer.raw.contents)), range(count), places), maxlen=0)
    boxes = np.frombuffer(rectangles, np.float32).reshape(count, 4)
    drawn = np.flatnonzero((boxes[:, 0] != boxes[:, 2]) | (boxes[:, 1] != boxes[:, 3]) | (codes > ord(" ")))
    left, top, right, bottom = _upright(np.nan_to_num(boxes[drawn]).astype(np.float64), page)
    return _Glyphs(_text(codes[drawn]), drawn, left, right, (top + bottom) / 2, np.maximum(bottom - top, 1))


def _upright(boxes: Numbers, page: pdfium.PdfPage) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    """Left, top, right and bottom, from the top left corner of the page as it is shown."""
    left, bottom, right, top = page.get_bbox()
    edges = (boxes[:, 0] - left, top - boxes[:, 1], boxes[:, 2] - left, top - boxes[:, 3])
    width, height = right - left, top - bottom
    for _ in range(page.get_rotation() // 90):
        edges = (height - edges[3], edges[0], height - edges[1], edges[2])
        width, height = height, width
    return edges


def _unreadable(glyphs: _Glyphs, runs: list[slice], layer: pdfium.PdfTextPage) -> tuple[list[list[slice]], list[slice]]:
    """The runs in fonts that do not say which characters they draw: garbled ones by line, and ornaments."""

    def is_unmapped(place: int) -> bool:
        return bool(raw.FPDFText_HasUnicodeMapError(layer.raw, int(glyphs.index_in_layer[place])) == 1)

    def is_garbled(run: slice) -> bool:
        text = glyphs.text[run]
        if len(text) <= 3 or text.isprintable():
            return False
        return (
            sum(not c.isprintable() and is_unmapped(place) for place, c in enumerate(text, run.start)) > len(text) / 6
        )

    sample = range(0, len(glyphs.text), 1 + len(glyphs.text) // 20)
    mostly_mapped = 2 * sum(map(is_unmapped, sample)) < len(sample)
    ornaments = [run for run in runs if mostly_mapped and _is_one_letter(glyphs.text[run]) and is_unmapped(run.start)]
    garbled = [run for run in runs if is_garbled(run)]
    # Such fonts misstate their widths too, so the pieces of a line overlap and must be recognised together.
    pieces = [run for run in runs if garbled and is_unmapped(run.start) and run not in (*garbled, *ornaments)]
    return _by_line(glyphs, garbled, pieces), ornaments


def _is_one_letter(text: str) -> bool:
    """As is a border, or a unit on a map, that is set in a picture font."""
    letter = text.lstrip(" ")[:1]
    return letter.isalpha() and not text.strip(f" {letter}")


def _by_line(glyphs: _Glyphs, garbled: list[slice], pieces: list[slice]) -> list[list[slice]]:
    lines: dict[float, list[slice]] = {}
    for run in (*garbled, *pieces):
        middle, height = glyphs.middle[run.start], glyphs.height[run.start]
        level = next((level for level in lines if abs(level - middle) < height / 2), middle)
        if level in lines or run in garbled:
            lines.setdefault(level, []).append(run)
    return list(lines.values())


def _pieces(glyphs: _Glyphs, letters: Indexes, starts: Indexes) -> _Pieces:
    """`starts` are the places among the `letters` at which pieces begin. Each stands as its tallest letter does."""
    heights = glyphs.height[letters]
    tallest = np.maximum.reduceat(heights, starts)
    as_tall = np.flatnonzero(heights == np.repeat(tallest, np.diff(starts, append=len(letters))))
    return _Pieces(
        _text(np.insert(_codes(glyphs.text)[letters], starts, ord(" "))),
        starts + np.arange(len(starts)),
        np.minimum.reduceat(glyphs.left[letters], starts),
        np.maximum.reduceat(glyphs.right[letters], starts),
        glyphs.middle[letters[as_tall[np.searchsorted(as_tall, starts)]]],
        tallest,
    )


def _close_ones_joined(words: _Pieces) -> _Pieces:
    """Words that the layout would never part become one piece, which leaves it a tenth as many to place."""
    gap, height = words.left[1:] - words.right[:-1], words.height[1:]
    is_alike = (abs(np.diff(words.middle)) < height / 100) & (abs(np.diff(words.height)) < height / 100)
    first = np.flatnonzero(np.r_[True, ~is_alike | (gap < 0) | (gap > GUTTER_GAP * height)])
    right = np.maximum.reduceat(words.right, first)
    return _Pieces(words.text, words.start[first], words.left[first], right, words.middle[first], words.height[first])


def _as_words(pieces: _Pieces) -> list[Word]:
    texts = [pieces.text[start + 1 : stop] for start, stop in pairwise([*pieces.start.tolist(), len(pieces.text)])]
    places = (pieces.left, pieces.right, pieces.middle, pieces.height)
    return list(map(Word, texts, *(numbers.tolist() for numbers in places), strict=True))
