"""Run Tesseract."""

import io
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from PIL import Image

from dragonsteeth.documents.layout import Word
from dragonsteeth.documents.refusal import refusal

MAX_SECONDS_A_PAGE = 300

_BETWEEN_STRIPS = 20
_LINE_LEVEL, _WORD_LEVEL = "4", "5"
# It need not look for white type on black, nor measure a typewriter's pitch, which its recogniser does not use.
_AS_TABLE = ("--psm", "6", "-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0", "-c", "textord_all_prop=1")


class Recognition(NamedTuple):
    words: list[list[Word]]  # of each image
    confidence: float  # their mean, from 0 to 100


def recognise(images: Sequence[Image.Image]) -> Recognition:
    """In one run, as starting takes as long as several lines.

    Words take the height and middle of their line, which keeps a skewed line together.
    """
    words: list[list[Word]] = [[] for _ in images]
    confidences = []
    middle = line_height = 0.0
    for row in _run(images, *_AS_TABLE).splitlines()[1:]:
        level, page, *_, left, top, width, height, confidence, text = row.split("\t")
        if level == _LINE_LEVEL:
            middle, line_height = int(top) + int(height) / 2, int(height)
        elif level == _WORD_LEVEL and text.strip():
            words[int(page) - 1].append(Word(text, int(left), int(left) + int(width), middle, line_height))
            confidences.append(float(confidence))
    return Recognition(words, fmean(confidences or [100]))


def recognise_lines(strips: Sequence[Image.Image]) -> list[str]:
    """The text of each picture of a line. They are read as one page, which is quicker than many."""
    pitch = max(strip.height for strip in strips) + _BETWEEN_STRIPS
    page = Image.new("L", (max(strip.width for strip in strips) + 2 * _BETWEEN_STRIPS, pitch * len(strips)), "white")
    lines: list[list[str]] = [[] for _ in strips]
    for place, strip in enumerate(strips):
        page.paste(strip, (_BETWEEN_STRIPS, place * pitch + _BETWEEN_STRIPS // 2))
    for word in recognise([page]).words[0]:
        lines[int(word.middle // pitch)].append(word.text)
    return [" ".join(words) for words in lines]


def turn_to_upright(image: Image.Image) -> int:
    """Degrees counterclockwise. Tesseract declines a page with little text, which is then taken as it lies."""
    turn = re.search(r"Rotate: (\d+)", _run([image], "--psm", "0", may_decline=True))
    return -int(turn[1]) if turn else 0


def _run(images: Sequence[Image.Image], *options: str, may_decline: bool = False) -> str:
    if not (program := shutil.which("tesseract")):
        raise refusal("tesseract-missing")
    images[0].save(pages := io.BytesIO(), "TIFF", save_all=True, append_images=images[1:], compression="raw")
    command = [program, "stdin", "stdout", *options]
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        run = subprocess.run(
            command, input=pages.getvalue(), capture_output=True, env=one_thread, timeout=MAX_SECONDS_A_PAGE
        )
    except subprocess.TimeoutExpired:
        raise refusal("tesseract-slow", limit=MAX_SECONDS_A_PAGE) from None
    except OSError as error:
        raise refusal("tesseract-failed", why=f"{error.strerror}.") from None
    if run.returncode < 0 or (run.returncode and not may_decline):
        raise refusal("tesseract-failed", why=" ".join(run.stderr.decode(errors="replace").split())[-300:])
    return run.stdout.decode(errors="replace")
