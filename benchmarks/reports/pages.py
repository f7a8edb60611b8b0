"""A report typed on a page, as an image for Tesseract."""

from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

_SIZE, _LEADING, _MARGIN = 36, 52, 120


def print_page(report: str, path: Path, random: Random) -> None:
    font = ImageFont.truetype("DejaVuSansMono.ttf", _SIZE)
    lines = report.expandtabs(8).split("\n")
    width = int(max(map(font.getlength, lines))) + 2 * _MARGIN
    page = Image.new("L", (width, _LEADING * len(lines) + 2 * _MARGIN), "white")
    for place, line in enumerate(lines):
        ImageDraw.Draw(page).text((_MARGIN, _MARGIN + place * _LEADING), line, font=font, fill="black")
    skewed = page.rotate(random.uniform(-0.2, 0.2), Image.Resampling.BICUBIC, fillcolor="white")
    skewed.filter(ImageFilter.GaussianBlur(0.6)).save(path, dpi=(300, 300))
