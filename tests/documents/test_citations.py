"""A cited line is where an editor shows it. The texts are fictional."""

import io

import pypdfium2 as pdfium
import pytest

from dragonsteeth.documents.containers import unpack
from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.forms import open_documents
from dragonsteeth.findings.columns import field
from dragonsteeth.readers.dispatch import read_files
from tests.documents.test_forms import pdf_of
from tests.documents.test_ordinary_files import FORMS, LINES, REPORT, mail, mailbox
from tests.judge.summaries import NJUDGE

PAGES = {
    "paragraphs": "<html>\n<!-- a\nnote -->\n" + "".join(f"<p\nclass=x>\n<b>{line}</b>\n</p>\n" for line in LINES),
    "preformatted": f"<html>\n<head>\n<style>\np {{}}\n</style>\n<pre>\n{REPORT}</pre>",
    "one line": "<html>\n\n" + "<br>".join(LINES),
}
CITED = {name: page.encode() for name, page in PAGES.items()} | {"summary": mailbox("Hello.", NJUDGE)}
CITED |= {name: FORMS[name] for name in ("8bit", "quoted-printable", "HTML mail", "text and HTML", "mailbox")}


def pdf_pages(*pages):
    with pdfium.PdfDocument.new() as whole:
        for lines in pages:
            whole.import_pages(pdfium.PdfDocument(pdf_of([(20, 380 - 14 * n, line) for n, line in enumerate(lines)])))
        whole.save(content := io.BytesIO())
    return content.getvalue()


def read(content, cache):
    return read_files(list(unpack(RawFile("f", content), pytest.fail)), cache)


@pytest.mark.parametrize("form", CITED)
def test_a_claim_cites_the_files_own_line(tmp_path, form):
    claims, lines = read(CITED[form], tmp_path), CITED[form].decode().split("\n")
    cited = claims["tenures"].filter(seq=1).select("power", "line").rows()
    cited += claims["counts"].filter(year=1901).select("power", "line").rows()
    assert len(cited) == 14
    assert [power for power, line in cited if power not in lines[line - 1]] == []


def test_a_passage_is_fetched_by_the_lines_that_cite_it(tmp_path):
    (part,) = unpack(RawFile("f", bytes(mail("<p>one\n<p>two<br>three\n\n<p>four", subtype="html"))), pytest.fail)
    assert open_documents(part, tmp_path)[0].passage(9, 11) == [(9, "two"), (9, "three"), (11, "four")]


def test_a_finding_names_the_other_line_as_the_file_has_it(tmp_path):
    rows = ["game power player result centers", "1990A Italy Ann won 18", "1990A Italy Bo out 0"]
    page = "<table>\n" + "".join(f"\n<tr><td>{row.replace(' ', '<td>')}\n" for row in rows)
    assert set(read(page.encode(), tmp_path)["findings"].select("line", field("other_line")).drop_nulls().rows()) == {
        (7, "5")
    }


def test_each_line_of_a_pdf_has_its_page(tmp_path):
    pages = read(pdf_pages(["one", "two"], [], ["three"]), tmp_path)["pages"]
    assert pages.drop("source").rows() == [(1, 1, 2), (2, 3, 3), (3, 4, 4)]
