"""Page images through Tesseract. A page is recognised once, and remembered by its pixels."""

import hashlib
import io
import json
import os
import re
import shutil
import subprocess
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageOps, ImageSequence

from dragonsteeth.documents.document import Document, RawFile, paged
from dragonsteeth.documents.ink import with_figures_parted, with_gaps_marked, without_rules
from dragonsteeth.documents.layout import Word, block_text, blocks
from dragonsteeth.documents.refusal import refusal
from dragonsteeth.errors import UnreadableError
from dragonsteeth.hobby.contacts import text_without_contacts

MAX_PAGES = 2_000
MAX_PIXELS = 80_000_000  # of one page: A3 at 600 dpi
MAX_SECONDS_A_PAGE = 300

_CACHE_FOLDER = "scans-2"  # a new number whenever the same pixels would give another text
_WORKERS = os.cpu_count() or 1
_LINE_LEVEL, _WORD_LEVEL = "4", "5"
_PLAIN_WORD = re.compile(r" (?:the|and|of|to|is|for|that|with|you|has|game|(?:aus|eng|fra|ger|ita|rus|tur)\S*)(?= )")


def read_image(file: RawFile, cache: Path) -> Document:
    return paged(file.source, list(recognise(_frames(file.content), cache)), "scan")


def recognise(images: Iterable[Image.Image], cache: Path) -> Iterator[str]:
    """The text of each image, on every core, with only a few images in memory at once."""
    with ThreadPoolExecutor(_WORKERS) as pool:
        pending: deque[Future[str]] = deque()
        for image in images:
            pending.append(pool.submit(_remembered_text, image, cache))
            if len(pending) > _WORKERS:
                yield pending.popleft().result()
        yield from (text.result() for text in pending)


def refuse_many_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise refusal("many-pages", limit=f"{MAX_PAGES:,}")


def _frames(content: bytes) -> Iterator[Image.Image]:
    try:
        image = Image.open(io.BytesIO(content))
        refuse_many_pages(getattr(image, "n_frames", 1))
        for frame in ImageSequence.Iterator(image) if image.format == "TIFF" else [image]:
            if frame.width * frame.height > MAX_PIXELS:
                raise refusal("large-image", limit=f"{MAX_PIXELS:,}")
            yield _on_white(ImageOps.exif_transpose(frame))
    except Image.DecompressionBombError:
        raise refusal("large-image", limit=f"{MAX_PIXELS:,}") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise refusal("damaged-image") from None


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda shade: shade / 256)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("L")


def _remembered_text(image: Image.Image, cache: Path) -> str:
    """The text is kept as JSON with its own hash, so that a damaged entry is only a miss."""
    entry = cache / _CACHE_FOLDER / f"{_digest(repr(image.size).encode() + image.tobytes())}.json"
    with suppress(OSError, ValueError, TypeError, AttributeError):
        kept, digest = json.loads(entry.read_bytes())
        if digest == _digest(kept.encode()):
            return str(kept)
    text = text_without_contacts(_text(image))
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_text(json.dumps([text, _digest(text.encode())]))
    return text


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _text(image: Image.Image) -> str:
    """Tesseract garbles two columns whose lines are not level, so each column found is recognised again alone."""
    words = _words(image)
    if _is_gibberish(words) and (turn := _turn_to_upright(image)):
        image = image.rotate(-turn, expand=True)
        words = _words(image)
    if unruled := without_rules(image, words):
        image, words = unruled, _words(unruled)
    found = blocks(words, image.width)
    if len(found) > 1:
        found = [_words(_cropped(image, block)) for block in found]
    return "\n".join(block_text(with_gaps_marked(block)) for block in found)


def _is_gibberish(words: list[Word]) -> bool:
    text = f" {' '.join(word.text for word in words).lower()} "
    return 20 * len(_PLAIN_WORD.findall(text)) < len(words)


def _turn_to_upright(image: Image.Image) -> int:
    """Degrees clockwise. Tesseract declines a page with little text, which is then taken as it lies."""
    with suppress(UnreadableError):
        if turn := re.search(r"Rotate: (\d+)", _tesseract(image, "--psm", "0")):
            return int(turn[1])
    return 0


def _cropped(image: Image.Image, words: list[Word]) -> Image.Image:
    top = min(word.middle - word.height / 2 for word in words)
    bottom = max(word.middle + word.height / 2 for word in words)
    box = (min(word.left for word in words), top, max(word.right for word in words), bottom)
    return ImageOps.expand(image.crop(box), 20, "white")


def _words(image: Image.Image) -> list[Word]:
    """Words take the height and middle of their line, which keeps a skewed line together."""
    words = []
    middle = line_height = 0.0
    for row in _tesseract(image, "--psm", "6", "-c", "tessedit_create_tsv=1").splitlines()[1:]:
        level, *_, left, top, width, height, _, text = row.split("\t")
        if level == _LINE_LEVEL:
            middle, line_height = int(top) + int(height) / 2, int(height)
        elif level == _WORD_LEVEL and text.strip():
            words.append(Word(text, int(left), int(left) + int(width), middle, line_height))
    return with_figures_parted(image, words)


def _tesseract(image: Image.Image, *options: str) -> str:
    if not (program := shutil.which("tesseract")):
        raise refusal("tesseract-missing")
    image.save(page := io.BytesIO(), "PPM")
    command = [program, "stdin", "stdout", *options]
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        run = subprocess.run(
            command, input=page.getvalue(), capture_output=True, env=one_thread, timeout=MAX_SECONDS_A_PAGE, check=True
        )
    except subprocess.TimeoutExpired:
        raise refusal("tesseract-slow", limit=MAX_SECONDS_A_PAGE) from None
    except subprocess.CalledProcessError as error:
        raise refusal("tesseract-failed", why=" ".join(error.stderr.decode(errors="replace").split())) from None
    except OSError as error:
        raise refusal("tesseract-failed", why=f"{error.strerror}.") from None
    return run.stdout.decode(errors="replace")
