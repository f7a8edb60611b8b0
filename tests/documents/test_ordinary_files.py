"""One fictional report, saved as people save it, gives one game."""

import io
import os
import zipfile
from email.message import EmailMessage

import pytest
import xlsxwriter

import dragonsteeth
from dragonsteeth.documents.containers import unpack
from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.forms import open_documents
from dragonsteeth.documents.garbled import with_names_mended
from dragonsteeth.errors import UnreadableError
from dragonsteeth.findings.columns import worded
from dragonsteeth.readers.dispatch import read_files
from tests.documents.test_forms import picture_of
from tests.judge.summaries import NJUDGE
from tests.ledgers import as_ledger, game

REPORT = """The Lantern #71, January 1993

End-game report: 1991C "Otter"   GM: Greta Marsh

Austria: Ann Arden (dropped F03), Sam Stand
England: Ed Elwes
France: Zoë Müller
Germany: Gus Gorse
Italy: Ida Inch
Russia: Rex Rudd
Turkey: Tom Teal

England and Turkey share a draw.

         01 02 03 04 05 06 07
Austria   5  5  4  3  2  1  1
England   4  5  7  8 10 11 12
France    5  4  2  0
Germany   5  6  6  6  5  5  4
Italy     4  4  4  4  3  2  0
Russia    5  5  4  4  3  3  3
Turkey    4  5  7  9 11 12 14
"""
LINES = REPORT.splitlines()
PROSE, CHART = LINES[:14], [["", *LINES[14].split()], *(line.split() for line in LINES[15:])]


def mail(text, **how):
    message = EmailMessage()
    message["From"], message["Subject"] = "Hal Header <hal@example.org>", "The Headline #9, 1999Z"
    message["Date"] = "Mon, 15 Mar 1999 10:00:00 +0000"
    message.set_content(text, **how)
    return message


def attached(content, name):
    message = mail("See attached.")
    message.add_attachment(content, "application", "octet-stream", filename=name)
    return bytes(message)


def both_ways():
    message = mail(REPORT)
    message.add_alternative(f"<pre>{REPORT}</pre>", subtype="html")
    return bytes(message)


def forwarded():
    message = mail("For the record book.")
    message.add_attachment(mail(REPORT))
    return bytes(message)


def mailbox(*texts):
    return b"".join(b"From hal@example.org Mon Mar 15 10:00:00 1999\n%s\n" % bytes(mail(text)) for text in texts)


def package(parts):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as packed:
        for name, text in parts.items():
            packed.writestr(name, text)
    return content.getvalue()


def rows(table, row, cell):
    return "".join(row.format("".join(map(cell.format, cells))) for cells in table)


def docx(body):
    word = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<document xmlns="{word}"><body>{body}</body></document>'
    return package({"[Content_Types].xml": "<Types/>", "word/document.xml": document})


