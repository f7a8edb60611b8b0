"""The lines of a scanned page, and the pages of an image file."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PIL import Image, ImageOps

from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.ink import ruled_band, with_figures_parted, with_gaps_marked, without_rules
from dragonsteeth.documents.layout import Block, Page, Word, blocks, lines_of, rows_of
from dragonsteeth.documents.recognised import RecognisedPages
from dragonsteeth.documents.refusal import refusal
from dragonsteeth.documents.regions import Box, is_blank, regions
from dragonsteeth.documents.tesseract import recognise, turn_to_upright

MAX_PAGES = 2_000
MAX_PIXELS = 80_000_000  # of one page: A3 at 600 dpi

_MARGIN = 20
_GIBBERISH, _DOUBTFUL = 55, 65  # Tesseract's mean confidence


def image_pages(file: RawFile, cache: Path) -> list[Page]:
    count = _count_frames(file.content)
    with RecognisedPages(cache, file.content, count) as pages:
        for number in range(count):
            if not pages.recall(number):
                pages.recognise([number], partial(scanned_pages, frame(file.content, number)))
        return pages.all()


def scanned_pages(*images: Image.Image) -> list[Page]:
    return [_scanned_page(image) for image in images]


def refuse_many_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise refusal("many-pages", limit=f"{MAX_PAGES:,}")


def frame(content: bytes, number: int) -> Image.Image:
    with _opened(content) as image:
        image.seek(number)
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        return _on_white(ImageOps.exif_transpose(image))


def _count_frames(content: bytes) -> int:
    with _opened(content) as image:
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    refuse_many_pages(count)
    return count


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    try:
        yield Image.open(io.BytesIO(content))
    except Image.DecompressionBombError:
        raise refusal("large-image", limit=f"{MAX_PIXELS:,}") from None
    except OSError, ValueError, SyntaxError, EOFError:
        raise refusal("damaged-image") from None


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda shade: shade / 256)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("L")


def turned(image: Image.Image, degrees: float) -> Image.Image:
    quarters = round(degrees / 90)
    upright = image.rotate(90 * quarters, expand=True)
    return upright.rotate(degrees - 90 * quarters, Image.Resampling.BILINEAR, fillcolor="white")


def _scanned_page(image: Image.Image, quarter_turn: int | None = None) -> Page:
    """Most pages take one pass. Another is made only where the first went badly."""
    if is_blank(image):
        return Page([], image.width, recognised=True)
    skew, boxes = regions(image)
    level = turned(image, skew)
    words, confidence = _words_in(level, boxes)
    if confidence < _GIBBERISH and quarter_turn is None and (turn := turn_to_upright(image)):
        return _scanned_page(turned(image, turn), turn)
    if band := ruled_band(words):
        level = without_rules(level, words)
        words = [word for word in words if not band[0] <= word.middle <= band[1]]
        words += _words_in(level, [(0, band[0], level.width, band[1])])[0]
    found = blocks(words, level.width)
    if len(found) > 1 and len(boxes) == 1 and confidence < _DOUBTFUL:  # columns that the ink did not show
        found = blocks(_words_in(level, list(map(_around, found)))[0], level.width)
    lines = lines_of(rows_of(with_gaps_marked([word for row in block for word in row])) for block in found)
    return Page(lines, level.width, True, (quarter_turn or 0) + skew)


def _words_in(image: Image.Image, boxes: Sequence[Box]) -> tuple[list[Word], float]:
    """Placed as on the whole page, with Tesseract's confidence in them."""
    if not boxes:
        return [], 100
    pieces = [_cut_out(image, box) for box in boxes]
    if _is_black_and_white(image):  # which spares Tesseract a tenth of its time
        pieces = [piece.convert("1", dither=Image.Dither.NONE) for piece in pieces]
    found = recognise(pieces)
    words = [
        Word(text, left + box[0] - _MARGIN, right + box[0] - _MARGIN, middle + box[1] - _MARGIN, height)
        for box, within in zip(boxes, found.words, strict=True)
        for text, left, right, middle, height in within
    ]
    return with_figures_parted(image, words), found.confidence


def _is_black_and_white(image: Image.Image) -> bool:
    """But for edges, which drawing and turning blur."""
    shades = image.histogram()
    return sum(shades[64:250]) < sum(shades[:64])


def _cut_out(image: Image.Image, box: Box) -> Image.Image:
    left, top, right, bottom = box
    within = (max(left, 0), max(top, 0), min(right, image.width), min(bottom, image.height))
    piece = Image.new("L", (right - left + 2 * _MARGIN, bottom - top + 2 * _MARGIN), "white")
    piece.paste(image.crop(within), (within[0] - left + _MARGIN, within[1] - top + _MARGIN))
    return piece


def _around(block: Block) -> Box:
    words = [word for row in block for word in row]
    top, bottom = min(w.middle - w.height / 2 for w in words), max(w.middle + w.height / 2 for w in words)
    return int(min(word.left for word in words)), int(top), int(max(word.right for word in words)), int(bottom)
