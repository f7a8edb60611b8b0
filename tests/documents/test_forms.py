"""Every text here is fictional."""

import io
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from hashlib import md5

import pytest
from PIL import Image, ImageDraw, ImageFont

from dragonsteeth.documents import tesseract
from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.forms import MAX_LINE_LENGTH, open_documents
from dragonsteeth.documents.ink import with_figures_parted
from dragonsteeth.documents.layout import Word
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


def pdf_of(placed, rotate=0, turn="1 0 0 1 0 0", cipher=bytes, trailer=""):
    texts = "\n".join(f"BT /F 12 Tf {x} {y} Td ({text}) Tj ET" for x, y, text in placed)
    stream = cipher(f"{turn} cm\n{texts}".encode()).decode("latin-1")
    return (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        f"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 400]/Rotate {rotate}/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
        f"4 0 obj<</Length {len(stream)}>>stream\n{stream}\nendstream endobj\ntrailer<</Root 1 0 R{trailer}>>"
    ).encode("latin-1")


def rc4(key, plain):
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    coded, j = [], 0
    for i, byte in enumerate(plain, 1):
        j = (j + state[i % 256]) % 256
        state[i % 256], state[j] = state[j], state[i % 256]
        coded.append(byte ^ state[(state[i % 256] + state[j]) % 256])
    return bytes(coded)


def encrypted_pdf_of(placed, password):
    """With the standard security handler, revision 2."""
    padding = bytes.fromhex("28BF4E5E4E758A4164004E56FFFA01082E2E00B6D0683E802F0CA9FE6453697A")
    key = md5((password + padding)[:32] + bytes(32) + b"\xc0\xff\xff\xff" + b"id").digest()[:5]
    handler = f"/Filter/Standard/V 1/R 2/P -64/O<{bytes(32).hex()}>/U<{rc4(key, padding).hex()}>"
    cipher = partial(rc4, md5(key + b"\4\0\0\0\0").digest()[:10])
    return pdf_of(placed, cipher=cipher, trailer=f"/ID[(id)(id)]/Encrypt<<{handler}>>")


def picture_of(placed, form="PNG", turn=0, rules=()):
    image = Image.new("L", (1200, 400), "white")
    for x, y, text in placed:
        ImageDraw.Draw(image).text((x, y), text, font=ImageFont.load_default(34))
    for rule in rules:
        ImageDraw.Draw(image).line(rule, width=2)
    image.rotate(turn, expand=True).save(content := io.BytesIO(), form, resolution=300)
    return content.getvalue()


def test_html_keeps_cells_preformatted_text_and_losses(text_of):
    page = (
        "<html><style>p{}</style><h1>The\n Gazette</h1><table><tr><td><p>ITALY</p><td>4<br>5<td><td>6<tr><th>x</table>"
        "<pre>a   b\nc</pre><p>Rom, <s>Tun, Ven</s> &amp; Nap"
    )
    assert text_of(page) == "The Gazette\nITALY\t4 5\t\t6\nx\na   b\nc\nRom, -Tun, -Ven & Nap"


@pytest.mark.parametrize(
    "table",
    [
        "<table><tr><td>1<td>2</tr><td>3<td>4</tr></table>",
        "<table><tbody><tr><td>1</td><td colspan=2>2</td></tr></tbody><tfoot><td>3<td>4</table>",
        "<table><thead><th>1</th><th>2</th></thead><tbody><td>3<td>4</table>",
        '<TABLE><TR><TD TITLE="a>b">1<TD WIDTH=5">2<TR><TD COLSPAN=1>3<TD>4</TABLE  >',
    ],
)
def test_rows_and_cells_stay_apart_however_loosely_they_are_tagged(text_of, table):
    assert text_of(f"<b>Above</b>{table}below") == "Above\n1\t2\n3\t4\nbelow"


@pytest.mark.parametrize(
    "page",
    [
        "<html>\n<p>José O’Cole".encode("cp1252") + b"<!-- \x9d -->",
        "<html>\n<p>José O’Cole".encode("utf-16"),
    ],
    ids=["a stray byte", "UTF-16"],
)
def test_a_web_page_keeps_its_accents_in_any_encoding(text_of, page):
    assert text_of(page) == "José O’Cole"


def test_formats_left_open_are_not_copied_into_every_paragraph(text_of):
    assert text_of("".join(f"<p><font color={n}>{n}" for n in range(9_000))).split() == list(map(str, range(9_000)))


