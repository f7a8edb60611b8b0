import io
import zipfile

import pytest

from dragonsteeth.documents import containers
from dragonsteeth.documents.document import RawFile

TEXT = b"Some text that deflates well. " * 20


def zipped(*members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return packed.getvalue()


def unpacked(content):
    refused = {}
    files = containers.unpack(RawFile("z", content), lambda source, error: refused.update({source: str(error)}))
    return {file.source: file.content for file in files}, refused


def with_directory_bytes(content, offset, new):
    at = content.index(b"PK\x01\x02") + offset
    return content[:at] + new + content[at + len(new) :]


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_nested_zips_are_known_by_content_and_strays_are_skipped(method):
    inner = zipped(("a.sum", TEXT), ("empty", b""), method=method)
    outer = zipped(("old/", b""), ("old/1999.dat", inner), ("__MACOSX/old/x", b"x"), ("old\\.DS_Store", b"x"))
    assert unpacked(outer) == ({"z/old/1999.dat/a.sum": TEXT, "z/old/1999.dat/empty": b""}, {})


@pytest.mark.parametrize("content", [TEXT, zipped(("[Content_Types].xml", "")), zipped(("META-INF/manifest.xml", ""))])
def test_other_files_and_workbooks_stay_whole(content):
    assert unpacked(content) == ({"z": content}, {})


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_members_of_one_name_are_kept_apart():
    files, _ = unpacked(zipped(("a", b"1"), ("a (2)", b"2"), ("a", b"3")))
    assert files == {"z/a": b"1", "z/a (2)": b"2", "z/a (3)": b"3"}


@pytest.mark.parametrize(
    ("offset", "new", "cause"),
    [
        (8, b"\x01", "encrypted"),
        (10, b"\x09", "unusual method"),
        (16, b"\0\0\0\0", "damaged"),  # the checksum
        (24, b"\x05\0", "damaged"),  # a size smaller than what it inflates to
        (24, b"\0\0\0\x7f", "limit of 256 MB"),
        (42, b"\xff\xff", "damaged"),  # where it begins
    ],
)
def test_a_bad_member_costs_only_itself(offset, new, cause):
    files, refused = unpacked(with_directory_bytes(zipped(("bad", TEXT), ("good", TEXT)), offset, new))
    assert files == {"z/good": TEXT}
    assert cause in refused["z/bad"]


@pytest.mark.parametrize(("content", "cause"), [(zipped(("a", TEXT))[:-30], "cut short"), (zipped(), "no files")])
def test_a_zip_with_nothing_to_read_is_reported(content, cause):
    files, refused = unpacked(content)
    assert not files
    assert cause in refused["z"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_MEMBERS", 3), ("MAX_UNPACKED_BYTES", 1500), ("MAX_NESTING", 1)])
def test_limits_take_in_the_zips_within(monkeypatch, limit, value):
    monkeypatch.setattr(containers, limit, value)
    files, refused = unpacked(zipped(("a", TEXT), ("inner", zipped(("b", TEXT), ("c", TEXT)))))
    assert list(files) == ["z/a"]
    assert "limit" in refused["z/inner"]
