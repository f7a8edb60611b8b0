"""What Tesseract gets wrong in charts, put right by looking at the ink: rules, fused figures and lost cells."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from statistics import median

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from dragonsteeth.documents.layout import Row, Word, rows_of

_RULE_LENGTH = 1.2  # in heights of a figure, as is the next
_WIDEST_PITCH = 1.08  # of the digits of one number
_FEWEST_ROWS = 3
_MISREAD_RULE = re.compile(r"[|{}]|(?<![A-Za-z])[\]\[/](?![A-Za-z]{2})")
_FIGURE = re.compile(r"\W?[\dOolI©@-]{1,2}\W?")
_INK = [255 * (shade < 160) for shade in range(256)]


def ruled_band(words: list[Word]) -> tuple[int, int] | None:
    """From above the first row that reads as ruled to below the last, if several do."""
    ruled = _ruled_rows(words)
    if len(ruled) < _FEWEST_ROWS:
        return None
    first, last = ruled[0][0], ruled[-1][0]
    return int(first.middle - first.height / 2) - 2, int(last.middle + last.height / 2) + 2


def without_rules(image: Image.Image, words: list[Word]) -> Image.Image:
    """The page with the rules of its tables rubbed out."""
    ink = image.point(_INK)
    bands = Image.new("L", image.size)
    for row in _ruled_rows(words):
        middle, height = row[0].middle, row[0].height
        ImageDraw.Draw(bands).rectangle((0, middle - height, image.width, middle + height), 255)
    height = _height_of_figures(
        ink, [word for word in words if re.fullmatch(r"[A-Z\d]{2,}|[A-Z][a-fhk-or-x]+", word.text)]
    )
    if not height:
        return image
    upright = _strokes(ImageChops.darker(ink, bands), 0, 1, round(_RULE_LENGTH * height))
    rules = ImageChops.lighter(upright, _strokes(ink, 1, 0, round(4 * height)))
    return ImageChops.lighter(image, rules.filter(ImageFilter.BoxBlur(2)).point(lambda shade: 255 * bool(shade)))


def _ruled_rows(words: list[Word]) -> list[Row]:
    return [row for row in rows_of(words) if len(_MISREAD_RULE.findall(" ".join(word.text for word in row))) >= 4]


def _box(word: Word) -> tuple[float, float, float, float]:
    return word.left, word.middle - word.height / 2, word.right, word.middle + word.height / 2


def _height_of_figures(ink: Image.Image, words: list[Word]) -> float:
    boxes = [box for word in words[:50] if (box := ink.crop(_box(word)).getbbox())]
    return median(bottom - top for _, top, _, bottom in boxes) if boxes else 0


def _strokes(ink: Image.Image, across: int, down: int, length: int) -> Image.Image:
    """The ink that lies in straight runs of at least this length."""

    def swept(image: Image.Image, combine: Callable[[Image.Image, Image.Image], Image.Image], way: int) -> Image.Image:
        reach = 1
        while reach < length:
            step = min(reach, length - reach)
            image = combine(image, ImageChops.offset(image, way * step * across, way * step * down))
            reach += step
        return image

    return swept(swept(ink, ImageChops.darker, 1), ImageChops.lighter, -1)


def with_figures_parted(image: Image.Image, words: list[Word]) -> list[Word]:
    """`5 6 5` comes out as `565` when the spaces are narrow."""
    return [
        part for word in words for part in (_parted(image, word) if re.fullmatch(r"\d[\d*-]+", word.text) else [word])
    ]


def _parted(image: Image.Image, word: Word) -> list[Word]:
    ink = image.crop(_box(word)).point(_INK)
    marks = [run.span() for run in re.finditer(b"\1+", bytes(ink.getprojection()[0]))]
    if len(marks) != len(word.text) or not (box := ink.getbbox()):
        return [word]
    cuts = [
        place
        for place, (one, other) in enumerate(pairwise(marks), 1)
        if (sum(other) - sum(one)) / 2 > _WIDEST_PITCH * (box[3] - box[1])
    ]
    return [
        word._replace(
            text=word.text[start:stop], left=word.left + marks[start][0], right=word.left + marks[stop - 1][1]
        )
        for start, stop in pairwise([0, *cuts, len(marks)])
    ]


def with_gaps_marked(words: list[Word]) -> list[Word]:
    """A `?` for each cell that is missing within a row of figures, so that the later ones keep their columns."""
    charts = [list(rows) for is_chart, rows in groupby(rows_of(words), _is_of_figures) if is_chart]
    return words + [gap for rows in charts if len(rows) >= _FEWEST_ROWS for gap in _gaps(rows)]


def _is_of_figures(row: Row) -> bool:
    return len(row) > 2 and all(_FIGURE.fullmatch(word.text) for word in row[1:])


def _gaps(rows: list[Row]) -> Iterator[Word]:
    fullest = max(rows, key=len)[1:]
    for row in rows:
        columns = [[cell for cell in fullest if word.left < cell.right and cell.left < word.right] for word in row[1:]]
        if all(len(cells) == 1 for cells in columns):
            missing = (cell for cell in fullest if [cell] not in columns and row[0].right < cell.left < row[-1].left)
            yield from (row[0]._replace(text="?", left=cell.left, right=cell.right) for cell in missing)
