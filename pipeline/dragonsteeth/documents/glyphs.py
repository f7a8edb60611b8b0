"""The text layer of a PDF page, as runs of placed words."""

from collections.abc import Iterator
from itertools import pairwise
from math import pi
from statistics import mode
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from dragonsteeth.documents.layout import Word

_WORD_GAP = 0.2  # in heights of the type; charts are often set as one string with its letters spaced out
_RUN_GAP = 3

Edges = tuple[float, float, float, float]


class Glyph(NamedTuple):
    box: Word
    unmapped: bool  # its font does not say which character it draws


class Run(NamedTuple):
    """Words set one after another on a line. A garbled run is one word, whose text only OCR can give."""

    words: list[Word]
    garbled: bool


def turns_of_text(page: pdfium.PdfPage) -> int | None:
    """The quarter turns, clockwise, that set most of the text upright; None for a page without text."""
    layer = page.get_textpage()
    count = layer.count_chars()
    angles = (raw.FPDFText_GetCharAngle(layer.raw, index) for index in range(0, count, 1 + count // 50))
    return mode(-round(2 * angle / pi) % 4 for angle in angles) if count else None


def text_runs(page: pdfium.PdfPage) -> list[Run]:
    glyphs = list(_glyphs(page))
    mostly_mapped = 2 * sum(glyph.unmapped for glyph in glyphs) < len(glyphs)
    runs = [run for run in _split(glyphs) if not (mostly_mapped and _is_ornament(run))]
    lines: dict[float, list[Word]] = {}
    plain = []
    for run in sorted(runs, key=_is_garbled, reverse=True):
        # Such fonts misstate their widths too, so the pieces of a line overlap and must be recognised together.
        first, unmapped = run[0]
        level = next((middle for middle in lines if unmapped and abs(middle - first.middle) < first.height / 2), None)
        if level is None and not _is_garbled(run):
            plain.append(Run(_words(run), False))
        else:
            lines.setdefault(first.middle if level is None else level, []).extend(glyph.box for glyph in run)
    return plain + [Run([_joined(line)], True) for line in lines.values()]


def _glyphs(page: pdfium.PdfPage) -> Iterator[Glyph]:
    layer, box = page.get_textpage(), raw.FS_RECTF()
    text, bounds, turns = layer.raw, page.get_bbox(), page.get_rotation() // 90
    for index in range(layer.count_chars()):
        if raw.FPDFText_IsGenerated(text, index) == 1 or not raw.FPDFText_GetLooseCharBox(text, index, box):
            continue
        code = ord("-") if raw.FPDFText_IsHyphen(text, index) == 1 else raw.FPDFText_GetUnicode(text, index)
        letter = chr(code) if code < 0xD800 or 0xE000 <= code < 0x110000 else "\ufffd"
        left, top, right, bottom = _upright(box, bounds, turns)
        placed = Word(letter, left, right, (top + bottom) / 2, max(bottom - top, 1))
        yield Glyph(placed, raw.FPDFText_HasUnicodeMapError(text, index) == 1)


def _upright(box: raw.FS_RECTF, bounds: Edges, turns: int) -> Edges:
    """Left, top, right and bottom, from the top left corner of the page as it is shown."""
    left, bottom, right, top = bounds
    edges = (box.left - left, top - box.top, box.right - left, top - box.bottom)
    width, height = right - left, top - bottom
    for _ in range(turns):
        edges = (height - edges[3], edges[0], height - edges[1], edges[2])
        width, height = height, width
    return edges


def _split(glyphs: list[Glyph]) -> list[list[Glyph]]:
    runs = [glyphs[:1]] if glyphs else []
    for (before, _), glyph in pairwise(glyphs):
        height, gap = max(before.height, glyph.box.height), glyph.box.left - before.right
        if abs(glyph.box.middle - before.middle) > height / 2 or abs(gap) > _RUN_GAP * height:
            runs.append([])
        runs[-1].append(glyph)
    return runs


def _is_ornament(run: list[Glyph]) -> bool:
    """A border or a unit on a map: one letter of a picture font, alone or repeated."""
    letters = {glyph.box.text for glyph in run} - {" "}
    return len(letters) == 1 and letters.pop().isalpha() and any(glyph.unmapped for glyph in run)


def _is_garbled(run: list[Glyph]) -> bool:
    unprintable = sum(not glyph.box.text.isprintable() for glyph in run if glyph.unmapped)
    return len(run) > 3 and unprintable > len(run) / 6


def _words(run: list[Glyph]) -> list[Word]:
    words: list[list[Word]] = [[]]
    for letter, _ in run:
        blank = letter.text.isspace() or not letter.text.isprintable()
        if blank or (words[-1] and letter.left - words[-1][-1].right > _WORD_GAP * letter.height):
            words.append([])
        if not blank:
            words[-1].append(letter)
    return [_joined(letters) for letters in words if letters]


def _joined(letters: list[Word]) -> Word:
    tallest = max(letters, key=lambda letter: letter.height)
    text = "".join(letter.text for letter in letters)
    return tallest._replace(text=text, left=min(w.left for w in letters), right=max(w.right for w in letters))
