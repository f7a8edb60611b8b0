"""docx, odt and rtf files: a paragraph or a table row to a line, with tabs between cells."""

import io
import re
from collections.abc import Iterator
from zipfile import ZipFile

lazy import mammoth
lazy import odfdo
lazy from odfdo import Element
lazy from striprtf.striprtf import rtf_to_text

from dragonsteeth.documents.document import Document, RawFile, decode
from dragonsteeth.documents.html import html_pages, struck_out
from dragonsteeth.documents.refusal import refusal

MAX_XML_BYTES = 64 * 2**20

_CELL_END = "|"  # as striprtf writes it


def read_word_processed(file: RawFile) -> Document | None:
    """None for a file of another kind."""
    content = file.content
    if content.startswith(b"{\\rtf"):
        read = _rtf_text
    elif content.startswith(b"PK") and b"word/document" in content:
        read = _docx_text
    elif content.startswith(b"PK") and b"opendocument.text" in content[:200]:
        read = _odt_text
    elif content.startswith(b"\xd0\xcf\x11\xe0") and "WordDocument".encode("utf-16-le") in content:
        raise refusal("old-word-file")
    else:
        return None
    try:
        if read is _rtf_text or _xml_bytes(content) <= MAX_XML_BYTES:
            return Document(file.source, decode(read(content).encode(errors="replace")), "html")
    except MemoryError:
        raise
    except Exception as error:  # these libraries let every kind through
        raise refusal("damaged-document") from error
    raise refusal("large-document", limit=MAX_XML_BYTES >> 20)


def _xml_bytes(content: bytes) -> int:
    return sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist() if part.filename.endswith(".xml"))


def _docx_text(content: bytes) -> str:
    page = mammoth.convert_to_html(
        io.BytesIO(content),
        style_map="p => pre:fresh",  # a typed chart keeps its spaces
        include_embedded_style_map=False,
        convert_image=lambda image: [],
    )
    return html_pages([page.value])[0].text


def _rtf_text(content: bytes) -> str:
    text: str = rtf_to_text(decode(content), errors="replace")
    if b"\\cell" not in content:
        return text
    return re.sub(r"(?m)^(.*)\|$", lambda row: row[1].replace(_CELL_END, "\t"), text)


def _odt_text(content: bytes) -> str:
    document = odfdo.Document(io.BytesIO(content))
    struck = "//style:style[style:text-properties/@style:text-line-through-style != 'none']/@style:name"
    styles = {str(name) for name in document.body.xpath(struck)}
    for unread in document.body.get_elements(".//text:tracked-changes | .//office:annotation | .//text:note"):
        unread.delete()
    for span in document.body.get_elements(".//text:span"):
        if span.get_attribute_string("text:style-name") in styles:
            span.text = struck_out(span.text)
    return "\n".join(_odt_lines(document.body))


def _odt_lines(parent: Element) -> Iterator[str]:
    for element in parent.children:
        if element.tag in ("text:p", "text:h"):
            yield element.inner_text.removesuffix("\n")
        elif element.tag == "table:table-row":
            yield "\t".join(" ".join(_odt_lines(cell)).replace("\n", " ") for cell in element.children)
        else:
            yield from _odt_lines(element)