def test_a_cell_keeps_its_span_and_its_strike(text_of):
    assert text_of('<table><tr><th colspan=2>a<td style="text-decoration: line-through">Tun<td>b') == "a\t\t-Tun\tb"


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
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "save it as docx"),
        (b"x" * (MAX_LINE_LENGTH + 1), "limit"),
        (b"<html>" + b"<div>" * 30_000, "limit"),
        (b"P5 20000 20000 255 ", "limit"),
        (b"<html>" + b"".join(b"<t%d>" % n for n in range(25_000)), "limit"),
        (b"<html>" + b"".join(b"<p><s id=%d>x" % n for n in range(5_000)), "limit"),
        (b"PK\3\4 word/document.xml", "damaged"),
    ],
    ids=range(12),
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


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize("turn", ["1 0 0 1 0 0", "0 1 -1 0 400 0", "-1 0 0 -1 400 400", "0 -1 1 0 0 400"])
def test_a_pdf_is_read_whichever_way_its_page_and_text_are_turned(text_of, rotate, turn):
    assert text_of(pdf_of([(20, 250 - 14 * n, line) for n, line in enumerate(LEFT)], rotate, turn)).split("\n") == LEFT


def test_an_encrypted_pdf_is_read_unless_it_needs_a_password(text_of):
    assert text_of(encrypted_pdf_of([(20, 250, LEFT[0])], b"")) == LEFT[0]
    with pytest.raises(UnreadableError, match="encrypted"):
        text_of(encrypted_pdf_of([(20, 250, LEFT[0])], b"secret"))


@needs_tesseract
@pytest.mark.parametrize("turn", [90, 180])
def test_a_scan_is_turned_upright(text_of, turn):
    assert text_of(picture_of([(40, 40 + 55 * n, line) for n, line in enumerate(LEFT)], turn=turn)).split("\n") == LEFT


@needs_tesseract
def test_a_scanned_chart_loses_its_rules_and_keeps_its_columns(text_of):
    chart = [["AUSTRIA", "4", "5", "6", "12"], ["FRANCE", "5", "", "8", "10"], ["TURKEY", "4", "4", "5", "11"]] * 2
    cells = [(n and 150 + 70 * n, 40 + 55 * line, cell) for line, row in enumerate(chart) for n, cell in enumerate(row)]
    rules = [(x, 35 + 55 * line, x, 80 + 55 * line) for x in range(210, 520, 70) for line in range(len(chart))]
    text = text_of(picture_of([(x + 20, y, cell) for x, y, cell in cells], rules=rules))
    assert [line.split() for line in text.split("\n")] == [[cell or "?" for cell in row] for row in chart]


def test_figures_are_parted_where_the_ink_shows_a_space():
    image, font = Image.new("L", (200, 60), "white"), ImageFont.load_default(34)
    for x, digit in zip((10, 45, 64), "528", strict=True):
        ImageDraw.Draw(image).text((x, 10), digit, font=font)
    assert [word.text for word in with_figures_parted(image, [Word("528", 10, 90, 30, 40)])] == ["5", "28"]


@needs_tesseract
@pytest.mark.parametrize("form", ["PNG", "PDF"])
def test_a_scan_in_two_columns_is_read_in_turn(text_of, form):
    rows = [(x, 40 + 55 * n, line) for x, side in ((40, LEFT), (630, RIGHT)) for n, line in enumerate(side)]
    assert text_of(picture_of(rows, form)).split("\n") == LEFT + RIGHT


@needs_tesseract
def test_a_page_is_recognised_once_and_cached_without_contacts(text_of, tmp_path, monkeypatch):
    page = picture_of([(40, 40, "Write to ann@example.org today")])
    text = text_of(page)
    (entry,) = tmp_path.rglob("*.page")
    assert "today" in text
    assert "example" not in entry.read_text()
    entry.write_text(entry.read_text().replace("today", "never"))
    assert text_of(page) == text
    monkeypatch.setattr(tesseract.shutil, "which", lambda program: None)
    assert text_of(page) == text


def test_without_tesseract_the_message_says_how_to_install_it(text_of, monkeypatch):
    monkeypatch.setattr(tesseract.shutil, "which", lambda program: None)
    with pytest.raises(UnreadableError, match="apt install tesseract-ocr"):
        text_of(picture_of([(40, 40, "The Lantern")]))