def opendocument(kind, body, styles=""):
    spaces = (
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "text", "table", "style")
    )
    content = (
        f"<office:document-content {' '.join(spaces)}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>"
    )
    mimetype = f"application/vnd.oasis.opendocument.{kind}"
    return package({"mimetype": mimetype, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def rtf(body):
    return (r"{\rtf1\ansi " + body.replace("ë", r"\'eb").replace("ü", r"\u252?") + "}").encode()


DOCX_P, ODT_P = "<p><r><t>{}</t></r></p>", "<text:p>{}</text:p>"
DOCX_CHART = rows(CHART, "<tr>{}</tr>", f"<tc>{DOCX_P}</tc>")
ODT_CHART = rows(CHART, "<table:table-row>{}</table:table-row>", f"<table:table-cell>{ODT_P}</table:table-cell>")
FORMS = {
    "8bit": bytes(mail(REPORT, cte="8bit")),
    "quoted-printable": bytes(mail(REPORT.replace("\n", " " * 60 + "\n"), cte="quoted-printable")),
    "base64 with CRLF": bytes(mail(REPORT, cte="base64")).replace(b"\n", b"\r\n"),
    "mail in Mac Roman": bytes(mail(REPORT, charset="macintosh")),
    "mail without a charset": b"From: hal@example.org\nSubject: 1999Z\n\n" + REPORT.encode("cp1252"),
    "HTML mail": bytes(mail(REPORT.replace("\n", "<br>\n"), subtype="html")),
    "text and HTML": both_ways(),
    "forwarded": forwarded(),
    "attached zip": attached(package({"a.txt": REPORT}), "a.zip"),
    "mailbox": mailbox("Hello.\nFrom here on, nothing.", REPORT),
    "docx": docx("".join(map(DOCX_P.format, LINES))),
    "docx table": docx(f"{''.join(map(DOCX_P.format, PROSE))}<tbl>{DOCX_CHART}</tbl>"),
    "odt": opendocument("text", "".join(map(ODT_P.format, LINES))),
    "odt table": opendocument("text", f"{''.join(map(ODT_P.format, PROSE))}<table:table>{ODT_CHART}</table:table>"),
    "rtf": rtf(REPORT.replace("\n", "\\par\n")),
    "rtf table": rtf("\\par\n".join([*PROSE, ""]) + rows(CHART, "\\trowd {}\\row\n", "{}\\cell ")),
    "DOS": REPORT.encode("cp437"),
    "Mac": REPORT.replace("\n", "\r").encode("mac_roman"),
    "UTF-8 with a stray byte": REPORT.encode() + b"\n\xa9 1993",
}


@pytest.fixture
def claims_of(tmp_path):
    return lambda content: read_files(list(unpack(RawFile("f", content), pytest.fail)), tmp_path)


def facts(claims):
    tables = (claims[table] for table in ("reports", "positions", "tenures", "counts"))
    return [table.drop("source", "line", "last_line", "read_at", strict=False).rows() for table in tables]


@pytest.mark.parametrize("form", FORMS)
def test_a_report_reads_the_same_in_every_form(claims_of, form):
    claims = claims_of(FORMS[form])
    assert "Zoë Müller" in claims["tenures"]["player"]
    assert facts(claims) == facts(claims_of(REPORT.encode()))
    assert not any(word in str(table.rows()) for table in claims.values() for word in ("Header", "Headline", "1999"))


def test_summaries_and_ledgers_are_read_from_mail(claims_of):
    assert facts(claims_of(bytes(mail(NJUDGE, cte="base64")))) == facts(claims_of(NJUDGE.encode()))
    assert claims_of(mailbox(NJUDGE, NJUDGE))["reports"]["source"].to_list() == ["f/1", "f/2"]
    ledger = claims_of(attached(as_ledger(game("1990A")).encode(), "games.csv"))["reports"]
    assert ledger.select("source", "kind").rows() == [("f/games.csv", "ledger")]


def test_word_processors_keep_what_is_struck_out(tmp_path):
    style = '<style:style style:name="T"><style:text-properties style:text-line-through-style="solid"/></style:style>'
    odt = opendocument("text", ODT_P.format('Rom,<text:s/><text:span text:style-name="T">Tun</text:span>'), style)
    for content in (odt, docx("<p><r><t>Rom, </t></r><r><rPr><strike/></rPr><t>Tun</t></r></p>")):
        assert open_documents(RawFile("f", content), tmp_path)[0].text == "Rom, -Tun"


@pytest.mark.parametrize(
    ("name", "codec"),
    [("José O’Cole", "mac_roman"), ("Zoë Müller", "cp437"), ("Lech Małecki", "cp1250"), ("Søren Åby", "utf-8")],
)
def test_a_garbled_name_is_mended(name, codec):
    assert with_names_mended(name.encode(codec).decode("sloppy-windows-1252"), "f")[0] == name


@pytest.mark.parametrize(
    "name", ["Zoë Müller", "Ann O’Day", "Séan Ó Tuama", "ANDRÉ McÉvoy", "Ed “Æsc” Weiß", "Иван", "Par–bur…"]
)
def test_a_sound_name_is_left_alone(name):
    assert with_names_mended(name, "f") == (name, [])


def test_a_name_that_cannot_be_mended_names_the_encodings(claims_of):
    found = worded(claims_of(NJUDGE.replace("Zoë", "Z«H¶e").encode("cp1252"))["findings"]["cause"])
    assert found.str.contains("garbled.*Mac Roman").sum() == 1


def workbook(fill):
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        fill(book, book.add_worksheet("Games"))
    return content.getvalue()


def test_a_hidden_sheet_is_skipped_with_a_note_and_errors_stay_in_their_cells(tmp_path, claims_of):
    def fill(book, sheet):
        sheet.write_row("B2", ["a", "b"])
        sheet.write_formula("C3", "=X", None, "#REF!")
        (hidden := book.add_worksheet("Old")).write("A1", "x")
        hidden.hide()

    (shown,) = open_documents(RawFile("f", workbook(fill)), tmp_path)
    assert (shown.source, shown.sheet, shown.text) == ("f#Games", "Games", "\t\na\tb\n\t#REF!")
    assert worded(claims_of(workbook(fill))["findings"]["cause"]).str.contains("hidden sheet 'Old'").any()


def test_a_stray_cell_far_away_is_refused(tmp_path):
    xlsx = workbook(lambda book, sheet: [sheet.write(cell, "x") for cell in ("A1", "AU1048576")])
    cell = f"<table:table-cell>{ODT_P}</table:table-cell></table:table-row>"
    ods = opendocument(
        "spreadsheet",
        f'<table:table><table:table-row>{cell}<table:table-row table:number-rows-repeated="1048574"/>'
        f'<table:table-row><table:table-cell table:number-columns-repeated="46"/>{cell}</table:table>',
    )
    for content, cause in ((xlsx, "AU1048576"), (ods, "stray cell")):
        with pytest.raises(UnreadableError, match=cause):
            open_documents(RawFile("f", content), tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for Tesseract is a shell script")
def test_the_next_build_tries_again_after_tesseract_failed(tmp_path, monkeypatch):
    (tmp_path / "raw").mkdir()
    (tmp_path / "raw" / "page.png").write_bytes(picture_of([(40, 40, "The Lantern")]))
    monkeypatch.setenv("PATH", str(tmp_path))
    tesseract = tmp_path / "tesseract"
    tesseract.write_text("#!/bin/sh\nexit 1\n")
    tesseract.chmod(0o700)
    assert dragonsteeth.build(tmp_path).documents == {"unreadable": 1}
    tesseract.write_text("#!/bin/sh\nprintf 'level\\n4\\t1\\t1\\t1\\t1\\t0\\t40\\t40\\t90\\t30\\t-1\\t\\n'\n")
    with tesseract.open("a") as script:
        script.write("printf '5\\t1\\t1\\t1\\t1\\t1\\t40\\t40\\t90\\t30\\t96\\tthe\\n'\n")
    assert "unreadable" not in dragonsteeth.build(tmp_path).documents
