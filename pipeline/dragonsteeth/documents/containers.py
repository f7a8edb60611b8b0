"""The files inside zips and mail."""

import io
import lzma
import struct
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass

import deflate

from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.mail import is_mail, mail_parts
from dragonsteeth.documents.refusal import Refuse, refusal
from dragonsteeth.documents.stray import is_stray
from dragonsteeth.errors import UnreadableError

MAX_MEMBER_BYTES = 256 * 2**20
MAX_UNPACKED_BYTES = 4 * 2**30  # this and the count of members take in the zips within a zip
MAX_MEMBERS = 500_000
MAX_NESTING = 5

_MEMBER_SIGNATURE = b"PK\x03\x04"
_EMPTY_ZIP_SIGNATURE = b"PK\x05\x06"
_MEMBER_HEADER = struct.Struct("<4s22xHH")  # signature, ..., length of the name, length of the extra field
_ENCRYPTED = 0x1
_OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}
_DAMAGE = (
    zipfile.BadZipFile,
    deflate.DeflateError,
    lzma.LZMAError,
    struct.error,
    EOFError,
    OSError,
    ValueError,
    OverflowError,
)


@dataclass
class _Allowance:
    """What one file under `raw` may still unpack to."""

    members: int
    size: int

    def spend(self, members: list[zipfile.ZipInfo]) -> None:
        size = sum(member.file_size for member in members if member.file_size <= MAX_MEMBER_BYTES)
        if len(members) > self.members:
            raise refusal("many-members", limit=f"{MAX_MEMBERS:,}")
        if size > self.size:
            raise refusal("large-zip", limit=f"{MAX_UNPACKED_BYTES >> 20:,}")
        self.members -= len(members)
        self.size -= size


def unpack(file: RawFile, refuse: Refuse) -> Iterator[RawFile]:
    """The file itself, or what it holds if it is a zip or mail."""
    return _unpack(file, refuse, _Allowance(MAX_MEMBERS, MAX_UNPACKED_BYTES), depth=1)


def _unpack(file: RawFile, refuse: Refuse, allowance: _Allowance, depth: int) -> Iterator[RawFile]:
    try:
        if file.content.startswith((_MEMBER_SIGNATURE, _EMPTY_ZIP_SIGNATURE)):
            yield from _unpack_zip(file, refuse, allowance, depth)
        elif depth <= MAX_NESTING and not file.file_lines and is_mail(file.content):
            for part in mail_parts(file):
                yield from _unpack(part, refuse, allowance, depth + 1)
        else:
            yield file
    except UnreadableError as error:
        refuse(file.source, error)


def _unpack_zip(file: RawFile, refuse: Refuse, allowance: _Allowance, depth: int) -> Iterator[RawFile]:
    archive = _open(file.content)
    if not _OFFICE_PARTS.isdisjoint(archive.namelist()):
        yield file
        return
    for name, member in _admit(archive, allowance, depth).items():
        source = f"{file.source}/{name}"
        try:
            inner = RawFile(source, _read(file.content, archive, member), file.mailed)
        except UnreadableError as error:
            refuse(source, error)
        else:
            yield from _unpack(inner, refuse, allowance, depth + 1)


def _open(content: bytes) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(content))
    except (*_DAMAGE, NotImplementedError):
        raise refusal("damaged-zip") from None


def _admit(archive: zipfile.ZipFile, allowance: _Allowance, depth: int) -> dict[str, zipfile.ZipInfo]:
    if depth > MAX_NESTING:
        raise refusal("deep-zip", limit=MAX_NESTING)
    allowance.spend(archive.infolist())
    if not (members := _by_name(archive.infolist())):
        raise refusal("empty-zip")
    return members


def _by_name(members: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """The files, without folders and strays. A second `x.sum` is `x.sum (2)`."""
    named: dict[str, zipfile.ZipInfo] = {}
    copies: dict[str, int] = {}
    for member in members:
        name = path = member.filename.replace("\\", "/")
        if path.endswith("/") or any(map(is_stray, path.split("/"))):
            continue
        while name in named:
            copies[path] = copies.get(path, 1) + 1
            name = f"{path} ({copies[path]})"
        named[name] = member
    return named


def _read(packed: bytes, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise refusal("encrypted-member")
    if member.file_size > MAX_MEMBER_BYTES:
        raise refusal("large-member", limit=f"{MAX_MEMBER_BYTES >> 20:,}")
    try:
        if member.compress_type == zipfile.ZIP_DEFLATED:
            return _inflate(packed, member)
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except NotImplementedError:
        raise refusal("unusual-packing") from None
    except _DAMAGE:
        raise refusal("damaged-member") from None


def _inflate(packed: bytes, member: zipfile.ZipInfo) -> bytes:
    """`ZipFile.read` through libdeflate, which spares a build of judge zips a twelfth of its work."""
    signature, name_length, extra_length = _MEMBER_HEADER.unpack_from(packed, member.header_offset)
    start = member.header_offset + _MEMBER_HEADER.size + name_length + extra_length
    stream = memoryview(packed)[start : start + member.compress_size]
    content = bytes(deflate.deflate_decompress(stream, member.file_size + 1))
    if signature != _MEMBER_SIGNATURE or len(content) != member.file_size or deflate.crc32(content) != member.CRC:
        raise zipfile.BadZipFile(member.filename)
    return content
