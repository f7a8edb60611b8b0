"""PDF files: the text layer where there is one, and OCR for scanned pages and for fonts that hide their letters."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.glyphs import TextLayer, read_layer, turns_of_text
from dragonsteeth.documents.layout import Page, Word, blocks, lines_of
from dragonsteeth.documents.recognised import RecognisedPages
from dragonsteeth.documents.refusal import refusal
from dragonsteeth.documents.scan import MAX_PIXELS, refuse_many_pages, scanned_pages
from dragonsteeth.documents.tesseract import recognise_lines
from dragonsteeth.documents.wrapped_cells import with_cells_unwrapped

_PDFIUM = threading.Lock()  # the library is not thread-safe, even across documents
_SCAN_SCALE = 300 / 72
_STRIP_HEIGHT = 48  # pixels for a line's type; Tesseract shrinks anything taller
_WORDS_OF_A_STAMP = 40  # archives stamp a line of text on their scans
_MOST_GARBLED_LINES = 12  # beyond which the whole page is recognised
_MARGIN = 45  # points
_PAGES_OF_STRIPS = 24  # to one run of Tesseract


class _Garbled(NamedTuple):
    """A page with a picture of each line that cannot be read."""

    layer: TextLayer
    width: float
    strips: list[Image.Image]


def pdf_pages(file: RawFile, cache: Path) -> list[Page]:
    garbled: dict[int, _Garbled] = {}
    with _opened(file.content) as pdf, RecognisedPages(cache, file.content, len(pdf)) as pages:
        for number in range(len(pdf)):
            if not pages.recall(number):
                with closing(pdf[number]) as page:
                    _read_page(page, number, pages, garbled)
            if garbled and (len(garbled) == _PAGES_OF_STRIPS or number == len(pdf) - 1):
                pages.recognise(list(garbled), partial(_with_strips_read, list(garbled.values())))
                garbled = {}
        return pages.all()


def page_picture(content: bytes, number: int, scale: float) -> Image.Image:
    """The page the way up that it was read."""
    with _opened(content) as pdf, closing(pdf[number]) as page:
        _upright_layer(page)
        return _render(page, scale)


@contextmanager
def _opened(content: bytes) -> Iterator[pdfium.PdfDocument]:
    """Whatever is opened is closed under the lock, and never left to the garbage collector in another thread."""
    with _PDFIUM:
        try:
            with pdfium.PdfDocument(content) as pdf:
                refuse_many_pages(len(pdf))
                yield pdf
        except pdfium.PdfiumError as error:
            is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise refusal("encrypted-pdf" if is_locked else "damaged-pdf") from None


def _read_page(page: pdfium.PdfPage, number: int, pages: RecognisedPages, garbled: dict[int, _Garbled]) -> None:
    layer = _upright_layer(page)
    body = range(_MARGIN, int(page.get_height()) - _MARGIN)
    layer = layer._replace(garbled=[x for x in layer.garbled if int(x.middle) in body or not _repeats(x, garbled)])
    words = sum(1 + word.text.count(" ") for word in layer.words[:_WORDS_OF_A_STAMP]) + len(layer.garbled)
    if len(layer.garbled) > _MOST_GARBLED_LINES or (words < _WORDS_OF_A_STAMP and _is_pictured(page, words > 0)):
        pages.recognise([number], partial(scanned_pages, _render(page, _SCAN_SCALE)))
    elif layer.garbled:
        garbled[number] = _Garbled(layer, page.get_width(), [_strip(page, line) for line in layer.garbled])
    else:
        pages.add(number, _laid_out(layer.words, page.get_width()))


def _repeats(line: Word, earlier: dict[int, _Garbled]) -> bool:
    """A running head or foot is new only in the page's number, and would be a third of the lines to recognise."""
    lines = (other for page in earlier.values() for other in page.layer.garbled)
    return any(abs(other.middle - line.middle) < 1 and other.text[:-2] == line.text[:-2] for other in lines)


def _upright_layer(page: pdfium.PdfPage) -> TextLayer:
    with closing(page.get_textpage()) as layer:
        turns = turns_of_text(layer)
        if turns is None or 90 * turns == page.get_rotation() or _is_pictured(page, has_text=True):
            return read_layer(page, layer)
    page.set_rotation(90 * turns)
    with closing(page.get_textpage()) as layer:
        return read_layer(page, layer)


def _is_pictured(page: pdfium.PdfPage, has_text: bool) -> bool:
    if not has_text:
        return bool(raw.FPDFPage_CountObjects(page))
    boxes = [image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(2 * covered > page.get_width() * page.get_height())


def _laid_out(words: list[Word], width: float) -> Page:
    return Page(lines_of(blocks(with_cells_unwrapped(words, width), width)), width)


def _render(page: pdfium.PdfPage, scale: float, crop: tuple[float, ...] = (0, 0, 0, 0)) -> Image.Image:
    """Less finely for a page whose stated size is that of a poster."""
    area = (page.get_width() - crop[0] - crop[2]) * (page.get_height() - crop[1] - crop[3])
    with closing(page.render(min(scale, (MAX_PIXELS / 6 / max(area, 1)) ** 0.5), crop=crop, grayscale=True)) as bitmap:
        image: Image.Image = bitmap.to_pil().copy()
    return image


def _strip(page: pdfium.PdfPage, line: Word) -> Image.Image:
    reach, (width, height) = 0.6 * line.height, page.get_size()
    margins = (line.left - reach / 2, height - line.middle - reach, width - line.right - reach / 2, line.middle - reach)
    try:
        return _render(page, _STRIP_HEIGHT / line.height, tuple(max(margin, 0) for margin in margins))
    except ValueError:  # the line is off the page
        return Image.new("L", (1, 1), "white")


def _with_strips_read(pages: list[_Garbled]) -> list[Page]:
    texts = iter(recognise_lines([strip for page in pages for strip in page.strips]))
    read = [[line._replace(text=next(texts)) for line in page.layer.garbled] for page in pages]
    return [
        _laid_out([*page.layer.words, *(line for line in lines if line.text)], page.width)
        for page, lines in zip(pages, read, strict=True)
    ]
