"""What Tesseract is spared, what is kept of its work, and a page's picture. The pages are fictional."""

import io
import random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from dragonsteeth.documents import scan
from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.layout import Page, Word
from dragonsteeth.documents.pace import pages_followed, time_left
from dragonsteeth.documents.pictures import page_pictures
from dragonsteeth.documents.refusal import refusal
from dragonsteeth.documents.regions import is_blank, regions
from dragonsteeth.errors import UnreadableError
from dragonsteeth.workspace import Workspace
from tests.documents.test_citations import pdf_pages
from tests.documents.test_forms import LEFT, needs_tesseract, picture_of

PROSE = "Austria moves to Galicia, and nobody is at all surprised"


def page_of(placed, shade=0):
    page = Image.new("L", (1275, 1650), "white")
    for x, y, text in placed:
        ImageDraw.Draw(page).text((x, y), text, shade, ImageFont.load_default(20))
    return page


def map_with(placed):
    chance = random.Random(1)
    labels = [(chance.randrange(100, 800), chance.randrange(300, 1200), "BUD") for _ in range(40)]
    page = page_of([*labels, *placed])
    for _ in range(30):
        border = [(chance.randrange(100, 850), chance.randrange(280, 1250)) for _ in range(2)]
        ImageDraw.Draw(page).line(border, width=2)
    ImageDraw.Draw(page).rectangle((90, 270, 860, 1260), outline=0, width=3)
    return page


def covers(boxes, x, y):
    return any(left <= x < right and top <= y < bottom for left, top, right, bottom in boxes)


def test_specks_are_blank_and_one_faint_line_is_not():
    specked = Image.new("L", (2550, 3300), 235)
    ImageDraw.Draw(specked).point([(n * 37 % 2550, n * 91 % 3300) for n in range(3000)])
    assert is_blank(specked)
    assert not is_blank(page_of([(100, 100, "1991C ends")], shade=170))


def test_a_map_is_left_out_but_not_its_caption():
    _, boxes = regions(map_with([(100, 150, "1991C after Fall 1907")]))
    assert covers(boxes, 150, 160) and not covers(boxes, 400, 700)


@pytest.mark.parametrize("turn", [0, 90])
def test_a_list_beside_a_map_is_kept(turn):
    page = map_with([(920, 500 + 26 * n, f"Austria {n}") for n in range(7)]).rotate(turn, expand=True)
    assert covers(regions(page)[1], *((580, 320) if turn else (950, 580)))


@pytest.mark.parametrize(("drop", "parts"), [(0, 1), (13, 2)])
def test_columns_are_parted_only_where_their_lines_are_not_level(drop, parts):
    lines = [(x, 200 + 28 * n + down, PROSE) for x, down in ((90, 0), (670, drop)) for n in range(30)]
    assert len(regions(page_of(lines).rotate(0.7, fillcolor="white"))[1]) == parts


def test_recognised_pages_outlast_a_failure_and_count_as_progress(tmp_path, monkeypatch):
    frames = [Image.new("L", (9, 9), shade) for shade in range(3)]
    frames[0].save(content := io.BytesIO(), "TIFF", save_all=True, append_images=frames[1:])
    file, seen, shares = RawFile("f", content.getvalue()), [], []

    def recognised(image):
        seen.append(shade := image.getpixel((0, 0)))
        if shade == 2 and seen.count(2) == 1:
            raise refusal("damaged-image")
        return [Page([Word(str(shade), 0, 1, 1, 1)], 9)]

    monkeypatch.setattr(scan, "scanned_pages", recognised)
    with pytest.raises(UnreadableError):
        scan.image_pages(file, tmp_path)
    with pages_followed(len(file.content), shares.append):
        assert [page.text for page in scan.image_pages(file, tmp_path)] == ["0", "1", "2"]
    assert (sorted(seen), shares) == ([0, 1, 2, 2], pytest.approx([1 / 3, 2 / 3, 1]))


def test_the_time_left():
    assert [time_left(*at) for at in ((1, 0.1), (10, 0.5), (60, 0.25))] == [
        "",
        ", about 10 s left",
        ", about 3 min left",
    ]


def marked_rows(content, first, last, tmp_path):
    (tmp_path / "raw").mkdir(exist_ok=True)
    (tmp_path / "raw" / "f").write_bytes(content)
    for page, picture in page_pictures(Workspace(tmp_path), "f", first, last):
        pixels = np.asarray(Image.open(io.BytesIO(picture)))
        rows = np.flatnonzero((pixels[..., 0] > pixels[..., 2]).any(axis=1))
        yield page, rows.mean() / len(pixels)


def test_a_passage_is_marked_on_each_page_that_it_touches(tmp_path):
    found = dict(marked_rows(pdf_pages(["one", "two"], [], ["three", "four"]), 2, 4, tmp_path))
    assert found == pytest.approx({1: 30 / 400, 3: 16 / 400}, abs=0.01)
    assert list(marked_rows(b"plain text", 1, 1, tmp_path)) == []


@needs_tesseract
def test_a_passage_is_marked_on_a_scan_turned_upright(tmp_path):
    scanned = picture_of([(40, 40 + 55 * n, line) for n, line in enumerate(LEFT)], turn=90)
    assert dict(marked_rows(scanned, 3, 3, tmp_path)) == pytest.approx({1: 172 / 400}, abs=0.02)
