"""Which parts of a scan are worth recognising, told from its ink, so that Tesseract sees each line just once."""

from math import atan, degrees

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Box = tuple[int, int, int, int]  # left, top, right, bottom
Ink = NDArray[np.bool_]

_INCH = 150  # pixels in which a page is looked at, its long side being taken for 11 inches
_LEAST_INK = 40  # pixels of a quarter of that fineness; less than one word
_LINE_HEIGHTS = range(4, _INCH // 2)
_STROKES_OF_A_WORD = 7  # in a row of pixels an inch long
_GUTTER = _INCH // 12


def is_blank(image: Image.Image) -> bool:
    """Specks fade as the page shrinks, and even faint type does not."""
    shades = np.asarray(image.reduce(max(max(image.size) // 800, 1)))
    return int((shades < np.median(shades[::8, ::8]) - 25).sum()) < _LEAST_INK


def regions(image: Image.Image) -> tuple[float, list[Box]]:
    """Degrees to turn the page, and its parts then: without maps, and with columns apart if their lines are not level.

    Where there is nothing to cut, the page is left as it lies.
    """
    scale = max(image.size) / (11 * _INCH)
    small = image.resize([max(round(side / scale), 1) for side in image.size], Image.Resampling.BOX)
    paper = int(np.percentile(np.asarray(small)[::8, ::8], 75))
    turn = _skew(np.asarray(small) < 0.75 * paper)
    ink = np.asarray(small.rotate(turn, fillcolor=paper)) < 0.75 * paper
    height, width = ink.shape
    bands = _around_pictures(ink, (0, 0, width, height))
    parts = [part for _, top, _, bottom in bands for part in _columns(ink, top, bottom)]
    boxes = [box for part in parts for box in (_around_pictures(ink, part) if part not in bands else [part])]
    if boxes == [(0, 0, width, height)]:
        return 0, [(0, 0, *image.size)]
    inked = [box for box in boxes if ink[box[1] : box[3], box[0] : box[2]].sum() > _LEAST_INK]
    return turn, [(round(a * scale), round(b * scale), round(c * scale), round(d * scale)) for a, b, c, d in inked]


def _runs(flags: Ink) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _skew(ink: Ink) -> float:
    """The slope at which each half of the page has the sharpest lines."""
    step = _INCH // 2
    strips = np.add.reduceat(ink, range(0, ink.shape[1], step), axis=1, dtype=np.int32).T

    def sharpness(slope: float) -> int:
        sheared = np.array([np.roll(strip, -round(slope * step * place)) for place, strip in enumerate(strips)])
        return sum(int((half.sum(axis=0) ** 2).sum()) for half in np.array_split(sheared, 2))

    return degrees(atan(max(sorted(np.arange(-12, 13) / 300, key=abs), key=sharpness)))


def _around_pictures(ink: Ink, box: Box) -> list[Box]:
    left, top, right, bottom = box
    edges = [top, *(top + edge for band in _pictures(ink[top:bottom, left:right]) for edge in band), bottom]
    return [(left, start, right, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True)]


def _pictures(ink: Ink) -> list[tuple[int, int]]:
    """Tall bands, between white rows, in which nothing looks like lines of type, upright or on its side."""
    tall = [(top, bottom) for top, bottom in _runs(ink.sum(axis=1) > 1) if bottom - top > 2 * _INCH]
    return [
        (top, bottom) for top, bottom in tall if not _has_type(ink[top:bottom]) and not _has_type(ink[top:bottom].T)
    ]


def _has_type(ink: Ink) -> bool:
    """Words run on for two inches, or stand one under another as in a list. A map's labels do neither."""
    halves = np.add.reduceat(ink[:, 1:] > ink[:, :-1], range(0, ink.shape[1] - 1, _INCH // 2), axis=1, dtype=np.int16)
    strokes = halves[:, 1:] + halves[:, :-1]  # in overlapping strips an inch wide
    words = np.zeros(strokes.shape, bool)
    for strip, busy in enumerate((strokes >= _STROKES_OF_A_WORD).T):
        lines = [(top, bottom) for top, bottom in _runs(busy) if bottom - top in _LINE_HEIGHTS]
        for top, bottom in lines:
            words[top:bottom, strip] = True
        pitches = np.diff([bottom for _, bottom in lines])
        regular = (pitches[1:] < _INCH / 2.5) & (abs(np.diff(pitches)) <= 3)
        if any(stop - start >= 3 for start, stop in _runs(regular)):
            return True
    dense = words & (strokes >= 2 * _STROKES_OF_A_WORD)
    return any(
        stop - start >= _LINE_HEIGHTS[0] for pair in (dense[:, 2:] & dense[:, :-2]).T for start, stop in _runs(pair)
    )


def _columns(ink: Ink, top: int, bottom: int) -> list[Box]:
    """Tesseract garbles a column beside a picture, or beside lines that are not level. A table survives the cut."""
    width = ink.shape[1]
    gutters = range(int(0.4 * width), int(0.62 * width), _GUTTER // 3)
    clear = {x: _clear_stretches(ink[top:bottom, x - _GUTTER // 2 : x + _GUTTER // 2]) for x in gutters}
    gutter = max(clear, key=lambda x: (sum(stop - start for start, stop in clear[x]), -abs(2 * x - width)), default=0)
    boxes = []
    for start, stop in [(top + start, top + stop) for start, stop in clear.get(gutter, [])]:
        start, stop = _whitest(ink, start, +1), _whitest(ink, stop - 1, -1) + 1
        if not _are_level(ink[start:stop, :gutter], ink[start:stop, gutter:]):
            boxes += [(0, top, width, start), (0, start, gutter, stop), (gutter, start, width, stop)]
            top = stop
    return [*boxes, (0, top, width, bottom)]


def _clear_stretches(gutter: Ink) -> list[tuple[int, int]]:
    """A speck does not end one, and nor does a thin rule down the gutter."""
    drawn = gutter[:, gutter.mean(axis=0) < 0.5] if len(gutter) else gutter
    return [(start, stop) for start, stop in _runs(drawn.sum(axis=1) < 2) if stop - start > 0.6 * _INCH]


def _whitest(ink: Ink, row: int, way: int) -> int:
    """The row, within a line's height, that cuts the least type."""
    return min(range(row, row + way * _INCH // 6, way), key=lambda near: int(ink[near].sum()) // 3)


def _are_level(left: Ink, right: Ink) -> bool:
    """Neither side has ink all the way beside several of the gaps between the other's lines."""
    ones, others = (side.sum(axis=1) > 3 for side in (left, right))
    for lines, beside in ((ones, others), (others, ones)):
        filled = [beside[top:bottom].all() for top, bottom in _runs(~lines) if bottom - top < _INCH // 6]
        if sum(filled) >= 3:
            return False
    return True
