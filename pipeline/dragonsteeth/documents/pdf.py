"""PDF files: the text layer where there is one, and OCR for scanned pages and for fonts that hide their letters."""

import threading
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
from PIL import Image, ImageOps
from pypdfium2 import raw

from dragonsteeth.documents.document import Document, RawFile, paged
from dragonsteeth.documents.glyphs import Run, text_runs, turns_of_text
from dragonsteeth.documents.layout import Word, page_text
from dragonsteeth.documents.refusal import refusal
from dragonsteeth.documents.scan import MAX_PIXELS, recognise, refuse_many_pages

_PDFIUM = threading.Lock()  # the library is not thread-safe, even across documents
_SCALE = 300 / 72
_WORDS_OF_A_STAMP = 40  # archives stamp a line of text on their scans
_MOST_GARBLED_RUNS = 12  # beyond which the whole page is recognised


class _Page(NamedTuple):
    width: float
    runs: list[Run]
    scanned: bool


def read_pdf(file: RawFile, cache: Path) -> Document:
    with _PDFIUM:
        try:
            with pdfium.PdfDocument(file.content) as pdf:
                refuse_many_pages(len(pdf))
                pages = [_survey(page) for page in _pages(pdf)]
                recognised = iter(list(recognise(_images(pdf, pages), cache)))
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise refusal("encrypted-pdf") from None
            raise refusal("damaged-pdf") from None
    texts = [_text(page, recognised) for page in pages]
    return paged(file.source, texts, "scan" if any(page.scanned for page in pages) else "pdf")


def _pages(pdf: pdfium.PdfDocument) -> Iterator[pdfium.PdfPage]:
    """Each is closed here, under the lock, and never left to the garbage collector in another thread."""
    for page in pdf:
        yield page
        page.close()


def _survey(page: pdfium.PdfPage) -> _Page:
    turns = turns_of_text(page)
    if turns is not None and 90 * turns != page.get_rotation() and not _is_pictured(page, has_text=True):
        page.set_rotation(90 * turns)
    runs = text_runs(page)
    words = sum(len(run.words) for run in runs)
    pictured = words < _WORDS_OF_A_STAMP and _is_pictured(page, has_text=words > 0)
    return _Page(page.get_width(), runs, pictured or sum(run.garbled for run in runs) > _MOST_GARBLED_RUNS)


def _is_pictured(page: pdfium.PdfPage, has_text: bool) -> bool:
    if not has_text:
        return bool(raw.FPDFPage_CountObjects(page))
    boxes = [image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(2 * covered > page.get_width() * page.get_height())


def _images(pdf: pdfium.PdfDocument, pages: list[_Page]) -> Iterator[Image.Image]:
    """What needs recognising, in the order in which `_text` asks for it."""
    for page, survey in zip(_pages(pdf), pages, strict=True):
        garbled = [run.words[0] for run in survey.runs if run.garbled]
        if survey.scanned or garbled:
            image = _render(page)
            scale = image.width / survey.width
            yield from [image] if survey.scanned else (_strip(image, word, scale) for word in garbled)


def _render(page: pdfium.PdfPage) -> Image.Image:
    """At 300 dpi, or less for a page whose stated size is that of a poster."""
    scale = min(_SCALE, (MAX_PIXELS / 6 / max(page.get_width() * page.get_height(), 1)) ** 0.5)
    bitmap = page.render(scale, grayscale=True)
    image: Image.Image = bitmap.to_pil().copy()
    bitmap.close()
    return image


def _strip(image: Image.Image, word: Word, scale: float) -> Image.Image:
    reach = 0.6 * word.height
    box = (word.left - reach / 2, word.middle - reach, word.right + reach / 2, word.middle + reach)
    left, top, right, bottom = (edge * scale for edge in box)
    return ImageOps.expand(image.crop((left, top, right, bottom)), 20, "white")


def _text(page: _Page, recognised: Iterator[str]) -> str:
    if page.scanned:
        return next(recognised)
    words = [
        word._replace(text=" ".join(next(recognised).split())) if run.garbled else word
        for run in page.runs
        for word in run.words
    ]
    return page_text([word for word in words if word.text], page.width)
