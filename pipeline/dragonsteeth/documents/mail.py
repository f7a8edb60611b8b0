"""The text and the attachments of each mail in an .eml or mbox file. The headers are left behind."""

import email
import email.policy
import re
from collections.abc import Iterator, Sequence
from email.message import MIMEPart
from itertools import pairwise

from dragonsteeth.documents.document import RawFile, decode
from dragonsteeth.documents.refusal import refusal
from dragonsteeth.hobby.contacts import text_without_contacts

_HEADER = rb"[!-9;-~]+:.*\n(?:[ \t].*\n)*"  # Subject: End of game
_HEADERS = re.compile(rb"(?:\xef\xbb\xbf)?(?:From \S.*\n)?((?:%s){2,})\r?\n" % _HEADER)
_OF_MAIL = re.compile(rb"(?im)^(?:received|message-id|mime-version|return-path):|^(?:from|to):.*@")
_NEXT_MAIL = re.compile(rb"\n(?=From \S.*\d\d:\d\d.*\n%s)" % _HEADER)  # From gil@example.org Fri Jan 15 10:00:00 1993
_FORWARDED_HEADERS = re.compile(r"(?im)(?:^[> ]*(?:from|to|cc|date|sent|subject|reply-to):.*\n){3,}")
_TRIMMINGS = ("signature", "vcard", "/css")  # how the types of parts that hold no record end
_LONGEST_HEADERS = 100_000


def is_mail(content: bytes) -> bool:
    headers = _HEADERS.match(content, 0, _LONGEST_HEADERS)
    return bool(headers and (content.startswith(b"From ") or _OF_MAIL.search(headers[1])))


def mail_parts(file: RawFile) -> list[RawFile]:
    """`x.eml` and `x.eml/ledger.csv`; from a mailbox, `x.mbox/3` and `x.mbox/3/ledger.csv`."""
    content = file.content.removeprefix(b"\xef\xbb\xbf")
    mails = _NEXT_MAIL.split(content) if content.startswith(b"From ") else [content]
    line, parts = 1, list[RawFile]()
    for number, mail in enumerate(mails, start=1):
        try:
            parts += _parts(f"{file.source}/{number}" if len(mails) > 1 else file.source, mail, line)
        except ValueError, LookupError, AttributeError, RecursionError:  # what `email` raises on broken headers
            raise refusal("damaged-mail", line) from None
        line += mail.count(b"\n") + 1
    if not parts:
        raise refusal("empty-mail")
    return parts


def _parts(source: str, mail: bytes, first_line: int) -> Iterator[RawFile]:
    lines = mail.decode("ascii", "surrogateescape")
    names: set[str] = set()
    for number, part in enumerate(_leaves(email.message_from_bytes(mail, policy=email.policy.default)), start=1):
        filename = re.sub(r"[/\\#]", "-", text_without_contacts(part.get_filename() or ""))
        name = f"{source}/{filename}" if filename else source
        name = f"{source}/{filename or 'part'} ({number})" if name in names else name
        names.add(name)
        content = part.get_payload(decode=True)
        if not isinstance(content, bytes) or not content.strip():
            continue
        if part.get_content_type() in ("text/plain", "text/html") and not filename:
            yield RawFile(name, _text(part, content).encode(), True, _file_lines(part, lines, first_line))
        else:
            yield RawFile(name, _text(part, content).encode() if part.get_content_charset() else content, True)


def _leaves(part: MIMEPart) -> Iterator[MIMEPart]:
    """Of alternatives only the plainest, and no logos or signatures."""
    if part.is_multipart():
        inner = list(part.iter_parts())
        chosen = inner[:1] if part.get_content_subtype() == "alternative" else inner
        for each in chosen[:1] if part.get_content_subtype() == "related" and _is_illustrated(inner) else chosen:
            yield from _leaves(each)
    elif not part.get_content_type().endswith(_TRIMMINGS):
        yield part


def _is_illustrated(parts: list[MIMEPart]) -> bool:
    return all(part.get_content_maintype() == "image" for part in parts[1:])


def _text(part: MIMEPart, content: bytes) -> str:
    """Mailers have always called Windows text ASCII or Latin-1, so those labels say nothing."""
    declared = part.get_content_charset()
    text = decode(content, None if declared in ("us-ascii", "iso-8859-1") else declared)
    if part.get_content_subtype() == "html":
        return text if part.get_filename() else f"<html>{text}"
    if str(part.get_param("format")).lower() == "flowed":
        text = re.sub(r"(?m)^ ", "", text)
    return _FORWARDED_HEADERS.sub(lambda headers: "\n" * headers[0].count("\n"), text)


def _file_lines(part: MIMEPart, mail: str, first_line: int) -> Sequence[int]:
    """Text in base64 has no lines in the file, so it is cited by its own."""
    encoding = str(part.get("content-transfer-encoding", "")).strip().lower()
    written = vars(part)["_payload"]  # `get_payload` would decode its 8-bit characters
    start = mail.rfind(written)
    if start < 0 or encoding not in ("", "7bit", "8bit", "binary", "quoted-printable"):
        return ()
    first, lines = first_line + mail.count("\n", 0, start), ["", *written.split("\n")]
    wraps = encoding == "quoted-printable"
    return [n for n, (above, _) in enumerate(pairwise(lines), first) if not (wraps and above.rstrip().endswith("="))]
