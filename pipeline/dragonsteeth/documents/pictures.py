"""The pages of a PDF or scan as pictures, with a passage marked. They hide nothing: for the custodian only."""

import io

from PIL import Image, ImageChops, ImageDraw

from dragonsteeth.documents.fetch import fetch_file
from dragonsteeth.documents.forms import is_image, is_pdf
from dragonsteeth.documents.layout import Page, Word
from dragonsteeth.documents.pdf import page_picture, pdf_pages
from dragonsteeth.documents.scan import frame, image_pages, turned
from dragonsteeth.workspace import Workspace

_SCALE = 2
_LARGEST = (1300, 1800)
_MARKER = (255, 236, 130)
_MOST_PAGES = 4


def page_pictures(workspace: Workspace, source: str, first: int, last: int) -> list[tuple[int, bytes]]:
    """The number and a PNG of the first few pages that hold lines `first` to `last`; none for other kinds of file.

    Raises UnreadableError.
    """
    file = fetch_file(workspace, source)
    is_scan = is_image(file.content)
    if not is_scan and not is_pdf(file.content):
        return []
    pictures, start = list[tuple[int, bytes]](), 1
    for number, page in enumerate((image_pages if is_scan else pdf_pages)(file, workspace.cache)):
        cited = [line for place, line in enumerate(page.lines, start) if first <= place <= last]
        if cited and len(pictures) < _MOST_PAGES:
            image = frame(file.content, number) if is_scan else page_picture(file.content, number, _SCALE)
            pictures.append((number + 1, _marked(image, page, cited)))
        start += len(page.lines) or 1
    return pictures


def _marked(image: Image.Image, page: Page, cited: list[Word]) -> bytes:
    image = turned(image, page.turn)
    image.thumbnail(_LARGEST)
    scale, marks = image.width / page.width, Image.new("RGB", image.size, "white")
    for _, left, right, middle, height in cited:
        box = (left - height / 3, middle - 0.6 * height, max(left, right) + height / 3, middle + 0.6 * height)
        ImageDraw.Draw(marks).rectangle([edge * scale for edge in box], _MARKER)
    ImageChops.multiply(image.convert("RGB"), marks).save(content := io.BytesIO(), "PNG", compress_level=3)
    return content.getvalue()
