"""Every text here is fictional."""

import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageDraw, ImageFont

from dragonsteeth.documents import scan
from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.opening import MAX_LINE_LENGTH, open_documents
from dragonsteeth.errors import UnreadableError

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
LEFT = [f"The left column has line {word}" for word in ("one", "two", "three", "four", "five")]
RIGHT = [line.replace("left", "right") for line in LEFT]


@pytest.fixture
def text_of(tmp_path):
    def opened(content, name="file"):
        (document,) = open_documents(RawFile(name, content.encode() if isinstance(content, str) else content), tmp_path)
        return document.text

    return opened


def pdf_of(placed):
    stream = "\n".join(f"BT /F 12 Tf {x} {y} Td ({text}) Tj ET" for x, y, text in placed)
    return (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 300]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
        f"4 0 obj<</Length {len(stream)}>>stream\n{stream}\nendstream endobj\ntrailer<</Root 1 0 R>>"
    ).encode()


def picture_of(placed, form="PNG"):
    image = Image.new("L", (1200, 400), "white")
    for x, y, text in placed:
        ImageDraw.Draw(image).text((x, y), text, font=ImageFont.load_default(34))
    image.save(content := io.BytesIO(), form, resolution=300)
    return content.getvalue()


def test_html_keeps_cells_preformatted_text_and_losses(text_of):
    page = (
        "<html><style>p{}</style><h1>The\n Gazette</h1><table><tr><td><p>ITALY</p><td>4<br>5<td><td>6<tr><th>x</table>"
        "<pre>a   b\nc</pre><p>Rom, <s>Tun, Ven</s> &amp; Nap"
    )
    assert text_of(page) == "The Gazette\nITALY\t4 5\t\t6\nx\na   b\nc\nRom, -Tun, -Ven & Nap"


def test_markdown_keeps_its_line_numbers_and_the_stars_of_a_chart(text_of):
    page = "**ITALY** (*Ann*)\n| a | b |\n|---|---|\n| *5 | 6* |\nFRANCE *5 6 7* 8\nRom, ~~Tun~~"
    assert text_of(page) == "ITALY (Ann)\na\tb\n\n*5\t6*\nFRANCE *5 6 7* 8\nRom, -Tun"


@pytest.mark.parametrize("data", ["game,power,player\n1990B,Italy,**Ann**\n", '# **Poll**\nname = "*Best* zine"\n'])
def test_data_files_pass_untouched(text_of, data):
    assert text_of(data) == data


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n", "empty"),
        (bytes(range(256)) * 9, "binary"),
        (b"%PDF-1.4 cut", "damaged"),
        (b"\x89PNG\r\n\x1a\ncut", "damaged"),
        (b"{\\rtf1 hello}", "word processor"),
        (b"x" * (MAX_LINE_LENGTH + 1), "limit"),
        (b"<html>" + b"<div>" * 30_000, "limit"),
        (b"P5 20000 20000 255 ", "limit"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_refused_with_its_cause(text_of, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        text_of(content)


def test_pdf_columns_are_read_in_turn_from_any_thread(text_of):
    title = "A title that runs right across both of the columns below it"
    rows = [(x, 250 - 14 * n, line) for x, side in ((20, LEFT), (210, RIGHT)) for n, line in enumerate(side)]
    pdf = pdf_of([*sorted(rows, key=lambda row: -row[1]), (20, 280, title)])
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(text_of, [pdf] * 8)) == {"\n".join([title, *LEFT, *RIGHT])}


def test_a_pdf_chart_keeps_its_rows(text_of):
    cells = [(20 + 90 * n, 250 - 14 * row, cell) for row in range(6) for n, cell in enumerate(["ITALY", "4", "5", "6"])]
    assert text_of(pdf_of(cells)).split("\n") == ["ITALY\t4\t5\t6"] * 6


@needs_tesseract
@pytest.mark.parametrize("form", ["PNG", "PDF"])
def test_a_scan_in_two_columns_is_read_in_turn(text_of, form):
    rows = [(x, 40 + 55 * n, line) for x, side in ((40, LEFT), (630, RIGHT)) for n, line in enumerate(side)]
    assert text_of(picture_of(rows, form)).split("\n") == LEFT + RIGHT


@needs_tesseract
def test_a_page_is_recognised_once_and_cached_without_contacts(text_of, tmp_path, monkeypatch):
    page = picture_of([(40, 40, "Write to ann@example.org today")])
    text = text_of(page)
    (entry,) = tmp_path.rglob("*.json")
    assert "today" in text
    assert "example" not in entry.read_text()
    entry.write_text(entry.read_text().replace("today", "never"))
    assert text_of(page) == text
    monkeypatch.setattr(scan.shutil, "which", lambda program: None)
    assert text_of(page) == text


def test_without_tesseract_the_message_says_how_to_install_it(text_of, monkeypatch):
    monkeypatch.setattr(scan.shutil, "which", lambda program: None)
    with pytest.raises(UnreadableError, match="apt install tesseract-ocr"):
        text_of(picture_of([]))
